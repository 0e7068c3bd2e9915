// What a platform's file gives to the rest of this folder, beside the public calls that it defines.
// Each leaves the cause of a failure in errno.
#pragma once

#include "runtime/os/file.h"

// `mode` is "rb" or "wb". The file must exist.
FILE *platform_open(const char *path, const char *mode);

// Makes a new file that is to replace `original`, with its permissions if it exists.
FILE *platform_open_draft(const char *path, const char *original, bool is_program);

// Waits until the disk has what was flushed.
bool platform_sync(FILE *file);

bool platform_rename(const char *path, const char *new_path);
bool platform_may_write(const char *path);
bool platform_make_folder(const char *path);

// Adds every name to the list, in any order.
bool platform_list(const char *path, char ***names);
