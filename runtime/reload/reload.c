// A reload from start to end, and the rehearsal of the new code.
#include "runtime/reload/reloading.h"

#include <stdlib.h>
#include <string.h>

// The parts of a machine that a cart's start can change, outside the Lua heap.
typedef struct Stage {
  Machine machine;
  Tally tally;
  uint8_t screen[SCREEN_PIXELS];
} Stage;

void reload_give_up(Reload *reload, const char *format, ...) {
  FORMAT_INTO(reload->obstacle, sizeof reload->obstacle);
  call_error(reload->L, "%s", reload->obstacle);
}

// Exchanges the registry's globals, state and modules with the other set.
static void swap_roots(lua_State *L) {
  reload_push_note(L, NOTE_OTHER_ROOTS);
  for (int i = 0; i < (int)COUNT_OF(RELOAD_ROOTS); i++) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, RELOAD_ROOTS[i]);
    lua_rawgeti(L, -2, i + 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, RELOAD_ROOTS[i]);
    lua_rawseti(L, -2, i + 1);
  }
  lua_pop(L, 1);
}

// Strings find their methods in a table of the globals', which carts add to. Exchanges that table
// with the one on top of the stack.
static void swap_string_methods(lua_State *L) {
  push_gc(L, obj2gco(G(L)->mt[LUA_TSTRING]));
  lua_getfield(L, -1, "__index");
  lua_rotate(L, -3, -1);
  lua_setfield(L, -3, "__index");
  lua_remove(L, -2);
}

static void move_note(lua_State *L, int from, int to) {
  reload_push_note(L, from);
  reload_set_note(L, to);
  lua_pushnil(L);
  reload_set_note(L, from);
}

static int begin_rehearsal(lua_State *L) {
  Reload *reload = lua_touserdata(L, 1);
  if (reload_push_note(L, NOTE_SLOTS) == LUA_TNIL)
    reload_give_up(reload, "the cart's data is too large to compare");
  move_note(L, NOTE_SLOTS, NOTE_BASE_SLOTS);
  move_note(L, NOTE_BACKDROP, NOTE_BASE_BACKDROP);
  lua_newtable(L);
  reload->marker = gcvalue(stack_value(L, -1));
  reload_set_note(L, NOTE_PROTOS);
  reload_outline(reload, reload->request->old_cart, machine_of(L)->host->cart);

  lua_newtable(L);
  reload_push_note(L, NOTE_API);
  reload_copy_globals(L);
  lua_getfield(L, -1, "string");
  swap_string_methods(L);
  reload_set_note(L, NOTE_STRING_METHODS);
  lua_rawseti(L, -2, 1);
  for (int i = 2; i <= (int)COUNT_OF(RELOAD_ROOTS); i++) {
    lua_newtable(L);
    lua_rawseti(L, -2, i);
  }
  reload_set_note(L, NOTE_OTHER_ROOTS);
  swap_roots(L);
  // Numbered as in a real start, objects come out of `pairs` in the same order.
  reload_push_note(L, NOTE_IDENTITIES);
  G(L)->identities = (unsigned)lua_tointeger(L, -1);
  return 0;
}

static int rehearse_late_modules(lua_State *L) {
  reload_push_note(L, NOTE_LATE);
  for (lua_Integer i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++) {
    const char *name = lua_tostring(L, -1);
    if (cart_find_module(machine_of(L)->host->cart, name)) script_require(L, name);
    lua_settop(L, 2);
  }
  return 0;
}

// Puts the machine as it is before a cart starts.
static void clear_stage(Machine *machine, Stage *live, const ReloadRequest *request) {
  Canvas *canvas = &machine->canvas;
  live->machine = *machine;
  live->tally = tally_of(machine->script->main);
  memcpy(live->screen, canvas->screen->cells, sizeof live->screen);
  grid_retain(canvas->target);
  canvas_draw_to(canvas, NULL);
  canvas_set_clip(canvas, CLIP_NONE);
  canvas_set_dither(canvas, DITHER_SOLID);
  canvas_reset_swaps(canvas);
  canvas->camera_x = canvas->camera_y = 0;
  canvas->font = NULL; // `live` has its reference now
  memset(canvas->screen->cells, COLOR_COUNT - 1, sizeof live->screen);
  machine->random.state = request->seed;
  machine->audio = (Audio){0};
  machine->map = (LiveMap){0};
  machine->frame = 0;
  machine->start_assets = 0;
  machine->arena->nominal_debt = 0;
  machine->save = NULL;
  machine->save_size = 0;
  machine_set_save(machine, request->save.data, request->save.size);
  machine_hear_first_events(machine);
}

static void restore_stage(Machine *machine, const Stage *live) {
  machine_set_save(machine, NULL, 0);
  records_free(&machine->heard.records, machine->arena);
  live_map_reset(&machine->map, machine->arena);
  grid_release(machine->canvas.target);
  font_release(machine->canvas.font);
  unsigned start_assets = machine->start_assets;
  *machine = live->machine;
  machine->start_assets = start_assets;
  memcpy(machine->canvas.screen->cells, live->screen, sizeof live->screen);
  tally_set(machine->script->main, live->tally);
}

static void merge_backdrop(Reload *reload, const Backdrop *base, const Backdrop *fresh) {
  lua_State *L = reload->L;
  if (base->map_name != fresh->map_name)
    reload_give_up(reload, "the edit changes the map that the cart starts with");
  if (!reload_merge_map(machine_of(L), reload->request->old_cart, base, fresh)) out_of_memory(L);

  uint8_t *screen = machine_of(L)->canvas.screen->cells;
  if (memcmp(screen, base->screen, SCREEN_PIXELS) == 0)
    memcpy(screen, fresh->screen, SCREEN_PIXELS);
}

