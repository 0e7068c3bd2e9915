// Keys, gamepads and the mouse, latched into what is held on each tick.
//
// Hosts report changes as they come. Each press and release then shows for at least one tick, so a
// tap between two ticks is not lost.
#pragma once

#include "runtime/base/text.h"
#include "runtime/player/keymap.h"

// In the order of the W3C's standard gamepad.
typedef enum PadButton {
  PAD_SOUTH,
  PAD_EAST,
  PAD_WEST,
  PAD_NORTH,
  PAD_LEFT_SHOULDER,
  PAD_RIGHT_SHOULDER,
  PAD_LEFT_TRIGGER,
  PAD_RIGHT_TRIGGER,
  PAD_BACK,
  PAD_START,
  PAD_LEFT_STICK,
  PAD_RIGHT_STICK,
  PAD_UP,
  PAD_DOWN,
  PAD_LEFT,
  PAD_RIGHT,
  PAD_GUIDE,
  PAD_BUTTONS,
} PadButton;

enum { HELD_KEY_LIMIT = 32, PAD_LIMIT = 8 };

// What a player holds, which decides what prompts say.
typedef enum Device {
  DEVICE_KEYBOARD,
  DEVICE_XBOX, // and any pad that is not known to be another's
  DEVICE_NINTENDO,
  DEVICE_PLAYSTATION,
  DEVICE_TOUCH, // a page's own buttons
} Device;

typedef struct HeldKey {
  bool is_held;
  int code;
  uint64_t actions;
  int key; // as the cart reads it, or KEY_NONE
} HeldKey;

// What keys mean depends on this, as it is when they go down.
typedef struct ControlsContext {
  bool has_keyboard, forbids_rewind; // of the cart
  bool is_in_menu;
} ControlsContext;

typedef struct Pad {
  bool connected;
  int id, player;
  Device device;
  uint32_t buttons, stick; // PadButton bits; the stick sets those of the four directions
} Pad;

typedef struct Controls {
  const Keymap *keymap;
  ControlsContext context;
  HeldKey keys[HELD_KEY_LIMIT];
  Pad pads[PAD_LIMIT];
  uint64_t mouse_buttons, direct_actions;
  int16_t mouse_x, mouse_y;
  Device devices[2]; // each player's latest
  uint64_t held, shown, muted;
  uint8_t changes_to_show[64];
  KeySet keys_held, keys_shown, keys_muted;
  uint8_t key_changes_to_show[KEY_COUNT];
  Bytes typed; // since the last sample, as is the wheel's turn
  int wheel;
  Bytes events; // the last sample's
  // Unless this is ACTION_NONE, the next key is not a press: it goes to `caught`.
  Action catching;
  bool has_caught;
  char caught[KEY_NAME_SIZE];
} Controls;

// One tick's worth.
typedef struct Sample {
  Input game;
  Input menu;             // either player and the default keys, with the menu's key as `b`
  uint64_t held, pressed; // bit N is Action N
} Sample;

static inline bool actions_include(uint64_t actions, Action action) {
  return actions >> action & 1;
}

void controls_init(Controls *controls, const Keymap *keymap);
void controls_free(Controls *controls);

// `code` is any number that tells keys apart. `label` is what the player's layout calls the key,
// and `place` what a US layout would. The label counts first, so both the keys named on screen and
// those under the usual fingers work.
void controls_key_down(Controls *controls, int code, const char *label, const char *place);
void controls_key_up(Controls *controls, int code);

// What was typed, in UTF-8.
void controls_text(Controls *controls, const char *text);

// For a host's own buttons and shortcuts.
void controls_action(Controls *controls, Action action, bool down);

// If it is, Alt+Enter is two keys and no shortcut.
bool controls_alt_is_bound(const Controls *controls);

// Downwards is positive.
void controls_wheel(Controls *controls, int notches);

// In screen pixels.
void controls_mouse_move(Controls *controls, int x, int y);
void controls_mouse_button(Controls *controls, Button button, bool down);

// For when the window loses the keyboard and the mouse.
void controls_release_keys(Controls *controls);

// A new pad goes to the player who has fewer. Returns 1 or 2, or 0 if there is no room.
int controls_pad_connect(Controls *controls, int id, Device device);
// Counts the pad as in its player's hands, as any press on it does.
void controls_pad_use(Controls *controls, int id);
void controls_pad_disconnect(Controls *controls, int id);
void controls_pad_button(Controls *controls, int id, PadButton button, bool down);
// Both run from -1 to 1, rightwards and downwards.
void controls_pad_stick(Controls *controls, int id, double x, double y);

// Its events last until the next.
Sample controls_sample(Controls *controls);

// Hides the buttons that are down until they come up, so that a press in a menu does not carry on
// into the game, nor the other way.
void controls_mute_held(Controls *controls, bool rewind_too);

// Keeps the next key for that action. ACTION_NONE stops waiting.
static inline void controls_catch(Controls *controls, Action action) {
  controls->catching = action;
}
