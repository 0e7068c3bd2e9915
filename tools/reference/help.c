#include "tools/reference/help.h"

#include "runtime/base/list.h"
#include "runtime/script/advice.h"
#include "tools/builtin_carts.h"
#include "tools/reference/lookup.h"
#include "tools/reference/writers.h"

#include <string.h>

enum { PAGE_WIDTH = 80, INDENT = 2, TERM_WIDTH = 26 };

// Fills lines from `indent` to the page's edge; the cursor is at `column`. A line of the text that
// starts with a space is kept as it is.
static void print_wrapped(Span text, int column, int indent) {
  const char *at = text.text, *end = at + text.size;
  bool starts_line = true;
  while (at < end) {
    if (*at == '\n' || (*at == ' ' && !starts_line)) {
      starts_line = *at++ == '\n';
      if (starts_line && at < end) putchar('\n');
      if (starts_line) column = 0;
      continue;
    }
    int size = (int)MIN((ptrdiff_t)strcspn(at, *at == ' ' ? "\n" : " \n"), end - at);
    if (column > indent && column + 1 + size > PAGE_WIDTH) {
      putchar('\n');
      column = 0;
    }
    column += printf("%*s%.*s", starts_line || column == 0 ? indent - column : 1, "", size, at);
    at += size;
    starts_line = false;
  }
  putchar('\n');
}

static void print_paragraphs(const char *text) {
  if (!text) return;
  putchar('\n');
  print_wrapped(span_of(text), 0, 0);
}

// A row of a list. Frees `term`.
static void print_row(char *term, Span meaning) {
  int column = printf("%*s%s", INDENT, "", term);
  if (column >= TERM_WIDTH - 1 && meaning.size > 0) {
    putchar('\n');
    column = 0;
  }
  print_wrapped(meaning, column, TERM_WIDTH);
  free(term);
}

static void print_function_row(const ApiFunction *function) {
  print_row(text_clone(function->name), first_sentence(function->summary));
}

static void print_field_row(const ApiField *field) {
  print_row(text_format("%s: %s", field->name, field->type), span_of(field->summary));
}

static void show_overview(void) {
  puts("dusk8 is " DUSK8_TAGLINE ".\n\nCommands:");
  print_row(text_format("dusk8"), span_of("Open the launcher"));
  print_row(text_format("dusk8 CART"), span_of("Play a cart, as dusk8 run does"));
  EACH_COMMAND(command) {
    print_row(text_format("dusk8 %s %s", command->name, command->operands),
              span_of(command->summary));
  }
  print_row(text_format("dusk8 --version"), span_of("Print the version"));

  AUTO(Bytes) text = text_begin();
  text_add(&text, "CART is a .cart file, a cart folder or one of the built-in carts");
  const char *comma = ":";
  EACH_NAMED(BuiltinCart, cart, builtin_carts) {
    if (cart->is_system) continue;
    text_add_format(&text, "%s %s", comma, cart->name);
    comma = ",";
  }
  text_add(&text,
           "\n\ndusk8 help NAME explains a command, a function such as circFill, a type, or one of "
           "these topics");
  comma = ":";
  EACH_NAMED(Subject, subject, lookup_subjects()) {
    if (!subject->topic) continue;
    text_add_format(&text, "%s %s", comma, subject->name);
    comma = ",";
  }
  print_paragraphs(text.data);
}

static void show_command(const Command *command) {
  AUTO_FREE char *usage = command_usage(command);
  printf("Usage: %s\n", usage);
  print_paragraphs(command->summary);
  print_paragraphs(command->details);
  if (command->options) puts("\nOptions:");
  EACH_NAMED(Option, option, command->options) {
    print_row(option_usage(option), span_of(option->summary));
  }
}

