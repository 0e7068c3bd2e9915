#include "tools/testing/pool.h"

#include "runtime/base/list.h"
#include "runtime/os/process.h"
#include "tools/testing/checks.h"
#include <errno.h>

typedef struct Job {
  Report *report;
  Bytes unread; // the start of a note
} Job;

typedef struct Pool {
  const Plan *plan;
  Worker **workers; // parallel lists from base/list.h
  Job *jobs;
} Pool;

enum { TASK_PATH, TASK_FOLDER, TASK_TREE, TASK_ONLY_FILE, TASK_SIZE };

static void check_target(const void *plan, const char *const *task, FILE *notes) {
  Target target = {.path = (char *)task[TASK_PATH],
                   .only_file = (char *)task[TASK_ONLY_FILE],
                   .folder = (char *)task[TASK_FOLDER],
                   .tree = (char *)task[TASK_TREE]};
  check_cart(plan, &target, notes);
}

void pool_serve(const Plan *plan) {
  worker_serve(check_target, plan);
}

static bool start_job(Pool *pool, Report *report) {
  const Target *target = report->target;
  const char *task[TASK_SIZE + 1] = {target->path, target->folder, target->tree, target->only_file};
  Worker *worker = worker_start(check_target, pool->plan, task);
  if (!worker) return false;

  arrput(pool->workers, worker);
  arrput(pool->jobs, (Job){report});
  return true;
}

static void finish_job(Pool *pool, size_t index) {
  Job *job = &pool->jobs[index];
  AUTO_FREE char *end = worker_finish(pool->workers[index]);
  AUTO_FREE char *crash =
      end ? text_format("%s: its process %s", job->report->target->path, end) : NULL;
  report_complete(job->report, pool->plan, crash);

  free(job->unread.data);
  arrdel(pool->workers, index);
  arrdel(pool->jobs, index);
}

static void read_job(Pool *pool, size_t index) {
  Bytes *unread = &pool->jobs[index].unread;
  if (!worker_read(pool->workers[index], unread)) {
    finish_job(pool, index);
    return;
  }

  size_t taken = report_receive(pool->jobs[index].report, unread->data, unread->size);
  unread->size -= taken;
  memmove(unread->data, unread->data + taken, unread->size + 1);
}

bool pool_run(const Plan *plan, int jobs, Report *reports, void (*changed)(void *context),
              void *context, Error *error) {
  Pool pool = {plan};
  ptrdiff_t count = arrlen(plan->targets), started = 0;
  for (int i = 0; i < count; i++) reports[i].target = &plan->targets[i];

  for (;;) {
    // When the system refuses another process, those that run make room for it.
    while (started < count && arrlen(pool.workers) < jobs && start_job(&pool, &reports[started]))
      started++;
    if (arrlen(pool.workers) == 0) break;
    read_job(&pool, workers_wait(pool.workers, arrlenu(pool.workers)));
    changed(context);
  }

  if (started < count) fail(error, ERROR_USAGE, "cannot start a process: %s", strerror(errno));
  arrfree(pool.workers);
  arrfree(pool.jobs);
  return started == count;
}
