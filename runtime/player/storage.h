// Where a player's settings and saves last.
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/text.h"

// Names are relative paths, such as "saves/8bomb.save". Each call gets `context` first.
typedef struct Storage {
  void *context;
  // Succeeds with NULL data if there is nothing of that name.
  bool (*read)(void *context, const char *name, Bytes *bytes, Error *error);
  // All or nothing.
  bool (*write)(void *context, const char *name, const void *data, size_t size, Error *error);
  bool (*rename)(void *context, const char *name, const char *new_name, Error *error);
} Storage;

// Files under `folder`, which is made on the first write. The text must outlive the storage.
// With NULL there is nothing to read, and every write fails.
Storage storage_in_folder(const char *folder);
