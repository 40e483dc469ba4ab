/* Linked into a program that is built with ASan, in C or in C++. At its end, it reports the blocks that nothing points
   to. LeakSanitizer does the same, but needs ptrace, which the sandbox refuses. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <link.h>
#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __cplusplus
extern "C" {
#endif

extern void* __libc_stack_end;
int __real_main(int count, char** arguments, char** environment);

struct block {
  uintptr_t start;
  size_t size;
  int next; /* In its bucket, or in the list of unused entries. */
  int is_reached;
};

enum { most_blocks = 1 << 24, buckets = 1 << 20, most_reported = 40 };

static struct block* blocks;
static int* bucket;
static int* waiting;
static int used = 1, unused, waiting_count, has_returned, has_stopped;
static char lock;

static void* reserve(size_t size) {
  return mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

static int* link_to(uintptr_t start) {
  int* at = &bucket[(start >> 4) % buckets];
  while (*at && blocks[*at].start != start) at = &blocks[*at].next;
  return at;
}

void __sanitizer_malloc_hook(const volatile void* start, size_t size) {
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) continue;
  if (!blocks) {
    blocks = (struct block*)reserve(most_blocks * sizeof *blocks);
    bucket = (int*)reserve(buckets * sizeof *bucket);
  }
  has_stopped |= used == most_blocks;
  if (!has_stopped) {
    const int index = unused ? unused : used++;
    const struct block made = {(uintptr_t)start, size, 0, 0};
    unused = blocks[index].next;
    blocks[index] = made;
    *link_to(made.start) = index;
  }
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

void __sanitizer_free_hook(const volatile void* start) {
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) continue;
  int* at = blocks && !has_stopped ? link_to((uintptr_t)start) : 0;
  if (at && *at) {
    const int index = *at;
    *at = blocks[index].next;
    blocks[index].start = 0;
    blocks[index].next = unused;
    unused = index;
  }
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

/* Each lies just outside the blocks, so that it reaches none when it is scanned itself. */
static uintptr_t lowest = UINTPTR_MAX, highest;

static void scan(uintptr_t from, size_t size) {
  for (uintptr_t at = (from + 7) & ~(uintptr_t)7; at + sizeof at <= from + size; at += sizeof at) {
    const uintptr_t word = *(const uintptr_t*)at;
    if (word <= lowest || word >= highest) continue;
    int index = *link_to(word);
    void* start = 0;
    size_t length = 0;
    if (!index && !strcmp(__asan_locate_address((void*)word, 0, 0, &start, &length), "heap") &&
        word - (uintptr_t)start <= length)
      index = *link_to((uintptr_t)start);
    if (!index || blocks[index].is_reached) continue;
    blocks[index].is_reached = 1;
    waiting[waiting_count++] = index;
  }
}

static int scan_library(struct dl_phdr_info* info, size_t size, void* nothing) {
  (void)size, (void)nothing;
  for (int i = 0; i < info->dlpi_phnum && !strstr(info->dlpi_name, "san.so"); ++i) {
    const ElfW(Phdr)* part = &info->dlpi_phdr[i];
    if (part->p_type == PT_LOAD && (part->p_flags & PF_W)) scan(info->dlpi_addr + part->p_vaddr, part->p_memsz);
    if (part->p_type == PT_TLS && info->dlpi_tls_data) scan((uintptr_t)info->dlpi_tls_data, part->p_memsz);
  }
  return 0;
}

/* One line for each lost block: its size, and the places in the calls that made it. */
static void report(const struct block* lost) {
  void* calls[16];
  int thread = 0;
  const size_t count = __asan_get_alloc_stack((void*)lost->start, calls, 16, &thread);
  dprintf(2, "\njudge-leak %zu", lost->size);
  for (size_t i = 0; i < count; ++i) {
    char place[400] = "";
    __sanitizer_symbolize_pc((char*)calls[i] + 1, "%s:%l", place, sizeof place);
    dprintf(2, "\t%s", strrchr(place, '/') ? strrchr(place, '/') + 1 : place);
  }
}

__attribute__((destructor(101))) static void report_leaks(void) {
  if (!blocks || has_stopped++) return;
  waiting = (int*)reserve(most_blocks * sizeof *waiting);
  for (int i = 1; i < used; ++i) {
    if (blocks[i].start && blocks[i].start <= lowest) lowest = blocks[i].start - 1;
    if (blocks[i].start + blocks[i].size >= highest) highest = blocks[i].start + blocks[i].size + 1;
  }
  dl_iterate_phdr(scan_library, 0);
  const uintptr_t top = (uintptr_t)__builtin_frame_address(0);
  if (!has_returned) scan(top, (uintptr_t)__libc_stack_end - top); /* After exit(), its variables still hold theirs. */
  while (waiting_count > 0) {
    const struct block* next = &blocks[waiting[--waiting_count]];
    scan(next->start, next->size);
  }
  int reported = 0;
  for (int i = 1; i < used && reported < most_reported; ++i) {
    if (blocks[i].start && !blocks[i].is_reached) report(&blocks[i]), ++reported;
  }
  dprintf(2, "\n");
}

/* For GoogleTest's runner, which ends without returning. */
void judge_report_leaks(void) {
  has_returned = 1;
  report_leaks();
}

int __wrap_main(int count, char** arguments, char** environment) {
  const int code = __real_main(count, arguments, environment);
  has_returned = 1;
  return code;
}

#ifdef __cplusplus
}
#endif
