// The rig's session under the studio, and an author at its window, which has the smallest size.
#pragma once

#include "test/unit/dev_rig.h"

#include <stdlib.h>
#include <string.h>

// Enough for a file to get a stroke that is still held, and for a failed write to be tried again.
enum { WRITE_TICKS = 20, RETRY_TICKS = 60 };

#define CODE "function draw() clear(7) map() sprite(0, 0, 0) end\n"

typedef struct Studio {
  bool disk_is_full; // for the studio's writes to the cart
  char opened[256];  // "FILE:LINE", as last given to the author's editor
} Studio;

extern Studio studio;
extern Dev *dev;
extern CartFiles *files;

int studio_tear_down(void **state);
#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, studio_tear_down)

// The cart is in the scratch folder; or is this main.lua, beside any files that have been put.
void develop_on_disk(const char *name);
void develop_in_memory(const char *source);
void studio_stop(void);

// As another program would. The second is for main.lua, and waits for the reload.
void studio_put(const char *file, const char *text);
void studio_save(const char *source);

// Each ticks until the studio has taken the event.
void user_send(ToolEvent event);
void user_point(int x, int y, int buttons);
void user_click(int x, int y);
void user_hold(const char *key, bool is_down);
// Keys such as "Ctrl+Z", which spaces part. "=TEXT" types, and "<TEXT" pastes.
void user_press(const char *keys);
// Types it, and presses Enter.
void user_enter(const char *text);
// Gives what the prompt answers.
const char *user_try_line(const char *line);

int game_color(int x, int y);
Bytes read_bytes(const char *path);
// From the project to the scratch folder.
void copy_in(const char *path, const char *name);

void assert_file(const char *file, const char *expected);
// The game has what the editors show.
void assert_files_load_as_shown(void);
// The messages name a copy, which has this text.
void assert_rescued(const char *text);
