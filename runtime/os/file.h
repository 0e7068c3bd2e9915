// Whole files in and out, folders and paths.
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/text.h"

// A file that cannot be opened is ERROR_USAGE; one of over `limit` bytes is ERROR_CART.
bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error);

// Replaces the file in one step: after a full disk or a kill, the old one is whole.
bool file_write(const char *path, const void *data, size_t size, Error *error);

// Makes the folder and any missing parents.
bool folder_create(const char *path, Error *error);

// Makes the folder that a file is to go in.
bool folder_create_for(const char *path, Error *error);

// `file` is a path inside the folder. Makes whichever folders are missing.
bool folder_write_file(const char *folder, const char *file, Bytes content, Error *error);

// Fails if `path` is a folder with anything in it.
bool folder_check_empty(const char *path, Error *error);

// What follows the last slash.
const char *path_name(const char *path);

bool path_is_folder(const char *path);

// Whether both paths exist and lead to one file.
bool path_is_same(const char *first, const char *second);
