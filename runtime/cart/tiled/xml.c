// Tiled's XML, as the tree that its JSON would be.
#include "runtime/cart/tiled/reader.h"

#include <expat.h>
#include <stdlib.h>

typedef struct Builder {
  XML_Parser parser;
  json_t *root;
  json_t *open[NESTING_LIMIT]; // what each open element's children are added to
  int depth, count;
  Bytes text; // of the innermost element
  bool in_data;
  const char *problem;
} Builder;

// The elements that go into a list of their parent's, and the "type" that JSON gives them.
static const struct {
  const char *element, *list, *type;
} LISTS[] = {
    {"tileset", "tilesets"},
    {"layer", "layers", "tilelayer"},
    {"objectgroup", "layers", "objectgroup"},
    {"imagelayer", "layers", "imagelayer"},
    {"group", "layers", "group"},
    {"object", "objects"},
    {"property", "properties"},
    {"tile", "tiles"},
    {"chunk", "chunks"},
};

static void stop(Builder *builder, const char *problem) {
  builder->problem = problem;
  XML_StopParser(builder->parser, XML_FALSE);
}

static void adopt(json_t *parent, const char *element, json_t *node) {
  for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
    if (strcmp(element, LISTS[i].element) != 0) continue;
    if (LISTS[i].type) json_object_set_new(node, "type", json_string(LISTS[i].type));
    if (!json_is_array(json_object_get(parent, LISTS[i].list)))
      json_object_set_new(parent, LISTS[i].list, json_array());
    json_array_append_new(json_object_get(parent, LISTS[i].list), node);
    return;
  }

  if (strcmp(element, "image") == 0) {
    json_object_set(parent, "transparentcolor", json_object_get(node, "trans"));
    json_object_set_new(parent, "image", json_string(node_text(node, "source")));
    element = "image element";
  }
  json_object_set_new(parent, element, node);
}

// In the oldest format, each cell is an element.
static void add_gid(Builder *builder, const char **attributes) {
  text_add(&builder->text, attributes[0] && !strcmp(attributes[0], "gid") ? attributes[1] : "0");
  text_add_char(&builder->text, ',');
}

static void begin_element(void *context, const char *element, const char **attributes) {
  Builder *builder = context;
  if (builder->problem) return;
  json_t *parent = builder->depth > 0 ? builder->open[builder->depth - 1] : NULL, *node = parent;
  bool is_cell = builder->in_data && strcmp(element, "tile") == 0;
  if (builder->depth == NESTING_LIMIT || (!is_cell && ++builder->count > NODE_LIMIT)) {
    stop(builder, "it has too many elements, or they nest too deeply");
    return;
  }

  if (is_cell) {
    add_gid(builder, attributes);
  } else {
    // What <data> and <properties> hold belongs to the element around them.
    builder->in_data |= strcmp(element, "data") == 0;
    if (!parent || (strcmp(element, "data") != 0 && strcmp(element, "properties") != 0))
      node = or_abort(json_object());
    for (; *attributes; attributes += 2)
      json_object_set_new(node, attributes[0], json_string(attributes[1]));
    if (!parent)
      builder->root = node;
    else if (node != parent)
      adopt(parent, element, node);
    builder->text.size = 0;
  }
  builder->open[builder->depth++] = json_incref(node);
}

static void end_element(void *context, const char *element) {
  Builder *builder = context;
  if (builder->problem) return;
  json_t *node = builder->open[--builder->depth];
  bool is_data = strcmp(element, "data") == 0;
  builder->in_data &= !is_data;

  // A text of several lines is inside its property.
  bool is_value = strcmp(element, "property") == 0 && !json_object_get(node, "value");
  if (is_value || is_data || strcmp(element, "chunk") == 0) {
    json_object_set_new(node, is_value ? "value" : "data",
                        json_stringn_nocheck(builder->text.data, builder->text.size));
    builder->text.size = 0;
  }
  json_decref(node);
}

static void add_text(void *context, const char *text, int size) {
  text_add_bytes(&((Builder *)context)->text, text, (size_t)size);
}

// Tiled writes none, and entities in it could make a few bytes stand for gigabytes.
static void begin_doctype(void *context, const char *name, const char *system, const char *public,
                          int has_declarations) {
  (void)name, (void)system, (void)public;
  if (has_declarations) stop(context, "its DOCTYPE declares things, which Tiled's never does");
}

json_t *xml_load(const char *path, Span text, Error *error) {
  Builder builder = {or_abort(XML_ParserCreate(NULL)), .text = text_begin()};
  XML_SetUserData(builder.parser, &builder);
  XML_SetElementHandler(builder.parser, begin_element, end_element);
  XML_SetCharacterDataHandler(builder.parser, add_text);
  XML_SetStartDoctypeDeclHandler(builder.parser, begin_doctype);

  if (XML_Parse(builder.parser, text.text, (int)text.size, XML_TRUE) != XML_STATUS_OK) {
    fail_at(error, ERROR_CART, path, (int)XML_GetCurrentLineNumber(builder.parser),
            "cannot read the XML: %s",
            builder.problem ? builder.problem : XML_ErrorString(XML_GetErrorCode(builder.parser)));
    while (builder.depth > 0) json_decref(builder.open[--builder.depth]);
    json_decref(builder.root);
    builder.root = NULL;
  }
  XML_ParserFree(builder.parser);
  free(builder.text.data);
  return builder.root;
}