static void show_topic(const ApiTopic *topic) {
  puts(topic->title);
  print_paragraphs(topic->summary);
  if (topic->globals) puts("\nGlobals:");
  EACH_NAMED(ApiGlobal, global, topic->globals) {
    print_row(text_clone(global->name), first_sentence(global->summary));
  }
  if (topic->functions) puts("\nFunctions:");
  EACH_NAMED(ApiFunction, function, topic->functions) print_function_row(function);
  if (topic->types) puts("\nTypes:");
  EACH_TYPE(type, topic) print_row(text_clone(type->name), first_sentence(type->summary));
}

// Options tables are part of a call, so their fields are shown with it.
static void show_shapes_of(const ApiFunction *function) {
  EACH_NAMED(Subject, subject, lookup_subjects()) {
    if (!subject->type || subject->field || subject->type->object) continue;
    bool is_taken = false;
    Form form;
    for (const char *rest = function->signature; form_next(&rest, &form);) {
      for (int i = 0; i < form.parameter_count; i++)
        is_taken |= span_is_exactly(form.parameters[i].type, subject->name);
    }
    if (!is_taken) continue;
    printf("\n%s:\n", subject->name);
    EACH_NAMED(ApiField, field, subject->type->fields) print_field_row(field);
  }
}

static void show_function(const ApiFunction *function) {
  Form form;
  for (const char *rest = function->signature; form_next(&rest, &form);)
    printf("%s%.*s\n", function->name, SPAN_WHOLE(form.text));
  print_paragraphs(function->summary);
  show_shapes_of(function);
  puts("\nExample:");
  Span line;
  for (const char *rest = function->example; line_next(&rest, &line);)
    printf("%*s%.*s\n", line.size > 0 ? INDENT : 0, "", SPAN_WHOLE(line));
}

static void show_type(const ApiType *type) {
  puts(type->name);
  print_paragraphs(type->summary);
  if (type->fields) puts("\nFields:");
  EACH_NAMED(ApiField, field, type->fields) print_field_row(field);
  const char *heading = "\nFunctions:\n";
  EACH_NAMED(Subject, subject, lookup_subjects()) {
    if (!subject->function || !span_is_exactly(name_split(subject->name).owner, type->name))
      continue;
    fputs(heading, stdout);
    heading = "";
    print_function_row(subject->function);
  }
}

static void show_value(const char *name, const char *type, const char *summary) {
  printf("%s: %s\n", name, type);
  print_paragraphs(summary);
}

static void show_subject(const Subject *subject) {
  if (subject->command)
    show_command(subject->command);
  else if (subject->topic)
    show_topic(subject->topic);
  else if (subject->function)
    show_function(subject->function);
  else if (subject->global)
    show_value(subject->name, subject->global->type, subject->global->summary);
  else if (subject->field)
    show_value(subject->name, subject->field->type, subject->field->summary);
  else
    show_type(subject->type);
}

static bool fail_with_near_misses(const char *name, Error *error) {
  const char *instead = advice_for_name(name);
  if (instead) return fail(error, ERROR_USAGE, "There is no '%s' in dusk8; %s.", name, instead);
  AUTO_LIST const Subject **misses = lookup_near_misses(name);
  AUTO(Bytes) advice = text_begin();
  ptrdiff_t count = arrlen(misses);
  for (ptrdiff_t i = 0; i < count; i++)
    text_add_format(&advice, "%s%s",
                    i == 0          ? "Did you mean "
                    : i + 1 < count ? ", "
                                    : " or ",
                    misses[i]->name);
  text_add(&advice, count > 0 ? "?" : "dusk8 help lists the commands and topics.");
  return fail(error, ERROR_USAGE, "There is no help on '%.100s'. %s", name, advice.data);
}

bool help_show(const char *name, Error *error) {
  if (!name) {
    show_overview();
    return true;
  }
  AUTO_LIST const Subject **matches = lookup_matches(name);
  if (!matches) return fail_with_near_misses(name, error);
  for (ptrdiff_t i = 0; i < arrlen(matches); i++) {
    if (i > 0) puts("\n");
    show_subject(matches[i]);
  }
  return true;
}
