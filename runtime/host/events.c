#include "runtime/host/events.h"

#include "runtime/host/gamepads.h"
#include <stdlib.h>

static void press_key(Session *session, const SDL_KeyboardEvent *key) {
  if (key->repeat) return;
  SDL_Keysym which = key->keysym;
  bool alt_enter = which.sym == SDLK_RETURN && which.mod & KMOD_LALT;
  const char *label =
      alt_enter ? session->settings.keymap.keys[ACTION_FULLSCREEN][0] : SDL_GetKeyName(which.sym);
  controls_key_down(&session->controls, (int)which.scancode, label,
                    SDL_GetScancodeName(which.scancode));
}

static void move_mouse(Session *session, const Display *display, int x, int y) {
  display_to_screen(display, &x, &y);
  controls_mouse_move(&session->controls, x, y);
}

static void click(Session *session, const Display *display, const SDL_MouseButtonEvent *click) {
  if (click->button != SDL_BUTTON_LEFT && click->button != SDL_BUTTON_RIGHT) return;
  move_mouse(session, display, click->x, click->y);
  Button button = click->button == SDL_BUTTON_LEFT ? BUTTON_MOUSE_LEFT : BUTTON_MOUSE_RIGHT;
  controls_mouse_button(&session->controls, button, click->state == SDL_PRESSED);
}

static void drop(Session *session, char *path) {
  char *location = realpath(path, NULL);
  if (session->options.catalog) session_open(session, location ? location : path);
  free(location);
  SDL_free(path);
}

static void handle(Session *session, Display *display, const SDL_Event *event) {
  switch (event->type) {
  case SDL_QUIT:
    session->over = true;
    break;
  case SDL_KEYDOWN:
    press_key(session, &event->key);
    break;
  case SDL_KEYUP:
    controls_key_up(&session->controls, (int)event->key.keysym.scancode);
    break;
  case SDL_MOUSEMOTION:
    move_mouse(session, display, event->motion.x, event->motion.y);
    break;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    click(session, display, &event->button);
    break;
  case SDL_DROPFILE:
    drop(session, event->drop.file);
    break;
  case SDL_DROPTEXT:
    SDL_free(event->drop.file);
    break;
  case SDL_WINDOWEVENT:
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
      controls_release_keys(&session->controls);
    display->stale = true;
    break;
  default:
    break;
  }
}

void events_handle(Session *session, Display *display, Speaker *speaker) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    handle(session, display, &event);
    gamepads_handle(session, &event);
    speaker_handle(speaker, &event);
  }
}
