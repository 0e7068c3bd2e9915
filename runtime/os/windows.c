// Windows. Text is UTF-8 everywhere else, and becomes UTF-16 only here.
#ifdef _WIN32
#include "runtime/base/list.h"
#include "runtime/os/clock.h"
#include "runtime/os/platform.h"
#include "runtime/os/process.h"
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <wchar.h>
#include <windows.h>

// Editors, virus scanners and the search index all hold files for a moment.
enum { BUSY_TRIES = 25, BUSY_MILLISECONDS = 20 };

static const DWORD SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

static wchar_t *widen(const char *text) {
  int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
  wchar_t *wide = or_abort(calloc((size_t)size + 1, sizeof *wide));
  MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
  return wide;
}

static char *narrow(const wchar_t *wide) {
  int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
  char *text = or_abort(calloc((size_t)size + 1, 1));
  WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
  return text;
}

// Takes a call's result, and after a failure puts the cause in errno.
static bool succeeded(bool result) {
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

// Paths

// From the drive or the server on, with backslashes and without "." and "..".
static wchar_t *full_path(const char *path) {
  // The parent of "C:/game" is "C:", which Windows would take for that drive's current folder.
  char *rooted = text_format("%s%s", path, text_ends_with(path, ":") ? "/" : "");
  wchar_t *wide = widen(rooted);
  DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
  wchar_t *full = or_abort(calloc(size + 2, sizeof *full));
  GetFullPathNameW(wide, size, full, NULL);
  free(wide);
  free(rooted);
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
  wchar_t *wide = system_path(path);
  HANDLE file;
  for (int tries = 1;; tries++) {
    file = CreateFileW(wide, access, SHARE_ALL, NULL, creation, flags, NULL);
    if (succeeded(file != INVALID_HANDLE_VALUE) || errno != EBUSY || tries == BUSY_TRIES) break;
    Sleep(BUSY_MILLISECONDS);
  }
  free(wide);
  return file == INVALID_HANDLE_VALUE ? NULL : file;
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
  wchar_t *full = full_path(path);
  char *whole = path_with_slashes(narrow(full));
  char *tidy = text_copy(whole, strlen(whole) - text_ends_with(whole, "/")), *real = NULL;
  free(full);
  free(whole);
  if (!strchr(tidy, '/')) return tidy;

  char *parent = path_parent(tidy), *folder = path_real(parent);
  if (folder)
    real = text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", path_name(tidy));
  free(folder);
  free(parent);
  free(tidy);
  return real;
}

char *path_real(const char *path) {
  HANDLE file = open_to_ask(path, 0);
  if (!file) return NULL;
  DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
  wchar_t *wide = or_abort(calloc(size + 1, sizeof *wide));
  bool is_known = succeeded(GetFinalPathNameByHandleW(file, wide, size, 0) > 0);
  CloseHandle(file);

  char *prefixed = path_with_slashes(narrow(wide)), *real = NULL;
  if (is_known && strncmp(prefixed, "//?/UNC/", 8) == 0)
    real = text_format("/%s", prefixed + 7);
  else if (is_known)
    real = text_format("%s", prefixed + 4);
  free(prefixed);
  free(wide);
  return is_known ? real : real_by_folder(path);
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
  wchar_t *from = system_path(path), *to = system_path(new_path);
  bool renamed;
  for (int tries = 1;; tries++) {
    renamed = succeeded(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
    // Windows denies access to a file that is open in another program.
    if (!renamed && errno == EACCES && path_is_file(new_path) && platform_may_write(new_path))
      errno = EBUSY;
    if (renamed || errno != EBUSY || tries == BUSY_TRIES) break;
    Sleep(BUSY_MILLISECONDS);
  }
  free(from);
  free(to);
  return renamed;
}

bool platform_may_write(const char *path) {
  if (file_info(path).kind == FILE_SPECIAL) return true;
  wchar_t *wide = system_path(path);
  bool may = _waccess(wide, W_OK) == 0;
  free(wide);
  return may;
}

bool platform_make_folder(const char *path) {
  wchar_t *wide = system_path(path);
  bool made = succeeded(CreateDirectoryW(wide, NULL));
  free(wide);
  return made;
}

bool platform_list(const char *path, char ***names) {
  char *pattern = text_format("%s%s*", path, text_ends_with(path, "/") ? "" : "/");
  wchar_t *wide = system_path(pattern);
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(wide, &entry);
  bool is_open = succeeded(search != INVALID_HANDLE_VALUE);
  free(wide);
  free(pattern);
  if (!is_open) return errno == ENOENT && path_is_folder(path); // an empty drive has not even "."

  do arrput(*names, narrow(entry.cFileName));
  while (FindNextFileW(search, &entry));
  FindClose(search);
  return true;
}

bool file_remove(const char *path) {
  wchar_t *wide = system_path(path);
  bool removed = DeleteFileW(wide) || RemoveDirectoryW(wide);
  free(wide);
  return removed;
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

// The clock

double clock_seconds(void) {
  LARGE_INTEGER count, rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (double)count.QuadPart / (double)rate.QuadPart;
}

static double seconds_of(FILETIME time) {
  return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 1e-7;
}

ProcessorTime clock_processor(void) {
  FILETIME created, ended, in_system, in_program;
  GetThreadTimes(GetCurrentThread(), &created, &ended, &in_system, &in_program);
  return (ProcessorTime){seconds_of(in_system) + seconds_of(in_program), 1.0 / 64};
}

static struct {
  void (*tick)(void);
  int microseconds;
  HANDLE watched, ticker, stop;
} ticks;

// There are no signals, so a thread of its own halts the other for each tick.
static DWORD WINAPI run_ticker(void *unused) {
  (void)unused;
  enum { HIGH_RESOLUTION = 2 }; // which Windows has had since 2018
  HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
  LARGE_INTEGER delay = {.QuadPart = -10LL * ticks.microseconds};
  while (SetWaitableTimer(timer, &delay, 0, NULL, NULL, FALSE) &&
         WaitForMultipleObjects(2, (HANDLE[]){ticks.stop, timer}, FALSE, INFINITE) !=
             WAIT_OBJECT_0) {
    CONTEXT context = {.ContextFlags = CONTEXT_CONTROL};
    SuspendThread(ticks.watched);
    if (GetThreadContext(ticks.watched, &context)) ticks.tick(); // only now has it surely halted
    ResumeThread(ticks.watched);
  }
  CloseHandle(timer);
  return 0;
}

void clock_start_ticks(int microseconds, void (*tick)(void)) {
  ticks.tick = tick;
  ticks.microseconds = microseconds;
  ticks.watched =
      OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, FALSE, GetCurrentThreadId());
  ticks.stop = CreateEventW(NULL, TRUE, FALSE, NULL);
  ticks.ticker = CreateThread(NULL, 0, run_ticker, NULL, 0, NULL);
}

void clock_stop_ticks(void) {
  SetEvent(ticks.stop);
  WaitForSingleObject(ticks.ticker, INFINITE);
  CloseHandle(ticks.ticker);
  CloseHandle(ticks.stop);
  CloseHandle(ticks.watched);
}

// This process

// The C library's, which MinGW does not declare. It expands wildcards, as the shell does not.
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands,
                   int *mode);

static UINT terminal_code_page;
static bool is_from_desktop;

static void restore_terminal(void) {
  SetConsoleOutputCP(terminal_code_page);
}

static bool is_redirected(DWORD stream) {
  HANDLE handle = GetStdHandle(stream);
  return GetFileType(handle) != FILE_TYPE_UNKNOWN && !GetConsoleMode(handle, &(DWORD){0});
}

// A double click leaves the program without a terminal, or alone in a new one.
static bool came_from_desktop(void) {
  DWORD processes[2], count = GetConsoleProcessList(processes, 2);
  return !is_redirected(STD_ERROR_HANDLE) &&
         (count == 0 || (count == 1 && IsWindowVisible(GetConsoleWindow())));
}

char **process_begin(int *count, char **arguments) {
  is_from_desktop = came_from_desktop();
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  terminal_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_terminal);

  wchar_t **wide, **environment;
  __wgetmainargs(count, &wide, &environment, true, &(int){0});
  arguments = or_abort(calloc((size_t)*count + 1, sizeof *arguments));
  for (int i = 0; i < *count; i++) arguments[i] = narrow(wide[i]);
  return arguments;
}

