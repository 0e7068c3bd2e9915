// What the page may call. core.d.ts gives the same list to the type checker.
#pragma once

#include "runtime/player/session.h"

// Emscripten exports a function that is marked as used.
#define EXPORTED __attribute__((used))

// Takes the text of a .cart file. `location` stands where a path would: see save_slot.h. On false,
// the reason has gone to standard error.
EXPORTED bool web_start(const char *text, size_t size, const char *location, uint32_t seed);

// Runs the ticks that are due, and returns the picture as RGBA; or NULL if none was.
EXPORTED const uint32_t *web_advance(double now);

// True once the shell has failed, which it does not recover from.
EXPORTED bool web_is_over(void);

EXPORTED uint32_t web_frame(void);

// For when the page is hidden, and may never be shown again: pauses, and writes the save.
EXPORTED void web_suspend(void);

// Returns how many of web_samples() to play after the `backlog` that is still to be heard.
EXPORTED size_t web_take_sound(size_t backlog);
EXPORTED const int16_t *web_samples(void);
EXPORTED int web_sample_rate(void);

// The picture's side in an area of that many device pixels.
EXPORTED int web_picture_side(int width, int height);

EXPORTED bool web_fullscreen(void);
EXPORTED void web_set_fullscreen(bool on);

// As in controls.h. Returns whether the console has a use for the key.
EXPORTED bool web_key_down(int code, const char *label, const char *place, bool with_alt);
EXPORTED void web_key_up(int code);
EXPORTED void web_release_keys(void);

// Both run from 0 to 1 across the picture, and may lie outside it.
EXPORTED void web_mouse_move(double x, double y);
EXPORTED void web_mouse_buttons(bool left, bool right);

// The buttons on the page are the pad with the id 0, which they share with the first real one.
EXPORTED void web_use_touch(void);
EXPORTED void web_pad_plug(int id, bool connected);
EXPORTED void web_pad_button(int id, PadButton button, bool down);
EXPORTED void web_pad_stick(int id, double x, double y);

// The run so far as an input file, from malloc; or NULL before there is one.
EXPORTED char *web_input(void);

// Plays the cart in a machine of its own, as `dusk8 run --headless --hash --input` does, and
// returns the hash; or NULL, with the reason on standard error. `other_cart` is the text of one to
// play instead, or "". A `work_limit` of 0 is the usual one.
EXPORTED const char *web_hash(const char *input, const char *other_cart, double work_limit);
