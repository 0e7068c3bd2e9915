// Tiled's files as trees, and the paths between them.
#include "runtime/cart/tiled/reader.h"

#include "runtime/os/path.h"
#include <math.h>
#include <stdlib.h>

enum { VALUE_LIMIT = 8 * NODE_LIMIT, WHOLE_LIMIT = 1 << 20, EFFORT_PER_FILE = 10000 };

// A million tiles as JSON numbers would take 40 MB, so each list of them is made a string in place,
// of CSV. Its newlines move to after it, and later lines keep their numbers.
static void quote_tile_lists(char *text) {
  for (char *at = text; (at = strstr(at, "\"data\""));) {
    at += strlen("\"data\"");
    at += strspn(at, " \t\n:");
    char *end = *at == '[' ? at + 1 + strspn(at + 1, "0123456789, \t\n") : at;
    if (*at != '[' || *end != ']') continue;

    char *to = at + 1;
    size_t newlines = 0;
    for (const char *from = to; from < end; from++) {
      newlines += *from == '\n';
      if (*from > ' ') *to++ = *from;
    }
    *at = *to++ = '"';
    memset(to, ' ', (size_t)(end + 1 - to));
    memset(to, '\n', newlines);
    at = end + 1;
  }
}

static bool has_too_many_values(const char *text) {
  int nodes = 0, values = 0;
  for (bool in_string = false; *text; text++) {
    if (*text == '\\' && text[1])
      text++;
    else if (*text == '"')
      in_string = !in_string;
    nodes += !in_string && (*text == '{' || *text == '[');
    values += !in_string && *text == ',';
  }
  return nodes > NODE_LIMIT || values > VALUE_LIMIT;
}

static json_t *json_load(const char *path, Span raw, Error *error) {
  AUTO(Bytes) text = {0};
  if (!text_clean(path, raw, &text, error)) return NULL;
  quote_tile_lists(text.data);

  json_t *root = NULL;
  json_error_t problem;
  if (has_too_many_values(text.data))
    fail_at(error, ERROR_CART, path, 0, "too large: it has over %d objects or %d values",
            NODE_LIMIT, VALUE_LIMIT);
  else if (!(root = json_loads(text.data, 0, &problem)))
    fail_at(error, ERROR_CART, path, problem.line, "not valid JSON: %s", problem.text);
  return root;
}

json_t *tiled_load(Reader *reader, const char *file) {
  const char *path = folder_path(reader->folder, file);
  AUTO(Bytes) text = {0};
  if (!folder_spend(reader->folder, path, EFFORT_PER_FILE) ||
      !folder_read_art(reader->folder, file, &text))
    return NULL;

  bool is_json = text_ends_with(file, "j") || text_ends_with(file, ".json");
  return (is_json ? json_load : xml_load)(path, span_of_bytes(text), reader->folder->loader.error);
}

char *tiled_resolve(const Reader *reader, const char *from, const char *relative) {
  AUTO(Bytes) file = bytes_copy(from, (size_t)(path_name(from) - from));
  bool is_inside = !strchr("/\\", relative[0]) && !strchr(relative, ':');
  for (const char *part = relative; is_inside && *part;) {
    size_t size = strcspn(part, "/\\");
    if (size == 2 && strncmp(part, "..", 2) == 0) {
      is_inside = file.size > 0;
      while (file.size > 0 && --file.size > 0 && file.data[file.size - 1] != '/') continue;
    } else if (size > 1 || (size == 1 && *part != '.')) {
      text_add_format(&file, "%.*s%s", (int)size, part, part[size] ? "/" : "");
    }
    part += size + (part[size] != '\0');
  }
  file.data[file.size] = '\0';

  CartFiles *files = reader->folder->files;
  if (is_inside && files->stamp(files, file.data)) return text_clone(file.data);
  const char *near = folder_near_name(reader->folder, file.data);
  if (!is_inside)
    tiled_fail(reader,
               "it needs '%.200s', which is outside the cart's folder: copy that file in, and "
               "choose it again in Tiled",
               relative);
  else if (near)
    tiled_fail(reader, "it needs '%.200s': rename '%.200s' to exactly that", file.data, near);
  else
    tiled_fail(reader, "it needs '%.200s', but the cart has no such file", file.data);
  return NULL;
}

const char *node_text(const json_t *node, const char *key) {
  const char *text = json_string_value(json_object_get(node, key));
  return text ? text : "";
}

double node_number(const json_t *node, const char *key, double fallback) {
  const json_t *value = json_object_get(node, key);
  if (json_is_number(value)) return json_number_value(value);
  const char *text = node_text(node, key);
  char *end;
  double number = strtod(text, &end);
  return *text && !*end && isfinite(number) ? number : fallback;
}

int node_whole(const json_t *node, const char *key) {
  double number = node_number(node, key, 0);
  return (int)CLAMP(number, -WHOLE_LIMIT, WHOLE_LIMIT);
}

bool node_flag(const json_t *node, const char *key, bool fallback) {
  const json_t *value = json_object_get(node, key);
  if (json_is_boolean(value)) return json_is_true(value);
  return strcmp(node_text(node, key), "true") == 0 || node_number(node, key, fallback) != 0;
}
