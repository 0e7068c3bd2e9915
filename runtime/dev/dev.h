// An author's tools on top of a session: live reload, time travel and the overlay.
//
// The past is what happened: each frame is kept with the code that ran it. Whichever frame is
// shown or played on from gets the latest code first, so going back never undoes an edit.
// The overlay is a system cart in a machine of its own. The next tick runs its commands.
#pragma once

#include "runtime/cart/lines.h"
#include "runtime/console/editing.h"
#include "runtime/dev/audition.h"
#include "runtime/dev/desk.h"
#include "runtime/dev/dial.h"
#include "runtime/dev/questions.h"
#include "runtime/dev/watch.h"
#include "runtime/player/session.h"

enum {
  DEV_LOG_LINES = 256,
  DEV_LINE_SIZE = 160,
};

// All that it points to must outlive the Dev.
typedef struct DevOptions {
  const ApiTopic *const *api;
  const Cart *overlay;
  const ApiTopic *overlay_api; // gets the Dev as its machine's host context
  const Cart *cart;
  Watch watch; // its files are NULL for a built-in cart
  void (*log)(void *context, const char *line, size_t size);
  // Shows the author a line of one of the watched files; may be NULL.
  bool (*open)(CartFiles *files, const char *file, int line, Error *error);
} DevOptions;

typedef enum DevCommand {
  DEV_NONE,
  DEV_PAUSE,
  DEV_PLAY,
  DEV_SEEK, // and pause; past the last frame, it runs one more
  DEV_TRAILS,
  DEV_REPLAY,
  DEV_CANCEL,
  DEV_RESTART,
} DevCommand;

typedef struct LogLine {
  uint32_t frame;
  char text[DEV_LINE_SIZE];
} LogLine;

// Input to run again, and the frame to show afterwards.
typedef struct Rerun {
  Recording input;
  uint32_t present;
  bool is_set;
} Rerun;

typedef struct Version {
  Cart *cart;
  int code_number; // shared by those that differ only by an editor's changes to their assets
} Version;

typedef struct Dev {
  DevOptions options;
  Session *session;
  bool has_new_game; // it has started, and has no baseline yet
  bool is_quiet;

  Version *versions;
  int last_code_number;
  const Cart *newest; // even if it is broken
  const Cart *code;   // the one in effect; the session's `cart` is newer while it awaits a replay
  Error trouble;      // why the newest is not in effect
  uint32_t *edit_frames;
  bool is_gesturing;    // the last edit is a stroke or a drag, which the next may go on with
  uint32_t tried_frame; // of the last line from the prompt that made an edit
  uint64_t settle_tick; // when the editors will have paused; 0 if they have changed nothing
  uint64_t art_digests[ASSET_COUNT];
  char news[DEV_LINE_SIZE];
  int news_count;

  bool has_trails, picture_is_stale;
  DevCommand command;
  uint32_t seek_frame;
  Rerun recent; // the seconds around the frame at which a paused game was first edited
  Rerun whole;  // the run that `replay` is working through
  Timeline *replay;
  uint32_t suspect_until; // an error before this frame may come from state that old code made
  bool replay_is_trial;   // it is to find out whether that is so

  double tick_began, frame_seconds;
  uint32_t timed_frame;
  LogLine log[DEV_LOG_LINES]; // a ring
  uint64_t log_count;
  StateRow *rows;
  uint64_t *open_rows;
  bool rows_are_stale;

  Dial dial;
  Question question;
  char prompt[PROMPT_SIZE]; // a line that waits to be run
  Plot *plots;
  bool plots_have_gaps;

  Console *overlay;
  uint64_t ticks, last_busy_tick, shown_version;
  Desk desk;
  Audition audition;
} Dev;

// Sets the cart and the tool in `session`, and keeps it from the player's saves.
Dev *dev_create(const DevOptions *options, SessionOptions *session);

