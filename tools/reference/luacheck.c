// Settings for luacheck.
#include "tools/reference/catalogue.h"
#include "tools/reference/writers.h"

#include "luacheckrc.in.inc"

static void write_table(Bytes *out, Span owner) {
  text_add_format(out, "    %.*s = { fields = {\n", SPAN_WHOLE(owner));
  EACH_CHAPTER(chapter, AUDIENCE_SYSTEM) {
    EACH_NAMED(ApiFunction, function, chapter->topic->functions) {
      if (strncmp(function->name, owner.text, owner.size + strlen(".")) == 0)
        text_add_format(out, "      \"%s\",\n", name_split(function->name).member);
    }
  }
  text_add(out, "    } },\n");
}

static void write_topic(Bytes *out, const ApiTopic *topic) {
  EACH_NAMED(ApiGlobal, global, topic->globals) {
    // luacheck cannot allow writes to a value's fields and yet refuse them to its name.
    text_add_format(out, "    %s = { read_only = false, other_fields = true },\n", global->name);
  }
  EACH_NAMED(ApiFunction, function, topic->functions) {
    Name name = name_split(function->name);
    if (!name.separator) text_add_format(out, "    \"%s\",\n", function->name);
    if (name.separator == '.' && function_opens_table(function)) write_table(out, name.owner);
  }
}

static void write_standard(Bytes *out, const char *name, Audience audience) {
  text_add_format(out, "\nstds.%s = {\n  read_globals = {\n", name);
  EACH_CHAPTER(chapter, audience) {
    if (chapter->audience == audience) write_topic(out, chapter->topic);
  }
  text_add(out, "  },\n}\n");
}

static void write_standards(Bytes *out) {
  write_standard(out, "dusk8", AUDIENCE_CARTS);
  write_standard(out, "dusk8_test", AUDIENCE_TESTS);
}

void write_luacheck_settings(Bytes *out) {
  write_filled(
      out, LUACHECKRC_IN,
      (Blank[]){{"@STANDARDS@", .write = write_standards}, {"@STUBS@", LUALS_STUBS_FOLDER}, {0}});
}

void write_luacheck_system_settings(Bytes *out) {
  write_luacheck_settings(out);
  write_standard(out, "dusk8_system", AUDIENCE_SYSTEM);
}
