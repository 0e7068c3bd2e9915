#include "tools/testing/pool.h"

#include "runtime/base/list.h"
#include "runtime/base/text.h"
#include "tools/testing/checks.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Worker {
  pid_t process;
  Report *report;
  char *unread; // the start of a note; a list from base/list.h
} Worker;

// Parallel lists from base/list.h.
typedef struct Pool {
  Worker *workers;
  struct pollfd *pipes;
} Pool;

static bool start_worker(Pool *pool, const Plan *plan, Report *report) {
  int ends[2];
  if (pipe(ends) != 0) return false;
  fflush(NULL);
  pid_t process = fork();
  if (process == 0) {
    // With no reader but the main process, a worker that has lost it ends at its next note.
    close(ends[0]);
    for (int i = 0; i < arrlen(pool->pipes); i++) close(pool->pipes[i].fd);
    signal(SIGPIPE, SIG_DFL);
    FILE *notes = or_abort(fdopen(ends[1], "w"));
    check_cart(plan, report->target, notes);
    _exit(fclose(notes) != 0);
  }
  close(ends[1]);
  if (process < 0) {
    close(ends[0]);
    return false;
  }
  arrput(pool->workers, ((Worker){process, report}));
  arrput(pool->pipes, ((struct pollfd){ends[0], POLLIN}));
  return true;
}

static void finish_worker(Pool *pool, ptrdiff_t index) {
  Worker *worker = &pool->workers[index];
  const char *cart = worker->report->target->path;
  int status = 0;
  waitpid(worker->process, &status, 0);
  char *crash = NULL;
  if (WIFSIGNALED(status))
    crash = text_format("%s: its process was ended by signal %d (%s)", cart, WTERMSIG(status),
                        strsignal(WTERMSIG(status)));
  else if (WEXITSTATUS(status) != 0)
    crash = text_format("%s: its process exited with status %d", cart, WEXITSTATUS(status));
  report_complete(worker->report, crash);
  free(crash);
  close(pool->pipes[index].fd);
  arrfree(worker->unread);
  arrdel(pool->workers, index);
  arrdel(pool->pipes, index);
}

static void read_worker(Pool *pool, ptrdiff_t index) {
  Worker *worker = &pool->workers[index];
  char bytes[16384];
  ssize_t size = read(pool->pipes[index].fd, bytes, sizeof bytes);
  if (size <= 0) {
    finish_worker(pool, index);
    return;
  }
  memcpy(arraddnptr(worker->unread, (size_t)size), bytes, (size_t)size);
  size_t taken = report_receive(worker->report, worker->unread, arrlenu(worker->unread));
  arrdeln(worker->unread, 0, taken);
}

bool pool_run(const Plan *plan, int jobs, Report *reports, void (*changed)(void *context),
              void *context, Error *error) {
  Pool pool = {0};
  ptrdiff_t count = arrlen(plan->targets), started = 0;
  for (int i = 0; i < count; i++) reports[i].target = &plan->targets[i];
  signal(SIGCHLD, SIG_DFL); // if it came ignored, waitpid would have no status to give
  for (;;) {
    // When the system refuses another process, those that run make room for it.
    while (started < count && arrlen(pool.workers) < jobs &&
           start_worker(&pool, plan, &reports[started]))
      started++;
    if (arrlen(pool.workers) == 0) break;
    if (poll(pool.pipes, arrlenu(pool.pipes), -1) < 0) continue;
    for (ptrdiff_t i = arrlen(pool.pipes) - 1; i >= 0; i--)
      if (pool.pipes[i].revents) read_worker(&pool, i);
    changed(context);
  }
  if (started < count) fail(error, ERROR_USAGE, "cannot start a process: %s", strerror(errno));
  arrfree(pool.workers);
  arrfree(pool.pipes);
  return started == count;
}
