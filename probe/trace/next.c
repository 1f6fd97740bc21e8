/* Finds the functions that the probe's own hide. */
#include "probe.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>

/* A library that dlopen loaded privately, as Python does, is visible only from what needs it. The
 * handle is kept, so that the function stays loaded for as long as we remember its address. */
static void *find_beside(const char *name, uintptr_t caller) {
  Dl_info from, found, own;
  if (!dladdr((void *)caller, &from)) return NULL;
  void *library = dlopen(from.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  void *address = library ? dlsym(library, name) : NULL;
  if (address && dladdr(address, &found) && dladdr(&process, &own) &&
      found.dli_fbase != own.dli_fbase) {
    return address;
  }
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

procedure find_next(const char *name, const char *version, uintptr_t caller) {
  int error = errno;
  void *address = version ? dlvsym(RTLD_NEXT, name, version) : NULL;
  if (!address) address = dlsym(RTLD_NEXT, name);
  if (!address) address = find_beside(name, caller);
  if (!address) address = find_anywhere(name);
  dlerror(); /* A failure here is not the program's. */
  errno = error;
  return (procedure)address;
}
