// What the player has chosen, kept as the text file "settings.txt":
//
//   volume 8
//   key rewind R
//   recent /home/ada/snake.cart
#pragma once

#include "runtime/player/keymap.h"
#include "runtime/saves/storage.h"

enum { VOLUME_LIMIT = 10, RECENT_LIMIT = 12 };

typedef struct Settings {
  int volume;
  bool fullscreen;
  bool hints; // until the player has found the menu
  Keymap keymap;
  char **recent; // a list of carts' locations, the latest first
} Settings;

// Always leaves usable settings. A line that makes no sense is skipped, and the error names it.
bool settings_read(Settings *settings, const Storage *storage, Error *error);

// Writes how `settings` differ from `before`, into whatever another window may have stored since.
// Lines that make no sense stay.
bool settings_write(const Settings *settings, const Settings *before, const Storage *storage,
                    Error *error);

// Frees `to`, which may be all zeros, and makes it a copy.
void settings_assign(Settings *to, const Settings *from);
void settings_free(Settings *settings);

void settings_add_recent(Settings *settings, const char *location);
