// Paths and files on Windows.
#ifdef _WIN32
#include "runtime/base/list.h"
#include "runtime/os/platform.h"
#include "runtime/os/windows_calls.h"
#include <fcntl.h>
#include <io.h>
#include <wchar.h>

// Editors, virus scanners and the search index all hold files for a moment.
enum { BUSY_TRIES = 25, BUSY_MILLISECONDS = 20 };

static const DWORD SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// Paths

// From the drive or the server on, with backslashes and without "." and "..".
static wchar_t *full_path(const char *path) {
  // The parent of "C:/game" is "C:", which Windows would take for that drive's current folder.
  AUTO_FREE char *rooted = text_format("%s%s", path, text_ends_with(path, ":") ? "/" : "");
  AUTO_FREE wchar_t *wide = widen(rooted);
  DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
  wchar_t *full = or_abort(calloc(size + 2, sizeof *full));
  GetFullPathNameW(wide, size, full, NULL);
  return full;
}

// The form that the system's calls take. Only with a prefix may it pass 260 letters.
static wchar_t *system_path(const char *path) {
  wchar_t *full = full_path(path);
  if (wcslen(full) < MAX_PATH - 12) return full;

  wchar_t *prefixed = or_abort(calloc(wcslen(full) + 8, sizeof *prefixed));
  bool is_on_network = full[1] == '\\';
  wcscpy(prefixed, is_on_network ? L"\\\\?\\UNC" : L"\\\\?\\");
  wcscat(prefixed, full + is_on_network);
  free(full);
  return prefixed;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
  AUTO_FREE wchar_t *wide = system_path(path);
  for (int tries = 1;; tries++) {
    HANDLE file = CreateFileW(wide, access, SHARE_ALL, NULL, creation, flags, NULL);
    if (succeeded(file != INVALID_HANDLE_VALUE)) return file;
    if (errno != EBUSY || tries == BUSY_TRIES) return NULL;
    Sleep(BUSY_MILLISECONDS);
  }
}

// Asking for no access works on folders too, and on files that another program has to itself.
static HANDLE open_to_ask(const char *path, DWORD flags) {
  return open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

// Symbolic links and junctions stand for another name. Cloud files are reparse points too.
static bool is_link(HANDLE file) {
  FILE_ATTRIBUTE_TAG_INFO tag;
  return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
         tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
         IsReparseTagNameSurrogate(tag.ReparseTag);
}

FileInfo file_info(const char *path) {
  HANDLE file = open_to_ask(path, FILE_FLAG_OPEN_REPARSE_POINT);
  if (!file)
    return (FileInfo){errno == ENOENT || errno == ENOTDIR ? FILE_ABSENT : FILE_UNREACHABLE};
  FileInfo info = {FILE_SPECIAL, is_link(file)};
  if (info.is_link) {
    CloseHandle(file);
    file = open_to_ask(path, 0);
    if (!file) return (FileInfo){FILE_UNREACHABLE, true};
  }

  BY_HANDLE_FILE_INFORMATION facts;
  FILE_BASIC_INFO times;
  if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts) &&
      GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
    info.kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_PLAIN;
    info.is_read_only = facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY;
    info.size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    info.volume = facts.dwVolumeSerialNumber;
    info.number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
    info.written = times.LastWriteTime.QuadPart;
    info.changed = times.ChangeTime.QuadPart;
  }
  CloseHandle(file);
  return info;
}

// Some drives, and Wine for a long path, cannot name an open file. But one that is no link is in
// its folder.
static char *real_by_folder(const char *path) {
  if (file_info(path).is_link) return NULL;
  AUTO_FREE wchar_t *full = full_path(path);
  AUTO_FREE char *whole = path_with_slashes(narrow(full));
  AUTO_FREE char *tidy = text_copy(whole, strlen(whole) - text_ends_with(whole, "/"));
  if (!strchr(tidy, '/')) return text_clone(tidy);

  AUTO_FREE char *parent = path_parent(tidy), *folder = path_real(parent);
  return folder ? path_join(folder, path_name(tidy)) : NULL;
}

char *path_real(const char *path) {
  HANDLE file = open_to_ask(path, 0);
  if (!file) return NULL;
  DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
  AUTO_FREE wchar_t *wide = or_abort(calloc(size + 1, sizeof *wide));
  bool is_known = succeeded(GetFinalPathNameByHandleW(file, wide, size, 0) > 0);
  CloseHandle(file);

  if (!is_known) return real_by_folder(path);

  AUTO_FREE char *prefixed = path_with_slashes(narrow(wide));
  return text_starts_with(prefixed, "//?/UNC/") ? text_format("/%s", prefixed + 7)
                                                : text_clone(prefixed + 4);
}

char *path_with_slashes(char *path) {
  for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
  return path;
}

bool path_is_absolute(const char *path) {
  return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

// Files

static FILE *open_stream(const char *path, const char *mode, DWORD creation) {
  HANDLE file = open_handle(path, *mode == 'r' ? GENERIC_READ : GENERIC_WRITE, creation, 0);
  return file ? _fdopen(_open_osfhandle((intptr_t)file, _O_BINARY), mode) : NULL;
}

FILE *platform_open(const char *path, const char *mode) {
  return open_stream(path, mode, *mode == 'r' ? OPEN_EXISTING : TRUNCATE_EXISTING);
}

FILE *platform_open_draft(const char *path, const char *original, bool is_program) {
  (void)original, (void)is_program; // a file has its folder's permissions
  return open_stream(path, "wb", CREATE_NEW);
}

bool platform_sync(FILE *file) {
  return _commit(_fileno(file)) == 0;
}

bool platform_rename(const char *path, const char *new_path) {
  AUTO_FREE wchar_t *from = system_path(path), *to = system_path(new_path);
  for (int tries = 1;; tries++) {
    if (succeeded(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING))) return true;
    // Windows denies access to a file that is open in another program.
    if (errno == EACCES && path_is_file(new_path) && platform_may_write(new_path)) errno = EBUSY;
    if (errno != EBUSY || tries == BUSY_TRIES) return false;
    Sleep(BUSY_MILLISECONDS);
  }
}

bool platform_may_write(const char *path) {
  if (file_info(path).kind == FILE_SPECIAL) return true;
  AUTO_FREE wchar_t *wide = system_path(path);
  return _waccess(wide, W_OK) == 0;
}

bool platform_make_folder(const char *path) {
  AUTO_FREE wchar_t *wide = system_path(path);
  return succeeded(CreateDirectoryW(wide, NULL));
}

bool platform_list(const char *path, char ***names) {
  AUTO_FREE char *pattern = path_join(path, "*");
  AUTO_FREE wchar_t *wide = system_path(pattern);
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(wide, &entry);
  bool is_open = succeeded(search != INVALID_HANDLE_VALUE);
  if (!is_open) return errno == ENOENT && path_is_folder(path); // an empty drive has not even "."

  do arrput(*names, narrow(entry.cFileName));
  while (FindNextFileW(search, &entry));
  FindClose(search);
  return true;
}

bool file_remove(const char *path) {
  AUTO_FREE wchar_t *wide = system_path(path);
  return DeleteFileW(wide) || RemoveDirectoryW(wide);
}

FileLock *file_lock(const char *path) {
  HANDLE file = open_handle(path, GENERIC_WRITE, OPEN_ALWAYS, 0);
  if (file) LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
  return file;
}

void file_unlock(FileLock *lock) {
  if (!lock) return;
  UnlockFileEx(lock, 0, 1, 0, &(OVERLAPPED){0});
  CloseHandle(lock);
}
#endif
