#include "runtime/player/storage.h"

#include "runtime/os/file.h"
#include <stdlib.h>
#include <string.h>

enum { STORED_SIZE_LIMIT = 1 << 20 };

static char *path_in(const char *folder, const char *name) {
  return text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

static bool read_file(void *folder, const char *name, Bytes *bytes, Error *error) {
  *bytes = (Bytes){0};
  if (!folder) return true;
  char *path = path_in(folder, name);
  bool absent = file_info(path).kind == FILE_ABSENT;
  bool read = absent || file_read(path, STORED_SIZE_LIMIT, bytes, error);
  free(path);
  return read;
}

static bool write_file(void *folder, const char *name, const void *data, size_t size,
                       Error *error) {
  if (!folder) return fail(error, ERROR_USAGE, "%s: cannot write: there is no data folder", name);
  char *path = path_in(folder, name);
  bool written = folder_create_for(path, error) && file_write(path, data, size, error);
  free(path);
  return written;
}

static bool rename_file(void *folder, const char *name, const char *new_name, Error *error) {
  char *path = path_in(folder, name), *new_path = path_in(folder, new_name);
  bool renamed = file_rename(path, new_path, error);
  free(path);
  free(new_path);
  return renamed;
}

Storage storage_in_folder(const char *folder) {
  return (Storage){(void *)folder, read_file, write_file, rename_file};
}
