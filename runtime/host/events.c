#include "runtime/host/events.h"

#include "runtime/host/gamepads.h"
#include "runtime/host/keyboard.h"
#include "runtime/host/tool_events.h"
#include "runtime/os/path.h"
#include <stdlib.h>

// Returns whether the mouse is over the game.
static bool move_mouse(Session *session, const Display *display, int x, int y) {
  display_to_picture(display, &x, &y);
  return session_move_mouse(session, x, y);
}

static void click(Session *session, const Display *display, const SDL_MouseButtonEvent *click) {
  if (click->button != SDL_BUTTON_LEFT && click->button != SDL_BUTTON_RIGHT) return;
  bool left = click->button == SDL_BUTTON_LEFT, down = click->state == SDL_PRESSED;
  bool over_game = move_mouse(session, display, click->x, click->y);
  controls_mouse_button(&session->controls, left ? BUTTON_MOUSE_LEFT : BUTTON_MOUSE_RIGHT,
                        down && over_game);
}

static void drop(Session *session, char *path) {
  AUTO_FREE char *location = path_real(path);
  if (session->options.catalog) session_open(session, location ? location : path);
  sdl.free(path);
}

static void handle(Session *session, Display *display, const SDL_Event *event) {
  switch (event->type) {
  case SDL_QUIT:
    session->over = true;
    break;
  case SDL_MOUSEWHEEL:
    controls_wheel(&session->controls, -event->wheel.y);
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
    sdl.free(event->drop.file);
    break;
  case SDL_WINDOWEVENT:
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
      controls_release_keys(&session->controls);
    display->stale = true;
    break;
  default:
    keyboard_handle(&display->x11_keys, session, event);
    break;
  }
}

void events_handle(Session *session, Display *display, Speaker *speaker) {
  const SessionTool *tool = &session->options.tool;
  for (SDL_Event event; sdl.PollEvent(&event);) {
    if (!tool->hear || tool_events_tell(tool, display, &event)) handle(session, display, &event);
    gamepads_handle(session, &event);
    speaker_handle(speaker, &event);
  }
  if (tool->hear) tool_events_sync(tool, display);
}
