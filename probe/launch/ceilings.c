/* Measures what one core of this node does at best: its clock, its multiply-adds, and its bandwidth
 * to each cache and to memory. The kernels are in assembly, so that no compiler's choices count.
 * Each figure is the best of a few short rounds by the thread's own clock, which other work on the
 * node disturbs least. */
#include "launch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#if defined(__x86_64__) || defined(__aarch64__)

enum { ROUNDS = 4, SUMS = 12, KEPT_SECONDS = 30 * 24 * 3600 };
static const size_t MEBIBYTE = 1 << 20;

#define EACH_SUM(instruction) ".irp n,0,1,2,3,4,5,6,7,8,9,10,11\n" instruction "\n.endr\n"

#ifdef __x86_64__
#define VECTORS "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", \
                "xmm10", "xmm11", "xmm12", "cc", "memory"
#define REPEAT(body, last)                                                                     \
  __asm__ volatile(EACH_SUM("pxor %%xmm\\n,%%xmm\\n") "pxor %%xmm12,%%xmm12\n.p2align 5\n1:\n" \
                   body "dec %0\njnz 1b\n" last : "+r"(trips) : : VECTORS)
#define UPDATE(step, size, last)                                                               \
  __asm__ volatile(".p2align 5\n1:\n.irp n,0,1,2,3\n" step ".endr\n"                           \
                   "add $4*" size ",%0\nadd $4*" size ",%1\ncmp %2,%0\njb 1b\n" last           \
                   : "+&r"(a), "+&r"(b) : "r"(end) : VECTORS)
#define WIDE_STEP(vector, size)                                                                \
  "vmovapd \\n*" size "(%1),%%" vector "\\n\nvaddpd \\n*" size "(%0),%%" vector "\\n,%%" vector \
  "\\n\nvmovapd %%" vector "\\n,\\n*" size "(%0)\n"

static int vector_bytes(void) {
  if (__builtin_cpu_supports("avx512f")) return 64;
  return __builtin_cpu_supports("avx") && __builtin_cpu_supports("fma") ? 32 : 16;
}

/* A trip does a multiplication and an addition for each sum and lane. */
static void compute(long trips, int bytes) {
  if (bytes == 64) REPEAT(EACH_SUM("vfmadd231pd %%zmm12,%%zmm12,%%zmm\\n"), "vzeroupper");
  else if (bytes == 32) REPEAT(EACH_SUM("vfmadd231pd %%ymm12,%%ymm12,%%ymm\\n"), "vzeroupper");
  else if (bytes == 16) REPEAT(EACH_SUM("mulpd %%xmm12,%%xmm\\n\naddpd %%xmm12,%%xmm\\n"), "");
  else if (vector_bytes() > 16) REPEAT(EACH_SUM("vfmadd231sd %%xmm12,%%xmm12,%%xmm\\n"), "");
  else REPEAT(EACH_SUM("mulsd %%xmm12,%%xmm\\n\naddsd %%xmm12,%%xmm\\n"), "");
}

/* Each addition waits for the last, and so takes one cycle. */
static void count_cycles(long trips) {
  long sum = 1;
  __asm__ volatile("1:\n" EACH_SUM("add %0,%1") "dec %0\njnz 1b" : "+&r"(trips), "+&r"(sum) : : "cc");
}

static void update(char *a, const char *b, const char *end, int bytes) {
  if (bytes == 64) UPDATE(WIDE_STEP("zmm", "64"), "64", "vzeroupper");
  else if (bytes == 32) UPDATE(WIDE_STEP("ymm", "32"), "32", "vzeroupper");
  else UPDATE("movapd \\n*16(%1),%%xmm\\n\naddpd \\n*16(%0),%%xmm\\n\nmovapd %%xmm\\n,\\n*16(%0)\n", "16", "");
}
#else
#define VECTORS "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", \
                "cc", "memory"
#define REPEAT(body)                                                                             \
  __asm__ volatile(EACH_SUM("movi v\\n\\().2d,0") "movi v12.2d,0\n1:\n" EACH_SUM(body)           \
                   "subs %0,%0,1\nb.ne 1b" : "+r"(trips) : : VECTORS)

static int vector_bytes(void) { return 16; }

static void compute(long trips, int bytes) {
  if (bytes == 16) REPEAT("fmla v\\n\\().2d,v12.2d,v12.2d");
  else REPEAT("fmadd d\\n,d12,d12,d\\n");
}

static void count_cycles(long trips) {
  long sum = 1;
  __asm__ volatile("1:\n" EACH_SUM("add %1,%1,%0") "subs %0,%0,1\nb.ne 1b" : "+&r"(trips), "+&r"(sum) : : "cc");
}

