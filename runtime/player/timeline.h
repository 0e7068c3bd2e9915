// One cart being played: its console, its history, and whether time runs, stands or goes back.
// The session and an author's tools steer it only through these calls.
#pragma once

#include "runtime/console/history.h"
#include "runtime/player/controls.h"
#include "runtime/saves/slot.h"

typedef struct Timeline Timeline;

typedef enum Mode {
  // These four are chosen.
  MODE_PLAYING,
  MODE_MENU,     // the player has opened the pause menu
  MODE_PAUSED,   // a tool holds the game still
  MODE_STEPPING, // it plays one frame, and is then paused

  // These two override the choice while they last.
  MODE_REWINDING,
  MODE_FAILED, // the present frame stopped the cart
} Mode;

// All that it points to must outlive the run.
typedef struct RunOptions {
  const Cart *cart;
  ConsoleOptions console;   // but for its save and first events
  const Recording *script;  // plays in the player's place while it lasts; may be NULL
  SaveSlot *save;           // gives the save and the records, unless there is a script
  const Controls *controls; // gives the names of the buttons, likewise
  void (*prepare)(Console *console, void *context); // before the cart's code runs; may be NULL
  void *context;
  bool rewinds_console; // for a tool that looks into it; otherwise only the picture goes back
} RunOptions;

// It has no run yet, and a blank picture.
Timeline *timeline_create(void);
void timeline_destroy(Timeline *timeline);

// Ends any run, and plays a new one from the beginning. False if the cart fails.
bool timeline_start(Timeline *timeline, const RunOptions *options);
void timeline_stop(Timeline *timeline);

// Trades runs. Each timeline keeps its chosen mode.
void timeline_swap(Timeline *a, Timeline *b);

Mode timeline_mode(const Timeline *timeline);
void timeline_choose(Timeline *timeline, Mode mode);

// Whether a tool has chosen to hold it, even if it has also failed or is being rewound.
bool timeline_is_paused(const Timeline *timeline);

// Plays one frame, with sound. Records and names that the machine lacks arrive with it.
// False if the cart fails.
bool timeline_step(Timeline *timeline, Input input);

// Call it on every tick. While the key is held it goes back, ever faster, and leaves the menu.
void timeline_rewind(Timeline *timeline, bool key_is_held);

// Frames per tick.
int timeline_rewind_speed(const Timeline *timeline);

// Brings the console and the picture to a frame from 1 to the last, or the nearest of those.
void timeline_seek(Timeline *timeline, uint32_t frame);

uint32_t timeline_frame(const Timeline *timeline);
uint32_t timeline_last_frame(const Timeline *timeline);
bool timeline_is_scripted(const Timeline *timeline);

// Why the present frame stopped the cart; or NULL.
const Error *timeline_fault(const Timeline *timeline);

// A copy of the run up to the present frame. It has been started, even if that failed.
Recording timeline_recording(const Timeline *timeline);

const RunOptions *timeline_options(const Timeline *timeline);
Console *timeline_console(const Timeline *timeline); // NULL without a run
History *timeline_history(const Timeline *timeline); // also NULL if the cart failed to start

// What is shown of the present frame. A tool may draw on it.
uint8_t *timeline_picture(Timeline *timeline);
