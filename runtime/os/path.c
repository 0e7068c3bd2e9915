#include "runtime/os/path.h"

#include "runtime/base/text.h"

bool path_exists(const char *path) {
  return file_info(path).kind >= FILE_PLAIN;
}

bool path_is_file(const char *path) {
  return file_info(path).kind == FILE_PLAIN;
}

bool path_is_folder(const char *path) {
  return file_info(path).kind == FILE_FOLDER;
}

bool path_is_same(const char *first, const char *second) {
  FileInfo a = file_info(first), b = file_info(second);
  return a.kind >= FILE_PLAIN && b.kind == a.kind && a.volume == b.volume && a.number == b.number;
}

bool path_is_inside(const char *path, const char *folder) {
  AUTO_FREE char *real = path_real(path);
  if (real) {
    size_t size = strlen(folder) - text_ends_with(folder, "/");
    return strncmp(real, folder, size) == 0 && (real[size] == '/' || !real[size]);
  }

  // Nobody knows where a dangling link, or ".." after a missing folder, may come to lead.
  AUTO_FREE char *tidy = path_with_slashes(text_clone(path)), *parent = path_parent(tidy);
  return !file_info(path).is_link && strcmp(path_name(tidy), "..") != 0 &&
         strcmp(parent, path) != 0 && path_is_inside(parent, folder);
}

char *path_join(const char *folder, const char *name) {
  return text_format("%s%s%s", folder, *folder && !text_ends_with(folder, "/") ? "/" : "", name);
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

char *path_parent(const char *path) {
  size_t size = (size_t)(path_name(path) - path);
  return size == 0 ? text_format(".") : text_copy(path, MAX(size - 1, 1));
}
