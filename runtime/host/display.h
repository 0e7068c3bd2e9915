// The window and what it shows.
#pragma once

#include "runtime/host/window.h"
#include "runtime/host/x11_keys.h"

typedef struct Display {
  const Icon *icon; // NULL for the console's; set it before opening
  SDL_Window *window;
  SDL_Renderer *renderer;
  SDL_Texture *texture;
  const ToolView *view; // NULL for just the screen
  int width, height;    // of the texture
  bool fullscreen;
  bool stays_awake;
  X11Keys x11_keys;
  bool stale; // it must be drawn again even if the picture is the same
  uint8_t picture[SCREEN_PIXELS];
  bool takes_text;

  // What has last passed between the window and a tool.
  uint64_t view_version, copy_count;
  int told_width, told_height;
  ToolEvent pointer; // in the mouse's own coordinates
} Display;

// On false, it must still be closed.
bool display_open(Display *display, const ToolView *view, Error *error);
void display_close(Display *display);

// Takes the picture, the title and the choice of fullscreen from the session.
void display_show(Display *display, const Session *session);

// From a mouse event's coordinates to the picture's, which they may lie outside.
void display_to_picture(const Display *display, int *x, int *y);
