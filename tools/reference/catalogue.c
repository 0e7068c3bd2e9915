#include "tools/reference/catalogue.h"

#include "api/api.h"
#include "api/system/dev.h"
#include "api/system/system.h"
#include "api/test/test.h"
#include "runtime/base/list.h"

#include <ctype.h>
#include <string.h>

// These insert in order, which keeps ties in the order of their files' names.
const Chapter *catalogue_chapters(void) {
  static Chapter *chapters;
  if (chapters) return chapters;
  for (const ApiTopic *const *topic = api_topics; *topic; topic++) {
    ptrdiff_t place = 0;
    while (place < arrlen(chapters) && chapters[place].topic->order <= (*topic)->order) place++;
    arrins(chapters, place, ((Chapter){*topic, AUDIENCE_CARTS}));
  }
  arrput(chapters, ((Chapter){&api_test, AUDIENCE_TESTS}));
  arrput(chapters, ((Chapter){&api_system, AUDIENCE_SYSTEM}));
  arrput(chapters, ((Chapter){&api_dev, AUDIENCE_SYSTEM}));
  arrput(chapters, (Chapter){0});
  return chapters;
}

const Command *const *catalogue_commands(void) {
  static const Command **sorted;
  if (sorted) return sorted;
  for (const Command *const *command = commands; *command; command++) {
    ptrdiff_t place = 0;
    while (place < arrlen(sorted) && sorted[place]->order <= (*command)->order) place++;
    arrins(sorted, place, *command);
  }
  arrput(sorted, NULL);
  return sorted;
}

static Span trimmed(const char *start, const char *end) {
  return span_trim((Span){start, (size_t)(end - start)});
}

Name name_split(const char *name) {
  const char *separator = strpbrk(name, ".:");
  if (!separator) return (Name){.owner = {name, 0}, .member = name};
  return (Name){trimmed(name, separator), *separator, separator + 1};
}

bool function_opens_table(const ApiFunction *function) {
  size_t prefix_size = name_split(function->name).owner.size + 1;
  EACH_CHAPTER(chapter, AUDIENCE_SYSTEM) {
    EACH_NAMED(ApiFunction, other, chapter->topic->functions) {
      if (strncmp(other->name, function->name, prefix_size) == 0) return other == function;
    }
  }
  return false;
}

Span field_name(const ApiField *field) {
  return (Span){field->name, field_name_size(field)};
}

Span first_sentence(const char *text) {
  bool in_code = false;
  const char *end = text;
  for (; *end && *end != '\n'; end++) {
    in_code ^= *end == '`';
    if (!in_code && end > text && end[-1] == '.' && *end == ' ') break;
  }
  return trimmed(text, end);
}

// The first of `stops` that is outside brackets, or else `end`.
static const char *find_outside_brackets(const char *text, const char *end, const char *stops) {
  for (int depth = 0; text < end; text++) {
    if (depth == 0 && strchr(stops, *text)) break;
    depth += (strchr("([{<", *text) != NULL) - (strchr(")]}>", *text) != NULL);
  }
  return text;
}

static Parameter parse_parameter(const char *start, const char *end) {
  const char *colon = find_outside_brackets(start, end, ":");
  Parameter parameter = {trimmed(start, colon), {"any", 3}};
  if (colon < end) parameter.type = trimmed(colon + 1, end);
  parameter.is_optional = colon > start && colon[-1] == '?';
  parameter.name.size -= parameter.is_optional;
  return parameter;
}

bool form_next(const char **signature, Form *form) {
  Span line;
  if (!line_next(signature, &line)) return false;
  const char *start = line.text, *end = start + line.size;
  *form = (Form){.text = trimmed(start, end), .results = {end, 0}};
  const char *close = find_outside_brackets(start + 1, end, ")");
  for (const char *at = start + 1; at < close && form->parameter_count < PARAMETER_LIMIT;) {
    const char *comma = find_outside_brackets(at, close, ",");
    form->parameters[form->parameter_count++] = parse_parameter(at, comma);
    at = comma + 1;
  }
  if (end - close > 2) form->results = trimmed(close + 2, end);
  return true;
}

const char *global_signature(const ApiGlobal *global) {
  return text_starts_with(global->type, "fun(") ? global->type + strlen("fun") : NULL;
}

char *call_text(const char *name, const Form *form) {
  Bytes text = text_begin();
  text_add_format(&text, "%c%s(", name_split(name).separator == ':' ? tolower(*name) : *name,
                  name + 1);
  for (int i = 0; i < form->parameter_count; i++) {
    const Parameter *parameter = &form->parameters[i];
    if (i > 0) text_add(&text, ", ");
    if (parameter->is_optional && !(i > 0 && parameter[-1].is_optional)) text_add_char(&text, '[');
    text_add_format(&text, "%.*s", SPAN_WHOLE(parameter->name));
    if (parameter->is_optional && !(i + 1 < form->parameter_count && parameter[1].is_optional))
      text_add_char(&text, ']');
  }
  text_add_char(&text, ')');
  return text.data;
}

char *command_usage(const Command *command) {
  Bytes text = text_begin();
  text_add_format(&text, "dusk8 %s%s%s", command->name, *command->operands ? " " : "",
                  command->operands);
  bool has_others = false;
  EACH_NAMED(Option, option, command->options) {
    if (option->is_required) text_add_format(&text, " -%c %s", option->letter, option->value);
    has_others |= !option->is_required;
  }
  if (has_others) text_add(&text, " [OPTIONS]");
  return text.data;
}

char *option_usage(const Option *option) {
  const char letter[] = {'-', option->letter, ',', ' ', '\0'};
  return text_format("%s--%s%s%s", option->letter ? letter : "", option->name,
                     option->value ? " " : "", option->value ? option->value : "");
}

void write_filled(Bytes *out, const char *template, const Blank *blanks) {
  while (*template) {
    const Blank *blank = blanks;
    while (blank->name && !text_starts_with(template, blank->name)) blank++;
    if (!blank->name) text_add_char(out, *template);
    if (blank->text) text_add(out, blank->text);
    if (blank->write) blank->write(out);
    EACH_COMMAND(command)
      if (blank->write_command) blank->write_command(out, command);
    template += blank->name ? strlen(blank->name) : 1;
  }
}
