// The API table, for the code editor's completion and help.
#include "tools/reference/lookup.h"
#include "tools/web/json.h"
#include "tools/web/web_session.h"

// JSON, from malloc: a list of Entry, as in studio.d.ts.
EXPORTED char *studio_reference(void);

static void add_entry(Bytes *out, const char *name, const char *type, const char *summary,
                      const char *example) {
  const char *const pairs[][2] = {
      {"name", name}, {"type", type}, {"summary", summary}, {"example", example}};

  text_add(out, out->size > 1 ? ",{" : "{");
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    text_add_format(out, "%s\"%s\":", i ? "," : "", pairs[i][0]);
    json_add_text(out, pairs[i][1] ? pairs[i][1] : "");
  }
  text_add(out, "}");
}

char *studio_reference(void) {
  Bytes out = text_begin();
  text_add(&out, "[");

  for (const Subject *subject = lookup_subjects(); subject->name; subject++) {
    const ApiFunction *function = subject->function;
    if (function)
      add_entry(&out, subject->name, function->signature, function->summary, function->example);
    else if (subject->global)
      add_entry(&out, subject->name, subject->global->type, subject->global->summary, NULL);
    else if (subject->field)
      add_entry(&out, subject->name, subject->field->type, subject->field->summary, NULL);
  }

  text_add(&out, "]");
  return out.data;
}
