#include "runtime/inspect/inspect.h"

#include "runtime/base/digest.h"
#include "runtime/inspect/inspecting.h"
#include <stdlib.h>
#include <string.h>

enum { FIELD_LIMIT = 200, COUNT_LIMIT = 1000, PREVIEW_FIELDS = 8 };

typedef struct Tree {
  const uint64_t *open;
  StateRow *rows;
} Tree;

typedef struct Field {
  TValue key, value;
  char name[INSPECT_TEXT_SIZE];
} Field;

void inspect_describe(const TValue *value, char *text, size_t size) {
  const ApiType *type = is_object(value) ? api_type_of(gcvalue(value)) : NULL;
  if (ttisinteger(value))
    snprintf(text, size, "%lld", (long long)ivalue(value));
  else if (ttisfloat(value))
    snprintf(text, size, "%.6g", vm_plain_nan(fltvalue(value)));
  else if (ttisstring(value))
    snprintf(text, size, "\"%.*s\"", (int)size - 3, getstr(tsvalue(value)));
  else if (ttisboolean(value))
    snprintf(text, size, "%s", ttistrue(value) ? "true" : "false");
  else if (ttisLclosure(value))
    snprintf(text, size, "function at %.24s:%d", getstr(clLvalue(value)->p->source) + 1,
             clLvalue(value)->p->linedefined);
  else
    snprintf(text, size, "%s", type ? type->name : ttypename(ttype(value)));
}

void inspect_name_key(const TValue *key, char name[static INSPECT_TEXT_SIZE]) {
  char shown[INSPECT_TEXT_SIZE - 2];
  inspect_describe(key, shown, sizeof shown);
  if (ttisstring(key))
    snprintf(name, INSPECT_TEXT_SIZE, "%s", getstr(tsvalue(key)));
  else if (is_object(key))
    snprintf(name, INSPECT_TEXT_SIZE, "[%.16s %u]", shown, luaH_identity(gcvalue(key)));
  else
    snprintf(name, INSPECT_TEXT_SIZE, "[%s]", shown);
}

static int compare_fields(const void *first, const void *second) {
  const Field *a = first, *b = second;
  if (ttisinteger(&a->key) != ttisinteger(&b->key)) return ttisinteger(&a->key) ? -1 : 1;
  if (!ttisinteger(&a->key)) return strcmp(a->name, b->name);
  return (ivalue(&a->key) > ivalue(&b->key)) - (ivalue(&a->key) < ivalue(&b->key));
}

// The first fields of the table on top of the stack, sorted. Returns how many it has, or some
// number over COUNT_LIMIT.
static int read_fields(lua_State *L, Field *fields, int room) {
  int count = 0, top = lua_gettop(L);
  for (lua_pushnil(L); count <= COUNT_LIMIT && lua_next(L, top); lua_pop(L, 1), count++) {
    if (count >= room) continue;
    fields[count] = (Field){*stack_value(L, -2), *stack_value(L, -1)};
    inspect_name_key(&fields[count].key, fields[count].name);
  }
  lua_settop(L, top);
  qsort(fields, (size_t)MIN(count, room), sizeof *fields, compare_fields);
  return count;
}

// "{x=1, y=2}" for a small table of plain values, and otherwise its size.
static void describe_table(lua_State *L, StateRow *row) {
  Field fields[PREVIEW_FIELDS];
  int count = read_fields(L, fields, PREVIEW_FIELDS);
  size_t length = lua_rawlen(L, -1);
  row->can_open = count > 0;
  char preview[PREVIEW_FIELDS * (2 * INSPECT_TEXT_SIZE + 3)] = "";
  bool is_plain = count <= PREVIEW_FIELDS;
  for (int i = 0; is_plain && i < count; i++) {
    char value[INSPECT_TEXT_SIZE];
    inspect_describe(&fields[i].value, value, sizeof value);
    is_plain = !is_object(&fields[i].value);
    bool named = (size_t)i >= length;
    TEXT_APPEND(preview, "%s%s%s%s", i ? ", " : "", named ? fields[i].name : "", named ? "=" : "",
                value);
  }
  if (is_plain && !row->is_open)
    snprintf(row->value, sizeof row->value, "{%.60s}", preview);
  else if (length > 0)
    snprintf(row->value, sizeof row->value, "%zu item%s", length, length == 1 ? "" : "s");
  else
    snprintf(row->value, sizeof row->value, "%s%d field%s", count > COUNT_LIMIT ? "over " : "",
             MIN(count, COUNT_LIMIT), count == 1 ? "" : "s");
}

static void describe_top(lua_State *L, StateRow *row) {
  if (lua_istable(L, -1))
    describe_table(L, row);
  else
    inspect_describe(stack_value(L, -1), row->value, sizeof row->value);
}

