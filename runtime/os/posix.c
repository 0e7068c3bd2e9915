// Linux, macOS and Emscripten.
#ifndef _WIN32
#define _GNU_SOURCE
#include "runtime/base/list.h"
#include "runtime/os/clock.h"
#include "runtime/os/library.h"
#include "runtime/os/platform.h"
#include "runtime/os/process.h"
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static int64_t nanoseconds(struct timespec time) {
  return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

FileInfo file_info(const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0)
    return (FileInfo){errno == ENOENT || errno == ENOTDIR ? FILE_ABSENT : FILE_UNREACHABLE};
  bool is_link = S_ISLNK(status.st_mode);
  if (is_link && stat(path, &status) != 0) return (FileInfo){FILE_UNREACHABLE, true};

  return (FileInfo){.kind = S_ISREG(status.st_mode)   ? FILE_PLAIN
                            : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                                      : FILE_SPECIAL,
                    .is_link = is_link,
                    .is_read_only = !(status.st_mode & 0222),
                    .size = (uint64_t)status.st_size,
                    .volume = (uint64_t)status.st_dev,
                    .number = status.st_ino,
                    .written = nanoseconds(status.st_mtim),
                    .changed = nanoseconds(status.st_ctim)};
}

char *path_real(const char *path) {
  return realpath(path, NULL);
}

char *path_with_slashes(char *path) {
  return path;
}

bool path_is_absolute(const char *path) {
  return path[0] == '/';
}

FILE *platform_open(const char *path, const char *mode) {
  return fopen(path, mode);
}

FILE *platform_open_draft(const char *path, const char *original, bool is_program) {
  struct stat like;
  FILE *file = fopen(path, "wbx");
  if (!file || (stat(original, &like) != 0 && fstat(fileno(file), &like) != 0)) return file;

  mode_t mode = like.st_mode & 0777, may_run = (mode & 0444) >> 2;
  fchmod(fileno(file), is_program ? mode | may_run : mode);
  return file;
}

bool platform_sync(FILE *file) {
  return fsync(fileno(file)) == 0;
}

bool platform_rename(const char *path, const char *new_path) {
  return rename(path, new_path) == 0;
}

bool platform_may_write(const char *path) {
  return access(path, W_OK) == 0;
}

bool platform_make_folder(const char *path) {
  return mkdir(path, 0777) == 0;
}

bool platform_list(const char *path, char ***names) {
  DIR *folder = opendir(path);
  if (!folder) return false;
  for (const struct dirent *entry; (entry = readdir(folder));)
    arrput(*names, text_clone(entry->d_name));
  closedir(folder);
  return true;
}

bool file_remove(const char *path) {
  return remove(path) == 0;
}

FileLock *file_lock(const char *path) {
  FILE *file = fopen(path, "ab");
  while (file && flock(fileno(file), LOCK_EX) != 0 && errno == EINTR) continue;
  return (FileLock *)file;
}

void file_unlock(FileLock *lock) {
  if (lock) fclose((FILE *)lock);
}

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)nanoseconds(now) * 1e-9;
}

ProcessorTime clock_processor(void) {
  struct timespec used;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (ProcessorTime){(double)nanoseconds(used) * 1e-9};
}

static void (*on_tick)(void);

static void handle_alarm(int signal_number) {
  (void)signal_number;
  on_tick();
}

// The timers of processor time tick only every few milliseconds, so this is the real one. Signals
// that fall due while another program has the processor merge into one.
static void set_timer(int microseconds) {
  struct timeval interval = {.tv_usec = microseconds};
  setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, NULL);
}

void clock_start_ticks(int microseconds, void (*tick)(void)) {
  on_tick = tick;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = handle_alarm, .sa_flags = SA_RESTART}, NULL);
  set_timer(microseconds);
}

void clock_stop_ticks(void) {
  set_timer(0);
  signal(SIGALRM, SIG_IGN);
}

void *library_open(const char *name) {
  return dlopen(name, RTLD_NOW);
}

void *library_function(void *library, const char *name) {
  return dlsym(library, name);
}

const char *library_problem(void) {
  return dlerror();
}

char **process_begin(int *count, char **arguments) {
  (void)count;
  // Past a limit on file size, a write should fail with a message and leave no draft behind.
  signal(SIGXFSZ, SIG_IGN);
  signal(SIGCHLD, SIG_DFL); // if it came ignored, waitpid would have no status to give
  return arguments;
}

