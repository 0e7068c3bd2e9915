#include "runtime/host/tool_events.h"

static int modifiers_of(int mod) {
  // The right Alt is AltGr, which types characters.
  return (mod & KMOD_SHIFT ? TOOL_SHIFT : 0) | (mod & (KMOD_CTRL | KMOD_GUI) ? TOOL_CTRL : 0) |
         (mod & KMOD_LALT ? TOOL_ALT : 0);
}

static bool tell(const SessionTool *tool, ToolEvent event) {
  return tool->hear(tool->context, &event);
}

static void update_clipboard(Display *display, const ToolView *view) {
  if (display->copy_count != view->copy_count) sdl.SetClipboardText(view->copied);
  display->copy_count = view->copy_count;
}

static bool tell_key(const SessionTool *tool, Display *display, const SDL_KeyboardEvent *key) {
  SDL_Keysym which = key->keysym;
  int modifiers = modifiers_of(which.mod);
  bool is_v = which.sym == SDLK_v || (which.sym > SDLK_DELETE && which.scancode == SDL_SCANCODE_V);
  if (key->state && is_v && modifiers == TOOL_CTRL && tool->view->wants_text) {
    update_clipboard(display, tool->view);
    char *text = sdl.GetClipboardText();
    tell(tool, (ToolEvent){TOOL_PASTE, .text = text});
    sdl.free(text);
    return false;
  }

  return tell(tool, (ToolEvent){TOOL_KEY, .modifiers = modifiers, .text = sdl.GetKeyName(which.sym),
                                .place = sdl.GetScancodeName(which.scancode), .is_down = key->state,
                                .is_repeat = key->repeat});
}

// SDL's own record of the mouse and the modifiers is ahead of the event being handled.
static bool tell_pointer(const SessionTool *tool, const Display *display, const SDL_Event *event) {
  ToolEvent pointer = display->pointer;
  pointer.kind = TOOL_POINTER;
  pointer.wheel = event->type == SDL_MOUSEWHEEL ? event->wheel.y : 0;
  display_to_picture(display, &pointer.x, &pointer.y);
  return tell(tool, pointer);
}

bool tool_events_tell(const SessionTool *tool, Display *display, const SDL_Event *event) {
  ToolEvent *pointer = &display->pointer;
  switch (event->type) {
  case SDL_QUIT:
    return tell(tool, (ToolEvent){TOOL_CLOSE});
  case SDL_KEYDOWN:
  case SDL_KEYUP:
    pointer->modifiers = modifiers_of(event->key.keysym.mod);
    return tell_key(tool, display, &event->key);
  case SDL_TEXTINPUT:
    return tell(tool, (ToolEvent){TOOL_TEXT, .text = event->text.text});
  case SDL_MOUSEMOTION:
    pointer->x = event->motion.x;
    pointer->y = event->motion.y;
    return tell_pointer(tool, display, event);
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    pointer->x = event->button.x;
    pointer->y = event->button.y;
    pointer->buttons &= ~SDL_BUTTON(event->button.button);
    if (event->button.state) pointer->buttons |= SDL_BUTTON(event->button.button);
    return tell_pointer(tool, display, event);
  case SDL_MOUSEWHEEL:
    return tell_pointer(tool, display, event);
  case SDL_WINDOWEVENT:
    if (event->window.event != SDL_WINDOWEVENT_FOCUS_LOST) return true;
    pointer->buttons = pointer->modifiers = 0;
    return tell(tool, (ToolEvent){TOOL_BLUR});
  default:
    return true;
  }
}

void tool_events_sync(const SessionTool *tool, Display *display) {
  int width = 0, height = 0, mouse_width = 0;
  sdl.GetRendererOutputSize(display->renderer, &width, &height);
  sdl.GetWindowSize(display->window, &mouse_width, NULL);
  if (width != display->told_width || height != display->told_height) {
    display->told_width = width;
    display->told_height = height;
    tell(tool, (ToolEvent){TOOL_RESIZE, width, height, .density = width / MAX(mouse_width, 1)});
  }

  update_clipboard(display, tool->view);
}
