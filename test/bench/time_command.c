// Prints what a whole command costs. Its own output is dropped.
//
//   time_command time PROGRAM [ARGUMENT]...     microseconds from start to exit, at best
//   time_command memory PROGRAM [ARGUMENT]...   its peak of resident memory, in MiB
//   time_command failure PROGRAM [ARGUMENT]...  seconds until it exits with status 1
#include "runtime/base/common.h"
#include "runtime/os/clock.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIMED_RUNS = 30 };

static bool run(char **command, int expected, struct rusage *usage) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child;
  int status = -1;
  if (posix_spawnp(&child, command[0], &actions, NULL, command, environ) == 0)
    wait4(child, &status, 0, usage);
  posix_spawn_file_actions_destroy(&actions);
  return WIFEXITED(status) && WEXITSTATUS(status) == expected;
}

int main(int argc, char **argv) {
  bool memory = argc > 2 && strcmp(argv[1], "memory") == 0;
  bool failure = argc > 2 && strcmp(argv[1], "failure") == 0;
  if (!memory && !failure && (argc <= 2 || strcmp(argv[1], "time") != 0)) {
    fputs("usage: time_command time|memory|failure PROGRAM [ARGUMENT]...\n", stderr);
    return 2;
  }
  struct rusage usage = {0};
  double best = HUGE_VAL;
  for (int i = 0; i < (memory || failure ? 1 : TIMED_RUNS); i++) {
    double start = clock_seconds();
    if (!run(argv + 2, failure, &usage)) return 1;
    double taken = clock_seconds() - start;
    best = MIN(best, taken);
  }
  printf("%.3f\n", memory ? (double)usage.ru_maxrss / 1024 : failure ? best : best * 1e6);
  return 0;
}
