/* Gives each call a row on its first use, with its addresses as places in modules. So the file
 * needs no memory map, and is right whatever the program loads and unloads. */
#include "lane.h"

#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CALLS_A_BLOCK = 256 };

struct module {
  uint64_t identity;
};

struct location {
  uintptr_t address, bias;
  const char *name; /* Null if the address is in no module. */
  const unsigned char *build_id;
  uint32_t build_id_size;
};

static void find_build_id(const struct dl_phdr_info *module, const ElfW(Phdr) * segment,
                          struct location *location) {
  size_t pad = segment->p_align == 8 ? 7 : 3;
  const unsigned char *start = (const unsigned char *)(module->dlpi_addr + segment->p_vaddr);
  for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
    const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)(start + at);
    size_t value = (at + sizeof *note + note->n_namesz + pad) & ~pad;
    if (value + note->n_descsz > segment->p_memsz) return;
    if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 && !memcmp(note + 1, "GNU", 4) &&
        note->n_descsz <= sizeof((struct module_row *)0)->build_id) {
      location->build_id = start + value;
      location->build_id_size = note->n_descsz;
    }
    at = (value + note->n_descsz + pad) & ~pad;
  }
}

static int search_module(struct dl_phdr_info *module, size_t size, void *data) {
  (void)size;
  struct location *location = data;
  bool holds = false;
  for (int i = 0; i < module->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
    holds |= segment->p_type == PT_LOAD &&
             location->address - module->dlpi_addr - segment->p_vaddr < segment->p_memsz;
  }
  if (!holds) return 0;
  location->bias = module->dlpi_addr;
  location->name = *module->dlpi_name ? module->dlpi_name : process.executable;
  for (int i = 0; i < module->dlpi_phnum; i++) {
    if (module->dlpi_phdr[i].p_type == PT_NOTE) {
      find_build_id(module, &module->dlpi_phdr[i], location);
    }
  }
  return 1;
}

static struct location locate(uintptr_t address) {
  struct location location = {.address = address};
  if (address) dl_iterate_phdr(search_module, &location);
  return location;
}

static int32_t add_module(struct lane *lane, const struct location *location, uint64_t identity) {
  char *path = allocate(PATH_MAX);
  if (!path) return -1;
  struct shelter shelter;
  file_lock(&shelter); /* For its care of errno and cancellation. */
  if (!realpath(location->name, path)) strncpy(path, location->name, PATH_MAX - 1);
  file_unlock(&shelter);
  struct module *module = vector_add(&lane->modules, sizeof *module);
  struct module_row *row = module ? lane_add_row(lane, sizeof *row + strlen(path) + 1) : NULL;
  if (row) {
    module->identity = identity;
    row->build_id_size = location->build_id_size;
    if (location->build_id) memcpy(row->build_id, location->build_id, location->build_id_size);
    strcpy(row->path, path);
    COMMIT(row->row.kind, ROW_MODULE);
  } else if (module) {
    lane->modules.count--;
  }
  munmap(path, PATH_MAX);
  return row ? (int32_t)lane->modules.count - 1 : -1;
}

static int32_t module_number(struct lane *lane, const struct location *location) {
  if (!location->name) return -1;
  uint64_t identity = 0;
  for (const char *c = location->name; *c; c++) identity = mix(identity, (unsigned char)*c);
  for (uint32_t i = 0; i < location->build_id_size; i++) {
    identity = mix(identity, location->build_id[i]);
  }
  const struct module *modules = lane->modules.items;
  for (size_t i = 0; i < lane->modules.count; i++) {
    if (modules[i].identity == identity) return (int32_t)i;
  }
  return add_module(lane, location, identity);
}

static bool is_in_openmp(const struct location *location) {
  const char *name = location->name ? basename(location->name) : "";
  return !strncmp(name, "libomp.", 7) || !strncmp(name, "libomp-", 7) ||
         !strncmp(name, "libiomp", 7) || !strncmp(name, "libgomp", 7);
}

/* An OpenMP runtime makes these itself, inside the constructs that we record already. */
static bool is_of_pthreads(enum role role) {
  return role >= ROLE_THREAD && role <= ROLE_THREAD_BARRIER;
}

