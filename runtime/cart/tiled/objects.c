// Tiled's objects, as the lines of a map's text.
#include "runtime/cart/tiled/reader.h"

#include "runtime/base/list.h"
#include "runtime/cart/art/fields.h"
#include <math.h>
#include <stdlib.h>

// An object takes what it does not say from its template, and then from its tile.
enum { OWN, TEMPLATE, TILE, ORIGIN_COUNT };

typedef struct Box {
  double x, y, width, height;
} Box;

static void write_number(Bytes *out, double number, bool is_float) {
  Digits digits = digits_of(isfinite(number) ? number : 0);
  text_add_format(out, "%s%s", digits.text, is_float && !strpbrk(digits.text, ".e") ? ".0" : "");
}

// Adds a node's properties to `values`, by name, as values of their own types.
static void collect_properties(const json_t *node, json_t *values) {
  json_t *list = json_object_get(node, "properties"), *property;
  if (json_is_object(list)) json_object_update(values, list); // as before Tiled 1.2
  size_t i;
  json_array_foreach(list, i, property) {
    const char *type = node_text(property, "type");
    json_t *given = json_object_get(property, "value"), *value;
    double number = node_number(property, "value", 0);
    if (strcmp(type, "class") == 0 && !json_is_object(given))
      collect_properties(property, value = json_object());
    else if (strcmp(type, "bool") == 0)
      value = json_boolean(node_flag(property, "value", false));
    else if (strcmp(type, "float") == 0)
      value = json_real(number);
    else if (strcmp(type, "int") == 0 || strcmp(type, "object") == 0)
      value = json_integer((json_int_t)CLAMP(number, -0x1p53, 0x1p53));
    else
      value = json_incref(given);
    json_object_set_new(values, node_text(property, "name"), value);
  }
}

static void write_values(Bytes *out, const char *key, json_t *value, int depth) {
  if (json_is_array(value) || json_is_null(value)) return;
  if (json_is_object(value) && depth == FIELD_DEPTH_LIMIT) return;
  field_write_key(out, key);
  if (json_is_string(value)) field_write_text(out, json_string_value(value));
  if (json_is_boolean(value)) text_add(out, json_is_true(value) ? "true" : "false");
  if (json_is_number(value)) write_number(out, json_number_value(value), json_is_real(value));
  if (!json_is_object(value)) return;

  text_add_char(out, '{');
  const char *name;
  json_t *member;
  json_object_foreach(value, name, member) write_values(out, name, member, depth + 1);
  text_add_char(out, '}');
}

static const json_t *origin_of(const json_t *const *origins, const char *key) {
  return json_object_get(origins[OWN], key) ? origins[OWN] : origins[TEMPLATE];
}

static void include_point(double *bounds, double x, double y) {
  bounds[0] = fmin(bounds[0], x);
  bounds[1] = fmin(bounds[1], y);
  bounds[2] = fmax(bounds[2], x);
  bounds[3] = fmax(bounds[3], y);
}

// Its points are a list in JSON, and "x,y x,y" in XML.
static void fit_to_points(const json_t *shape, Box *box) {
  double bounds[] = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for (size_t i = 0; i < json_array_size(shape); i++) {
    const json_t *point = json_array_get(shape, i);
    include_point(bounds, node_number(point, "x", 0), node_number(point, "y", 0));
  }
  for (char *at = (char *)node_text(shape, "points"); *at;) {
    double x = strtod(at, &at);
    if (*at != ',') break;
    include_point(bounds, x, strtod(at + 1, &at));
  }
  if (bounds[0] > bounds[2]) return;
  *box =
      (Box){box->x + bounds[0], box->y + bounds[1], bounds[2] - bounds[0], bounds[3] - bounds[1]};
}

// A tile object's place is its bottom left corner, unless its tileset says otherwise.
static void align_tile(const json_t *tileset, Box *box) {
  if (box->width == 0) box->width = node_number(tileset, "tilewidth", 0);
  if (box->height == 0) box->height = node_number(tileset, "tileheight", 0);
  const char *anchor = node_text(tileset, "objectalignment");
  if (!*anchor || strcmp(anchor, "unspecified") == 0) anchor = "bottomleft";
  box->x -= box->width * (strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5);
  box->y -= box->height * (strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5);
}

