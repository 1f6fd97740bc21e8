/* Preloaded into a compiler and what it starts, to keep its records out of the user's tree. gcc's
 * own way, -dumpdir, also moves .dwo and profile files, and so changes the generated code.
 *
 * A file whose name fits a pattern in OPTWEAVE_TAKE is written to OPTWEAVE_RECORDS/PID-NAME. One
 * that fits OPTWEAVE_SHARE was asked for by the user: it stays, and that name links to it.
 * Patterns are separated by slashes. */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int fits(const char *name, const char *variable) {
  for (const char *rest = getenv(variable); rest && *rest;) {
    char pattern[PATH_MAX];
    int length = (int)strcspn(rest, "/");
    snprintf(pattern, sizeof pattern, "%.*s", length, rest);
    if (fnmatch(pattern, name, 0) == 0) return 1;
    rest += length + (rest[length] == '/');
  }
  return 0;
}

static int link_to(const char *path, const char *link) {
  char folder[PATH_MAX] = "", target[2 * PATH_MAX];
  if (*path != '/' && !getcwd(folder, sizeof folder)) return -1;
  snprintf(target, sizeof target, "%s/%s", folder, path);
  return symlink(target, link);
}

/* Where to write instead. The buffer holds PATH_MAX bytes. */
static const char *divert(const char *path, char *buffer) {
  const char *folder = getenv("OPTWEAVE_RECORDS");
  if (!folder) return path;
  const char *name = basename(path);
  snprintf(buffer, PATH_MAX, "%s/%d-%s", folder, (int)getpid(), name);
  if (fits(name, "OPTWEAVE_SHARE")) {
    int before = errno;
    link_to(path, buffer);
    errno = before;
    return path;
  }
  return fits(name, "OPTWEAVE_TAKE") ? buffer : path;
}

#define DIVERT_OPEN(function)                                                            \
  int function(const char *path, int flags, ...) {                                       \
    int (*next)(const char *, int, ...) = dlsym(RTLD_NEXT, #function);                   \
    char buffer[PATH_MAX];                                                               \
    va_list rest;                                                                        \
    va_start(rest, flags);                                                               \
    int has_mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;                \
    mode_t mode = has_mode ? va_arg(rest, mode_t) : 0;                                   \
    va_end(rest);                                                                        \
    return next(flags & O_CREAT ? divert(path, buffer) : path, flags, mode);             \
  }

#define DIVERT_FOPEN(function)                                                           \
  FILE *function(const char *path, const char *mode) {                                   \
    FILE *(*next)(const char *, const char *) = dlsym(RTLD_NEXT, #function);             \
    char buffer[PATH_MAX];                                                               \
    return next(*mode == 'r' ? path : divert(path, buffer), mode);                       \
  }

DIVERT_OPEN(open)
DIVERT_OPEN(open64)
DIVERT_FOPEN(fopen)
DIVERT_FOPEN(fopen64)
