// The manual page, in roff.
#include "tools/reference/catalogue.h"
#include "tools/reference/writers.h"
#include "tools/version.h"

#include "manual.roff.in.inc"

// Writes one line of running text. What is in backticks comes out bold.
static void write_line(Bytes *out, Span line) {
  bool in_code = false;
  if (line.size > 0 && strchr(".'", *line.text)) text_add(out, "\\&");
  for (size_t i = 0; i < line.size; i++) {
    char c = line.text[i];
    in_code ^= c == '`';
    if (c == '`')
      text_add(out, in_code ? "\\fB" : "\\fR");
    else if (c == '-' || c == '\\')
      text_add(out, c == '-' ? "\\-" : "\\e");
    else
      text_add_char(out, c);
  }
  text_add_char(out, '\n');
}

// An empty line starts a paragraph, and lines that start with a space are kept as they are.
static void write_text(Bytes *out, const char *text) {
  bool is_verbatim = false;
  for (Span line; line_next(&text, &line);) {
    if (is_verbatim != (*line.text == ' ')) text_add(out, is_verbatim ? ".fi\n" : ".nf\n");
    is_verbatim = *line.text == ' ';
    if (line.size == 0)
      text_add(out, ".PP\n");
    else
      write_line(out, line);
  }
  if (is_verbatim) text_add(out, ".fi\n");
}

// Frees `text`.
static void write_request(Bytes *out, const char *request, char *text) {
  text_add(out, request);
  write_line(out, span_of(text));
  free(text);
}

static void write_command(Bytes *out, const Command *command) {
  write_request(out, ".SS ", command_usage(command));
  write_text(out, command->summary);
  if (command->details) text_add(out, ".PP\n");
  write_text(out, command->details);
  EACH_NAMED(Option, option, command->options) {
    write_request(out, ".TP\n.B ", option_usage(option));
    write_text(out, option->summary);
  }
}

static void write_usage(Bytes *out, const Command *command) {
  write_request(out, "", command_usage(command));
}

void write_manual_page(Bytes *out) {
  static const Blank BLANKS[] = {{"@DATE@", DUSK8_RELEASE_DATE},
                                 {"@VERSION@", DUSK8_VERSION},
                                 {"@TAGLINE@", DUSK8_TAGLINE},
                                 {"@USAGES@", .write_command = write_usage},
                                 {"@COMMANDS@", .write_command = write_command},
                                 {0}};
  write_filled(out, MANUAL_ROFF_IN, BLANKS);
}
