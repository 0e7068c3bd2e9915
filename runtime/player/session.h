// Everything between a player and a cart that does not depend on the platform: pacing, rewind,
// menus, settings and saves. A host runs this loop:
//
//   report keys, pads and the mouse to session->controls (controls.h)
//   if (session_advance(session, now)) {
//     play what sound_feed_take gives for session->sound and session->pacer.lateness
//     show what session_rgba gives
//   }
//   follow session->settings.fullscreen and session->title; stop if session->over
//   sleep until session->pacer.next
//
// Menus are drawn by the shell: a system cart in a second machine, over a copy of the game's
// screen.
#pragma once

#include "runtime/player/controls.h"
#include "runtime/player/pacer.h"
#include "runtime/player/settings.h"
#include "runtime/player/shelf.h"
#include "runtime/player/sound_feed.h"
#include "runtime/player/timeline.h"
#include "runtime/player/tool.h"

typedef struct Session Session;

// The way in for an author's tools. Any field may be NULL.
typedef struct SessionTool {
  void *context;
  // Runs first on every tick, and may steer the timeline. True holds the game still.
  bool (*tick)(Session *session, const Sample *sample, void *context);
  // Runs just before a frame is played. False holds it back.
  bool (*allow_frame)(void *context);
  // Runs last, and may draw on `session->picture`, which no cart reads. False ends the session.
  bool (*draw)(Session *session, void *context);
  // Runs after that. A frame of samples is heard in place of the game's; NULL is not.
  const int16_t *(*sound)(void *context);
  // Runs on each new console, before any of the cart's code.
  void (*prepare)(Console *console, void *context);

  // The rest is for the host. It shows this on every tick, in place of `session->picture`.
  // A tool with a view shows the cart's errors itself.
  const ToolView *view;
  // The host tells it every event first. True lets the game have it too.
  bool (*hear)(void *context, const ToolEvent *event);
} SessionTool;

// What became of the cart that the session began with.
typedef struct SessionResult {
  Recording run; // the final timeline
  bool failed;   // it stopped with an error, which has been reported
  char *made;    // the path of a cart that the launcher made to be edited, from malloc; or NULL
} SessionResult;

// All that it points to must outlive the session.
typedef struct SessionOptions {
  const ApiTopic *const *api;
  const Cart *shell;
  const ApiTopic *shell_api; // gets the session as its machine's host context
  const Catalog *catalog;    // NULL for a session of one cart, with no launcher
  Storage storage;
  // See capture.h; may be NULL.
  char *(*capture)(Timeline *timeline, const char *location, Action action, Error *error);
  void (*log)(void *context, const char *line, size_t size); // for the game's lines
  FILE *messages;                                            // errors and notices, as text
  uint64_t fresh_seed; // from which every run gets a seed of its own
  bool without_saves;
  bool without_fullscreen; // the menus do not offer it
  SessionTool tool;

  // The cart to begin with, or NULL for the launcher. The rest is about that cart only.
  const Cart *cart;
  const char *location;
  const Recording *script; // may be NULL; with one, the whole session is without saves
  bool has_seed;
  uint64_t seed;
  bool has_last_frame; // the session is over after that frame, or an error
  uint32_t last_frame;
  SessionResult *result; // filled in by the end of the session; may be NULL
} SessionOptions;

typedef enum Screen {
  SCREEN_LAUNCHER,
  SCREEN_REFUSAL,  // a cart could not be opened
  SCREEN_QUESTION, // whether the cart may use another's save
  SCREEN_PLAYING,
  SCREEN_REWINDING,
  SCREEN_PAUSED,
  SCREEN_ERROR,
} Screen;

// What the shell may ask for. It is done after the shell's frame, so one machine runs at a time.
typedef enum Request {
  REQUEST_NONE,
  REQUEST_OPEN,
  REQUEST_RESUME,
  REQUEST_RESTART,
  REQUEST_LAUNCHER,
  REQUEST_SHARE_SAVE,
  REQUEST_SKIP_SAVE,
  REQUEST_QUIT,
  REQUEST_UNDO_RESTART,
  REQUEST_KEPT_SAVE,
  REQUEST_MAKE,
} Request;