static bool find_template(Reader *reader, const json_t **origins) {
  const char *source = node_text(origins[OWN], "template");
  if (!*source) return true;
  json_t *root = json_object_get(reader->templates, source);
  if (!root) {
    AUTO_FREE char *file = tiled_resolve(reader, reader->file, source);
    root = file ? tiled_load(reader, file) : NULL;
    if (!root) return false;
    json_object_set_new(reader->templates, source, root);
  }
  origins[TEMPLATE] = json_object_get(root, "object");
  if (!origins[TEMPLATE]) origins[TEMPLATE] = json_array_get(json_object_get(root, "objects"), 0);
  return true;
}

static bool find_box(Reader *reader, const json_t **origins, Box *box) {
  *box = (Box){node_number(origins[OWN], "x", 0), node_number(origins[OWN], "y", 0),
               node_number(origin_of(origins, "width"), "width", 0),
               node_number(origin_of(origins, "height"), "height", 0)};
  fit_to_points(json_object_get(origin_of(origins, "polygon"), "polygon"), box);
  fit_to_points(json_object_get(origin_of(origins, "polyline"), "polyline"), box);
  if (node_number(origin_of(origins, "gid"), "gid", 0) <= 0) return true;

  double number = node_number(origins[OWN], "gid", 0);
  uint32_t gid = (uint32_t)CLAMP(number, 0, UINT32_MAX) & GID_MASK;
  Tileset *tileset = tileset_of(reader, gid);
  if (tileset && !tileset_open(reader, tileset)) return false;
  if (tileset) origins[TILE] = tileset_tile(tileset, gid - tileset->first_gid);
  align_tile(tileset ? tileset->node : NULL, box);
  return true;
}

// Tiled 1.9 calls an object's type its class, and other versions do not.
static void write_names(const json_t *const *origins, Bytes *out) {
  const char *class = "";
  for (int i = 0; i < ORIGIN_COUNT && !*class; i++)
    class = node_text(origins[i], *node_text(origins[i], "class") ? "class" : "type");
  field_write_key(out, "name");
  field_write_text(out, node_text(origin_of(origins, "name"), "name"));
  field_write_key(out, "class");
  field_write_text(out, class);
}

static bool write_object(Reader *reader, const ObjectGroup *group, json_t *object, Bytes *out) {
  const json_t *origins[ORIGIN_COUNT] = {object};
  Box box;
  if (!find_template(reader, origins) || !find_box(reader, origins, &box)) return false;
  size_t start = out->size;
  write_names(origins, out);
  if (reader->has_links) {
    field_write_key(out, "id");
    write_number(out, node_whole(object, "id"), false);
  }

  static const char *const KEYS[] = {"x", "y", "width", "height"};
  const double numbers[] = {box.x + group->x - reader->left * reader->tile_columns * SPRITE_SIZE,
                            box.y + group->y - reader->top * reader->tile_rows * SPRITE_SIZE,
                            box.width, box.height};
  for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
    field_write_key(out, KEYS[i]);
    write_number(out, numbers[i], false);
  }

  json_t *properties = or_abort(json_object());
  for (int i = ORIGIN_COUNT - 1; i >= 0; i--) collect_properties(origins[i], properties);
  if (json_object_size(properties) > 0) write_values(out, "properties", properties, 0);
  json_decref(properties);
  text_add_char(out, '\n');
  return folder_spend(reader->folder, reader->path, 16 * (int64_t)(out->size - start));
}

// Whether a property there, or of anything inside, points to an object.
static bool has_link(const json_t *node) {
  if (strcmp(node_text(node, "type"), "object") == 0 && json_object_get(node, "value")) return true;
  static const char *const LISTS[] = {"objects", "properties"};
  for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
    const json_t *list = json_object_get(node, LISTS[i]);
    for (size_t j = 0; j < json_array_size(list); j++)
      if (has_link(json_array_get(list, j))) return true;
  }
  return false;
}

static bool read_group(Reader *reader, const ObjectGroup *group) {
  ObjectLayer layer = {text_clone(node_text(group->node, "name")), text_begin()};
  arrput(reader->map->object_layers, layer);
  size_t i;
  json_t *object;
  json_array_foreach(json_object_get(group->node, "objects"), i, object) {
    if (!write_object(reader, group, object, &arrlast(reader->map->object_layers).objects))
      return false;
  }
  return true;
}

bool objects_read(Reader *reader) {
  for (ptrdiff_t i = 0; i < arrlen(reader->groups); i++)
    reader->has_links |= has_link(reader->groups[i].node);
  for (ptrdiff_t i = 0; i < arrlen(reader->groups); i++)
    if (!read_group(reader, &reader->groups[i])) return false;
  return true;
}
