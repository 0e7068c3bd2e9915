// What an author asks about a paused game. Each answer comes from running frames again, so nothing
// costs anything until it is asked.
#pragma once

#include "runtime/console/editing.h"

typedef struct Dev Dev;

enum { PLOT_LIMIT = 3, PROMPT_SIZE = 256 };

typedef enum QuestionKind { QUESTION_NONE, QUESTION_PIXEL, QUESTION_VALUE } QuestionKind;

typedef struct Question {
  QuestionKind kind;
  int x, y;
  StatePath path;

  bool is_answered;
  uint32_t frame;   // that the answer is about; it is dropped when another is shown
  Cause *causes;    // a list
  bool has_changed; // the value has, in that frame; by an edit if there is no cause

  // The search for a change goes back a stretch on each tick.
  uint32_t unsearched; // the latest such frame
  uint64_t digest;     // of the value
  bool has_begun;
} Question;

typedef struct Plot {
  StatePath path;
  float *values; // a list by frame: NaN if it was no number, and infinite until it is known
} Plot;

// These take the place of the last question, and pause the game.
void question_pixel(Dev *dev, int x, int y);
// Asked again in the frame of the answer, it finds the change before.
void question_value(Dev *dev, const StatePath *path);
void question_drop(Dev *dev);
void question_tick(Dev *dev);

// The next tick pauses the game, runs the line and logs what it gives.
void prompt_enter(Dev *dev, const char *line);
void prompt_tick(Dev *dev);

// Pins a value, or unpins it. The oldest of too many makes room.
void plots_toggle(Dev *dev, const StatePath *path);
void plots_forget_from(Dev *dev, uint32_t frame);
void plots_note_present(Dev *dev);
// Fills in a stretch of the past. False if none was missing.
bool plots_fill(Dev *dev);
void plots_free(Dev *dev);
