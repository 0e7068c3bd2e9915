#include "runtime/os/file.h"

#include "runtime/base/list.h"
#include "runtime/os/platform.h"
#include "runtime/os/process.h"
#include <errno.h>

static bool cannot(const char *verb, const char *path, Error *error) {
  return fail_at(error, ERROR_USAGE, path, 0, "cannot %s: %s", verb, strerror(errno));
}

bool file_read_start(const char *path, size_t size, Bytes *bytes, Error *error) {
  FILE *file = platform_open(path, "rb");
  if (!file) return cannot("open", path, error);

  // Pipes have no size to ask for, so the buffer grows until a read comes up short.
  Bytes read = {0};
  for (size_t room = MIN(16384, size);; room = MIN(room * 4, size)) {
    read.data = or_abort(realloc(read.data, room + 1));
    read.size += fread(read.data + read.size, 1, room - read.size, file);
    if (read.size < room || room == size) break;
  }
  read.data[read.size] = '\0';

  bool is_read = !ferror(file) || cannot("read", path, error);
  fclose(file);
  if (is_read)
    *bytes = read;
  else
    free(read.data);
  return is_read;
}

bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error) {
  Bytes read = {0};
  if (!file_read_start(path, limit + 1, &read, error)) return false;
  if (read.size <= limit) {
    *bytes = read;
    return true;
  }

  free(read.data);
  bool in_mebibytes = limit >> 20 != 0;
  return fail_at(error, ERROR_CART, path, 0, "too large: the limit is %zu %s",
                 limit >> (in_mebibytes ? 20 : 10), in_mebibytes ? "MiB" : "KiB");
}

// Writes and closes. Leaves the cause of a failure in errno.
static bool write_all(FILE *file, const void *data, size_t size, bool durably) {
  if (!file) return false;
  bool written =
      fwrite(data, 1, size, file) == size && fflush(file) == 0 && (!durably || platform_sync(file));
  int cause = errno;
  bool closed = fclose(file) == 0;
  if (!written) errno = cause;
  return written && closed;
}

// Only an old file can be lost in a power cut, so only then is the wait for the disk worth it.
static bool replace(const char *path, bool exists, bool is_program, const void *data, size_t size) {
  char *draft = text_format("%s.%d.tmp", path, process_id());
  file_remove(draft);
  bool replaced = write_all(platform_open_draft(draft, path, is_program), data, size, exists) &&
                  platform_rename(draft, path);

  int cause = errno;
  if (!replaced) file_remove(draft);
  free(draft);
  errno = cause;
  return replaced;
}

// Renaming a draft over it would succeed.
static bool check_not_read_only(const char *path, FileInfo info, Error *error) {
  return info.kind != FILE_PLAIN || !info.is_read_only ||
         fail_at(error, ERROR_USAGE, path, 0, "cannot write: the file is read-only");
}

static bool write_file(const char *path, bool is_program, const void *data, size_t size,
                       Error *error) {
  FileInfo info = file_info(path);
  if (!check_not_read_only(path, info, error)) return false;

  bool written;
  if (info.kind < FILE_PLAIN) {
    written = replace(path, false, is_program, data, size);
  } else if (info.kind == FILE_PLAIN) {
    AUTO_FREE char *target = path_real(path); // a link stays a link
    written = target && replace(target, true, is_program, data, size);
    // A file that an editor holds open, or that is mounted, cannot be replaced. The draft has shown
    // that there is room.
    if (!written && errno == EBUSY)
      written = write_all(platform_open(path, "wb"), data, size, true);
  } else {
    written = write_all(platform_open(path, "wb"), data, size, false);
  }
  return written || cannot("write", path, error);
}

bool file_write(const char *path, const void *data, size_t size, Error *error) {
  return write_file(path, false, data, size, error);
}

bool file_write_program(const char *path, const void *data, size_t size, Error *error) {
  return write_file(path, true, data, size, error);
}

bool file_check_writable(const char *path, Error *error) {
  if (path_is_folder(path)) return fail_at(error, ERROR_USAGE, path, 0, "cannot write: a folder");
  if (!check_not_read_only(path, file_info(path), error)) return false;

  AUTO_FREE char *folder = path_parent(path);
  return platform_may_write(path_exists(path) ? path : folder) || cannot("write", path, error);
}

bool file_rename(const char *path, const char *new_path, Error *error) {
  return platform_rename(path, new_path) || cannot("rename", path, error);
}

// Adds the folders that it makes to the list.
static bool make_folders(const char *path, char ***made, Error *error) {
  AUTO_FREE char *prefix = text_format("%s/", path);
  int cause = 0;
  for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (platform_make_folder(prefix))
      arrput(*made, text_clone(prefix));
    else
      cause = errno;
    *slash = '/';
  }

  if (path_is_folder(path)) return true;
  errno = cause;
  return cannot("create the folder", path, error);
}

bool folder_create(const char *path, Error *error) {
  AUTO_TEXTS char **made = NULL;
  return make_folders(path, &made, error);
}

bool folder_create_for(const char *path, Error *error) {
  AUTO_FREE char *folder = path_parent(path);
  return folder_create(folder, error);
}

bool folder_list(const char *path, char ***names, Error *error) {
  *names = NULL;
  if (!platform_list(path, names)) return cannot("open", path, error);

  for (ptrdiff_t i = arrlen(*names) - 1; i >= 0; i--) {
    if (strcmp((*names)[i], ".") != 0 && strcmp((*names)[i], "..") != 0) continue;
    free((*names)[i]);
    arrdelswap(*names, i);
  }
  if (*names) qsort(*names, arrlenu(*names), sizeof **names, text_order);
  return true;
}

bool new_folder_begin(NewFolder *folder, const char *path, Error *error) {
  *folder = (NewFolder){path};
  // This comes first, since making "missing/.." can lead to a folder that was there all along.
  AUTO_TEXTS char **names = NULL;
  if (!make_folders(path, &folder->made, error) || !folder_list(path, &names, error)) return false;

  return arrlen(names) == 0 ||
         fail_at(error, ERROR_USAGE, path, 0,
                 "refusing to write into a folder that has files in it: name a new one");
}

bool new_folder_add(NewFolder *folder, const char *file, Bytes content, Error *error) {
  AUTO_FREE char *path = path_join(folder->path, file), *parent = path_parent(path);
  if (!make_folders(parent, &folder->made, error)) return false;
  // Where letter case does not count, two of a cart's names can be one file's.
  if (path_exists(path))
    return fail_at(error, ERROR_USAGE, path, 0, "cannot write: another file has this name");

  arrput(folder->made, text_clone(path));
  return file_write(path, content.data, content.size, error);
}

bool new_folder_end(NewFolder *folder, bool is_whole) {
  for (ptrdiff_t i = arrlen(folder->made) - 1; i >= 0 && !is_whole; i--)
    file_remove(folder->made[i]);
  texts_free(folder->made);
  return is_whole;
}
