// This process, and workers that it starts.
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/text.h"

// For main to call first. Returns the arguments, in UTF-8.
char **process_begin(int *count, char **arguments);

// For when a window opens. A terminal that only a double click brought up goes away. SDL takes a
// request to terminate as one to quit in good order, and now the user's terminal or pipe closing is
// one too.
void process_enter_window(void);

// Shows the message in a box, if the program came from a double click and so has no terminal.
void process_alert(const char *message);

int process_id(void);
int processor_count(void);

// The real path of this program, from malloc; or NULL.
char *process_program(void);

// Whether standard output is a terminal that takes ANSI escapes.
bool process_has_terminal(void);

// An environment variable's value, from malloc. NULL if it is unset or empty.
char *process_variable(const char *name);

// Adds the word in quotes, as this system's shell needs them.
void shell_add_quoted(Bytes *command, const char *word);

// Starts a command such as the user's "code -w", as the shell reads it, and does not wait. The
// arguments, which end with NULL, follow it as they are.
bool process_launch(const char *command, const char *const *arguments, Error *error);

// A process of this program that does one task, and reports on it through a pipe.
typedef struct Worker Worker;
typedef void WorkerBody(const void *context, const char *const *task, FILE *report);

// The task's words end with NULL. Returns NULL, with the cause in errno, if the system refuses.
Worker *worker_start(WorkerBody *body, const void *context, const char *const *task);

// Where there is no fork, a worker starts anew with the same command line. So a command calls this
// as soon as it has the context. In such a worker, it does the task and never returns.
void worker_serve(WorkerBody *body, const void *context);

// Waits until one of them has reported something or has ended, and returns its index.
size_t workers_wait(Worker *const *workers, size_t count);

// Adds what has arrived to `report`. False once the worker has ended.
bool worker_read(Worker *worker, Bytes *report);

// Frees a worker that has ended. Returns how it went wrong, from malloc; or NULL.
char *worker_finish(Worker *worker);
