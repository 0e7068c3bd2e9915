// Completion scripts for bash, zsh and fish.
#include "tools/builtin_carts.h"
#include "tools/reference/lookup.h"
#include "tools/reference/writers.h"

#include <string.h>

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

void write_bash_completion(Bytes *out) {
  text_add(
      out,
      "# Completion of dusk8 for bash.\n\n"
      "_dusk8_offer() {\n"
      "  local match\n"
      "  while IFS= read -r match; do COMPREPLY+=(\"$match\"); done < <(compgen \"$@\" -- "
      "\"$word\")\n}\n\n"
      "_dusk8_paths() {\n  compopt -o filenames 2>/dev/null\n  _dusk8_offer \"$@\"\n}\n\n"
      "_dusk8_carts() {\n  _dusk8_paths -d\n  _dusk8_paths -f -X '!*.cart'\n  _dusk8_offer -W '");
  write_cart_names(out);
  text_add(out, "'\n}\n\n_dusk8_names() {\n  _dusk8_offer -W '");
  write_help_names(out);
  text_add(
      out,
      "'\n}\n\n_dusk8() {\n"
      "  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
      "  local command=${COMP_WORDS[1]}\n"
      "  COMPREPLY=()\n"
      "  if ((COMP_CWORD == 1)); then\n    _dusk8_carts\n    _dusk8_offer -W '--help --version");
  EACH_COMMAND(command) text_add_format(out, " %s", command->name);
  text_add(out, "'\n    return\n  fi\n  case $command in\n  ");
  EACH_COMMAND(command) text_add_format(out, "%s%s", command->name, at[1] ? " | " : ") ;;\n");
  text_add(out, "  *) command=run ;;\n  esac\n  case $command in\n");
  EACH_COMMAND(command) write_bash_command(out, command);
  text_add(out, "  esac\n}\n\ncomplete -F _dusk8 dusk8\n");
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

void write_zsh_completion(Bytes *out) {
  text_add(out, "#compdef dusk8\n\n_dusk8_carts() {\n  _files -g '*.cart'\n  compadd --");
  write_cart_names(out);
  text_add(out, "\n}\n\n_dusk8_names() {\n  compadd --");
  write_help_names(out);
  text_add(out, "\n}\n\nlocal -a subcommands=(\n");
  EACH_COMMAND(command) {
    text_add_format(out, "  '%s:", command->name);
    write_description(out, command->summary, "");
    text_add(out, "'\n");
  }
  text_add(out, ")\n\nif ((CURRENT == 2)); then\n  _describe command subcommands\n  _dusk8_carts\n"
                "  return 0\nfi\n\n"
                "if [[ -n ${(M)subcommands:#${(b)words[2]}:*} ]]; then\n"
                "  shift words\n  ((CURRENT--))\nelse\n  words[1]=run\nfi\n\ncase $words[1] in\n");
  EACH_COMMAND(command) {
    text_add_format(out, "  %s)\n    _arguments \\\n", command->name);
    EACH_NAMED(Option, option, command->options) write_zsh_option(out, option);
    text_add_format(out, "      '*:operand:%s'\n    ;;\n", zsh_offers[offer_for_operands(command)]);
  }
  text_add(out, "esac\n");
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

void write_fish_completion(Bytes *out) {
  text_add(out, "# Completion of dusk8 for fish.\n\n"
                "function __dusk8_carts\n    __fish_complete_suffix .cart\n    printf '%s\\n'");
  write_cart_names(out);
  text_add(out, "\nend\n\nfunction __dusk8_names\n    printf '%s\\n'");
  write_help_names(out);
  text_add(out, "\nend\n\nfunction __dusk8_runs\n    set -l command (commandline -opc)[2]\n"
                "    set -q command[1]; or return 1\n    contains -- $command");
  EACH_COMMAND(command) text_add_format(out, " %s", command->name);
  text_add_format(out,
                  "; or set command run\n    test $command = $argv[1]\nend\n\n"
                  "complete -c dusk8 -n __fish_use_subcommand %s\n",
                  fish_offers[OFFER_CARTS]);
  EACH_COMMAND(command) write_fish_command(out, command);
}
