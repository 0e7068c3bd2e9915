// When a session reads and writes the player's settings, saves and records.
#include "runtime/player/session.h"

enum {
  WRITE_TICKS = FRAME_RATE, // a cart that saves on every frame must not wear out the disk
  READ_TICKS = FRAME_RATE,
};

void session_storage_open(Session *session) {
  Error trouble;
  if (!settings_read(&session->settings, &session->options.storage, &trouble))
    session_warn(session, &trouble);

  settings_assign(&session->keeper.written, &session->settings);
  settings_assign(&session->keeper.confirmed, &session->settings);
}

void session_storage_close(Session *session) {
  settings_free(&session->settings);
  settings_free(&session->keeper.written);
  settings_free(&session->keeper.confirmed);
}

Settings *session_change_settings(Session *session) {
  session->keeper.has_changes = true;
  return &session->settings;
}

// After a failure the changes are still owed, and go with the next.
static void write_settings(Session *session) {
  Keeper *keeper = &session->keeper;
  Error error;
  keeper->has_changes = false;
  if (!settings_write(&session->settings, &keeper->written, &session->options.storage, &error)) {
    session_warn(session, &error);
    return;
  }

  settings_assign(&keeper->written, &session->settings);
  keeper->is_unconfirmed = true;
}

static void tell_of_kept_save(Session *session) {
  Error news;
  fail(&news, ERROR_CART, "a save was replaced. The pause menu can bring it back.");
  session_warn(session, &news);
  session_notify(session, "%s", news.message); // the terminal is told once, and the player always
  session->save.has_kept = false;
}

void session_write(Session *session) {
  if (!save_slot_is_unwritten(&session->save) && !session->keeper.has_changes) return;
  session->keeper.write_wait = WRITE_TICKS;

  Error trouble;
  if (!save_slot_flush(&session->save, &trouble))
    session_warn(session, &trouble);
  else if (session->save.has_kept)
    tell_of_kept_save(session);
  if (session->keeper.has_changes) write_settings(session);
}

void session_write_again(Session *session) {
  Keeper *keeper = &session->keeper;
  save_slot_take_back(&session->save);
  if (!keeper->is_unconfirmed) return;

  settings_assign(&keeper->written, &keeper->confirmed);
  keeper->has_changes = true;
}

void session_storage_confirm(Session *session) {
  Keeper *keeper = &session->keeper;
  save_slot_confirm(&session->save);
  if (keeper->is_unconfirmed) settings_assign(&keeper->confirmed, &keeper->written);
  keeper->is_unconfirmed = false;
}

void session_storage_tick(Session *session) {
  Keeper *keeper = &session->keeper;
  if (--keeper->read_wait <= 0) {
    Error trouble;
    keeper->read_wait = READ_TICKS;
    if (!save_slot_refresh_records(&session->save, &trouble)) session_warn(session, &trouble);
  }

  if (keeper->write_wait == 0 || --keeper->write_wait == 0) session_write(session);
}
