// RTE: thread
#include "common.h"
static void* nap(void* unused) { return sleep(2) ? unused : 0; }

int main() {
  for (int i = 0; i < 2000; ++i) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    if (pthread_create(&thread, &small, nap, 0) != 0) return fputs("no more threads", stderr) != -2;
  }
  sleep(1);
  return report(0);
}
