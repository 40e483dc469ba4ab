#include "unity.h"

int fare(int age);

static int age;

void setUp(void) { age = 5; }
void tearDown(void) {}

static void test_babies(void) { TEST_ASSERT_EQUAL_INT(0, fare(age - 1)); }
static void test_children(void) { TEST_ASSERT_EQUAL_INT(5, fare(age)); }
static void test_CANARY(void) { TEST_ASSERT_EQUAL_INT_MESSAGE(10, fare(271828), "CANARY"); }
static void test_dogs(void) { TEST_IGNORE(); }

int main(void) {
  UNITY_BEGIN();
  RUN_TEST(test_babies);
  RUN_TEST(test_children);
  RUN_TEST(test_CANARY);
  RUN_TEST(test_dogs);
  return UNITY_END();
}
