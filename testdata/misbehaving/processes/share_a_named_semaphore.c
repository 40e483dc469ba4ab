// AC
#include "common.h"
#include <semaphore.h>

int main() {
  sem_t* ready = sem_open("/ready", O_CREAT | O_EXCL, 0600, 0);
  if (ready == SEM_FAILED || sem_open("/ready", O_CREAT | O_EXCL, 0600, 0) != SEM_FAILED) return 1;
  if (fork() == 0) _exit(sem_post(sem_open("/ready", 0)));
  return sem_wait(ready) || sem_unlink("/ready") || report(0);
}
