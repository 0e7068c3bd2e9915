// The baseline: what each object held once the cart had started. It is in the Lua heap, so every
// snapshot has the one that goes with its code.
#include "runtime/base/digest.h"
#include "runtime/reload/reloading.h"
#include <string.h>

#define NOTES "reload"

const char SLOT_OF_METATABLE = 'm', SLOT_OF_DIGEST = 'd', SLOT_OF_CELLS = 'c';

static void push_notes(lua_State *L) {
  luaL_getsubtable(L, LUA_REGISTRYINDEX, NOTES);
}

int reload_push_note(lua_State *L, int note) {
  push_notes(L);
  int type = lua_rawgeti(L, -1, note);
  lua_remove(L, -2);
  return type;
}

void reload_set_note(lua_State *L, int note) {
  push_notes(L);
  lua_insert(L, -2);
  lua_rawseti(L, -2, note);
  lua_pop(L, 1);
}

void reload_copy_table(lua_State *L) {
  lua_createtable(L, (int)lua_rawlen(L, -1), 0);
  for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_remove(L, -2);
}

bool reload_same(const TValue *a, const TValue *b) {
  if (isempty(a) || isempty(b)) return isempty(a) && isempty(b);
  if (rawtt(a) != rawtt(b)) return false;
  if (ttisfloat(a)) return a->value_.i == b->value_.i;
  return luaV_rawequalobj(a, b);
}

static int get_field(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

void reload_add_fields(lua_State *L, GCObject *object, bool with_derived) {
  int table = lua_gettop(L);
  for (const ApiField *field = api_type_of(object)->fields; field && field->name; field++) {
    bool is_derived =
        field->is_derived || (field->derived_in && field->derived_in(contents_of(object)));
    if (is_derived && !with_derived) continue;
    lua_pushlstring(L, field->name, field_name_size(field));
    lua_pushcfunction(L, get_field);
    push_gc(L, object);
    lua_pushvalue(L, -3);
    if (lua_pcall(L, 2, 1, 0) == LUA_OK) lua_rawset(L, table); // a removed body has few
    lua_settop(L, table);
  }
}

// The table of slots is on top of the stack.
static void add_object_slots(lua_State *L, GCObject *object) {
  for (int i = 0; i < VM_OBJECT_VALUES; i++) {
    push_value(L, &gco2u(object)->uv[i].uv);
    lua_rawseti(L, -2, i + 1);
  }
  reload_add_fields(L, object, false);
  const ApiType *type = api_type_of(object);
  lua_pushinteger(L, (lua_Integer)type->object->digest(contents_of(object)));
  lua_rawsetp(L, -2, &SLOT_OF_DIGEST);

  const Grid *grid = type->grid ? type->grid(contents_of(object)) : NULL;
  size_t size = grid ? (size_t)rect_area(grid_bounds(grid)) : 0;
  // A cart that uses much of its memory may need the rest.
  if (!grid || arena_bytes_used(machine_of(L)->arena) + size > ARENA_SIZE / 4) return;
  lua_pushlstring(L, (const char *)grid->cells, size);
  lua_rawsetp(L, -2, &SLOT_OF_CELLS);
}

// NULL past the last. A coroutine's are only a way to the variables that its functions capture.
static const TValue *numbered_slot(lua_State *L, GCObject *object, int index) {
  if (object->tt == LUA_VLCL)
    return index < gco2lcl(object)->nupvalues ? gco2lcl(object)->upvals[index]->v.p : NULL;
  if (object->tt == LUA_VCCL)
    return index < gco2ccl(object)->nupvalues ? &gco2ccl(object)->upvalue[index] : NULL;
  lua_State *thread = object->tt == LUA_VTHREAD ? gco2th(object) : NULL;
  if (!thread || thread == G(L)->mainthread || thread->stack.p + index >= thread->top.p)
    return NULL;
  const TValue *value = s2v(thread->stack.p + index);
  return ttisLclosure(value) ? value : &G(L)->nilvalue;
}

void reload_push_slots(lua_State *L, GCObject *object) {
  if (object->tt == LUA_VTABLE) {
    push_gc(L, object);
    reload_copy_table(L);
    if (!gco2t(object)->metatable) return;
    push_gc(L, obj2gco(gco2t(object)->metatable));
    lua_rawsetp(L, -2, &SLOT_OF_METATABLE);
    return;
  }
  lua_newtable(L);
  if (api_type_of(object)) add_object_slots(L, object);
  const TValue *value;
  for (int i = 0; (value = numbered_slot(L, object, i)); i++) {
    push_value(L, value);
    lua_rawseti(L, -2, i + 1);
  }
}

// Adds the value at `index` to the set and to the list of those to visit, which follows the set.
static void discover(lua_State *L, int set, int index) {
  const TValue *value = stack_value(L, index);
  if (!is_object(value) || is_in(hvalue(argument_at(L, set)), gcvalue(value))) return;
  GCObject *object = gcvalue(value);
  push_gc(L, object);
  reload_push_slots(L, object);
  lua_pushvalue(L, -1);
  lua_rawseti(L, set + 1, (lua_Integer)lua_rawlen(L, set + 1) + 1);
  lua_rawset(L, set);
}

// Pops a value, and adds all that it leads to to the baseline.
static void record_from(lua_State *L) {
  reload_push_note(L, NOTE_SLOTS);
  int set = lua_gettop(L);
  lua_newtable(L);
  discover(L, set, -3);
  for (lua_Integer next = 1; lua_rawgeti(L, set + 1, next) != LUA_TNIL; next++) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
      discover(L, set, -2);
      discover(L, set, -1);
    }
    lua_pop(L, 1);
  }
  lua_settop(L, set - 2);
}

