// The dusk8 command: finds the subcommand, and turns its failure into an exit status.
#include "runtime/os/path.h"
#include "tools/command.h"
#include "tools/reference/help.h"
#include "tools/running/play.h"

#include "runtime/os/process.h"
#include "tools/standalone/standalone.h"
#include "tools/version.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_help(const char *word) {
  return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

// An exported game is `dusk8 run` with itself for the cart.
static bool play_own_game(const Command *run, char **argv, Error *error) {
  AUTO_FREE char *program = process_program();
  if (program) argv[0] = program;
  Arguments arguments;
  return command_parse(run, argv, &arguments, error) && run->run(&arguments, error);
}

static bool dispatch(int argc, char **argv, Error *error) {
  const Command *run = command_find("run");
  if (standalone_is_running())
    return argc > 1 && is_help(argv[1]) ? help_show("run", error) : play_own_game(run, argv, error);
  if (argc < 2) return play_launcher(error);
  if (is_help(argv[1])) return help_show(NULL, error);
  if (strcmp(argv[1], "--version") == 0) return puts("dusk8 " DUSK8_VERSION), true;

  const Command *named = command_find(argv[1]), *command = named ? named : run;
  for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
    if (is_help(argv[i])) return help_show(command->name, error);
  Arguments arguments;
  return command_parse(command, argv + (named ? 2 : 1), &arguments, error) &&
         command->run(&arguments, error);
}

static void exit_failing(void) {
  exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  argv = process_begin(&argc, argv);
  on_out_of_memory = exit_failing;

  Error error = {0};
  bool succeeded = dispatch(argc, argv, &error);
  if ((fflush(stdout) != 0 || ferror(stdout)) && succeeded)
    succeeded = fail(&error, ERROR_USAGE, "dusk8: cannot write the output: %s", strerror(errno));
  if (succeeded) return 0;

  int status = error_report(&error, stderr);
  if (*error.message) process_alert(error.message);
  return status;
}
