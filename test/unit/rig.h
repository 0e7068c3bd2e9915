// A session with the real shell, a fake clock, and a scratch folder for carts and the player's
// data.
#pragma once

#include "runtime/player/session.h"
#include "test/unit/unit.h"

typedef struct Rig {
  char *folder, *data_folder;
  SessionOptions options; // for the next rig_start
  Session *session;
  SessionResult result;
  Cart *cart;
  double now;
  int writes; // to storage
  bool disk_is_full;
} Rig;

extern Rig rig;

// Logs "FRAME name" for each Pressed and Released field of either player's input.
extern const char ECHO_CART[];

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

// Names are relative to the scratch folder; the player's data is under "data/". The results last
// until the next call.
const char *rig_path(const char *name);
void rig_write(const char *name, const char *text);
const char *rig_read(const char *name); // NULL if there is no such file

// Ends any session and begins one, with a cart from the scratch folder or, for NULL, the launcher.
void rig_start(const char *name);
void rig_play(const char *text);
void rig_stop(void);

void rig_tick(int count);
void rig_key(const char *name, bool down);
// Presses each of the keys, which spaces part, for a tick, with a tick in between.
void rig_press(const char *names);

// What the cart has logged, and what the session has reported, since the last call.
const char *rig_log(void);
const char *rig_messages(void);

#define assert_screen(screen) assert_int_equal(session_screen(rig.session), screen)
#define assert_frame(frame) assert_int_equal(timeline_frame(rig.session->timeline), frame)
