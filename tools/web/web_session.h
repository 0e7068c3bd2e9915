// The session that a page's worker runs, and the calls that every page makes into it.
#pragma once

#include "runtime/player/session.h"

// Emscripten exports a function that is marked as used.
#define EXPORTED __attribute__((used))

// Adds what all pages share to `options`. A worker has one session, which lasts as long as it does.
// NULL if it cannot start.
Session *web_begin(SessionOptions options, Error *error);
Session *web_session(void);

// Runs the ticks that are due. False if none was.
EXPORTED bool web_advance(double now);

// True once a system cart has failed, which it does not recover from.
EXPORTED bool web_is_over(void);

// The screen, or else the tool's view, as RGBA; or NULL if that is as it was.
EXPORTED const uint32_t *web_picture(void);

// What the tool has copied since the last call; or NULL.
EXPORTED const char *web_copied(void);

// JSON, from malloc: see Status in core.d.ts.
EXPORTED char *web_status(void);

// The run so far as an input file, from malloc; or NULL before there is one.
EXPORTED char *web_input(void);

EXPORTED void web_notify(const char *text);
EXPORTED void web_set_fullscreen(bool on);

// As in session.h.
EXPORTED void web_suspend(void);
EXPORTED void web_write(void);
EXPORTED void web_write_again(void);

// Returns how many of web_samples() to play after the `backlog` that is still to be heard.
EXPORTED size_t web_take_sound(size_t backlog);
EXPORTED const int16_t *web_samples(void);
EXPORTED int web_sample_rate(void);
