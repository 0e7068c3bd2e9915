// Where a player's settings and saves last.
#pragma once

#include "runtime/cart/lines.h"
#include "runtime/os/file.h"

// Names are relative paths, such as "saves/8bomb.save". Each call gets `context` first.
typedef struct Storage {
  void *context;
  // Succeeds with NULL data if there is nothing of that name.
  bool (*read)(void *context, const char *name, Bytes *bytes, Error *error);
  // All or nothing.
  bool (*write)(void *context, const char *name, const void *data, size_t size, Error *error);
  bool (*rename)(void *context, const char *name, const char *new_name, Error *error);
  const char *folder; // NULL unless they are files
} Storage;

// Files under `folder`, which is made on the first write. The text must outlive the storage.
// With NULL there is nothing to read, and every write fails.
Storage storage_in_folder(const char *folder);

// Keeps other processes from writing to a folder's files until file_unlock.
FileLock *storage_lock(const Storage *storage);

// A text file that starts with "dusk8 KIND VERSION".
typedef struct StoredFormat {
  const char *kind;
  int version;
  bool (*parse)(Span text, void *context); // false if the text is damaged
} StoredFormat;

typedef enum Found {
  FOUND_WHOLE,    // or absent
  FOUND_DAMAGED,  // and renamed, so it may be written afresh
  FOUND_UNUSABLE, // it is unreadable or from a newer dusk8, and must be left alone
} Found;

// Unless the file is whole, `trouble` is for the player.
Found storage_load(const Storage *storage, const char *name, const StoredFormat *format,
                   void *context, Error *trouble);

// Writes `text` and frees it.
bool storage_put(const Storage *storage, const char *name, Bytes text, Error *error);
