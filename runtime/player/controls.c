#include "runtime/player/controls.h"

#include "runtime/machine/events.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BIT(n) (UINT64_C(1) << (n))

// Above the Actions, a set of bits has the first player's buttons again, as only menus see them.
enum { MENU_ONLY = ACTION_COUNT, BIT_COUNT = MENU_ONLY + PAD_BUTTON_COUNT };
static const uint64_t PLAYER_BITS = BIT(PAD_BUTTON_COUNT) - 1, BUTTON_BITS = BIT(BUTTON_COUNT) - 1;

// A stick lets go nearer the middle than it takes hold, so that it does not chatter.
static const double STICK_ON = 0.45, STICK_OFF = 0.35;

static const uint64_t PAD_ACTIONS[PAD_BUTTONS] = {
    [PAD_SOUTH] = BIT(BUTTON_A),
    [PAD_EAST] = BIT(BUTTON_B),
    [PAD_WEST] = BIT(BUTTON_B),
    [PAD_NORTH] = BIT(ACTION_MENU),
    [PAD_LEFT_SHOULDER] = BIT(ACTION_REWIND),
    [PAD_RIGHT_SHOULDER] = BIT(ACTION_REWIND),
    [PAD_BACK] = BIT(BUTTON_SELECT),
    [PAD_START] = BIT(BUTTON_START),
    [PAD_UP] = BIT(BUTTON_UP),
    [PAD_DOWN] = BIT(BUTTON_DOWN),
    [PAD_LEFT] = BIT(BUTTON_LEFT),
    [PAD_RIGHT] = BIT(BUTTON_RIGHT),
    [PAD_GUIDE] = BIT(ACTION_MENU),
};

void controls_init(Controls *controls, const Keymap *keymap) {
  *controls = (Controls){.keymap = keymap, .catching = ACTION_NONE};
}

void controls_free(Controls *controls) {
  free(controls->typed.data);
  free(controls->events.data);
}

static uint64_t pad_actions(const Pad *pad) {
  uint64_t actions = 0;
  for (int button = 0; button < PAD_BUTTONS; button++)
    if ((pad->buttons | pad->stick) >> button & 1) actions |= PAD_ACTIONS[button];
  if (pad->player == 2) actions = (actions & ~PLAYER_BITS) | (actions & PLAYER_BITS) << BUTTON_P2;
  return actions;
}

// Taps that piled up in a stall count as one, or the button would lag behind the finger.
static void count_change(uint8_t *changes) {
  if (++*changes > 3) *changes -= 2;
}

static void note_changes(Controls *controls) {
  uint64_t held = controls->mouse_buttons | controls->direct_actions;
  KeySet keys = {0};
  for (int i = 0; i < PAD_LIMIT; i++) held |= pad_actions(&controls->pads[i]);
  for (const HeldKey *key = controls->keys; key < controls->keys + HELD_KEY_LIMIT; key++) {
    held |= key->actions;
    if (key->is_held && key->key != KEY_NONE) keys_set(&keys, key->key, true);
  }

  for (int bit = 0; bit < BIT_COUNT; bit++)
    if ((held ^ controls->held) >> bit & 1) count_change(&controls->changes_to_show[bit]);
  for (int key = 0; key < KEY_COUNT; key++)
    if (keys_include(keys, key) != keys_include(controls->keys_held, key))
      count_change(&controls->key_changes_to_show[key]);
  controls->held = held;
  controls->keys_held = keys;
}

// The name that the keymap knows the key by, if it knows it.
static const char *bound_name(const Keymap *keymap, const char *label, const char *place) {
  return keymap_find(keymap, label) != ACTION_NONE ? label : place;
}

