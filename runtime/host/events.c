#include "runtime/host/events.h"

#include "runtime/host/gamepads.h"
#include "runtime/os/path.h"
#include "runtime/player/viewport.h"
#include <stdlib.h>

static void press_key(Session *session, const SDL_KeyboardEvent *key) {
  if (key->repeat) return;
  SDL_Keysym which = key->keysym;
  bool alt_enter = which.sym == SDLK_RETURN && which.mod & KMOD_LALT;
  const char *label =
      alt_enter ? session->settings.keymap.keys[ACTION_FULLSCREEN][0] : sdl.GetKeyName(which.sym);
  controls_key_down(&session->controls, (int)which.scancode, label,
                    sdl.GetScancodeName(which.scancode));
}

static void tell_tool_of_key(const SessionTool *tool, const SDL_KeyboardEvent *key) {
  if (tool->key) tool->key(tool->context, sdl.GetKeyName(key->keysym.sym), key->state);
}

// Returns whether the mouse is over the game. A game alone in its window has the margins too.
static bool move_mouse(Session *session, const Display *display, int x, int y, bool left_down,
                       int wheel) {
  const SessionTool *tool = &session->options.tool;
  const ToolView *view = tool->view;
  display_to_picture(display, &x, &y);
  if (tool->pointer) tool->pointer(tool->context, x, y, left_down, wheel);
  Viewport game =
      view ? (Viewport){view->game_left, view->game_top, view->game_scale} : (Viewport){.scale = 1};
  bool inside = viewport_to_screen(game, &x, &y);
  controls_mouse_move(&session->controls, x, y);
  return inside || !view;
}

static void click(Session *session, const Display *display, const SDL_MouseButtonEvent *click) {
  if (click->button != SDL_BUTTON_LEFT && click->button != SDL_BUTTON_RIGHT) return;
  bool left = click->button == SDL_BUTTON_LEFT, down = click->state == SDL_PRESSED;
  bool left_down = left ? down : sdl.GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK;
  bool over_game = move_mouse(session, display, click->x, click->y, left_down, 0);
  controls_mouse_button(&session->controls, left ? BUTTON_MOUSE_LEFT : BUTTON_MOUSE_RIGHT,
                        down && over_game);
}

static void turn_wheel(Session *session, const Display *display, int wheel) {
  int x = 0, y = 0;
  bool left_down = sdl.GetMouseState(&x, &y) & SDL_BUTTON_LMASK;
  move_mouse(session, display, x, y, left_down, wheel);
}

static void drop(Session *session, char *path) {
  char *location = path_real(path);
  if (session->options.catalog) session_open(session, location ? location : path);
  free(location);
  sdl.free(path);
}

static void handle(Session *session, Display *display, const SDL_Event *event) {
  switch (event->type) {
  case SDL_QUIT:
    session->over = true;
    break;
  case SDL_KEYDOWN:
    tell_tool_of_key(&session->options.tool, &event->key);
    press_key(session, &event->key);
    break;
  case SDL_KEYUP:
    tell_tool_of_key(&session->options.tool, &event->key);
    controls_key_up(&session->controls, (int)event->key.keysym.scancode);
    break;
  case SDL_MOUSEMOTION:
    move_mouse(session, display, event->motion.x, event->motion.y,
               event->motion.state & SDL_BUTTON_LMASK, 0);
    break;
  case SDL_MOUSEWHEEL:
    turn_wheel(session, display, event->wheel.y);
    break;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    click(session, display, &event->button);
    break;
  case SDL_DROPFILE:
    drop(session, event->drop.file);
    break;
  case SDL_DROPTEXT:
    sdl.free(event->drop.file);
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
  for (SDL_Event event; sdl.PollEvent(&event);) {
    handle(session, display, &event);
    gamepads_handle(session, &event);
    speaker_handle(speaker, &event);
  }
}