void inspect_summarize(lua_State *L, char text[static INSPECT_TEXT_SIZE]) {
  StateRow row = {0};
  describe_top(L, &row);
  memcpy(text, row.value, sizeof row.value);
}

// Pushes a table of the fields of the API object on top of the stack, and the cart's own.
static void push_object_fields(lua_State *L) {
  int object = lua_gettop(L);
  if (push_own_fields(L, object))
    reload_copy_table(L);
  else
    lua_newtable(L);
  reload_add_fields(L, gcvalue(stack_value(L, -2)), true);
}

static void add_rows(lua_State *L, Tree *tree, uint64_t path, int depth);

static void add_row(lua_State *L, Tree *tree, const Field *field, uint64_t path, int depth) {
  push_value(L, &field->value);
  StateRow row = {digest_add(path, field->name, strlen(field->name)), depth,
                  .can_open = object_type(L, -1), .type = luaL_typename(L, -1)};
  for (ptrdiff_t i = 0; i < arrlen(tree->open); i++) row.is_open |= tree->open[i] == row.path;
  memcpy(row.key, field->name, sizeof row.key);
  describe_top(L, &row);
  row.can_open &= depth < INSPECT_DEPTH_LIMIT;
  row.is_open &= row.can_open;
  arrput(tree->rows, row);
  int top = lua_gettop(L);
  if (row.is_open && !lua_istable(L, -1)) push_object_fields(L);
  if (row.is_open) add_rows(L, tree, row.path, depth + 1);
  lua_settop(L, top - 1);
}

// For the table on top of the stack.
static void add_rows(lua_State *L, Tree *tree, uint64_t path, int depth) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  Field *fields = lua_newuserdatauv(L, FIELD_LIMIT * sizeof *fields, 0);
  lua_pushvalue(L, -2);
  int count = read_fields(L, fields, FIELD_LIMIT);
  for (int i = 0; i < MIN(count, FIELD_LIMIT) && arrlen(tree->rows) < INSPECT_ROW_LIMIT; i++)
    add_row(L, tree, &fields[i], path, depth);
  if (count > FIELD_LIMIT)
    arrput(tree->rows, ((StateRow){.depth = depth, .key = "...", .value = "more", .type = "nil"}));
  lua_pop(L, 2);
}

static int list_state(lua_State *L) {
  Tree *tree = lua_touserdata(L, 1);
  script_push_state(L);
  if (lua_istable(L, -1)) add_rows(L, tree, 0, 0);
  return 0;
}

StateRow *inspect_state(Machine *machine, const uint64_t *open) {
  Tree tree = {open};
  script_observe(machine, list_state, &tree, &(Error){0}); // a full heap gives fewer rows
  return tree.rows;
}

StatePath inspect_path(const StateRow *rows, size_t index) {
  StatePath path = {.count = rows[index].depth + 1, .name = "state"};
  for (int depth = rows[index].depth; depth >= 0; depth--) {
    while (rows[index].depth > depth) index--;
    memcpy(path.keys[depth], rows[index].key, INSPECT_TEXT_SIZE);
  }

  for (int i = 0; i < path.count; i++)
    TEXT_APPEND(path.name, "%s%s", path.keys[i][0] == '[' ? "" : ".", path.keys[i]);
  return path;
}

void inspect_scene_camera(const Machine *machine, int64_t *x, int64_t *y) {
  const Canvas *canvas = &machine->canvas;
  bool was_moved = canvas->scene_frame == machine->frame && machine->frame > 0;
  *x = was_moved ? canvas->scene_x : canvas->camera_x;
  *y = was_moved ? canvas->scene_y : canvas->camera_y;
}

static int draw(lua_State *L) {
  Redraw what = *(Redraw *)lua_touserdata(L, 1);
  bool of_actors = what != REDRAW_SCREEN;
  Canvas *canvas = &machine_of(L)->canvas;
  canvas_draw_to(canvas, NULL);
  if (of_actors) inspect_scene_camera(machine_of(L), &canvas->camera_x, &canvas->camera_y);
  lua_getglobal(L, of_actors ? "drawActors" : "draw");
  script_push_state(L);
  if (of_actors) {
    lua_getfield(L, -1, "actors");
    if (!lua_istable(L, -1)) call_error(L, "there are no actors");
    lua_pop(L, 1);
    lua_pushboolean(L, what == REDRAW_FADED_ACTORS);
  }
  lua_call(L, of_actors ? 2 : 1, 0);
  return 0;
}

bool inspect_draw(Machine *machine, Redraw what) {
  return script_protect(machine, draw, &what, &(Error){0});
}
