// Paths, and what they lead to. Those that come from here are parted by '/' on every system.
#pragma once

#include "runtime/base/common.h"

typedef enum FileKind {
  FILE_ABSENT,
  FILE_UNREACHABLE, // a link that leads nowhere, or behind a folder that may not be entered
  FILE_PLAIN,
  FILE_FOLDER,
  FILE_SPECIAL, // a pipe or a device
} FileKind;

// All but `is_link` is about the far end of a link.
typedef struct FileInfo {
  FileKind kind;
  bool is_link;
  bool is_read_only; // marked so, whoever asks
  uint64_t size;
  uint64_t volume, number;  // together, the same only for one file
  int64_t written, changed; // when the content last changed, and when anything did
} FileInfo;

// If the file is absent or unreachable, errno has the cause.
FileInfo file_info(const char *path);

bool path_exists(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);

// Whether both paths exist and lead to one file.
bool path_is_same(const char *first, const char *second);

// From the root and without links, from malloc. NULL, with the cause in errno, if it leads nowhere.
char *path_real(const char *path);

// Whether a file at `path` is or would be in `folder`, which is a real path, wherever links point.
bool path_is_inside(const char *path, const char *folder);

// For a path that a user gave: turns any other separator of this system into '/'. Returns it.
char *path_with_slashes(char *path);

bool path_is_absolute(const char *path);

// With one slash between, or none if `folder` is "". From malloc.
char *path_join(const char *folder, const char *name);

// What follows the last slash.
const char *path_name(const char *path);

// What comes before that, or ".". From malloc.
char *path_parent(const char *path);