static void update(char *a, const char *b, const char *end, int bytes) {
  (void)bytes;
  __asm__ volatile("1:\nldp q0,q1,[%0]\nldp q2,q3,[%1],32\nfadd v0.2d,v0.2d,v2.2d\n"
                   "fadd v1.2d,v1.2d,v3.2d\nstp q0,q1,[%0],32\ncmp %0,%2\nb.lo 1b"
                   : "+&r"(a), "+&r"(b) : "r"(end) : VECTORS);
}
#endif

static double thread_nanoseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static double larger(double a, double b) { return a > b ? a : b; }

/* Operations a nanosecond on vectors of this size; with 0, cycles. */
static double rate(int bytes) {
  const long trips = 400000;
  double best = 0;
  for (int round = 0; round < ROUNDS; round++) {
    double start = thread_nanoseconds();
    if (bytes) compute(trips, bytes);
    else count_cycles(trips);
    best = larger(best, (double)trips * SUMS * (bytes ? 2 * bytes / 8 : 1) / (thread_nanoseconds() - start));
  }
  return best;
}

/* Bytes a nanosecond for a[i] += b[i], which reads two arrays and writes one. */
static double bandwidth(char *memory, size_t size) {
  size_t half = size / 2 / 256 * 256, passes = 32 * MEBIBYTE / size + 1;
  int bytes = vector_bytes();
  double best = 0;
  for (int round = 0; round < ROUNDS; round++) {
    double start = thread_nanoseconds();
    for (size_t pass = 0; pass < passes; pass++) update(memory, memory + half, memory + half, bytes);
    best = larger(best, 3.0 * (double)(half * passes) / (thread_nanoseconds() - start));
  }
  return best;
}

static int measure(FILE *out) {
  long caches[MOST_CACHES];
  int count = cache_sizes(caches, MOST_CACHES);
  size_t size = count ? 4 * (size_t)caches[count - 1] : 256 * MEBIBYTE;
  size = size < 64 * MEBIBYTE ? 64 * MEBIBYTE : size > 1024 * MEBIBYTE ? 1024 * MEBIBYTE : size;
  char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return 0;
  memset(memory, 0, size);
  fprintf(out, "measured gigahertz %.2f\n", rate(0));
  fprintf(out, "measured gigaflops %.1f\n", rate(vector_bytes()));
  fprintf(out, "measured scalar-gigaflops %.1f\n", rate(8));
  for (int level = 0; level < count; level++) {
    /* Well within this cache, of which other cores may have a part, and well beyond the last. */
    size_t inside = (size_t)caches[level] / 2, beyond = level ? 8 * (size_t)caches[level - 1] : inside;
    size_t used = beyond < inside ? beyond : inside;
    if (used >= 4096 && used <= size)
      fprintf(out, "measured bandwidth-l%d %.1f\n", level + 1, bandwidth(memory, used));
  }
  fprintf(out, "measured bandwidth-memory %.1f\nend\n", bandwidth(memory, size));
  return 1;
}

static void make_parents(const char *file) {
  char *path = text("%s", file);
  for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    mkdir(path, 0777);
  }
}

static void copy(const char *from, const char *to) {
  char bytes[1024], *fresh = text("%s.%d", to, getpid());
  FILE *in = fopen(from, "re"), *out = in ? fopen(fresh, "we") : NULL;
  if (!out) return;
  fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, in), out);
  fclose(in);
  if (fclose(out) != 0 || rename(fresh, to) != 0) unlink(fresh);
}

/* It is done in a child, whose end at a job's memory limit would not change the command's status. */
void describe_ceilings(const char *folder, const char *host, const char *cache) {
  char *file = text("%s/%s.ceilings", folder, host), *kept = text("%s/%s", cache, host);
  struct stat status;
  if (stat(kept, &status) == 0 && time(NULL) - status.st_mtime < KEPT_SECONDS) {
    copy(kept, file);
    return;
  }
  char *fresh = text("%s.new", file);
  pid_t child = fork();
  if (child == 0) {
    FILE *out = fopen(fresh, "we");
    if (out && measure(out) && fclose(out) == 0 && rename(fresh, file) == 0) {
      make_parents(kept);
      copy(file, kept);
    }
    _exit(0);
  }
  if (child > 0) waitpid(child, NULL, 0);
  unlink(fresh);
}
#else
void describe_ceilings(const char *folder, const char *host, const char *cache) {
  (void)folder, (void)host, (void)cache;
}
#endif
