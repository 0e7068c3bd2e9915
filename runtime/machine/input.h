// What the players do during one frame.
#pragma once

#include "runtime/machine/keys.h"
#include <string.h>

typedef enum Button {
  BUTTON_UP,
  BUTTON_DOWN,
  BUTTON_LEFT,
  BUTTON_RIGHT,
  BUTTON_A,
  BUTTON_B,
  BUTTON_START,
  BUTTON_SELECT,
  BUTTON_MOUSE_LEFT,
  BUTTON_MOUSE_RIGHT,
  BUTTON_P2, // BUTTON_P2 + BUTTON_LEFT is the second player's left
  PAD_BUTTON_COUNT = BUTTON_MOUSE_LEFT,
  BUTTON_COUNT = BUTTON_P2 + PAD_BUTTON_COUNT,
} Button;

// As input files spell them.
static const char *const BUTTON_NAMES[BUTTON_COUNT] = {
    "up",      "down",     "left",      "right",      "a",        "b",
    "start",   "select",   "mouseLeft", "mouseRight", "p2.up",    "p2.down",
    "p2.left", "p2.right", "p2.a",      "p2.b",       "p2.start", "p2.select"};

typedef struct Input {
  uint32_t buttons; // bit N is Button N
  int16_t mouse_x, mouse_y;
  KeySet keys;
  const char *events; // as events.h describes, or NULL for none; they stay their maker's
} Input;

static inline bool input_holds_the_same(Input a, Input b) {
  return a.buttons == b.buttons && a.mouse_x == b.mouse_x && a.mouse_y == b.mouse_y &&
         memcmp(&a.keys, &b.keys, sizeof a.keys) == 0;
}

static inline bool input_equals(Input a, Input b) {
  if (!input_holds_the_same(a, b)) return false;
  return a.events && b.events ? strcmp(a.events, b.events) == 0 : a.events == b.events;
}

// Whether nothing is held and nothing happens, wherever the mouse is.
static inline bool input_is_idle(Input input) {
  return input_equals(input, (Input){0, input.mouse_x, input.mouse_y});
}
