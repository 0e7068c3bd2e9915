#include "runtime/host/keyboard.h"

// SDL has no name for some keys, and names others differently on each system.
static const char *place_of(SDL_Scancode code) {
  static const char *const NAMES[] = {[SDL_SCANCODE_NONUSBACKSLASH] = "IntlBackslash",
                                      [SDL_SCANCODE_INTERNATIONAL1] = "IntlRo",
                                      [SDL_SCANCODE_INTERNATIONAL3] = "IntlYen",
                                      [SDL_SCANCODE_LALT] = "Left Alt",
                                      [SDL_SCANCODE_RALT] = "Right Alt",
                                      [SDL_SCANCODE_LGUI] = "Left GUI",
                                      [SDL_SCANCODE_RGUI] = "Right GUI"};
  return (size_t)code < COUNT_OF(NAMES) && NAMES[code] ? NAMES[code] : sdl.GetScancodeName(code);
}

static void press(X11Keys *x11, Session *session, SDL_Keysym key) {
  const char *label = sdl.GetKeyName(key.sym), *place = place_of(key.scancode);
  bool is_character = key.sym > SDLK_SPACE && !(key.sym & SDLK_SCANCODE_MASK);
  if (is_character && x11->layer_key) label = place = x11->layer_key;
  x11->layer_key = NULL;

  if (key.sym == SDLK_RETURN && key.mod & KMOD_LALT && !controls_alt_is_bound(&session->controls)) {
    controls_action(&session->controls, ACTION_FULLSCREEN, true);
    controls_action(&session->controls, ACTION_FULLSCREEN, false);
  } else {
    controls_key_down(&session->controls, (int)key.scancode, label, place);
  }
}

void keyboard_handle(X11Keys *x11, Session *session, const SDL_Event *event) {
  if (event->type == SDL_SYSWMEVENT) x11_keys_note(x11, event);
  if (event->type == SDL_KEYDOWN && !event->key.repeat) press(x11, session, event->key.keysym);
  if (event->type == SDL_KEYUP)
    controls_key_up(&session->controls, (int)event->key.keysym.scancode);
  if (event->type == SDL_TEXTINPUT) controls_text(&session->controls, event->text.text);
}