static bool grow_calls(struct lane *lane) {
  struct call **old = lane->calls;
  size_t room = lane->call_mask + 1;
  struct call **calls = allocate(2 * room * sizeof *calls);
  if (!calls) return false;
  lane->calls = calls;
  lane->call_mask = 2 * room - 1;
  for (size_t i = 0; i < room; i++) {
    if (!old[i]) continue;
    const struct callee *callee = &old[i]->callee;
    *call_slot(lane, callee->role, callee->name, callee->function, callee->site) = old[i];
  }
  munmap(old, room * sizeof *old);
  return true;
}

/* Calls never move, as frames point to them. */
static struct call *new_call(struct lane *lane) {
  if (2 * lane->call_count > lane->call_mask && !grow_calls(lane)) return NULL;
  if (lane->call_count == lane->call_blocks.count * CALLS_A_BLOCK) {
    struct call *block = allocate(CALLS_A_BLOCK * sizeof *block);
    struct call **kept = block ? vector_add(&lane->call_blocks, sizeof *kept) : NULL;
    if (!kept) return NULL;
    *kept = block;
  }
  struct call **blocks = lane->call_blocks.items;
  size_t index = lane->call_count++;
  return &blocks[index / CALLS_A_BLOCK][index % CALLS_A_BLOCK];
}

static struct call *add_call(struct lane *lane, const struct callee *callee) {
  struct call *call = new_call(lane);
  if (!call) return NULL;
  call->callee = *callee;
  return *call_slot(lane, callee->role, callee->name, callee->function, callee->site) = call;
}

static struct call *from_anywhere(struct lane *lane, struct callee callee) {
  callee.site = UINTPTR_MAX;
  struct call *call = *call_slot(lane, callee.role, callee.name, callee.function, callee.site);
  return call ? call : add_call(lane, &callee);
}

struct call *lane_define_call(struct lane *lane, const struct callee *callee) {
  unsigned unloads = LOAD(process.unloads);
  struct location function = locate(callee->function), site = locate(callee->site);
  bool is_wanted = !(is_in_openmp(&site) && is_of_pthreads(callee->role));
  if (is_in_openmp(&site) || is_in_probe(callee->site))
    site = locate(0); /* No line of the user's. */
  struct call_row wanted = {
      .role = callee->role,
      .function_module = module_number(lane, &function),
      .site_module = module_number(lane, &site),
      .function = function.address - function.bias,
      .site = site.address - site.bias,
  };
  struct call *call = *call_slot(lane, callee->role, callee->name, callee->function, callee->site);
  size_t compared = offsetof(struct call_row, calls) - offsetof(struct call_row, role);
  if (call && (call->row ? !memcmp(&call->row->role, &wanted.role, compared) : !is_wanted)) {
    call->unloads = unloads;
    return call;
  }
  struct call *anywhere = from_anywhere(lane, *callee);
  call = anywhere ? add_call(lane, callee) : NULL;
  if (!call) return NULL;
  call->from_anywhere = anywhere;
  call->unloads = unloads;
  const char *name = callee->name ? callee->name : "";
  call->row = is_wanted ? lane_add_row(lane, sizeof wanted + strlen(name) + 1) : NULL;
  if (call->row) {
    wanted.row.size = call->row->row.size;
    memcpy(call->row, &wanted, sizeof wanted);
    strcpy(call->row->name, name);
    COMMIT(call->row->row.kind, ROW_CALL);
    call->id = lane->call_rows++;
  }
  return call;
}

void lane_free_calls(struct lane *lane) {
  struct call **blocks = lane->call_blocks.items;
  for (size_t i = 0; i < lane->call_blocks.count; i++) {
    munmap(blocks[i], CALLS_A_BLOCK * sizeof **blocks);
  }
  vector_free(&lane->call_blocks, sizeof *blocks);
  vector_free(&lane->modules, sizeof(struct module));
  if (lane->calls) munmap(lane->calls, (lane->call_mask + 1) * sizeof *lane->calls);
}
