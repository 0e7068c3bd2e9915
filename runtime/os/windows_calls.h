// Text and failures, to and from Windows. Text is UTF-8 everywhere else, and UTF-16 only here.
#pragma once

#ifdef _WIN32
#include "runtime/base/error.h"
#include <errno.h>
#include <stdlib.h>
#include <windows.h>

static inline wchar_t *widen(const char *text) {
  int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
  wchar_t *wide = or_abort(calloc((size_t)size + 1, sizeof *wide));
  MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
  return wide;
}

static inline char *narrow(const wchar_t *wide) {
  int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
  char *text = or_abort(calloc((size_t)size + 1, 1));
  WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
  return text;
}

// Takes a call's result, and after a failure puts the cause in errno.
static inline bool succeeded(bool result) {
  static const struct {
    DWORD code;
    int cause;
  } CAUSES[] = {{ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
                {ERROR_INVALID_DRIVE, ENOENT},    {ERROR_INVALID_NAME, ENOENT},
                {ERROR_BAD_NETPATH, ENOENT},      {ERROR_DIRECTORY, ENOTDIR},
                {ERROR_ACCESS_DENIED, EACCES},    {ERROR_WRITE_PROTECT, EROFS},
                {ERROR_SHARING_VIOLATION, EBUSY}, {ERROR_LOCK_VIOLATION, EBUSY},
                {ERROR_FILE_EXISTS, EEXIST},      {ERROR_ALREADY_EXISTS, EEXIST},
                {ERROR_DISK_FULL, ENOSPC},        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG}};
  if (result) return true;

  DWORD code = GetLastError();
  errno = EIO;
  for (size_t i = 0; i < COUNT_OF(CAUSES); i++)
    if (CAUSES[i].code == code) errno = CAUSES[i].cause;
  return false;
}
#endif
