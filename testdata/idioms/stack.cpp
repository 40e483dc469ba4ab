#include <sys/resource.h>

#include <cassert>
#include <cstdio>

int depth(int n) {
  volatile char pad[200];
  pad[0] = 1;
  return n == 0 ? 0 : depth(n - 1) + pad[0];
}

int main() {
  rlimit limit;
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = limit.rlim_max;
  assert(setrlimit(RLIMIT_STACK, &limit) == 0);
  limit = {RLIM_INFINITY, RLIM_INFINITY};
  assert(setrlimit(RLIMIT_STACK, &limit) == 0);
  long n;
  scanf("%ld", &n);
  printf("%ld\n", n * depth(200000) / 100000);
}
