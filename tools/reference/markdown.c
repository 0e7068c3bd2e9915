// The API reference and the cheat sheet.
#include "tools/reference/lookup.h"
#include "tools/reference/writers.h"

#include <stdlib.h>
#include <string.h>

#define GENERATED_NOTE "<!-- `make docs` writes this page from the tables in api/. -->\n\n"

// Outside backticks, these would be read as markup or HTML. In a table, so would any bar.
static void write_escaped(FILE *out, Span text, bool in_code, bool in_table) {
  for (size_t i = 0; i < text.size; i++) {
    char c = text.text[i];
    in_code ^= c == '`';
    if ((!in_code && strchr("<*_\\", c)) || (in_table && c == '|')) fputc('\\', out);
    fputc(in_table && c == '\n' ? ' ' : c, out);
  }
}

static void write_paragraph(FILE *out, const char *text) {
  if (!text) return;
  fputc('\n', out);
  write_escaped(out, span_of(text), false, false);
  fputc('\n', out);
}

static void write_row(FILE *out, const char *name, const char *type, const char *summary) {
  fprintf(out, "| `%s` | `", name);
  write_escaped(out, span_of(type), true, true);
  fputs("` | ", out);
  write_escaped(out, span_of(summary), false, true);
  fputs(" |\n", out);
}

static void write_function(FILE *out, const ApiFunction *function) {
  fprintf(out, "\n### %s\n\n```\n", function->name);
  Form form;
  for (const char *rest = function->signature; form_next(&rest, &form);)
    fprintf(out, "%s%.*s\n", function->name, SPAN_WHOLE(form.text));
  fputs("```\n", out);
  write_paragraph(out, function->summary);
  fprintf(out, "\n```lua\n%s%s```\n", function->example,
          text_ends_with(function->example, "\n") ? "" : "\n");
}

static void write_type(FILE *out, const ApiType *type) {
  fprintf(out, "\n### The %s type\n", type->name);
  write_paragraph(out, type->summary);
  if (type->fields) fputs("\n| Field | Type | Meaning |\n| --- | --- | --- |\n", out);
  EACH_NAMED(ApiField, field, type->fields)
    write_row(out, field->name, field->type, field->summary);
}

static void write_topic(FILE *out, const ApiTopic *topic) {
  fprintf(out, "\n## %s\n", topic->title);
  write_paragraph(out, topic->summary);
  if (topic->globals) fputs("\n| Global | Type | Meaning |\n| --- | --- | --- |\n", out);
  EACH_NAMED(ApiGlobal, global, topic->globals) {
    write_row(out, global->name, global->type, global->summary);
  }
  EACH_NAMED(ApiFunction, function, topic->functions) write_function(out, function);
  EACH_TYPE(type, topic) write_type(out, type);
}

static void write_topic_link(FILE *out, const ApiTopic *topic, const char *page) {
  char *anchor = topic_word(topic);
  fprintf(out, "[%s](%s#%s)", topic->title, page, anchor);
  free(anchor);
}

void write_api_reference(FILE *out) {
  fputs(
      GENERATED_NOTE
      "# API reference\n\n"
      "Everything that a cart can call. `dusk8 help NAME` shows any entry in a terminal, and the\n"
      "[cheat sheet](cheat-sheet.md) has them all on one page. A name that ends in `?` is "
      "optional.\n\n",
      out);
  EACH_CHAPTER(chapter, AUDIENCE_TESTS) {
    fputs("- ", out);
    write_topic_link(out, chapter->topic, "");
    fputc('\n', out);
  }
  EACH_CHAPTER(chapter, AUDIENCE_TESTS) write_topic(out, chapter->topic);
}

enum { SHEET_WIDTH = 100 };

// Items flow along a line, two spaces apart. Frees `item`.
static void flow(FILE *out, int *column, char *item) {
  if (*column > 0 && *column + 2 + (int)strlen(item) > SHEET_WIDTH) {
    fputc('\n', out);
    *column = 0;
  }
  *column += fprintf(out, "%s%s", *column > 0 ? "  " : "", item);
  free(item);
}

static void write_short_type(FILE *out, const ApiType *type) {
  int column = fprintf(out, "%s:", type->name);
  EACH_NAMED(ApiField, field, type->fields) {
    if (column + 1 + (int)strlen(field->name) > SHEET_WIDTH) column = fprintf(out, "\n ") - 1;
    column += fprintf(out, " %s", field->name);
  }
  fputc('\n', out);
}

static void write_short_topic(FILE *out, const ApiTopic *topic) {
  fputs("\n**", out);
  write_topic_link(out, topic, "api.md");
  fputs("**\n\n```\n", out);
  int column = 0;
  Form form;
  EACH_NAMED(ApiGlobal, global, topic->globals) {
    const char *signature = global_signature(global);
    bool is_function = signature && form_next(&signature, &form);
    flow(out, &column,
         is_function ? call_text(global->name, &form) : text_format("%s", global->name));
  }
  EACH_NAMED(ApiFunction, function, topic->functions) {
    for (const char *rest = function->signature; form_next(&rest, &form);)
      flow(out, &column, call_text(function->name, &form));
  }
  if (column > 0) fputc('\n', out);
  EACH_TYPE(type, topic) {
    if (type->fields) write_short_type(out, type);
  }
  fputs("```\n", out);
}

void write_cheat_sheet(FILE *out) {
  fprintf(out,
          GENERATED_NOTE "# Cheat sheet\n\n"
                         "The screen is %d×%d, with y pointing down, at %d frames a second. "
                         "Colours run from 0 (light) to %d (dark).\n"
                         "`[x]` and `x?` are optional. `dusk8 help NAME` explains any name.\n",
          SCREEN_SIZE, SCREEN_SIZE, FRAME_RATE, COLOR_COUNT - 1);
  EACH_CHAPTER(chapter, AUDIENCE_TESTS) write_short_topic(out, chapter->topic);
}