static uint64_t actions_of_key(const Controls *controls, const char *label, const char *place) {
  const ControlsContext *context = &controls->context;
  const char *name = bound_name(controls->keymap, label, place);
  Action action = keymap_find(controls->keymap, name);
  bool is_button = action != ACTION_NONE && (int)action < BUTTON_COUNT;

  if (context->is_in_menu && !is_button && text_same_letters(label, "Backspace"))
    return BIT(MENU_ONLY + BUTTON_B);
  if (context->has_keyboard && text_same_letters(label, TYPING_REWIND_KEY))
    return BIT(ACTION_REWIND);
  if (action != ACTION_NONE && (!context->has_keyboard || key_works_while_typing(name, action)))
    return BIT(action);

  if (!is_button) action = keymap_find(&DEFAULT_KEYMAP, bound_name(&DEFAULT_KEYMAP, label, place));
  return action != ACTION_NONE && (int)action < PAD_BUTTON_COUNT ? BIT(MENU_ONLY + action) : 0;
}

void controls_key_down(Controls *controls, int code, const char *label, const char *place) {
  HeldKey key = {true, code, actions_of_key(controls, label, place),
                 controls->context.has_keyboard ? key_at_place(place) : KEY_NONE};
  bool is_second_players = key.actions & PLAYER_BITS << BUTTON_P2;
  controls->devices[is_second_players] = DEVICE_KEYBOARD;

  if (controls->catching != ACTION_NONE && !actions_include(key.actions, ACTION_MENU)) {
    // The font lacks most scripts, so labels beyond ASCII go by their place.
    bool has_label = *label && (!(*label & 0x80) || !*place);
    snprintf(controls->caught, KEY_NAME_SIZE, "%s", has_label ? label : place);
    controls->has_caught = true;
    return;
  }

  for (int i = 0; i < HELD_KEY_LIMIT; i++) {
    if (controls->keys[i].is_held) continue;
    controls->keys[i] = key;
    break;
  }
  note_changes(controls);
}

void controls_key_up(Controls *controls, int code) {
  for (int i = 0; i < HELD_KEY_LIMIT; i++)
    if (controls->keys[i].code == code) controls->keys[i] = (HeldKey){0};
  note_changes(controls);
}

void controls_text(Controls *controls, const char *text) {
  if (controls->context.has_keyboard && controls->typed.size + strlen(text) <= TYPED_TEXT_LIMIT)
    text_add(&controls->typed, text);
}

void controls_action(Controls *controls, Action action, bool down) {
  controls->direct_actions = (controls->direct_actions & ~BIT(action)) | (uint64_t)down << action;
  note_changes(controls);
}

bool controls_alt_is_bound(const Controls *controls) {
  return keymap_find(controls->keymap, "Left Alt") != ACTION_NONE;
}

void controls_wheel(Controls *controls, int notches) {
  controls->wheel = (int)CLAMP((int64_t)controls->wheel + notches, -WHEEL_LIMIT, WHEEL_LIMIT);
}

void controls_mouse_move(Controls *controls, int x, int y) {
  controls->mouse_x = (int16_t)x;
  controls->mouse_y = (int16_t)y;
}

void controls_mouse_button(Controls *controls, Button button, bool down) {
  controls->mouse_buttons = (controls->mouse_buttons & ~BIT(button)) | (uint64_t)down << button;
  note_changes(controls);
}

void controls_release_keys(Controls *controls) {
  memset(controls->keys, 0, sizeof controls->keys);
  controls->mouse_buttons = controls->direct_actions = 0;
  note_changes(controls);
}

static Pad *find_pad(Controls *controls, int id) {
  for (int i = 0; i < PAD_LIMIT; i++)
    if (controls->pads[i].connected && controls->pads[i].id == id) return &controls->pads[i];
  return NULL;
}

int controls_pad_connect(Controls *controls, int id, Device device) {
  Pad *pad = find_pad(controls, id);
  if (pad) return pad->player;
  int pads_of[3] = {0};
  for (int i = 0; i < PAD_LIMIT; i++) {
    pads_of[controls->pads[i].player]++;
    if (!controls->pads[i].connected) pad = &controls->pads[i];
  }
  if (!pad) return 0;
  *pad = (Pad){.connected = true, .id = id, .player = pads_of[2] < pads_of[1] ? 2 : 1};
  pad->device = device;
  if (pad->player == 2) controls_pad_use(controls, id); // nobody plugs in a second pad for show
  return pad->player;
}