// After the session. False if that ended because the overlay failed.
bool dev_destroy(Dev *dev, Error *error);

static inline Console *dev_console(const Dev *dev) {
  return timeline_console(dev->session->timeline);
}

static inline History *dev_history(const Dev *dev) {
  return timeline_history(dev->session->timeline);
}

static inline uint32_t dev_frame(const Dev *dev) {
  return timeline_frame(dev->session->timeline);
}

static inline bool dev_is_stopped(const Dev *dev) {
  return timeline_mode(dev->session->timeline) == MODE_FAILED;
}

static inline bool dev_is_paused(const Dev *dev) {
  return timeline_is_paused(dev->session->timeline);
}

// Takes a cart that has the code of `dev->newest` and other assets, and shows them on the next
// frame without running any code. If it `continues` the last such change, the two are one edit.
void dev_take_assets(Dev *dev, Cart *cart, bool continues);

// Writes one of the cart's files with a change that the Dev already has, so that no reload follows.
// Content without data removes the file.
bool dev_write_file(Dev *dev, const char *file, Bytes content, Error *error);

// Whether the files have all that the events so far come to.
bool dev_is_saved(const Dev *dev);

// Lets the editors act on the events so far, for a host that may get no further tick.
void dev_hear_out(Dev *dev);

// Opens the author's editor at a place as errors name it, or announces why not.
void dev_open(Dev *dev, const char *file, int line);

// For the files of this folder.

// dev.c
void dev_announce(Dev *dev, const char *format, ...) PRINTF_LIKE(2);
void dev_log(Dev *dev, const char *format, ...) PRINTF_LIKE(2);
// Only in the window's log.
void dev_show_line(Dev *dev, Span text);
// Whether older code drew the present frame.
bool dev_predates_edit(const Dev *dev);
// Between these two the console has the latest code, if it can take it.
Snapshot *dev_begin_preview(Dev *dev);
void dev_end_preview(Dev *dev, Snapshot *before);
// The present frame as the latest code draws it.
void dev_draw_present(Dev *dev, uint8_t *pixels);
// Brings the picture and the rows up to date with the present frame and the latest code.
void dev_look(Dev *dev);
void dev_look_at_new_frame(Dev *dev);

// versions.c
// `with_code_of` is NULL for a cart with code of its own.
void dev_add_version(Dev *dev, Cart *cart, const Cart *with_code_of);
bool dev_has_same_code(const Dev *dev, const Cart *a, const Cart *b);
void dev_drop_old_versions(Dev *dev);
// A bit for each kind of art in which the newest cart differs from that at the last call.
unsigned dev_take_art_changes(Dev *dev);
// Says so if the game has grids that it made of those since its start.
void dev_announce_old_copies(Dev *dev, unsigned changed);
// Once the editors pause, brings their changes to what the game has made of those assets.
void dev_settle_assets(Dev *dev);
// console_reload, if the code differs.
ReloadResult dev_bring_in(Dev *dev, const Cart *cart, Kept *kept, Error *error);

// edits.c
void dev_take_save(Dev *dev, Cart *cart, const Error *error);
// Brings in the newest cart: by any means, or only by a reload and in silence, as part of a
// gesture.
void dev_apply_newest(Dev *dev);
Kept dev_try_newest(Dev *dev);
// dev_look, with trails if the game is paused.
void dev_show_result(Dev *dev);
// After a change to the console, whose frame becomes the last.
void dev_note_edit(Dev *dev);
// Before the game plays on. False if that first takes a replay.
bool dev_catch_up(Dev *dev);
// After a restart or a replay.
void dev_begin_run(Dev *dev);
void dev_forget_rerun(Rerun *rerun);
void dev_begin_replay(Dev *dev);
// Begins one if the game has stopped just after an edit.
void dev_try_replay(Dev *dev);
void dev_continue_replay(Dev *dev);
void dev_cancel_replay(Dev *dev);
void dev_end_replay(Dev *dev);
