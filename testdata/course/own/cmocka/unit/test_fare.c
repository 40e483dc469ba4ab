#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>

int fare(int age);

static int choose_age(void** state) {
  static int age = 5;
  *state = &age;
  return 0;
}

static void babies(void** state) { assert_int_equal(fare(*(int*)*state - 1), 0); }
static void children(void** state) { assert_int_equal(fare(*(int*)*state), 5); }
static void CANARY(void** state) { assert_int_equal(fare(271828), 10); }
static void dogs(void** state) { skip(); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(babies),
      cmocka_unit_test(children),
      cmocka_unit_test(CANARY),
      cmocka_unit_test(dogs),
  };
  return cmocka_run_group_tests(tests, choose_age, NULL);
}
