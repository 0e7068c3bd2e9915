// An author's tools on top of a session: live reload, time travel and the overlay.
//
// The past is what happened: each frame is kept with the code that ran it. Whichever frame is
// shown or played on from gets the latest code first, so going back never undoes an edit.
// The overlay is a system cart in a machine of its own. It makes wishes, which the next tick
// grants.
#pragma once

#include "runtime/console/editing.h"
#include "runtime/dev/desk.h"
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
  Watch watch; // its path is NULL for a cart that has no files
  void (*log)(void *context, const char *line, size_t size);
} DevOptions;

typedef enum Wish {
  WISH_NONE,
  WISH_PAUSE,
  WISH_PLAY,
  WISH_SEEK, // and pause; past the last frame, it runs one more
  WISH_TRAILS,
  WISH_REPLAY,
  WISH_CANCEL,
  WISH_RESTART,
} Wish;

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

typedef struct Dev {
  DevOptions options;
  Session *session;
  bool has_new_game; // it has started, and has no baseline yet
  bool is_quiet;

  Cart **versions;    // every save that loaded, since the history refers to them
  const Cart *newest; // even if it is broken
  const Cart *code;   // the one in effect; the session's `cart` is newer while it awaits a replay
  Error trouble;      // why the newest is not in effect
  uint32_t *edit_frames;
  char news[DEV_LINE_SIZE];
  int news_count;

  bool has_trails;
  Wish wish;
  uint32_t wished_frame;
  Rerun recent; // the seconds around the frame at which a paused game was first edited
  Rerun whole;  // the run that `replay` is working through
  Timeline *replay;
  uint32_t probation_end; // an error before this frame may come from state that old code made
  bool replay_is_trial;   // it is to find out whether that is so

  double tick_began, frame_seconds;
  uint32_t timed_frame;
  LogLine log[DEV_LOG_LINES]; // a ring
  uint64_t log_count;
  StateRow *rows;
  uint64_t *open_rows;
  bool rows_are_stale;

  Console *overlay;
  Desk desk;
} Dev;

// Sets the cart and the tool in `session`, and keeps it from the player's saves.
Dev *dev_create(const DevOptions *options, SessionOptions *session);

// After the session. False if that ended because the overlay failed.
bool dev_destroy(Dev *dev, Error *error);

static inline bool dev_is_stopped(const Dev *dev) {
  return timeline_mode(dev->session->timeline) == MODE_FAILED;
}

static inline bool dev_is_paused(const Dev *dev) {
  return timeline_is_paused(dev->session->timeline);
}

// For the files of this folder.

// dev.c
void dev_prepare(Console *console, void *context);
void dev_announce(Dev *dev, const char *format, ...) PRINTF_LIKE(2);
// Brings the picture and the rows up to date with the present frame and the latest code.
void dev_look(Dev *dev);

// edits.c
void dev_take_save(Dev *dev, Cart *cart, const Error *error);
// Before the game plays on. False if that first takes a replay.
bool dev_catch_up(Dev *dev);
void dev_forget_rerun(Rerun *rerun);
void dev_begin_replay(Dev *dev);
// Begins one if the game has stopped just after an edit.
void dev_try_replay(Dev *dev);
void dev_continue_replay(Dev *dev);
void dev_cancel_replay(Dev *dev);
void dev_end_replay(Dev *dev);
