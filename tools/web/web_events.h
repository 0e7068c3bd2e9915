// What the page's devices report. A session's tool hears of each first, as in runtime/host.
#pragma once

#include "tools/web/web_session.h"

// As in controls.h and tool.h.
EXPORTED void web_key(int code, const char *label, const char *place, int modifiers, bool is_down,
                      bool is_repeat);
EXPORTED void web_text(const char *text);
EXPORTED void web_paste(const char *text);
EXPORTED void web_release_keys(void);
EXPORTED void web_resize(int width, int height, int density);

// For the page's own buttons.
EXPORTED void web_action(const char *name, bool down);

// `x` and `y` run from 0 to 1 across the picture, and may lie outside it. `buttons` has the bits
// of tool.h, and `wheel` is in notches, positive downwards.
EXPORTED void web_pointer(double x, double y, int buttons, int wheel, int modifiers, bool is_touch);

// For after each tick.
void web_land_touch(void);

// The buttons on the page are the pad with the id 0, which they share with the first real one.
EXPORTED void web_use_touch(void);
EXPORTED void web_pad_plug(int id, const char *maker);
EXPORTED void web_pad_unplug(int id);
EXPORTED void web_pad_button(int id, PadButton button, bool down);
EXPORTED void web_pad_stick(int id, double x, double y);

// The page has given a pad's button to the action that the controls menu was waiting for.
EXPORTED void web_pad_taught(void);