static uint64_t add_playhead(uint64_t digest, const Playhead *playhead) {
  const uint8_t facts[] = {playhead->playing, playhead->loop, playhead->number};
  return digest_add(digest, facts, sizeof facts);
}

static uint64_t digest_sound(const Audio *audio) {
  uint64_t digest = add_playhead(add_playhead(0, &audio->song.playhead), &audio->chain.playhead);
  for (const Effect *effect = audio->effects; effect < audio->effects + PHRASE_COUNT; effect++)
    digest = digest_add(add_playhead(digest, &effect->playhead), &effect->tuning, sizeof(Tuning));
  return digest;
}

int reload_record(lua_State *L) {
  lua_newtable(L);
  reload_set_note(L, NOTE_SLOTS);
  for (size_t i = 0; i < COUNT_OF(RELOAD_ROOTS); i++) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, RELOAD_ROOTS[i]);
    record_from(L);
  }
  Backdrop *backdrop = reload_push_backdrop(L);
  memcpy(backdrop->screen, machine_of(L)->canvas.screen->cells, SCREEN_PIXELS);
  canvas_draw_to(&machine_of(L)->canvas, NULL); // as the next frame will
  backdrop->canvas = machine_of(L)->canvas;
  backdrop->font = backdrop->canvas.font ? font_digest(backdrop->canvas.font) : 0;
  backdrop->sound = digest_sound(&machine_of(L)->audio);
  reload_set_note(L, NOTE_BACKDROP);
  return 0;
}

// Adds to the baseline whatever a root has gained since the copy of it at `before`.
static void record_changes(lua_State *L, int root, int before) {
  Table *table = hvalue(registry_slot(L, root));
  reload_push_note(L, NOTE_SLOTS);
  lua_rawgeti(L, LUA_REGISTRYINDEX, root);
  lua_rawget(L, -2);
  int slots = lua_gettop(L);
  EACH_ENTRY(L, table) {
    const TValue *old = luaH_get(hvalue(argument_at(L, before)), stack_value(L, -2));
    if (reload_same(old, stack_value(L, -1))) continue;
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    lua_rawset(L, slots);
    lua_pushvalue(L, -1);
    record_from(L);
  }
  lua_pop(L, 2);
}

static bool is_late_load(lua_State *L) {
  if (lua_type(L, 1) != LUA_TSTRING) return false;
  const Module *module = cart_find_module(machine_of(L)->host->cart, lua_tostring(L, 1));
  script_push_modules(L);
  bool is_late = module && lua_getfield(L, -1, module->file) == LUA_TNIL &&
                 reload_push_note(L, NOTE_SLOTS) != LUA_TNIL;
  lua_settop(L, 1);
  return is_late;
}

// Stands in for `require`, so that a module which is first needed in mid-game has a baseline too.
// Its own tables take no numbers from the cart's objects.
static int require_and_record(lua_State *L) {
  enum { NAME = 1, GLOBALS_BEFORE, MODULES_BEFORE, RESULT };
  lua_settop(L, NAME);
  bool is_late = is_late_load(L);
  if (is_late) {
    Tally tally = tally_of(L);
    weak_pause(L);
    lua_pushglobaltable(L);
    reload_copy_table(L);
    script_push_modules(L);
    reload_copy_table(L);
    tally_set(L, tally);
  }
  reload_push_note(L, NOTE_REQUIRE);
  lua_pushvalue(L, NAME);
  lua_call(L, 1, 1);
  if (!is_late) return 1;
  Tally tally = tally_of(L);
  weak_pause(L);
  record_changes(L, LUA_RIDX_GLOBALS, GLOBALS_BEFORE);
  record_changes(L, SLOT_MODULES, MODULES_BEFORE);
  reload_push_note(L, NOTE_LATE);
  lua_pushvalue(L, NAME);
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
  lua_settop(L, RESULT);
  tally_set(L, tally);
  return 1;
}

static int prepare(lua_State *L) {
  lua_getglobal(L, "require");
  reload_set_note(L, NOTE_REQUIRE);
  lua_register(L, "require", require_and_record);
  lua_newtable(L);
  reload_set_note(L, NOTE_LATE);
  lua_pushinteger(L, script_of(L)->observer.tally.identities); // the cart's, while this observes
  reload_set_note(L, NOTE_IDENTITIES);
  lua_pushglobaltable(L);
  reload_copy_globals(L);
  reload_set_note(L, NOTE_API);
  return 0;
}

void reload_copy_globals(lua_State *L) {
  reload_copy_table(L);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (!lua_istable(L, -1)) continue;
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    reload_copy_table(L);
    lua_rawset(L, -5);
  }
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, LUA_GNAME);
}

void reload_prepare(Machine *machine) {
  script_observe(machine, prepare, NULL, &(Error){0}); // an empty machine has room for this
}

static int forget_baseline(lua_State *L) {
  lua_pushnil(L);
  reload_set_note(L, NOTE_SLOTS);
  lua_gc(L, LUA_GCCOLLECT);
  return 0;
}

void reload_take_baseline(Machine *machine) {
  if (!script_observe(machine, reload_record, NULL, &(Error){0}))
    script_observe(machine, forget_baseline, NULL, &(Error){0});
}
