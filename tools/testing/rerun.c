#include "tools/testing/rerun.h"

#include "tools/escape/shell_word.h"
#include <inttypes.h>

static Bytes begin_command(const char *name, const char *path) {
  Bytes command = text_begin();
  AUTO_FREE char *operand = text_format("%s%s", *path == '-' ? "./" : "", path);
  text_add_format(&command, "dusk8 %s", name);
  write_shell_word(&command, operand);
  return command;
}

static void add_option(Bytes *command, const char *option, const char *value) {
  if (!value) return;
  write_shell_word(command, option);
  write_shell_word(command, value);
}

static void add_number(Bytes *command, const char *option, uint64_t value, uint64_t usual) {
  if (value != usual) text_add_format(command, " %s %" PRIu64, option, value);
}

char *watch_command(const Target *target, const char *input) {
  Bytes command = begin_command("run", target->path);
  add_option(&command, "--input", input);
  return command.data;
}

char *rerun_command(const Plan *plan, const Target *target, const char *filter, const char *input) {
  Bytes command = begin_command("test", target->only_file ? target->only_file : target->path);
  bool is_whole = !filter && !input;
  add_option(&command, "--filter", is_whole ? plan->filter : filter);
  add_option(&command, "--input", is_whole ? plan->input : input);
  if (is_whole) {
    add_number(&command, "--seed", plan->seed, 0);
    add_number(&command, "--frames", plan->smoke_frames, DEFAULT_SMOKE_FRAMES);
    add_number(&command, "--monkey", plan->monkey_frames, 0);
  }
  add_number(&command, "--work-cap", (uint64_t)plan->work_cap, DEFAULT_WORK_CAP);

  AUTO_FREE char *output =
      text_format("%s%s", plan->output, text_ends_with(plan->output, "/rerun") ? "" : "/rerun");
  add_option(&command, "-o", output);
  return command.data;
}