static BOOL WINAPI handle_terminal_event(DWORD event) {
  if (event == CTRL_C_EVENT) return FALSE;
  raise(SIGTERM);
  Sleep(INFINITE); // Windows ends the process when this returns, or else after five seconds
  return TRUE;
}

void process_enter_window(void) {
  if (is_from_desktop) {
    // Writing to a terminal that is gone would count as a failure.
    if (!is_redirected(STD_OUTPUT_HANDLE)) freopen("NUL", "wb", stdout);
    FreeConsole();
  }
  SetConsoleCtrlHandler(handle_terminal_event, TRUE);
}

void process_alert(const char *message) {
  if (!is_from_desktop) return;
  FreeConsole();
  wchar_t *wide = widen(message);
  MessageBoxW(NULL, wide, L"dusk8", MB_ICONERROR | MB_SETFOREGROUND);
  free(wide);
}

int process_id(void) {
  return (int)GetCurrentProcessId();
}

int processor_count(void) {
  return (int)MAX(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

enum { LONGEST_PATH = 32768 };

char *process_program(void) {
  wchar_t wide[LONGEST_PATH] = {0};
  GetModuleFileNameW(NULL, wide, LONGEST_PATH);
  char *path = narrow(wide), *real = path_real(path);
  free(path);
  return real;
}

bool process_has_terminal(void) {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode;
  return GetConsoleMode(output, &mode) &&
         SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char *process_variable(const char *name) {
  wchar_t *wide = widen(name);
  const wchar_t *value = _wgetenv(wide);
  free(wide);
  return value && *value ? narrow(value) : NULL;
}

// Other processes

// Backslashes are special only before a quote. cmd.exe needs the quotes to stay in pairs.
void shell_add_quoted(Bytes *command, const char *word) {
  text_add_char(command, '"');
  for (; *word; word++) {
    char after_backslashes = word[strspn(word, "\\")];
    bool is_doubled =
        *word == '"' || (*word == '\\' && (after_backslashes == '"' || !after_backslashes));
    text_add_char(command, *word);
    if (is_doubled) text_add_char(command, *word);
  }
  text_add_char(command, '"');
}

// NULL on failure. `program` may be NULL for the command's first word.
static HANDLE start_process(const wchar_t *program, const wchar_t *command, DWORD flags) {
  wchar_t *writable = or_abort(_wcsdup(command));
  STARTUPINFOW start = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                        .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started = {0};
  if (succeeded(
          CreateProcessW(program, writable, NULL, NULL, TRUE, flags, NULL, NULL, &start, &started)))
    CloseHandle(started.hThread);
  free(writable);
  return started.hProcess;
}

static void set_variable(const char *prefix, size_t number, const char *value) {
  char *name = text_format("%s%zu", prefix, number);
  wchar_t *wide_name = widen(name), *wide_value = value ? widen(value) : NULL;
  SetEnvironmentVariableW(wide_name, wide_value);
  free(wide_value);
  free(wide_name);
  free(name);
}

bool process_launch(const char *command, const char *const *arguments, Error *error) {
  // cmd.exe would expand a %NAME% in an argument, but not in the value of a variable.
  Bytes line = text_begin();
  text_add_format(&line, "cmd.exe /d /v:off /s /c \"%s", command);
  for (size_t i = 0; arguments[i]; i++) {
    Bytes word = text_begin();
    shell_add_quoted(&word, arguments[i]);
    set_variable("DUSK8_ARGUMENT_", i, word.data);
    text_add_format(&line, " %%DUSK8_ARGUMENT_%zu%%", i);
    free(word.data);
  }
  text_add_char(&line, '"');

  // Windows would look for cmd.exe, and cmd.exe for the command, in the current folder first.
  wchar_t shell[MAX_PATH + 16] = {0}, *wide = widen(line.data);
  GetSystemDirectoryW(shell, MAX_PATH);
  SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
  HANDLE process = start_process(wcscat(shell, L"\\cmd.exe"), wide, 0);
  free(wide);
  free(line.data);
  if (!process) return fail(error, ERROR_USAGE, "cannot start %s: %s", command, strerror(errno));
  CloseHandle(process);
  return true;
}

// A worker starts anew with the same command line. Its environment has its pipe, and then the
// words of its task, each after a letter so that an empty one is kept.
static const char WORKER_VARIABLE[] = "DUSK8_WORKER_";

struct Worker {
  HANDLE process, pipe;
};

// Workers end with this process, however that ends.
static void bind_to_this_process(HANDLE process) {
  static HANDLE job;
  if (!job) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  }
  AssignProcessToJobObject(job, process);
}

Worker *worker_start(WorkerBody *body, const void *context, const char *const *task) {
  (void)body, (void)context; // it reaches them through worker_serve
  HANDLE pipe, far_end;
  if (!succeeded(CreatePipe(&pipe, &far_end, NULL, 1 << 20))) return NULL;
  SetHandleInformation(far_end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  size_t count = 0;
  for (char *value = text_format("+%lu", HandleToULong(far_end)); value; count++) {
    set_variable(WORKER_VARIABLE, count, value);
    free(value);
    value = task[count] ? text_format("+%s", task[count]) : NULL;
  }
  wchar_t program[LONGEST_PATH] = {0};
  GetModuleFileNameW(NULL, program, LONGEST_PATH);
  fflush(NULL);
  HANDLE process = start_process(program, GetCommandLineW(), GetConsoleCP() ? 0 : DETACHED_PROCESS);
  while (count-- > 0) set_variable(WORKER_VARIABLE, count, NULL);

  CloseHandle(far_end);
  if (!process) {
    CloseHandle(pipe);
    return NULL;
  }
  bind_to_this_process(process);
  Worker *worker = or_abort(malloc(sizeof *worker));
  *worker = (Worker){process, pipe};
  return worker;
}

void worker_serve(WorkerBody *body, const void *context) {
  const char **words = NULL;
  do {
    char *name = text_format("%s%td", WORKER_VARIABLE, arrlen(words));
    const char *value = process_variable(name);
    arrput(words, value ? value + 1 : NULL);
    free(name);
  } while (arrlast(words));

  if (words[0]) {
    SetErrorMode(SEM_NOGPFAULTERRORBOX); // a crash is for the report, not for a dialogue
    FILE *report = or_abort(_fdopen(_open_osfhandle(strtol(words[0], NULL, 10), _O_BINARY), "wb"));
    body(context, words + 1, report);
    _exit(fclose(report) != 0);
  }
  arrfree(words);
}

// Nothing can wait for such a pipe, so this looks at them now and then, and whenever a worker ends.
size_t workers_wait(Worker *const *workers, size_t count) {
  HANDLE processes[MAXIMUM_WAIT_OBJECTS];
  for (;;) {
    for (size_t i = 0; i < count; i++) {
      DWORD size;
      if (!PeekNamedPipe(workers[i]->pipe, NULL, 0, NULL, &size, NULL) || size > 0) return i;
      if (i < COUNT_OF(processes)) processes[i] = workers[i]->process;
    }
    WaitForMultipleObjects((DWORD)MIN(count, COUNT_OF(processes)), processes, FALSE, 20);
  }
}

bool worker_read(Worker *worker, Bytes *report) {
  char bytes[16384];
  DWORD size;
  bool is_read = ReadFile(worker->pipe, bytes, sizeof bytes, &size, NULL);
  if (is_read) text_add_bytes(report, bytes, size);
  return is_read;
}

char *worker_finish(Worker *worker) {
  DWORD status = 0;
  WaitForSingleObject(worker->process, INFINITE);
  GetExitCodeProcess(worker->process, &status);
  CloseHandle(worker->process);
  CloseHandle(worker->pipe);
  free(worker);

  if (status > 255) return text_format("was ended by exception 0x%08lx", status);
  return status ? text_format("exited with status %lu", status) : NULL;
}
#endif
