#include "tools/web/web_events.h"

#include <math.h>
#include <string.h>

enum { TOUCH_PAD = 0 };

// A finger comes down somewhere new. The press waits a tick, so that the cart sees the mouse get
// there first, and does not take the way from the last touch for a drag.
typedef struct Landing {
  int buttons;
  bool has_lifted;
} Landing;

static Landing landing;

static Controls *controls(void) {
  return &web_session()->controls;
}

// Returns whether the game is to have the event too.
static bool tell_tool(ToolEvent event) {
  const SessionTool *tool = &web_session()->options.tool;
  return !tool->hear || tool->hear(tool->context, &event);
}

void web_key(int code, const char *label, const char *place, int modifiers, bool is_down,
             bool is_repeat) {
  ToolEvent key = {TOOL_KEY,       .modifiers = modifiers, .text = label,
                   .place = place, .is_down = is_down,     .is_repeat = is_repeat};
  if (!tell_tool(key) || is_repeat) return;

  if (is_down)
    controls_key_down(controls(), code, label, place);
  else
    controls_key_up(controls(), code);
}

void web_text(const char *text) {
  if (tell_tool((ToolEvent){TOOL_TEXT, .text = text})) controls_text(controls(), text);
}

void web_paste(const char *text) {
  tell_tool((ToolEvent){TOOL_PASTE, .text = text});
}

void web_release_keys(void) {
  tell_tool((ToolEvent){TOOL_BLUR});
  controls_release_keys(controls());
}

void web_resize(int width, int height, int density) {
  tell_tool((ToolEvent){TOOL_RESIZE, width, height, density});
}

void web_action(const char *name, bool down) {
  controls_action(controls(), action_named(name), down);
}

static void hold_mouse(int buttons) {
  controls_mouse_button(controls(), BUTTON_MOUSE_LEFT, buttons & TOOL_LEFT);
  controls_mouse_button(controls(), BUTTON_MOUSE_RIGHT, buttons & TOOL_RIGHT);
}

static void hold_finger(int buttons) {
  if (buttons && session_screen(web_session()) != SCREEN_PLAYING)
    buttons = TOOL_LEFT; // in a menu, any tap chooses

  if (landing.buttons)
    landing.has_lifted = !buttons;
  else if (buttons && !controls()->mouse_buttons)
    landing.buttons = buttons;
  else
    hold_mouse(buttons);
}

void web_land_touch(void) {
  if (landing.buttons) hold_mouse(landing.buttons);
  if (landing.has_lifted) hold_mouse(0);
  landing = (Landing){0};
}

void web_pointer(double x, double y, int buttons, int wheel, int modifiers, bool is_touch) {
  static int held, held_for_game;
  const ToolView *view = web_session()->options.tool.view;
  int left = (int)floor(x * (view ? view->width : SCREEN_SIZE));
  int top = (int)floor(y * (view ? view->height : SCREEN_SIZE));
  tell_tool((ToolEvent){TOOL_POINTER, left, top, .buttons = buttons, .wheel = -wheel,
                        .modifiers = modifiers});

  bool is_over_game = session_move_mouse(web_session(), left, top);
  held_for_game = buttons & (held_for_game | (is_over_game ? ~held : 0));
  held = buttons;

  if (is_over_game) controls_wheel(controls(), wheel);
  (is_touch ? hold_finger : hold_mouse)(held_for_game);
}

void web_use_touch(void) {
  controls_pad_connect(controls(), TOUCH_PAD, DEVICE_TOUCH);
  controls_pad_use(controls(), TOUCH_PAD);
}

void web_pad_plug(int id, const char *maker) {
  Device device = strcmp(maker, "nintendo") == 0 ? DEVICE_NINTENDO
                  : strcmp(maker, "sony") == 0   ? DEVICE_PLAYSTATION
                                                 : DEVICE_XBOX;
  controls_pad_disconnect(controls(), id); // it may have been the page's buttons
  session_pad_connect(web_session(), id, device);
}

void web_pad_unplug(int id) {
  session_pad_disconnect(web_session(), id);
}

void web_pad_button(int id, PadButton button, bool down) {
  if (button < PAD_BUTTONS) controls_pad_button(controls(), id, button, down);
}

void web_pad_stick(int id, double x, double y) {
  controls_pad_stick(controls(), id, x, y);
}

void web_pad_taught(void) {
  Action action = controls()->catching;
  if (action == ACTION_NONE) return;

  session_notify(web_session(), "that gamepad button is now %s", action_name(action));
  controls_catch(controls(), ACTION_NONE);
}
