#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main() {
  long n;
  scanf("%ld", &n);
  // Far more than fit at once: each gives its room back.
  static char block[1 << 16];
  for (int i = 0; i < 200; ++i) {
    FILE* file = tmpfile();
    assert(file && fwrite(block, sizeof block, 1, file) == 1 && fclose(file) == 0);
  }
  char name[] = "/tmp/idiomXXXXXX";
  assert(dprintf(mkstemp(name), "%ld and more", 2 * n) > 0 && truncate(name, 2) == 0);
  struct stat status;
  assert(stat(name, &status) == 0 && status.st_size == 2 && access(name, R_OK) == 0 && chmod(name, 0600) == 0);
  char folder[] = "/tmp/idiomXXXXXX", moved[64];
  sprintf(moved, "%s/moved", mkdtemp(folder));
  assert(rename(name, moved) == 0 && access(name, F_OK) != 0 && realpath(moved, 0));
  assert(fscanf(fopen(moved, "r"), "%ld", &n) == 1 && remove(moved) == 0 && remove(folder) == 0);
  assert(posix_fallocate(open("room", O_RDWR | O_CREAT, 0600), 0, 1 << 16) == 0);
  assert(freopen("log.txt", "w", stderr));
  printf("%ld\n", n);
}
