#define _GNU_SOURCE
#include <assert.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int main() {
  assert(getpgid(0) == getpgid(getpid()) && getpgid(0) > 0 && getsid(0) > 0);
  assert(setlocale(LC_ALL, ""));
  assert(nice(1) != -1);
  cpu_set_t cores;
  assert(sched_getaffinity(0, sizeof cores, &cores) == 0 && sched_setaffinity(0, sizeof cores, &cores) == 0);
  timer_t timer;
  assert(timer_create(CLOCK_MONOTONIC, 0, &timer) == 0);
  signal(SIGUSR1, SIG_IGN);
  assert(raise(SIGUSR1) == 0 && kill(getpid(), SIGUSR1) == 0);
  // Together, far more than the memory limit.
  for (int i = 0; i < 100; ++i) {
    char* shared = mmap(0, 16 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert(shared != MAP_FAILED && ++*shared == 1 && munmap(shared, 16 << 20) == 0);
  }
  struct stat input;
  assert(fstat(0, &input) == 0);
  const char* text = mmap(0, input.st_size, PROT_READ, MAP_SHARED, 0, 0);
  int ends[2];
  long n = 0;
  assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && send(ends[0], text, input.st_size, 0) > 0);
  fscanf(fdopen(ends[1], "r"), "%ld", &n);
  printf("%ld\n", 2 * n);
}
