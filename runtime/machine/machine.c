#include "runtime/machine/machine.h"

#include <string.h>

Machine *machine_create(const MachineHost *host, uint64_t seed) {
  Arena *arena = arena_create();
  Machine *machine = or_abort(arena_alloc(arena, sizeof *machine));
  machine->host = host;
  machine->cart = host->cart;
  machine->arena = arena;
  machine->random.state = seed;
  machine_hear_first_events(machine);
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

const char *prompt_default_name(const Cart *cart, int prompt) {
  static const char *const NAMES[PROMPT_COUNT] = {
      "Up", "Down", "Left", "Right", "Z", "X", "Enter", "Space", // the first player
      "I",  "K",    "J",    "L",     "U", "O", "8",     "7",     // the second
      "R",  "Esc"};

  if (prompt == PROMPT_REWIND && cart->forbids_rewind) return "";
  if (prompt == PROMPT_REWIND && cart->has_keyboard) return "F4";
  return cart->has_keyboard && strlen(NAMES[prompt]) == 1 ? "" : NAMES[prompt];
}

void machine_hear_first_events(Machine *machine) {
  machine->heard = (Heard){0};
  for (int prompt = 0; prompt < PROMPT_COUNT; prompt++)
    snprintf(machine->heard.names[prompt], PROMPT_NAME_SIZE, "%s",
             prompt_default_name(machine->host->cart, prompt));
  machine_hear(machine, machine->host->first_events);
}

void machine_hear(Machine *machine, const char *events) {
  for (Event event; events_next(&events, &event);) {
    if (event.kind == EVENT_RECORD)
      records_offer(&machine->heard.records, &event.record, machine->arena);
    if (event.kind == EVENT_NAME)
      memcpy(machine->heard.names[event.prompt], event.text, event.text_size + 1);
  }
}
