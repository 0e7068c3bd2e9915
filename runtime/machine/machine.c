#include "runtime/machine/machine.h"

#include <string.h>

Machine *machine_create(const MachineHost *host, uint64_t seed) {
  Arena *arena = arena_create();
  Machine *machine = or_abort(arena_alloc(arena, sizeof *machine));
  machine->host = host;
  machine->cart = host->cart;
  machine->arena = arena;
  machine->random.state = seed;
  machine->map = host->cart->map;
  return or_abort(canvas_init(&machine->canvas, arena) ? machine : NULL);
}

void machine_destroy(Machine *machine) {
  arena_destroy(machine->arena);
}

bool machine_set_save(Machine *machine, const char *text, size_t size) {
  char *copy = text ? arena_alloc(machine->arena, (uint64_t)size + 1) : NULL;
  if (text && !copy) return false;
  if (text) memcpy(copy, text, size);
  arena_free(machine->arena, machine->save, machine->save_size + 1);
  machine->save = copy;
  machine->save_count++;
  machine->save_size = text ? size : 0;
  return true;
}
