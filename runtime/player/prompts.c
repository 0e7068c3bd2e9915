#include "runtime/player/prompts.h"

typedef struct PadNames {
  const char *a, *b, *start, *select, *rewind, *menu;
} PadNames;

// Buttons go by their place, so these are what each maker prints there.
static const PadNames PAD_NAMES[] = {
    [DEVICE_XBOX] = {"A", "B", "Start", "Back", "LB", "Y"},
    [DEVICE_NINTENDO] = {"B", "A", "+", "-", "L", "X"},
    [DEVICE_PLAYSTATION] = {"Cross", "Circle", "Options", "Share", "L1", "Triangle"},
    [DEVICE_TOUCH] = {"A", "B", "Start", "Select", "<<", "II"},
};

const char *pad_button_name(Device device, Action action) {
  const PadNames *pad = &PAD_NAMES[device == DEVICE_KEYBOARD ? DEVICE_XBOX : device];
  const char *const names[ACTION_COUNT] = {
      [BUTTON_UP] = "Up",          [BUTTON_DOWN] = "Down",        [BUTTON_LEFT] = "Left",
      [BUTTON_RIGHT] = "Right",    [BUTTON_A] = pad->a,           [BUTTON_B] = pad->b,
      [BUTTON_START] = pad->start, [BUTTON_SELECT] = pad->select, [ACTION_REWIND] = pad->rewind,
      [ACTION_MENU] = pad->menu};

  const char *name = names[action_player(action) == 2 ? (int)action - BUTTON_P2 : (int)action];
  return name ? name : "";
}

static const char *key_cap(const char *key) {
  if (text_same_letters(key, "Return")) return "Enter";
  return text_same_letters(key, "Escape") ? "Esc" : key;
}

static const char *game_button_name(const Controls *controls, Action action) {
  Device device = controls->devices[action_player(action) - 1];
  if (action == ACTION_REWIND && controls->context.forbids_rewind) return "";
  if (device != DEVICE_KEYBOARD) return pad_button_name(device, action);
  if (action == ACTION_REWIND && controls->context.has_keyboard) return TYPING_REWIND_KEY;

  for (int i = 0; i < KEYS_PER_ACTION; i++) {
    const char *key = controls->keymap->keys[action][i];
    if (!controls->context.has_keyboard || key_works_while_typing(key, action)) return key_cap(key);
  }
  return "";
}

const char *menu_button_name(const Controls *controls, Action action) {
  if ((int)action >= BUTTON_COUNT || controls->devices[0] != DEVICE_KEYBOARD)
    return game_button_name(controls, action);
  return key_cap(controls->keymap->keys[action][0]);
}

const char *prompt_name(const Controls *controls, int prompt) {
  if (prompt >= PROMPT_REWIND)
    return game_button_name(controls, prompt == PROMPT_REWIND ? ACTION_REWIND : ACTION_MENU);

  int button = prompt < PAD_BUTTON_COUNT ? prompt : BUTTON_P2 + prompt - PAD_BUTTON_COUNT;
  return game_button_name(controls, (Action)button);
}
