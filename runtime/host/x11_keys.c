#include "runtime/host/x11_keys.h"

#include "runtime/os/library.h"
#include <SDL_syswm.h>

#ifdef SDL_VIDEO_DRIVER_X11

typedef int X11Lookup(XKeyEvent *event, char *text, int size, KeySym *symbol, void *status);

static const struct {
  KeySym symbol;
  const char *name;
} LAYER_KEYS[] = {{0xff08, "Backspace"}, {0xff09, "Tab"}, {0xff0d, "Return"}, {0xff1b, "Escape"},
                  {0xff51, "Left"},      {0xff52, "Up"},  {0xff53, "Right"},  {0xff54, "Down"}};

void x11_keys_start(X11Keys *keys) {
  if (strcmp(sdl.GetCurrentVideoDriver(), "x11") != 0) return;

  void *library = library_open("libX11.so.6");
  keys->lookup = library ? library_function(library, "XLookupString") : NULL;
  if (keys->lookup) sdl.EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}

void x11_keys_note(X11Keys *keys, const SDL_Event *event) {
  XEvent *x11 = &event->syswm.msg->msg.x11.event;
  if (x11->type != KeyPress) return;

  KeySym symbol = 0;
  char text[8];
  ((X11Lookup *)keys->lookup)(&x11->xkey, text, sizeof text, &symbol, NULL);
  keys->layer_key = NULL;
  for (size_t i = 0; i < COUNT_OF(LAYER_KEYS); i++)
    if (LAYER_KEYS[i].symbol == symbol) keys->layer_key = LAYER_KEYS[i].name;
}

#else

void x11_keys_start(X11Keys *keys) {
  (void)keys;
}

void x11_keys_note(X11Keys *keys, const SDL_Event *event) {
  (void)keys, (void)event;
}

#endif
