// Layouts such as Neo have the arrows on a layer of the letter keys. SDL gives only the letter, so
// this asks X11, whose own event comes just before SDL's. Elsewhere it finds nothing.
#pragma once

#include "runtime/host/sdl.h"

typedef struct X11Keys {
  void *lookup;          // XLookupString
  const char *layer_key; // SDL's name for what the layout makes of the latest key; or NULL
} X11Keys;

// After the window has opened.
void x11_keys_start(X11Keys *keys);

// For an SDL_SYSWMEVENT.
void x11_keys_note(X11Keys *keys, const SDL_Event *event);
