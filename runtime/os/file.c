#include "runtime/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error) {
  FILE *file = fopen(path, "rbe");
  if (!file) return fail(error, ERROR_USAGE, "%s: cannot open: %s", path, strerror(errno));
  Bytes read = {0};
  // Pipes have no size to ask for, so the buffer grows until a read comes up short.
  for (size_t room = 16384; read.size <= limit; room *= 4) {
    room = MIN(room, limit + 1);
    read.data = or_abort(realloc(read.data, room + 1));
    read.size += fread(read.data + read.size, 1, room - read.size, file);
    read.data[read.size] = '\0';
    if (read.size < room) break;
  }
  int failure = ferror(file) ? errno : 0;
  fclose(file);
  if (!failure && read.size <= limit) {
    *bytes = read;
    return true;
  }
  free(read.data);
  if (failure) return fail(error, ERROR_USAGE, "%s: cannot read: %s", path, strerror(failure));
  bool in_mebibytes = limit >> 20 != 0;
  return fail(error, ERROR_CART, "%s: too large: the limit is %zu %s", path,
              limit >> (in_mebibytes ? 20 : 10), in_mebibytes ? "MiB" : "KiB");
}

// Writes and closes. Leaves the cause of a failure in errno.
static bool write_all(FILE *file, const void *data, size_t size, bool durably) {
  if (!file) return false;
  bool written = fwrite(data, 1, size, file) == size && fflush(file) == 0 &&
                 (!durably || fsync(fileno(file)) == 0);
  int cause = errno;
  bool closed = fclose(file) == 0;
  if (!written) errno = cause;
  return written && closed;
}

static bool replace(const char *path, const struct stat *old, const void *data, size_t size) {
  char *draft = text_format("%s.%ld.tmp", path, (long)getpid());
  unlink(draft);
  FILE *file = fopen(draft, "wbxe");
  if (file && old) fchmod(fileno(file), old->st_mode & 0777);
  // Only an old file can be lost in a power cut, so only then is the wait for the disk worth it.
  bool replaced = write_all(file, data, size, old != NULL) && rename(draft, path) == 0;
  int cause = errno;
  if (!replaced) unlink(draft);
  free(draft);
  errno = cause;
  return replaced;
}

bool file_write(const char *path, const void *data, size_t size, Error *error) {
  struct stat old;
  bool written;
  if (stat(path, &old) != 0) {
    written = replace(path, NULL, data, size);
  } else if (S_ISREG(old.st_mode)) {
    char *target = realpath(path, NULL); // a link stays a link
    written = target && replace(target, &old, data, size);
    free(target);
  } else {
    written = write_all(fopen(path, "wbe"), data, size, false); // a device or a pipe
  }
  return written || fail(error, ERROR_USAGE, "%s: cannot write: %s", path, strerror(errno));
}

bool folder_create(const char *path, Error *error) {
  char *prefix = text_format("%s/", path);
  int cause = 0;
  for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (mkdir(prefix, 0777) != 0) cause = errno;
    *slash = '/';
  }
  free(prefix);
  return path_is_folder(path) ||
         fail(error, ERROR_USAGE, "%s: cannot create the folder: %s", path, strerror(cause));
}

bool folder_create_for(const char *path, Error *error) {
  char *folder = text_format("%.*s", (int)MAX(path_name(path) - path - 1, 0), path);
  bool created = !*folder || folder_create(folder, error);
  free(folder);
  return created;
}

bool folder_write_file(const char *folder, const char *file, Bytes content, Error *error) {
  char *path = text_format("%s/%s", folder, file);
  bool written =
      folder_create_for(path, error) && file_write(path, content.data, content.size, error);
  free(path);
  return written;
}

static bool has_files(const char *path) {
  DIR *folder = opendir(path);
  if (!folder) return false;
  const struct dirent *entry;
  do entry = readdir(folder);
  while (entry && (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")));
  bool found = entry != NULL;
  closedir(folder);
  return found;
}

bool folder_check_empty(const char *path, Error *error) {
  return !has_files(path) ||
         fail(error, ERROR_USAGE,
              "%s: refusing to write into a folder that has files in it: name a new one", path);
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool path_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_same(const char *first, const char *second) {
  struct stat a, b;
  return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}
