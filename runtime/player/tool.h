// What passes between a host and an author's tool that fills its window: events one way, and a
// view the other.
#pragma once

#include "runtime/base/common.h"

enum { TOOL_MIN_WIDTH = 480, TOOL_MIN_HEIGHT = 320 };

typedef enum ToolEventKind {
  TOOL_RESIZE, // x, y: the window's size in real pixels; density: how many go to one of the mouse's
  TOOL_KEY,    // text, place, is_down, is_repeat
  TOOL_TEXT,   // text, as typed
  TOOL_PASTE,  // text, in place of the key that pastes
  TOOL_POINTER, // x, y, in pixels of the view, which they may lie outside; buttons, wheel
  TOOL_BLUR,    // the window has lost the keyboard and the mouse
  TOOL_CLOSE,   // the user wants to leave; the tool ends the session once its work is safe
} ToolEventKind;

enum { TOOL_LEFT = 1, TOOL_MIDDLE = 2, TOOL_RIGHT = 4 };
enum { TOOL_SHIFT = 1, TOOL_CTRL = 2, TOOL_ALT = 4 }; // a Mac's Command counts as Ctrl

typedef struct ToolEvent {
  ToolEventKind kind;
  int x, y, density;
  int buttons;      // all that are down
  int wheel;        // notches; away from the user is positive
  int modifiers;    // for keys and the pointer
  const char *text; // UTF-8; a key's label and place are those of controls_key_down
  const char *place;
  bool is_down, is_repeat;
} ToolEvent;

// The host shows it from the window's top left corner, `scale` real pixels to one of its own. It
// covers the window, and may reach a little past it.
typedef struct ToolView {
  int width, height, scale;
  uint32_t *rgba;   // as rgba_from_colors writes it
  uint64_t version; // rises whenever the picture changes

  int game_left, game_top, game_scale; // where the game's screen is in it
  bool wants_text;                     // the game has not got the keyboard

  bool is_resting; // nothing is happening, so the host may run its ticks a few at a time

  char *copied;        // for the system's clipboard
  uint64_t copy_count; // rises with each copy
} ToolView;
