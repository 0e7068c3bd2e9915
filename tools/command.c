#include "tools/command.h"

#include "runtime/os/file.h"
#include "tools/builtin_carts.h"
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ENTRY(name) extern const Command command_##name;
#include "commands.inc"
#undef ENTRY

const Command *const commands[] = {
#define ENTRY(name) &command_##name,
#include "commands.inc"
#undef ENTRY
    NULL};

enum { FIRST_LONG_OPTION = 256 };

const Command *command_find(const char *name) {
  for (const Command *const *command = commands; *command; command++)
    if (strcmp((*command)->name, name) == 0) return *command;
  return NULL;
}

static bool usage_error(const Command *command, Error *error, const char *problem,
                        const char *word) {
  return fail(error, ERROR_USAGE, "dusk8 %s: %s%s\nSee `dusk8 help %s`.", command->name, problem,
              word, command->name);
}

static int option_index(const Command *command, int code) {
  if (code >= FIRST_LONG_OPTION) return code - FIRST_LONG_OPTION;
  int index = 0;
  while (command->options && command->options[index].letter != code) index++;
  return index;
}

static bool check_required(const Arguments *arguments, Error *error) {
  const Command *command = arguments->command;
  for (int i = 0; command->options && command->options[i].name; i++) {
    const Option *option = &command->options[i];
    if (option->is_required && !(arguments->values[i] && *arguments->values[i]))
      return fail(error, ERROR_USAGE, "dusk8 %s: missing -%c %s", command->name, option->letter,
                  option->value);
  }
  return true;
}

bool command_parse(const Command *command, int argc, char **argv, Arguments *arguments,
                   Error *error) {
  struct option names[COMMAND_OPTION_LIMIT + 1] = {{0}};
  char letters[2 * COMMAND_OPTION_LIMIT + 2] = ":", *letter = letters + 1;
  for (int i = 0; command->options && command->options[i].name; i++) {
    const Option *option = &command->options[i];
    names[i] = (struct option){option->name, option->value != NULL, NULL, FIRST_LONG_OPTION + i};
    if (option->letter) *letter++ = option->letter;
    if (option->letter && option->value) *letter++ = ':';
  }
  *arguments = (Arguments){.command = command};
  for (int code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
    const char *word = argv[optind - 1];
    if (code == ':') return usage_error(command, error, "a value must follow ", word);
    if (code == '?' && optopt > 0 && optopt < FIRST_LONG_OPTION)
      return usage_error(command, error, "unknown option ", (char[]){'-', (char)optopt, '\0'});
    if (code == '?')
      return usage_error(command, error, optopt ? "no value is needed in " : "unknown option ",
                         word);
    arguments->values[option_index(command, code)] = optarg ? optarg : "";
  }
  arguments->operands = argv + optind;
  arguments->operand_count = argc - optind;
  if (arguments->operand_count < command->min_operands)
    return usage_error(command, error, "missing ", command->operands);
  if (arguments->operand_count > command->max_operands)
    return usage_error(command, error, "unexpected argument ",
                       arguments->operands[command->max_operands]);
  return check_required(arguments, error);
}

const char *option_text(const Arguments *arguments, const char *name) {
  const Option *options = arguments->command->options;
  for (int i = 0; options && options[i].name; i++)
    if (strcmp(options[i].name, name) == 0) return arguments->values[i];
  return NULL;
}

bool option_whole(const Arguments *arguments, const char *name, uint64_t low, uint64_t high,
                  uint64_t *number, Error *error) {
  const char *text = option_text(arguments, name);
  if (!text) return true;
  errno = 0;
  uint64_t value = strtoull(text, NULL, 10);
  bool digits = text[0] != '\0' && text[strspn(text, "0123456789")] == '\0';
  if (!digits || errno || value < low || value > high)
    return fail(error, ERROR_USAGE,
                "dusk8 %s: --%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                arguments->command->name, name, low, high, text);
  *number = value;
  return true;
}

static void suggest_name(const char *name, Error *error) {
  for (const Command *const *command = commands; *command; command++)
    if (text_distance(name, (*command)->name) == 1)
      fail(error, error->kind, "%s\nDid you mean `dusk8 %s`?", error->message, (*command)->name);
  for (const BuiltinCart *cart = builtin_carts; cart->name; cart++)
    if (!cart->is_system && text_distance(name, cart->name) <= 1)
      fail(error, error->kind, "%s\nDid you mean the built-in %s?", error->message, cart->name);
}

Cart *command_load_cart(const char *name, Error *error) {
  bool exists = access(name, F_OK) == 0;
  const BuiltinCart *builtin = exists ? NULL : builtin_cart_find(name, false);
  Cart *cart = builtin ? builtin_cart_load(builtin, error) : cart_load(name, error);
  if (!cart && !exists) suggest_name(name, error);
  if (cart && cart->warning) command_warn(cart->warning);
  return cart;
}

void command_warn(const char *text) {
  fflush(stdout);
  text_write_plain(stderr, text, strlen(text));
  fputc('\n', stderr);
}

void command_log(void *context, const char *line, size_t size) {
  (void)context;
  text_write_plain(stdout, line, size);
  putchar('\n');
}
