#include <check.h>
#include <signal.h>

int fare(int age);

START_TEST(children) { ck_assert_int_eq(fare(5), 5); }
END_TEST

START_TEST(CANARY) { ck_assert_msg(fare(271828) == 10, "CANARY"); }
END_TEST

START_TEST(the_unborn) { fare(-1); }
END_TEST

int main(void) {
  Suite* suite = suite_create("fare");
  TCase* ages = tcase_create("ages");
  tcase_add_test(ages, children);
  tcase_add_test(ages, CANARY);
  tcase_add_test_raise_signal(ages, the_unborn, SIGABRT);
  suite_add_tcase(suite, ages);
  SRunner* runner = srunner_create(suite);
  srunner_run_all(runner, CK_VERBOSE);
  return srunner_ntests_failed(runner) != 0;
}
