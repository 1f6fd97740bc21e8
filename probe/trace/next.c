/* Finds the functions that the probe's own hide. */
#include "probe.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>

static void *module_of(void *address) {
  Dl_info module;
  return address && dladdr(address, &module) ? module.dli_fbase : NULL;
}

/* A library that dlopen loaded privately, as Python does, is visible only from what needs it. The
 * handle is kept, so that the function stays loaded for as long as we remember its address. */
static void *find_beside(const char *name, uintptr_t caller) {
  Dl_info from;
  if (!dladdr((void *)caller, &from)) return NULL;
  void *library = dlopen(from.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  void *address = library ? dlsym(library, name) : NULL;
  if (address && !is_in_probe((uintptr_t)address)) return address;
  if (library) dlclose(library);
  return NULL;
}

struct search {
  size_t skipped, wanted;
  uintptr_t address;
};

static int find_nth_module(struct dl_phdr_info *module, size_t size, void *data) {
  (void)size;
  struct search *search = data;
  if (search->skipped++ < search->wanted) return 0;
  for (int i = 0; i < module->dlpi_phnum && !search->address; i++) {
    if (module->dlpi_phdr[i].p_type == PT_LOAD) {
      search->address = module->dlpi_addr + module->dlpi_phdr[i].p_vaddr;
    }
  }
  return 1;
}

/* After a tail call, or a call through a pointer, the caller is no guide. */
static void *find_anywhere(const char *name) {
  for (size_t n = 1;; n++) {
    struct search search = {0, n, 0};
    if (!dl_iterate_phdr(find_nth_module, &search)) return NULL;
    void *address = find_beside(name, search.address);
    if (address) return address;
  }
}

procedure find_global(const char *name, const char *version) {
  int error = errno;
  void *address = dlsym(RTLD_NEXT, name);
  /* A sanitizer's function has no version, and must not be passed over. */
  void *versioned = version ? dlvsym(RTLD_NEXT, name, version) : NULL;
  if (versioned && module_of(versioned) == module_of(address)) address = versioned;
  dlerror(); /* A failure here is not the program's. */
  errno = error;
  return (procedure)address;
}

procedure find_next(const char *name, uintptr_t caller) {
  int error = errno;
  void *address = (void *)find_global(name, NULL);
  if (!address) address = find_beside(name, caller);
  if (!address) address = find_anywhere(name);
  dlerror();
  errno = error;
  return (procedure)address;
}

/* Privately loaded libraries can each bring a C++ or an OpenMP runtime, and must get their own. */
procedure find_for_caller(procedure *global, const char *name, const char *version,
                          uintptr_t caller) {
  static __thread struct answer {
    const char *name;
    uintptr_t caller;
    procedure next;
  } answers[32];
  struct answer *answer = &answers[(mix(caller, (uintptr_t)name) >> 32) % COUNT(answers)];
  if (answer->name == name && answer->caller == caller) return answer->next;
  procedure next = find_global(name, version);
  if (next) {
    STORE(*global, next);
    return next;
  }
  *answer = (struct answer){name, caller, find_next(name, caller)};
  return answer->next;
}
