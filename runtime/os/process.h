// This process, and workers that it starts.
#pragma once

#include "runtime/base/text.h"

// For main to call first. Returns the arguments, in UTF-8.
char **process_begin(int *count, char **arguments);

int process_id(void);
int processor_count(void);

// The real path of this program, from malloc; or NULL.
char *process_program(void);

// Whether standard output is a terminal that takes ANSI escapes.
bool process_has_terminal(void);

// A process of this program that does one task, and reports on it through a pipe.
typedef struct Worker Worker;
typedef void WorkerBody(const void *context, const char *task, FILE *report);

// NULL, with the cause in errno, if the system refuses.
Worker *worker_start(WorkerBody *body, const void *context, const char *task);

// Waits until one of them has reported something or has ended, and returns its index.
size_t workers_wait(Worker *const *workers, size_t count);

// Adds what has arrived to `report`. False once the worker has ended.
bool worker_read(Worker *worker, Bytes *report);

// Frees a worker that has ended. Returns how it went wrong, from malloc; or NULL.
char *worker_finish(Worker *worker);
