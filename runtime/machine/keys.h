// The keys that a cart with the keyboard can read, named by their place on a US keyboard.
#pragma once

#include "runtime/base/common.h"

// A key is an index into KEY_NAMES.
enum { KEY_NONE = -1, KEY_ENTER = 37, KEY_BACKSPACE, KEY_COUNT = 93 };

extern const char *const KEY_NAMES[KEY_COUNT];

// Takes any letter case. KEY_NONE if there is no such key.
int key_named(const char *name, size_t size);

typedef struct KeySet {
  uint32_t bits[(KEY_COUNT + 31) / 32];
} KeySet;

static inline bool keys_include(KeySet keys, int key) {
  return keys.bits[key / 32] >> key % 32 & 1;
}

static inline void keys_set(KeySet *keys, int key, bool is_held) {
  keys->bits[key / 32] = (keys->bits[key / 32] & ~(1U << key % 32)) | (uint32_t)is_held << key % 32;
}
