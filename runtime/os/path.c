#include "runtime/os/path.h"

#include "runtime/base/list.h"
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

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

char *path_parent(const char *path) {
  size_t size = (size_t)(path_name(path) - path);
  return size == 0 ? text_format(".") : text_copy(path, MAX(size - 1, 1));
}

void paths_free(char **paths) {
  for (int i = 0; i < arrlen(paths); i++) free(paths[i]);
  arrfree(paths);
}
