// Stubs and settings for lua-language-server.
#include "tools/reference/catalogue.h"
#include "tools/reference/writers.h"

// The server's own base library declares `print` and functions that carts lack, and can only be
// switched off as a whole. This is the rest of it.
#include "base_library.lua.inc"
#include "luarc.json.in.inc"

static void write_comment(Bytes *out, const char *text) {
  for (Span line; line_next(&text, &line);) text_add_format(out, "---%.*s\n", SPAN_WHOLE(line));
}

static void write_class(Bytes *out, const ApiType *type) {
  text_add_char(out, '\n');
  write_comment(out, type->summary);
  text_add_format(out, "---@class %s\n", type->name);
  EACH_NAMED(ApiField, field, type->fields) {
    write_comment(out, field->summary);
    text_add_format(out, "---@field %s %s\n", field->name, field->type);
  }
  // Carts may keep fields of their own on any object. Calling one that no class declares is most
  // likely a misspelt method, which the parameter's type turns into a warning that says so.
  if (type->object) text_add(out, "---@field [string] any|fun(self: \"no such method\", ...)\n");
  text_add_format(out, "local %s_methods = {}\n", type->name);
}

static void write_overload(Bytes *out, Name name, const Form *form) {
  text_add(out, "---@overload fun(");
  if (name.separator == ':')
    text_add_format(out, "self: %.*s%s", SPAN_WHOLE(name.owner),
                    form->parameter_count > 0 ? ", " : "");
  text_add_format(out, "%.*s\n", (int)form->text.size - 1, form->text.text + 1);
}

static void write_declaration(Bytes *out, Name name, const char *signature) {
  Form first = {0}, other;
  form_next(&signature, &first);
  for (int i = 0; i < first.parameter_count; i++) {
    const Parameter *parameter = &first.parameters[i];
    text_add_format(out, "---@param %.*s%s %.*s\n", SPAN_WHOLE(parameter->name),
                    parameter->is_optional ? "?" : "", SPAN_WHOLE(parameter->type));
  }
  if (first.results.size > 0) text_add_format(out, "---@return %.*s\n", SPAN_WHOLE(first.results));
  while (form_next(&signature, &other)) write_overload(out, name, &other);
  const char *separator = name.separator == ':' ? "_methods:" : name.separator ? "." : "";
  text_add_format(out, "function %.*s%s%s(", SPAN_WHOLE(name.owner), separator, name.member);
  for (int i = 0; i < first.parameter_count; i++)
    text_add_format(out, "%s%.*s", i > 0 ? ", " : "", SPAN_WHOLE(first.parameters[i].name));
  text_add(out, ") end\n");
}

static void write_function(Bytes *out, const ApiFunction *function) {
  Name name = name_split(function->name);
  // As a class of its own, the table has its misspelt members reported.
  if (name.separator == '.' && function_opens_table(function))
    text_add_format(out, "\n---@class dusk8.%.*s\n%.*s = {}\n", SPAN_WHOLE(name.owner),
                    SPAN_WHOLE(name.owner));
  text_add_char(out, '\n');
  write_comment(out, function->summary);
  text_add(out, "---\n---```lua\n");
  write_comment(out, function->example);
  text_add(out, "---```\n");
  write_declaration(out, name, function->signature);
}

static void write_global(Bytes *out, const ApiGlobal *global) {
  text_add_char(out, '\n');
  write_comment(out, global->summary);
  text_add_format(out, "---@type %s\n%s = nil\n", global->type, global->name);
}

static void write_stubs(Bytes *out, Audience first, Audience last) {
  // A method may be declared in an earlier topic than its class.
  EACH_CHAPTER(chapter, last) {
    if (chapter->audience < first) continue;
    EACH_TYPE(type, chapter->topic) write_class(out, type);
  }
  EACH_CHAPTER(chapter, last) {
    if (chapter->audience < first) continue;
    EACH_NAMED(ApiGlobal, global, chapter->topic->globals) write_global(out, global);
    EACH_NAMED(ApiFunction, function, chapter->topic->functions) write_function(out, function);
  }
}

void write_luals_stubs(Bytes *out) {
  text_add(out, BASE_LIBRARY_LUA);
  write_stubs(out, AUDIENCE_CARTS, AUDIENCE_TESTS);
}

void write_luals_system_stubs(Bytes *out) {
  text_add(out, "---@meta\n");
  write_stubs(out, AUDIENCE_SYSTEM, AUDIENCE_SYSTEM);
}

static void write_callbacks(Bytes *out) {
  const char *comma = "";
  EACH_CHAPTER(chapter, AUDIENCE_CARTS) {
    EACH_NAMED(ApiGlobal, global, chapter->topic->globals) {
      if (global->push) continue;
      text_add_format(out, "%s\"%s\"", comma, global->name);
      comma = ", ";
    }
  }
}

void write_luals_settings(Bytes *out) {
  write_filled(
      out, LUARC_JSON_IN,
      (Blank[]){{"@CALLBACKS@", .write = write_callbacks}, {"@STUBS@", LUALS_STUBS_FOLDER}, {0}});
}
