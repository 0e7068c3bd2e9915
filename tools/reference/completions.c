// Completion scripts for bash, zsh and fish.
#include "tools/builtin_carts.h"
#include "tools/reference/lookup.h"
#include "tools/reference/writers.h"

#include "completion.bash.in.inc"
#include "completion.fish.in.inc"
#include "completion.zsh.in.inc"

// What to offer for an operand or an option's value, judged by how help shows it.
typedef enum Offer { OFFER_NOTHING, OFFER_FILES, OFFER_FOLDERS, OFFER_CARTS, OFFER_HELP } Offer;

static Offer offer_for(const char *placeholder) {
  if (!placeholder) return OFFER_NOTHING;
  if (strstr(placeholder, "CART")) return OFFER_CARTS;
  if (strstr(placeholder, "FILE") || strstr(placeholder, "PATH")) return OFFER_FILES;
  return strstr(placeholder, "FOLDER") ? OFFER_FOLDERS : OFFER_NOTHING;
}

static Offer offer_for_operands(const Command *command) {
  return strcmp(command->name, "help") == 0 ? OFFER_HELP : offer_for(command->operands);
}

static void write_cart_names(Bytes *out) {
  EACH_NAMED(BuiltinCart, cart, builtin_carts) {
    if (!cart->is_system) text_add_format(out, " %s", cart->name);
  }
}

// Help takes a dot for a colon, which bash would split words at.
static void write_help_names(Bytes *out) {
  EACH_NAMED(Subject, subject, lookup_subjects()) {
    Name name = name_split(subject->name);
    if (!subject->field)
      text_add_format(out, " %.*s%s%s", SPAN_WHOLE(name.owner), name.separator ? "." : "",
                      name.member);
  }
}

static void write_command_name(Bytes *out, const Command *command) {
  text_add_format(out, " %s", command->name);
}

// A summary's first sentence, for use inside single quotes, with a backslash before `special`.
static void write_description(Bytes *out, const char *summary, const char *special) {
  Span sentence = first_sentence(summary);
  for (size_t i = 0; i < sentence.size; i++) {
    char c = sentence.text[i];
    if (c == '`' || (c == '.' && i + 1 == sentence.size)) continue;
    if (c == '\'') text_add(out, "'\\'");
    if (strchr(special, c)) text_add_char(out, '\\');
    text_add_char(out, c);
  }
}

static const char *const bash_offers[] = {
    [OFFER_NOTHING] = ":",
    [OFFER_FILES] = "_dusk8_paths -f",
    [OFFER_FOLDERS] = "_dusk8_paths -d",
    [OFFER_CARTS] = "_dusk8_carts",
    [OFFER_HELP] = "_dusk8_names",
};

static void write_bash_command(Bytes *out, const Command *command) {
  text_add_format(out, "  %s)\n    case $previous/$word in\n", command->name);
  EACH_NAMED(Option, option, command->options) {
    if (!option->value) continue;
    text_add(out, "    ");
    if (option->letter) text_add_format(out, "-%c/* | ", option->letter);
    text_add_format(out, "--%s/*) %s ;;\n", option->name, bash_offers[offer_for(option->value)]);
  }
  text_add(out, "    \"$previous\"/-*) _dusk8_offer -W '--help");
  EACH_NAMED(Option, option, command->options) text_add_format(out, " --%s", option->name);
  text_add_format(out, "' ;;\n    *) %s ;;\n    esac\n    ;;\n",
                  bash_offers[offer_for_operands(command)]);
}

static const char *const zsh_offers[] = {
    [OFFER_NOTHING] = " ",          [OFFER_FILES] = "_files",      [OFFER_FOLDERS] = "_files -/",
    [OFFER_CARTS] = "_dusk8_carts", [OFFER_HELP] = "_dusk8_names",
};

static void write_zsh_option(Bytes *out, const Option *option) {
  if (option->letter)
    text_add_format(out, "      {-%c,--%s}'[", option->letter, option->name);
  else
    text_add_format(out, "      '--%s[", option->name);
  write_description(out, option->summary, "[]\\");
  text_add_char(out, ']');
  if (option->value) text_add_format(out, ":value:%s", zsh_offers[offer_for(option->value)]);
  text_add(out, "' \\\n");
}

static void write_zsh_summary(Bytes *out, const Command *command) {
  text_add_format(out, "  '%s:", command->name);
  write_description(out, command->summary, "");
  text_add(out, "'\n");
}

static void write_zsh_command(Bytes *out, const Command *command) {
  text_add_format(out, "  %s)\n    _arguments \\\n", command->name);
  EACH_NAMED(Option, option, command->options) write_zsh_option(out, option);
  text_add_format(out, "      '*:operand:%s'\n    ;;\n", zsh_offers[offer_for_operands(command)]);
}

static const char *const fish_offers[] = {
    [OFFER_NOTHING] = "-f",
    [OFFER_FILES] = "-F",
    [OFFER_FOLDERS] = "-f -a '(__fish_complete_directories)'",
    [OFFER_CARTS] = "-f -a '(__dusk8_carts)'",
    [OFFER_HELP] = "-f -a '(__dusk8_names)'",
};

static void write_fish_command(Bytes *out, const Command *command) {
  text_add_format(out, "\ncomplete -c dusk8 -n __fish_use_subcommand -a %s -d '", command->name);
  write_description(out, command->summary, "\\");
  text_add_format(out, "'\ncomplete -c dusk8 -n '__dusk8_runs %s' %s\n", command->name,
                  fish_offers[offer_for_operands(command)]);
  EACH_NAMED(Option, option, command->options) {
    text_add_format(out, "complete -c dusk8 -n '__dusk8_runs %s' -l %s", command->name,
                    option->name);
    if (option->letter) text_add_format(out, " -s %c", option->letter);
    if (option->value) text_add_format(out, " -r %s", fish_offers[offer_for(option->value)]);
    text_add(out, " -d '");
    write_description(out, option->summary, "\\");
    text_add(out, "'\n");
  }
}

static const Blank BLANKS[] = {{"@CARTS@", .write = write_cart_names},
                               {"@NAMES@", .write = write_help_names},
                               {"@COMMANDS@", .write_command = write_command_name},
                               {"@BASH_CASES@", .write_command = write_bash_command},
                               {"@ZSH_SUMMARIES@", .write_command = write_zsh_summary},
                               {"@ZSH_CASES@", .write_command = write_zsh_command},
                               {"@FISH_COMMANDS@", .write_command = write_fish_command},
                               {0}};

void write_bash_completion(Bytes *out) {
  write_filled(out, COMPLETION_BASH_IN, BLANKS);
}

void write_zsh_completion(Bytes *out) {
  write_filled(out, COMPLETION_ZSH_IN, BLANKS);
}

void write_fish_completion(Bytes *out) {
  write_filled(out, COMPLETION_FISH_IN, BLANKS);
}
