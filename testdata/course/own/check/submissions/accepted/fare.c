#include <stdlib.h>

int fare(int age) {
  if (age < 0) abort();
  if (age < 5) return 0;
  return age < 18 ? 5 : 10;
}
