// Settings for luacheck.
#include "tools/reference/catalogue.h"
#include "tools/reference/writers.h"

static void write_table(FILE *out, Span owner) {
  fprintf(out, "    %.*s = { fields = {\n", SPAN_WHOLE(owner));
  EACH_CHAPTER(chapter, AUDIENCE_SYSTEM) {
    EACH_NAMED(ApiFunction, function, chapter->topic->functions) {
      Name name = name_split(function->name);
      if (name.separator == '.' && span_equal(name.owner, owner))
        fprintf(out, "      \"%s\",\n", name.member);
    }
  }
  fputs("    } },\n", out);
}

static void write_topic(FILE *out, const ApiTopic *topic) {
  EACH_NAMED(ApiGlobal, global, topic->globals) {
    // luacheck cannot allow writes to a value's fields and yet refuse them to its name.
    fprintf(out, "    %s = { read_only = false, other_fields = true },\n", global->name);
  }
  EACH_NAMED(ApiFunction, function, topic->functions) {
    Name name = name_split(function->name);
    if (!name.separator) fprintf(out, "    \"%s\",\n", function->name);
    if (name.separator == '.' && function_opens_table(function)) write_table(out, name.owner);
  }
}

static void write_standard(FILE *out, const char *name, Audience audience) {
  fprintf(out, "\nstds.%s = {\n  read_globals = {\n", name);
  EACH_CHAPTER(chapter, audience) {
    if (chapter->audience == audience) write_topic(out, chapter->topic);
  }
  fputs("  },\n}\n", out);
}

void write_luacheck_settings(FILE *out) {
  fputs("-- dusk8's API, for luacheck. `dusk8 help --format luacheck` writes this file.\n", out);
  write_standard(out, "dusk8", AUDIENCE_CARTS);
  write_standard(out, "dusk8_test", AUDIENCE_TESTS);
  fputs("\nstd = \"lua54+dusk8\"\n"
        "not_globals = {\n"
        "  \"arg\", \"collectgarbage\", \"debug\", \"dofile\", \"io\", \"loadfile\", \"os\", "
        "\"package\", \"warn\",\n"
        "  \"string.dump\",\n"
        "}\n"
        "-- A cart may replace this function.\n"
        "globals = { \"drawActors\" }\n"
        "exclude_files = { \"" LUALS_STUBS_FOLDER "\" }\n"
        "max_line_length = 100\n"
        "-- The rows of a map are long.\n"
        "max_comment_line_length = false\n"
        "files[\"**/*.test.lua\"].std = \"+dusk8_test\"\n"
        "files[\"**/test/**/*.lua\"].std = \"+dusk8_test\"\n",
        out);
}

void write_luacheck_system_settings(FILE *out) {
  write_luacheck_settings(out);
  write_standard(out, "dusk8_system", AUDIENCE_SYSTEM);
}