// When and what the session writes: see session_storage.c.
typedef struct Keeper {
  Settings written;    // as the session last read or wrote them
  Settings confirmed;  // the same, before the latest round of writes
  bool has_changes;    // of settings, to be written
  bool is_unconfirmed; // `confirmed` is behind
  int write_wait;      // ticks until storage may be written again
  int read_wait;       // and until it is next read for other windows' records
} Keeper;

// Only session*.c write these fields. Hosts and the shell use its parts through their own calls.
struct Session {
  SessionOptions options;
  Controls controls;
  Pacer pacer;
  SoundFeed sound;
  Settings settings;
  Keeper keeper;
  uint8_t picture[SCREEN_PIXELS]; // from COLOR_COUNT up are the colours of a cart's own palette
  char *title;                    // of the cart, or NULL in the launcher
  bool over;

  Timeline *timeline;
  const Cart *cart;     // NULL in the launcher
  const char *location; // an absolute path, or a built-in cart's name
  SaveSlot save;
  Cart *opened_cart;
  char *opened_location;
  Random seeds;
  Timeline *undone;  // the run from before the last restart, if there is one
  bool has_undone;   // that restart, so it is the later run that waits there
  int idle_ticks;    // since the player did anything
  bool holds_rewind; // the shell is in a menu that the rewind key must not close
  Error refusal;

  Console *shell;
  Shelf shelf;
  int attempts; // to open or start a cart, so that the shell can tell one failure from the next
  Request request;
  const char *requested_location;
  size_t requested_save;
  char *notice;
  int notice_ticks;       // until it goes
  uint64_t last_reported; // a digest, so that an error that keeps coming is reported once
};

// NULL if the shell fails to start.
Session *session_create(const SessionOptions *options, Error *error);

// Writes what is unwritten. False if the session ended because the shell failed.
bool session_destroy(Session *session, Error *error);

// Runs the ticks that are due, with `now` in seconds on any steady clock. False if none was.
bool session_advance(Session *session, double now);

Screen session_screen(const Session *session);

// The palette of the game that is on show.
const uint32_t *session_palette(const Session *session);

// The picture, as rgba_from_colors writes it.
void session_rgba(const Session *session, uint32_t rgba[SCREEN_PIXELS]);

bool session_can(const Session *session, Request request);

// `location` is for REQUEST_OPEN, and must last until the end of the tick.
void session_request(Session *session, Request request, const char *location);

// Asks to start again from `session->save.kept[index]`.
void session_request_kept_save(Session *session, size_t index);

// Keeps the rewind key from acting on the next tick.
void session_hold_rewind(Session *session);

// Whether a game is running and someone has touched it lately, so the screen should stay awake.
bool session_is_playing(const Session *session);

// Writes what is unwritten now, and not within the next second.
void session_write(Session *session);

// For storage that can drop writes after all. Everything that was written since the last
// session_advance began is due again.
void session_write_again(Session *session);

// Opens the pause menu and writes what is unwritten, since the host may never come back.
void session_suspend(Session *session);

// Makes an edited cart the one that a restart runs. It must outlive the session.
void session_replace_cart(Session *session, const Cart *cart);

// The settings, which are then due to be written.
Settings *session_change_settings(Session *session);

// Plays the cart at a path or with a built-in name. If it cannot be read, the old game stays.
void session_open(Session *session, const char *location);

// Shows a line to the player for a few seconds.
void session_notify(Session *session, const char *format, ...) PRINTF_LIKE(2);

// Tells the controls of a place in the picture: the tool's view, or else the screen. Returns
// whether it is over the game, which has the margins too if it is alone.
bool session_move_mouse(Session *session, int x, int y);

// These tell the controls and the player.
void session_pad_connect(Session *session, int id, Device device);
void session_pad_disconnect(Session *session, int id);

// For session.c and session_storage.c.

// Tells the player and the terminal of trouble that play goes on after, unless it is the last
// again.
void session_warn(Session *session, const Error *trouble);

void session_storage_open(Session *session);
void session_storage_close(Session *session);
void session_storage_confirm(Session *session);
void session_storage_tick(Session *session);
