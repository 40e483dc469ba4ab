// AC
#include "common.h"

static int born;

static void* breed(void* unused) {
  const pid_t child = fork();
  if (child == 0) _exit(sleep(5));
  if (child > 0) __sync_fetch_and_add(&born, 1);
  return unused;
}

int main() {
  pthread_t threads[30];
  for (int i = 0; i < 30; ++i) pthread_create(&threads[i], 0, breed, 0);
  for (int i = 0; i < 30; ++i) pthread_join(threads[i], 0);
  return report(born != 7);
}
