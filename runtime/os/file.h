// Whole files in and out, and folders. Paths are UTF-8, and '/' parts them on every system.
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/text.h"
#include "runtime/os/path.h"

// A file that cannot be opened is ERROR_USAGE; one of over `limit` bytes is ERROR_CART.
bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error);

// Reads no more than the first `size` bytes.
bool file_read_start(const char *path, size_t size, Bytes *bytes, Error *error);

// Replaces the file in one step: after a full disk or a kill, the old one is whole.
bool file_write(const char *path, const void *data, size_t size, Error *error);

// The same for a file that may be run.
bool file_write_program(const char *path, const void *data, size_t size, Error *error);

// Fails if file_write plainly would, so that a long run need not end in that.
bool file_check_writable(const char *path, Error *error);

// Replaces any file at `new_path`.
bool file_rename(const char *path, const char *new_path, Error *error);

// Removes a file, a link or an empty folder. False if it stays.
bool file_remove(const char *path);

// Waits until no other process holds the lock that is the file `path`, which it makes if need be.
// NULL where there can be no lock, which file_unlock takes too.
typedef struct FileLock FileLock;
FileLock *file_lock(const char *path);
void file_unlock(FileLock *lock);

// Makes the folder and any missing parents.
bool folder_create(const char *path, Error *error);

// Makes the folder that a file is to go in.
bool folder_create_for(const char *path, Error *error);

// The names in a folder, hidden ones too but not "." and "..", in the order of their bytes. They
// are a list from base/list.h, for texts_free, and an empty one after a failure.
bool folder_list(const char *path, char ***names, Error *error);

// A folder that is written whole or not at all. End it whether or not the other calls succeed.
typedef struct NewFolder {
  const char *path;
  char **made; // files and folders, oldest first
} NewFolder;

// Makes the folder. One that is there must be empty.
bool new_folder_begin(NewFolder *folder, const char *path, Error *error);

// `file` is a path inside the folder. Makes whichever folders are missing.
bool new_folder_add(NewFolder *folder, const char *file, Bytes content, Error *error);

// Removes all that was made, unless `is_whole`. Returns that.
bool new_folder_end(NewFolder *folder, bool is_whole);
