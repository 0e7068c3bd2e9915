// Processes on Windows.
#ifdef _WIN32
#include "runtime/base/list.h"
#include "runtime/os/platform.h"
#include "runtime/os/process.h"
#include "runtime/os/windows_calls.h"
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <wchar.h>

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
  AUTO_FREE wchar_t *wide = widen(message);
  MessageBoxW(NULL, wide, L"dusk8", MB_ICONERROR | MB_SETFOREGROUND);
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
  AUTO_FREE char *path = narrow(wide);
  return path_real(path);
}

bool process_has_terminal(void) {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode;
  return GetConsoleMode(output, &mode) &&
         SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char *process_variable(const char *name) {
  AUTO_FREE wchar_t *wide = widen(name);
  const wchar_t *value = _wgetenv(wide);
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
  AUTO_FREE wchar_t *writable = or_abort(_wcsdup(command));
  STARTUPINFOW start = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                        .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started = {0};
  if (succeeded(
          CreateProcessW(program, writable, NULL, NULL, TRUE, flags, NULL, NULL, &start, &started)))
    CloseHandle(started.hThread);
  return started.hProcess;
}

static void set_variable(const char *prefix, size_t number, const char *value) {
  AUTO_FREE char *name = text_format("%s%zu", prefix, number);
  AUTO_FREE wchar_t *wide_name = widen(name), *wide_value = value ? widen(value) : NULL;
  SetEnvironmentVariableW(wide_name, wide_value);
}

bool process_launch(const char *command, const char *const *arguments, Error *error) {
  // cmd.exe would expand a %NAME% in an argument, but not in the value of a variable.
  AUTO(Bytes) line = text_begin();
  text_add_format(&line, "cmd.exe /d /v:off /s /c \"%s", command);
  for (size_t i = 0; arguments[i]; i++) {
    AUTO(Bytes) word = text_begin();
    shell_add_quoted(&word, arguments[i]);
    set_variable("DUSK8_ARGUMENT_", i, word.data);
    text_add_format(&line, " %%DUSK8_ARGUMENT_%zu%%", i);
  }
  text_add_char(&line, '"');

  // Windows would look for cmd.exe, and cmd.exe for the command, in the current folder first.
  wchar_t shell[MAX_PATH + 16] = {0};
  AUTO_FREE wchar_t *wide = widen(line.data);
  GetSystemDirectoryW(shell, MAX_PATH);
  SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
  HANDLE process = start_process(wcscat(shell, L"\\cmd.exe"), wide, 0);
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
  AUTO_LIST const char **words = NULL;
  do {
    AUTO_FREE char *name = text_format("%s%td", WORKER_VARIABLE, arrlen(words));
    const char *value = process_variable(name);
    arrput(words, value ? value + 1 : NULL);
  } while (arrlast(words));

  if (words[0]) {
    SetErrorMode(SEM_NOGPFAULTERRORBOX); // a crash is for the report, not for a dialogue
    FILE *report = or_abort(_fdopen(_open_osfhandle(strtol(words[0], NULL, 10), _O_BINARY), "wb"));
    body(context, words + 1, report);
    _exit(fclose(report) != 0);
  }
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
