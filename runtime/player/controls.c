#include "runtime/player/controls.h"

#include <stdio.h>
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

static uint64_t pad_actions(const Pad *pad) {
  uint64_t actions = 0;
  for (int button = 0; button < PAD_BUTTONS; button++)
    if ((pad->buttons | pad->stick) >> button & 1) actions |= PAD_ACTIONS[button];
  if (pad->player == 2) actions = (actions & ~PLAYER_BITS) | (actions & PLAYER_BITS) << BUTTON_P2;
  return actions;
}

static void note_changes(Controls *controls) {
  uint64_t held = controls->mouse_buttons;
  for (int i = 0; i < HELD_KEY_LIMIT; i++) held |= controls->keys[i].actions;
  for (int i = 0; i < PAD_LIMIT; i++) held |= pad_actions(&controls->pads[i]);
  for (int bit = 0; bit < BIT_COUNT; bit++) {
    uint8_t *changes = &controls->changes_to_show[bit];
    // Taps that piled up in a stall count as one, or the button would lag behind the finger.
    if ((held ^ controls->held) >> bit & 1 && ++*changes > 3) *changes -= 2;
  }
  controls->held = held;
}

static Action action_of_key(const Keymap *keymap, const char *label, const char *place) {
  Action action = keymap_find(keymap, label);
  return action != ACTION_NONE ? action : keymap_find(keymap, place);
}

void controls_key_down(Controls *controls, int code, const char *label, const char *place) {
  controls->used_pad = false;
  Action action = action_of_key(controls->keymap, label, place);
  if (controls->catching != ACTION_NONE && action != ACTION_MENU) {
    // The font has only ASCII, so other labels go by their place.
    snprintf(controls->caught, KEY_NAME_SIZE, "%s", *label && !(*label & 0x80) ? label : place);
    return;
  }
  uint64_t actions = 0;
  Action usual = action_of_key(&DEFAULT_KEYMAP, label, place);
  if (action != ACTION_NONE)
    actions = BIT(action);
  else if (usual != ACTION_NONE && (int)usual < PAD_BUTTON_COUNT)
    actions = BIT(MENU_ONLY + usual);
  for (int i = 0; i < HELD_KEY_LIMIT; i++) {
    if (controls->keys[i].actions) continue;
    controls->keys[i] = (HeldKey){code, actions};
    break;
  }
  note_changes(controls);
}

void controls_key_up(Controls *controls, int code) {
  for (int i = 0; i < HELD_KEY_LIMIT; i++)
    if (controls->keys[i].code == code) controls->keys[i].actions = 0;
  note_changes(controls);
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
  controls->mouse_buttons = 0;
  note_changes(controls);
}

static Pad *find_pad(Controls *controls, int id) {
  for (int i = 0; i < PAD_LIMIT; i++)
    if (controls->pads[i].connected && controls->pads[i].id == id) return &controls->pads[i];
  return NULL;
}

int controls_pad_connect(Controls *controls, int id) {
  Pad *pad = find_pad(controls, id);
  if (pad) return pad->player;
  int pads_of[3] = {0};
  for (int i = 0; i < PAD_LIMIT; i++) {
    pads_of[controls->pads[i].player]++;
    if (!controls->pads[i].connected) pad = &controls->pads[i];
  }
  if (!pad) return 0;
  *pad = (Pad){.connected = true, .id = id, .player = pads_of[2] < pads_of[1] ? 2 : 1};
  return pad->player;
}

void controls_pad_disconnect(Controls *controls, int id) {
  Pad *pad = find_pad(controls, id);
  if (!pad) return;
  *pad = (Pad){0};
  controls->used_pad = false;
  note_changes(controls);
}

void controls_pad_button(Controls *controls, int id, PadButton button, bool down) {
  Pad *pad = find_pad(controls, id);
  if (!pad) return;
  pad->buttons = (pad->buttons & ~(1U << button)) | (uint32_t)down << button;
  controls->used_pad |= down;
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
  controls->used_pad |= stick != 0;
  pad->stick = stick;
  note_changes(controls);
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
  return (Sample){.game = {(uint32_t)(held & BUTTON_BITS), controls->mouse_x, controls->mouse_y},
                  .menu = {(uint32_t)menu, controls->mouse_x, controls->mouse_y},
                  .held = held,
                  .pressed = held & ~before};
}

void controls_mute_held(Controls *controls) {
  controls->muted = controls->shown & (BUTTON_BITS | BIT(ACTION_MENU) | PLAYER_BITS << MENU_ONLY);
}