void controls_pad_use(Controls *controls, int id) {
  const Pad *pad = find_pad(controls, id);
  if (pad) controls->devices[pad->player - 1] = pad->device;
}

void controls_pad_disconnect(Controls *controls, int id) {
  Pad *pad = find_pad(controls, id);
  if (!pad) return;
  controls->devices[pad->player - 1] = DEVICE_KEYBOARD;
  *pad = (Pad){0};
  note_changes(controls);
}

void controls_pad_button(Controls *controls, int id, PadButton button, bool down) {
  Pad *pad = find_pad(controls, id);
  if (!pad) return;
  pad->buttons = (pad->buttons & ~(1U << button)) | (uint32_t)down << button;
  if (down) controls_pad_use(controls, id);
  note_changes(controls);
}

void controls_pad_stick(Controls *controls, int id, double x, double y) {
  Pad *pad = find_pad(controls, id);
  if (!pad) return;
  const double pushes[] = {-y, y, -x, x};
  uint32_t stick = 0;
  for (int i = 0; i < 4; i++) {
    uint32_t bit = 1U << (PAD_UP + i);
    if (pushes[i] > (pad->stick & bit ? STICK_OFF : STICK_ON)) stick |= bit;
  }
  if (stick & ~pad->stick) controls_pad_use(controls, id);
  pad->stick = stick;
  note_changes(controls);
}

static KeySet sample_keys(Controls *controls) {
  KeySet keys = {0};
  for (int key = 0; key < KEY_COUNT; key++) {
    if (controls->key_changes_to_show[key] == 0) continue;
    controls->key_changes_to_show[key]--;
    keys_set(&controls->keys_shown, key, !keys_include(controls->keys_shown, key));
  }

  for (size_t i = 0; i < COUNT_OF(keys.bits); i++) {
    controls->keys_muted.bits[i] &= controls->keys_shown.bits[i];
    keys.bits[i] = controls->keys_shown.bits[i] & ~controls->keys_muted.bits[i];
  }
  return keys;
}

static const char *sample_events(Controls *controls) {
  controls->events.size = 0;
  if (controls->typed.size > 0) events_add_text(&controls->events, span_of_bytes(controls->typed));
  if (controls->wheel != 0) events_add_wheel(&controls->events, controls->wheel);

  controls->typed.size = 0;
  controls->wheel = 0;
  return controls->events.size > 0 ? controls->events.data : NULL;
}

Sample controls_sample(Controls *controls) {
  uint64_t before = controls->shown;
  for (int bit = 0; bit < BIT_COUNT; bit++) {
    if (controls->changes_to_show[bit] == 0) continue;
    controls->changes_to_show[bit]--;
    controls->shown ^= BIT(bit);
  }
  controls->muted &= controls->shown;
  uint64_t held = controls->shown & ~controls->muted;
  uint64_t menu = (held & (BIT(BUTTON_P2) - 1)) | (held >> BUTTON_P2 & PLAYER_BITS) |
                  (held >> MENU_ONLY & PLAYER_BITS) | (held >> ACTION_MENU & 1) << BUTTON_B;
  const char *events = sample_events(controls);
  return (Sample){.game = {(uint32_t)(held & BUTTON_BITS), controls->mouse_x, controls->mouse_y,
                           sample_keys(controls), events},
                  .menu = {(uint32_t)menu, controls->mouse_x, controls->mouse_y, .events = events},
                  .held = held,
                  .pressed = held & ~before};
}

void controls_mute_held(Controls *controls, bool rewind_too) {
  controls->keys_muted = controls->keys_shown;
  controls->muted |= controls->shown & (BUTTON_BITS | BIT(ACTION_MENU) | PLAYER_BITS << MENU_ONLY |
                                        (uint64_t)rewind_too << ACTION_REWIND);
}
