// TLE: CPU time
#include "common.h"

int main() {
  double seconds = 0.3;
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i) pthread_create(&threads[i], 0, spin, &seconds);
  for (int i = 0; i < 4; ++i) pthread_join(threads[i], 0);
  return report(0);
}
