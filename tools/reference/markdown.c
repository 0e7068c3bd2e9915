// The API reference and the cheat sheet.
#include "tools/reference/lookup.h"
#include "tools/reference/writers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define GENERATED_NOTE "<!-- `make docs` writes this page from the tables in api/. -->\n\n"

// Outside backticks, these would be read as markup or HTML. In a table, so would any bar.
static void write_escaped(Bytes *out, Span text, bool in_code, bool in_table) {
  for (size_t i = 0; i < text.size; i++) {
    char c = text.text[i];
    in_code ^= c == '`';
    if ((!in_code && strchr("<*_\\", c)) || (in_table && c == '|')) text_add_char(out, '\\');
    text_add_char(out, in_table && c == '\n' ? ' ' : c);
  }
}

static void write_paragraph(Bytes *out, const char *text) {
  if (!text) return;
  text_add_char(out, '\n');
  write_escaped(out, span_of(text), false, false);
  text_add_char(out, '\n');
}

static void write_row(Bytes *out, const char *name, const char *type, const char *summary) {
  text_add_format(out, "| `%s` | `", name);
  write_escaped(out, span_of(type), true, true);
  text_add(out, "` | ");
  write_escaped(out, span_of(summary), false, true);
  text_add(out, " |\n");
}

static void write_function(Bytes *out, const ApiFunction *function) {
  text_add_format(out, "\n### %s\n\n```\n", function->name);
  Form form;
  for (const char *rest = function->signature; form_next(&rest, &form);)
    text_add_format(out, "%s%.*s\n", function->name, SPAN_WHOLE(form.text));
  text_add(out, "```\n");
  write_paragraph(out, function->summary);
  text_add_format(out, "\n```lua\n%s%s```\n", function->example,
                  text_ends_with(function->example, "\n") ? "" : "\n");
}

static void write_type(Bytes *out, const ApiType *type) {
  text_add_format(out, "\n### The %s type\n", type->name);
  write_paragraph(out, type->summary);
  if (type->fields) text_add(out, "\n| Field | Type | Meaning |\n| --- | --- | --- |\n");
  EACH_NAMED(ApiField, field, type->fields)
    write_row(out, field->name, field->type, field->summary);
}

static void write_topic(Bytes *out, const ApiTopic *topic) {
  text_add_format(out, "\n## %s\n", topic->title);
  write_paragraph(out, topic->summary);
  if (topic->globals) text_add(out, "\n| Global | Type | Meaning |\n| --- | --- | --- |\n");
  EACH_NAMED(ApiGlobal, global, topic->globals) {
    write_row(out, global->name, global->type, global->summary);
  }
  EACH_NAMED(ApiFunction, function, topic->functions) write_function(out, function);
  EACH_TYPE(type, topic) write_type(out, type);
}

static void write_topic_link(Bytes *out, const ApiTopic *topic, const char *page) {
  AUTO_FREE char *anchor = topic_word(topic);
  text_add_format(out, "[%s](%s#%s)", topic->title, page, anchor);
}

void write_api_reference(Bytes *out) {
  text_add(
      out, GENERATED_NOTE
      "# API reference\n\n"
      "Everything that a cart can call. `dusk8 help NAME` shows any entry in a terminal, and the\n"
      "[cheat sheet](cheat-sheet.md) has them all on one page. A name that ends in `?` is "
      "optional.\n\n");
  EACH_CHAPTER(chapter, AUDIENCE_TESTS) {
    text_add(out, "- ");
    write_topic_link(out, chapter->topic, "");
    text_add_char(out, '\n');
  }
  EACH_CHAPTER(chapter, AUDIENCE_TESTS) write_topic(out, chapter->topic);
}

enum { SHEET_WIDTH = 100 };

// Items flow along a line, two spaces apart. Frees `item`.
static void flow(Bytes *out, int *column, char *item) {
  if (*column + 2 + (int)strlen(item) > SHEET_WIDTH) {
    text_add_char(out, '\n');
    *column = 0;
  }
  *column += text_add_format(out, "  %s", item);
  free(item);
}

static bool is_button_edge(const char *name) {
  return strcmp(name, "keysPressed") != 0 &&
         (text_ends_with(name, "Pressed") || text_ends_with(name, "Released"));
}

static void write_short_type(Bytes *out, const ApiType *type) {
  int column = text_add_format(out, "  %s:", type->name);
  EACH_NAMED(ApiField, field, type->fields) {
    if (is_button_edge(field->name)) continue;
    if (column + 1 + (int)strlen(field->name) > SHEET_WIDTH)
      column = text_add_format(out, "\n   ") - 1;
    column += text_add_format(out, " %s", field->name);
  }
  text_add_char(out, '\n');
}

static void write_short_topic(Bytes *out, const ApiTopic *topic) {
  int column = 0;
  for (const char *letter = topic->title; *letter; letter++, column++)
    text_add_char(out, toupper((unsigned char)*letter));
  Form form;
  EACH_NAMED(ApiGlobal, global, topic->globals) {
    const char *signature = global_signature(global);
    bool is_function = signature && form_next(&signature, &form);
    flow(out, &column, is_function ? call_text(global->name, &form) : text_clone(global->name));
  }
  EACH_NAMED(ApiFunction, function, topic->functions) {
    for (const char *rest = function->signature; form_next(&rest, &form);)
      flow(out, &column, call_text(function->name, &form));
  }
  text_add_char(out, '\n');
  EACH_TYPE(type, topic) {
    if (type->fields) write_short_type(out, type);
  }
}

void write_cheat_sheet(Bytes *out) {
  text_add_format(
      out,
      GENERATED_NOTE
      "# Cheat sheet\n\n"
      "The screen is %d×%d, with y pointing down, at %d frames a second. "
      "Colours run from 0 (light) to %d (dark).\n"
      "`[x]` and `x?` are optional. Each button also has an edge, as in `aPressed` and "
      "`aReleased`.\n`dusk8 help NAME` and [the reference](api.md) explain any name.\n\n```\n",
      SCREEN_SIZE, SCREEN_SIZE, FRAME_RATE, COLOR_COUNT - 1);
  EACH_CHAPTER(chapter, AUDIENCE_TESTS) write_short_topic(out, chapter->topic);
  text_add(out, "```\n");
}
