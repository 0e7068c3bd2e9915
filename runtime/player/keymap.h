// What the player can ask for, and the keys that ask for it.
//
// Keys go by name, as SDL spells them: "A", "Left", "Return", "F6".
#pragma once

#include "runtime/machine/input.h"

// The actions below BUTTON_COUNT are the Buttons.
typedef enum Action {
  ACTION_NONE = -1,
  ACTION_REWIND = BUTTON_COUNT,
  ACTION_MENU,
  ACTION_SCREENSHOT,
  ACTION_GIF,
  ACTION_INPUT_FILE,
  ACTION_FULLSCREEN,
  ACTION_COUNT,
} Action;

enum { KEY_NAME_SIZE = 24, KEYS_PER_ACTION = 2 };

typedef struct Keymap {
  char keys[ACTION_COUNT][KEYS_PER_ACTION][KEY_NAME_SIZE]; // "" is no key, and comes last
} Keymap;

extern const Keymap DEFAULT_KEYMAP;

const char *action_name(Action action);
Action action_named(const char *name);

Action keymap_find(const Keymap *keymap, const char *key);

// Makes `key` the action's only one. An action that so loses its last key gets this one's old key.
// False, with nothing changed, if the action or the key cannot be rebound.
bool keymap_bind(Keymap *keymap, Action action, const char *key);
