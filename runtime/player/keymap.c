#include "runtime/player/keymap.h"

#include "runtime/base/text.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

const Keymap DEFAULT_KEYMAP = {{
    [BUTTON_UP] = {"Up"},
    [BUTTON_DOWN] = {"Down"},
    [BUTTON_LEFT] = {"Left"},
    [BUTTON_RIGHT] = {"Right"},
    [BUTTON_A] = {"Z", "A"},
    [BUTTON_B] = {"X", "B"},
    [BUTTON_START] = {"Return", "Keypad Enter"},
    [BUTTON_SELECT] = {"Space"},
    [BUTTON_P2 + BUTTON_UP] = {"I"},
    [BUTTON_P2 + BUTTON_DOWN] = {"K"},
    [BUTTON_P2 + BUTTON_LEFT] = {"J"},
    [BUTTON_P2 + BUTTON_RIGHT] = {"L"},
    [BUTTON_P2 + BUTTON_A] = {"U"},
    [BUTTON_P2 + BUTTON_B] = {"O"},
    [BUTTON_P2 + BUTTON_START] = {"8"},
    [BUTTON_P2 + BUTTON_SELECT] = {"7"},
    [ACTION_REWIND] = {"R", "Backspace"},
    [ACTION_MENU] = {"Escape"},
    [ACTION_SCREENSHOT] = {"F6"},
    [ACTION_GIF] = {"F7"},
    [ACTION_INPUT_FILE] = {"F8"},
    [ACTION_FULLSCREEN] = {"F11"},
}};

const char *action_name(Action action) {
  static const char *const NAMES[] = {"rewind", "menu",      "screenshot",
                                      "gif",    "inputFile", "fullscreen"};
  return action < ACTION_REWIND ? BUTTON_NAMES[action] : NAMES[action - ACTION_REWIND];
}

Action action_named(const char *name) {
  for (Action action = 0; action < ACTION_COUNT; action++)
    if (text_same_letters(name, action_name(action))) return action;
  return ACTION_NONE;
}

// False for the mouse's buttons, and for the menu's key, which is the way out of any mistake.
static bool action_is_rebindable(Action action) {
  return action != ACTION_NONE && action != ACTION_MENU && DEFAULT_KEYMAP.keys[action][0][0];
}

bool key_works_while_typing(const char *key, Action action) {
  if ((int)action < BUTTON_COUNT) return !isalnum((uint8_t)key[0]) || key[1];
  return action == ACTION_MENU || (toupper((uint8_t)key[0]) == 'F' && isdigit((uint8_t)key[1]));
}

int key_at_place(const char *place) {
  // clang-format off
  static const char *const OTHER_NAMES[][2] = {
      {"Return", "enter"}, {"Left Shift", "shift"}, {"Right Shift", "shift"}, {"Left Ctrl", "ctrl"},
      {"Right Ctrl", "ctrl"}, {"Left Alt", "alt"}, {"Right Alt", "alt"}, {"Left GUI", "metaleft"},
      {"Right GUI", "metaright"}, {"Application", "contextmenu"}, {"-", "minus"}, {"=", "equal"},
      {"[", "bracketleft"}, {"]", "bracketright"}, {"\\", "backslash"}, {"#", "backslash"},
      {";", "semicolon"}, {"'", "quote"}, {"`", "backquote"}, {",", "comma"}, {".", "period"},
      {"/", "slash"}, {"Keypad /", "numpaddivide"}, {"Keypad *", "numpadmultiply"},
      {"Keypad -", "numpadsubtract"}, {"Keypad +", "numpadadd"}, {"Keypad .", "numpaddecimal"},
      {"Keypad =", "numpadequal"}, {"Keypad ,", "numpadcomma"}};
  // clang-format on
  for (size_t i = 0; i < COUNT_OF(OTHER_NAMES); i++)
    if (strcmp(place, OTHER_NAMES[i][0]) == 0)
      return key_named(OTHER_NAMES[i][1], strlen(OTHER_NAMES[i][1]));

  char name[KEY_NAME_SIZE];
  bool is_keypad = text_starts_with(place, "Keypad ");
  snprintf(name, sizeof name, "%s%s", is_keypad ? "numpad" : "",
           place + (is_keypad ? strlen("Keypad ") : 0));
  return key_named(name, strlen(name));
}

Action keymap_find(const Keymap *keymap, const char *key) {
  for (Action action = 0; action < ACTION_COUNT && *key; action++)
    for (int i = 0; i < KEYS_PER_ACTION; i++)
      if (text_same_letters(keymap->keys[action][i], key)) return action;
  return ACTION_NONE;
}

bool keymap_bind(Keymap *keymap, Action action, const char *key) {
  Action loser = keymap_find(keymap, key);
  if (!action_is_rebindable(action) || loser == ACTION_MENU || !*key ||
      strlen(key) >= KEY_NAME_SIZE)
    return false;
  if (loser != ACTION_NONE && loser != action) {
    char(*keys)[KEY_NAME_SIZE] = keymap->keys[loser];
    if (text_same_letters(keys[0], key))
      memcpy(keys[0], keys[1][0] ? keys[1] : keymap->keys[action][0], KEY_NAME_SIZE);
    memset(keys[1], 0, KEY_NAME_SIZE);
  }
  memset(keymap->keys[action], 0, sizeof keymap->keys[action]);
  snprintf(keymap->keys[action][0], KEY_NAME_SIZE, "%s", key);
  return true;
}
