#include "tools/command.h"

#include "runtime/cart/lines.h"
#include "runtime/os/path.h"
#include "tools/builtin_carts.h"
#include "tools/standalone/standalone.h"
#include <inttypes.h>
#include <string.h>

#define ENTRY(name) extern const Command command_##name;
#include "commands.inc"
#undef ENTRY

const Command *const commands[] = {
#define ENTRY(name) &command_##name,
#include "commands.inc"
#undef ENTRY
    NULL};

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

// By its name, or by the start of a name that no other has. -1 if there is none.
static int find_long_option(const Option *options, const char *name, size_t size) {
  int found = -1, count = 0;
  for (int i = 0; options && options[i].name; i++) {
    if (strncmp(options[i].name, name, size) != 0) continue;
    if (!options[i].name[size]) return i;
    found = i;
    count++;
  }
  return count == 1 ? found : -1;
}

// These take the option at `*word`, and move on to its value if that is a word of its own.
static bool take_value(Arguments *arguments, int index, char ***word, Error *error) {
  if (!(*word)[1]) return usage_error(arguments->command, error, "a value must follow ", **word);
  arguments->values[index] = *++*word;
  return true;
}

static bool take_long_option(Arguments *arguments, char ***word, Error *error) {
  const Command *command = arguments->command;
  const char *name = **word + 2, *equals = strchr(name, '=');
  int index = find_long_option(command->options, name, strcspn(name, "="));
  if (index < 0) return usage_error(command, error, "unknown option ", **word);

  bool has_value = command->options[index].value != NULL;
  if (equals && !has_value) return usage_error(command, error, "no value is needed in ", **word);
  arguments->values[index] = equals ? equals + 1 : "";
  return equals || !has_value || take_value(arguments, index, word, error);
}

static bool take_letters(Arguments *arguments, char ***word, Error *error) {
  const Option *options = arguments->command->options;
  for (const char *letter = **word + 1; *letter; letter++) {
    int index = 0;
    while (options && options[index].name && options[index].letter != *letter) index++;
    if (!options || !options[index].name)
      return usage_error(arguments->command, error, "unknown option ", (char[]){'-', *letter, 0});

    arguments->values[index] = options[index].value ? letter + 1 : "";
    if (options[index].value) return letter[1] || take_value(arguments, index, word, error);
  }
  return true;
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

static bool is_path(const char *value_name) {
  return value_name && (strstr(value_name, "FILE") || strstr(value_name, "FOLDER"));
}

static void tidy_paths(const Arguments *arguments) {
  for (int i = 0; i < arguments->operand_count; i++) path_with_slashes(arguments->operands[i]);
  const Option *options = arguments->command->options;
  for (int i = 0; options && options[i].name; i++)
    if (is_path(options[i].value) && arguments->values[i])
      path_with_slashes((char *)arguments->values[i]);
}

// The operands gather at the start of `words`.
bool command_parse(const Command *command, char **words, Arguments *arguments, Error *error) {
  *arguments = (Arguments){.command = command, .operands = words};
  bool are_operands = false;
  for (char **word = words; *word; word++) {
    if (are_operands || (*word)[0] != '-' || !(*word)[1])
      words[arguments->operand_count++] = *word;
    else if (strcmp(*word, "--") == 0)
      are_operands = true;
    else if (!((*word)[1] == '-' ? take_long_option : take_letters)(arguments, &word, error))
      return false;
  }
  words[arguments->operand_count] = NULL;
  tidy_paths(arguments);

  const char *expected = command->operands;
  int most = *expected ? 1 : 0;
  if (arguments->operand_count < most && *expected != '[')
    return usage_error(command, error, "missing ", expected);
  if (arguments->operand_count > most && !text_ends_with(expected, "..."))
    return usage_error(command, error, "unexpected argument ", words[most]);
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
  return (span_whole(span_of(text), 10, high, number) && *number >= low) ||
         fail(error, ERROR_USAGE,
              "dusk8 %s: --%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
              arguments->command->name, name, low, high, text);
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
  if (standalone_is_running()) return standalone_load_cart(error);
  bool exists = path_exists(name);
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
