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

// 1 or 2. The console's own actions count as the first player's.
static inline int action_player(Action action) {
  return (int)action >= BUTTON_P2 && (int)action < BUTTON_COUNT ? 2 : 1;
}

// A cart with the keyboard gets the letters and digits in place of buttons, and leaves the console
// only Esc and the function keys.
#define TYPING_REWIND_KEY "F4"
bool key_works_while_typing(const char *key, Action action);

// The cart's key (machine/keys.h) at a place, which may also go by the cart's name for it.
int key_at_place(const char *place);

Action keymap_find(const Keymap *keymap, const char *key);

// Makes `key` the action's only one. An action that so loses its last key gets this one's old key.
// False, with nothing changed, if the action or the key cannot be rebound.
bool keymap_bind(Keymap *keymap, Action action, const char *key);
