/* A hash table with linear probing. */
#include "part.h"

#include <sched.h>
#include <stdlib.h>

struct slot {
  word key;
  void *value;
};

void table_lock(struct table *table) {
  while (__atomic_test_and_set(&table->is_locked, __ATOMIC_ACQUIRE)) sched_yield();
}

void table_unlock(struct table *table) { __atomic_clear(&table->is_locked, __ATOMIC_RELEASE); }

static size_t home(const struct table *table, word key) { return mix(0, key) >> 32 & table->mask; }

static struct slot *slot_of(const struct table *table, word key) {
  size_t i = home(table, key);
  while (table->slots[i].value && table->slots[i].key != key) i = (i + 1) & table->mask;
  return &table->slots[i];
}

void *table_get(const struct table *table, word key) {
  return table->slots ? slot_of(table, key)->value : NULL;
}

static bool grow(struct table *table) {
  struct slot *old = table->slots;
  size_t old_room = old ? table->mask + 1 : 0, room = old ? 2 * old_room : 64;
  struct slot *slots = calloc(room, sizeof *slots);
  if (!slots) return false;
  table->slots = slots;
  table->mask = room - 1;
  for (size_t i = 0; i < old_room; i++) {
    if (old[i].value) *slot_of(table, old[i].key) = old[i];
  }
  free(old);
  return true;
}

/* Those after the gap may have been pushed past it, and so are put in afresh. */
static void close_gap(struct table *table, size_t gap) {
  for (size_t i = (gap + 1) & table->mask; table->slots[i].value; i = (i + 1) & table->mask) {
    struct slot moved = table->slots[i];
    table->slots[i].value = NULL;
    *slot_of(table, moved.key) = moved;
  }
}

void *table_swap(struct table *table, word key, void *value) {
  if (value ? 2 * table->count >= table->mask && !grow(table) : !table->slots) return value;
  struct slot *slot = slot_of(table, key);
  void *old = slot->value;
  *slot = (struct slot){key, value};
  table->count += (size_t)((value != NULL) - (old != NULL));
  if (old && !value) close_gap(table, (size_t)(slot - table->slots));
  return old;
}
