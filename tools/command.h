// A subcommand of dusk8. Each file tools/commands/NAME.c defines `const Command command_NAME`.
#pragma once

#include "runtime/cart/cart.h"

enum { COMMAND_OPTION_LIMIT = 24 };

typedef struct Option {
  const char *name;  // "frames" for --frames
  const char *value; // as help shows it, such as "N"; NULL for a switch
  const char *summary;
  char letter;      // 'o' for -o, or 0
  bool is_required; // with a value that is not empty; it must have a letter
} Option;

typedef struct Command Command;

// A parsed command line.
typedef struct Arguments {
  const Command *command;
  const char *values[COMMAND_OPTION_LIMIT]; // in the order of the command's options
  char **operands;
  int operand_count;
} Arguments;

struct Command {
  const char *name;
  int order;             // its place in the help
  const char *operands;  // "CART" is one, "PATH..." one or more, "[NAME]" optional and "" none
  const char *summary;   // one line
  const char *details;   // paragraphs for `dusk8 help NAME` and the manual page; may be NULL
  const Option *options; // ends with {0}; may be NULL
  // On false, main reports `error` unless its message is empty, and exits with its kind.
  bool (*run)(const Arguments *arguments, Error *error);
};

// Every command, in the order of their files' names. Ends with NULL.
extern const Command *const commands[];

const Command *command_find(const char *name);

// `argv[0]` is the command's name.
bool command_parse(const Command *command, char **words, Arguments *arguments, Error *error);

// The option's value: NULL if it was not given, and "" for a switch that was.
const char *option_text(const Arguments *arguments, const char *name);

// Reads a whole number from `low` to `high`. Leaves `*number` alone if the option was not given.
bool option_whole(const Arguments *arguments, const char *name, uint64_t low, uint64_t high,
                  uint64_t *number, Error *error);

// Loads a .cart file, a cart folder or a built-in cart by name, and prints its warning, if any.
Cart *command_load_cart(const char *name, Error *error);

// Writes a line of plain text to standard error.
void command_warn(const char *text);
