// The dusk8 command: finds the subcommand, and turns its failure into an exit status.
#include "runtime/os/file.h"
#include "tools/command.h"
#include "tools/reference/help.h"
#include "tools/running/play.h"

#include "tools/version.h"
#include <errno.h>
#include <signal.h>
#include <string.h>

static bool is_help(const char *word) {
  return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool dispatch(int argc, char **argv, Error *error) {
  const Command *run = command_find("run");
  if (argc < 2) return play_in_window(&(Arguments){.command = run}, error);
  if (is_help(argv[1])) return help_show(NULL, error);
  if (strcmp(argv[1], "--version") == 0) return puts("dusk8 " DUSK8_VERSION), true;

  const Command *named = command_find(argv[1]), *command = named ? named : run;
  for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
    if (is_help(argv[i])) return help_show(command->name, error);
  int skipped = named ? 1 : 0;
  Arguments arguments;
  return command_parse(command, argc - skipped, argv + skipped, &arguments, error) &&
         command->run(&arguments, error);
}

int main(int argc, char **argv) {
  // Past a limit on file size, a write should fail with a message and leave no draft behind.
  signal(SIGXFSZ, SIG_IGN);
  Error error = {0};
  bool succeeded = dispatch(argc, argv, &error);
  if ((fflush(stdout) != 0 || ferror(stdout)) && succeeded)
    succeeded = fail(&error, ERROR_USAGE, "dusk8: cannot write the output: %s", strerror(errno));
  if (succeeded) return 0;
  return error.message[0] ? error_report(&error, stderr) : (int)error.kind;
}
