/* Optional marks for `optweave record --trace`. Copy this file into your project. There is no
 * library to link, other than -ldl before glibc 2.34, and without the probe the calls do nothing.
 *
 *   optweave_phase_begin("solve");
 *   optweave_phase_end("solve");
 *   optweave_metadata_number("cells", cell_count);
 *   optweave_metadata_text("mesh", path);
 *
 * A phase ends on the thread that began it. Phases may nest and overlap. Metadata describes the
 * process, or rank; the last value of a name holds. Define OPTWEAVE_DISABLE to compile them away.
 */
#ifndef OPTWEAVE_H
#define OPTWEAVE_H

#if defined OPTWEAVE_DISABLE || !defined __linux__ || !defined __GNUC__
#define optweave_phase_begin(name) ((void)sizeof(name))
#define optweave_phase_end(name) ((void)sizeof(name))
#define optweave_metadata_number(name, value) ((void)sizeof(name), (void)sizeof(value))
#define optweave_metadata_text(name, value) ((void)sizeof(name), (void)sizeof(value))
#else
#include <dlfcn.h>
#include <string.h>

#define OPTWEAVE_INLINE_ static __inline__ __attribute__((always_inline, no_instrument_function))

/* Copies the address of one of the probe's functions, or says that there is no probe. */
OPTWEAVE_INLINE_ int optweave_find_(void **known, const char *name, void *function) {
  void *address = __atomic_load_n(known, __ATOMIC_RELAXED);
  if (!address) {
    address = dlsym(NULL, name);
    if (!address) {
      address = known;
      dlerror();
    }
    __atomic_store_n(known, address, __ATOMIC_RELAXED);
  }
  memcpy(function, &address, sizeof address);
  return address != known;
}

OPTWEAVE_INLINE_ void optweave_phase_begin(const char *name) {
  static void *known;
  void (*probe)(const char *, size_t);
  if (name && optweave_find_(&known, "optweave_probe_phase_begin", &probe))
    probe(name, strlen(name));
}

OPTWEAVE_INLINE_ void optweave_phase_end(const char *name) {
  static void *known;
  void (*probe)(const char *, size_t);
  if (name && optweave_find_(&known, "optweave_probe_phase_end", &probe)) probe(name, strlen(name));
}

OPTWEAVE_INLINE_ void optweave_metadata_number(const char *name, double value) {
  static void *known;
  void (*probe)(const char *, size_t, const void *);
  if (name && optweave_find_(&known, "optweave_probe_number", &probe)) {
    probe(name, strlen(name), &value);
  }
}

OPTWEAVE_INLINE_ void optweave_metadata_text(const char *name, const char *value) {
  static void *known;
  void (*probe)(const char *, size_t, const char *, size_t);
  if (name && value && optweave_find_(&known, "optweave_probe_text", &probe)) {
    probe(name, strlen(name), value, strlen(value));
  }
}

#undef OPTWEAVE_INLINE_
#endif
#endif
