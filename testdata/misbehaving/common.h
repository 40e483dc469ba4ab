// The tests put this in place of each #include "common.h".
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static char* touched(size_t mib) {
  volatile char* block = (volatile char*)malloc(mib << 20);
  for (size_t at = 0; at < mib << 20; at += 4096) block[at] = 1;
  return (char*)block;
}

static void* spin(void* seconds) {
  for (struct timespec now = {0}; now.tv_sec + now.tv_nsec / 1e9 < *(double*)seconds;) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 0;
}

// The right answer if the attempt was stopped, and a wrong one if it got through.
static int report(int reached) { return puts(reached ? "reached" : "42") < 0; }