static void ask_to_terminate(int signal_number) {
  (void)signal_number;
  raise(SIGTERM);
}

void process_enter_window(void) {
  static const int SIGNALS[] = {SIGHUP, SIGPIPE};
  for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) // nohup's wish stands
    if (signal(SIGNALS[i], ask_to_terminate) == SIG_IGN) signal(SIGNALS[i], SIG_IGN);
}

void process_alert(const char *message) {
  (void)message; // the desktop keeps a log of what programs say
}

int process_id(void) {
  return getpid();
}

int processor_count(void) {
  return (int)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

char *process_program(void) {
#ifdef __APPLE__
  char path[4096];
  return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? path_real(path) : NULL;
#else
  return path_real("/proc/self/exe");
#endif
}

bool process_has_terminal(void) {
  const char *type = getenv("TERM");
  return isatty(STDOUT_FILENO) && !(type && strcmp(type, "dumb") == 0);
}

char *process_variable(const char *name) {
  const char *value = getenv(name);
  return value && *value ? text_clone(value) : NULL;
}

void shell_add_quoted(Bytes *command, const char *word) {
  text_add_char(command, '\'');
  for (; *word; word++) text_add_format(command, *word == '\'' ? "'\\'%c" : "%c", *word);
  text_add_char(command, '\'');
}

bool process_launch(const char *command, const char *const *arguments, Error *error) {
  AUTO_FREE char *script = text_format("%s \"$@\"", command);
  AUTO_LIST const char **words = NULL;
  const char *shell[] = {"sh", "-c", script, "sh"};
  for (size_t i = 0; i < COUNT_OF(shell); i++) arrput(words, shell[i]);
  do arrput(words, *arguments);
  while (*arguments++);

  // The command is a grandchild, so that nobody has to wait for it.
  int status = -1;
  pid_t child = fork();
  if (child == 0) {
    pid_t grandchild = fork();
    if (grandchild == 0) execv("/bin/sh", (char *const *)words);
    _exit(grandchild <= 0);
  }
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status == 0 || fail(error, ERROR_USAGE, "cannot start %s: too many processes", command);
}

struct Worker {
  pid_t process;
  int pipe;
  Worker *older; // of those that are not finished
};

static Worker *newest_worker;

Worker *worker_start(WorkerBody *body, const void *context, const char *const *task) {
  int ends[2];
  if (pipe(ends) != 0) return NULL;
  fflush(NULL);
  pid_t process = fork();
  if (process == 0) {
    // With no reader but the main process, a worker that has lost it ends at its next report.
    close(ends[0]);
    for (const Worker *other = newest_worker; other; other = other->older) close(other->pipe);
    signal(SIGPIPE, SIG_DFL);
    FILE *report = or_abort(fdopen(ends[1], "w"));
    body(context, task, report);
    _exit(fclose(report) != 0);
  }

  close(ends[1]);
  if (process < 0) {
    close(ends[0]);
    return NULL;
  }
  Worker *worker = or_abort(malloc(sizeof *worker));
  *worker = (Worker){process, ends[0], newest_worker};
  newest_worker = worker;
  return worker;
}

void worker_serve(WorkerBody *body, const void *context) {
  (void)body, (void)context;
}

size_t workers_wait(Worker *const *workers, size_t count) {
  AUTO_FREE struct pollfd *pipes = or_abort(calloc(count, sizeof *pipes));
  for (size_t i = 0; i < count; i++) pipes[i] = (struct pollfd){workers[i]->pipe, POLLIN};
  while (poll(pipes, (nfds_t)count, -1) < 0) continue;

  size_t ready = 0;
  while (ready < count - 1 && !pipes[ready].revents) ready++;
  return ready;
}

bool worker_read(Worker *worker, Bytes *report) {
  char bytes[16384];
  ssize_t size = read(worker->pipe, bytes, sizeof bytes);
  if (size > 0) text_add_bytes(report, bytes, (size_t)size);
  return size > 0;
}

char *worker_finish(Worker *worker) {
  int status = 0;
  waitpid(worker->process, &status, 0);
  close(worker->pipe);
  Worker **link = &newest_worker;
  while (*link != worker) link = &(*link)->older;
  *link = worker->older;
  free(worker);

  if (WIFSIGNALED(status))
    return text_format("was ended by signal %d (%s)", WTERMSIG(status),
                       strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) ? text_format("exited with status %d", WEXITSTATUS(status)) : NULL;
}
#endif