// Whether the live value is to follow the edit.
static bool follows(Reload *reload, const char *name, const void *base, const void *fresh,
                    const void *live, size_t size) {
  if (memcmp(base, fresh, size) == 0 || memcmp(live, fresh, size) == 0) return false;
  if (memcmp(live, base, size) == 0) return true;
  reload_keep(reload, name);
  return false;
}

#define FOLLOWS(name, field)                                                                       \
  follows(reload, name, &base->field, &fresh->field, &live->field, sizeof live->field)

static void merge_canvas_and_sound(Reload *reload, const Backdrop *old, const Backdrop *new) {
  if (old->font != new->font)
    reload_give_up(reload, "the edit changes the font that the cart starts with");
  if (old->sound != new->sound)
    reload_give_up(reload, "the edit changes what the cart starts playing");

  const Canvas *base = &old->canvas, *fresh = &new->canvas;
  Canvas *live = &machine_of(reload->L)->canvas;
  canvas_draw_to(live, NULL);
  if (FOLLOWS("the camera's x", camera_x)) live->camera_x = fresh->camera_x;
  if (FOLLOWS("the camera's y", camera_y)) live->camera_y = fresh->camera_y;
  if (FOLLOWS("the clip", clip)) canvas_set_clip(live, fresh->clip);
  if (FOLLOWS("the dither", dither)) canvas_set_dither(live, fresh->dither);
  if (FOLLOWS("the colour swaps", swaps))
    for (int color = 0; color < COLOR_COUNT; color++) canvas_swap(live, color, fresh->swaps[color]);
}

static Table *note_table(lua_State *L, int note) {
  reload_push_note(L, note);
  L->top.p--;
  return hvalue(s2v(L->top.p));
}

static int merge(lua_State *L) {
  Reload *reload = lua_touserdata(L, 1);
  swap_roots(L);
  reload_push_note(L, NOTE_STRING_METHODS);
  swap_string_methods(L);
  lua_pop(L, 1);
  lua_gc(L, LUA_GCCOLLECT);
  lua_gc(L, LUA_GCSTOP);
  G(L)->gcstopem = true;
  reload->base_slots = note_table(L, NOTE_BASE_SLOTS);
  reload->fresh_slots = note_table(L, NOTE_SLOTS);
  reload_pair_up(reload);

  reload_push_note(L, NOTE_BASE_BACKDROP);
  reload_push_note(L, NOTE_BACKDROP);
  const Backdrop *base = lua_touserdata(L, -2), *fresh = lua_touserdata(L, -1);
  lua_pop(L, 2);
  merge_canvas_and_sound(reload, base, fresh);
  reload_merge(reload);
  merge_backdrop(reload, base, fresh);
  reload_replace_objects(reload);
  for (int note = NOTE_BASE_SLOTS; note <= NOTE_PROTOS; note++) {
    lua_pushnil(L);
    reload_set_note(L, note);
  }
  G(L)->gcstopem = false;
  lua_gc(L, LUA_GCRESTART);
  lua_gc(L, LUA_GCCOLLECT);
  reload_check_leftovers(reload);
  return 0;
}

static ReloadResult rehearse(Machine *machine, int64_t work_limit, Error *error) {
  WORK_SCOPE(work_limit);
  if (!script_start(machine, error) || !script_check_callbacks(machine, error))
    return RELOAD_BROKEN;
  // Such a module may rely on what the game has done since `init`.
  return script_protect(machine, rehearse_late_modules, NULL, error) ? RELOAD_DONE
                                                                     : RELOAD_NEEDS_REPLAY;
}

static ReloadResult run(Machine *machine, Reload *reload, Stage *live, Error *error) {
  WORK_SCOPE(WORK_UNLIMITED);
  clear_stage(machine, live, reload->request);
  if (!script_protect(machine, begin_rehearsal, reload, error)) return RELOAD_BROKEN;
  ReloadResult result = rehearse(machine, reload->request->work_limit, error);
  if (result != RELOAD_DONE) return result;

  if (!script_observe(machine, reload_record, NULL, error)) return RELOAD_NEEDS_REPLAY;
  restore_stage(machine, live);
  return script_observe(machine, merge, reload, error) ? RELOAD_DONE : RELOAD_NEEDS_REPLAY;
}

static void free_outline(Outline *outline) {
  arrfree(outline->functions);
  hmfree(outline->by_fingerprint);
}

static void free_reload(Reload *reload) {
  free_outline(&reload->old);
  free_outline(&reload->new);
  hmfree(reload->code_digests);
  arrfree(reload->pairs);
  arrfree(reload->doubts);
  arrfree(reload->variables);
  hmfree(reload->partners);
  hmfree(reload->fresh_locals);
  hmfree(reload->forwards);
  arrfree(reload->moved_keys);
  hmfree(reload->stale);
  hmfree(reload->routes);
}

ReloadResult reload_machine(Machine *machine, ReloadRequest *request, Error *error) {
  Reload reload = {.L = machine->script->main, .request = request};
  AUTO_FREE Stage *live = or_abort(malloc(sizeof *live));
  request->kept = (Kept){0};
  ReloadResult result = run(machine, &reload, live, error);
  // Two copies of the cart's data may not fit where one would.
  bool lacks_memory = result == RELOAD_BROKEN && error->kind == ERROR_MEMORY;
  if (lacks_memory || reload.obstacle[0]) {
    fail(error, ERROR_CART, "%s",
         lacks_memory ? "there is no room to try the edit beside the game" : reload.obstacle);
    result = RELOAD_NEEDS_REPLAY;
  }
  free_reload(&reload);
  return result;
}
