// The `input` that `update` gets: a new table each frame, so that a cart may keep or change it.
// It is a copy of a template's nodes, which costs far less than setting sixty fields.
#include "runtime/script/vm.h"

#include "runtime/script/lua/copy_nodes.h"
#include <lgc.h>

enum {
  FIRST_FIELDS = BUTTON_P2 * BUTTON_FORMS + 3,
  SECOND_FIELDS = PAD_BUTTON_COUNT * BUTTON_FORMS
};

static const char *const SUFFIXES[BUTTON_FORMS] = {"", "Pressed", "Released"};

// Adding a key may move others, so the templates are visited twice: to add, then to find.
static uint8_t visit_field(lua_State *L, int slot, const char *name, const char *suffix) {
  Table *template = hvalue(registry_slot(L, slot));
  lua_pushfstring(L, "%s%s", name, suffix);
  TValue *key = s2v(L->top.p - 1), absent;
  setbfvalue(&absent);
  luaH_set(L, template, key, &absent);
  uint8_t node = (uint8_t)(nodefromval(luaH_get(template, key)) - template->node);
  lua_pop(L, 1);
  return node;
}

static void visit_fields(lua_State *L, InputNodes *nodes) {
  for (int button = 0; button < BUTTON_COUNT; button++)
    for (int form = 0; form < BUTTON_FORMS; form++)
      nodes->buttons[button][form] =
          visit_field(L, button < BUTTON_P2 ? SLOT_INPUT : SLOT_SECOND_PAD,
                      BUTTON_NAMES[button % BUTTON_P2], SUFFIXES[form]);
  nodes->mouse_x = visit_field(L, SLOT_INPUT, "mouseX", "");
  nodes->mouse_y = visit_field(L, SLOT_INPUT, "mouseY", "");
  nodes->second_pad = visit_field(L, SLOT_INPUT, "p2", "");
}

// A wheel at rest is no field of its own, since that would change `pairs(input)` for older carts.
static void inherit_wheel(lua_State *L) {
  lua_createtable(L, 0, 1);
  lua_createtable(L, 0, 1);
  set_integer(L, "wheel", 0);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
}

void input_table_open(lua_State *L) {
  lua_createtable(L, 0, FIRST_FIELDS);
  inherit_wheel(L);
  lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_INPUT);
  lua_createtable(L, 0, SECOND_FIELDS);
  lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_SECOND_PAD);
  for (int visit = 0; visit < 2; visit++) visit_fields(L, &script_of(L)->input_nodes);
}

// Runs no step of the collector, so the copy stays white and stores into it need no barrier.
static Table *push_copy(lua_State *L, int slot) {
  Table *copy = luaH_new(L);
  sethvalue2s(L, L->top.p, copy);
  L->top.p++;

  Table *template = hvalue(registry_slot(L, slot));
  copy_nodes(L, copy, template, true);
  copy->metatable = template->metatable;
  return copy;
}

// Sets a field of the table on top of the stack to the keys that are in `keys` but not in `except`.
static void set_keys(lua_State *L, const char *field, KeySet keys, KeySet except) {
  lua_newtable(L);
  for (int key = 0; key < KEY_COUNT; key++)
    if (keys_include(keys, key) && !keys_include(except, key)) set_flag(L, KEY_NAMES[key], true);
  lua_setfield(L, -2, field);
}

static void set_keyboard(lua_State *L, const Machine *machine) {
  set_keys(L, "keys", machine->input.keys, (KeySet){0});
  set_keys(L, "keysPressed", machine->input.keys, machine->previous_input.keys);

  const char *events = machine->input.events;
  luaL_Buffer text;
  luaL_buffinit(L, &text);
  for (Event event; events_next(&events, &event);)
    if (event.kind == EVENT_TEXT) luaL_addlstring(&text, event.text, event.text_size);
  luaL_pushresult(&text);
  lua_setfield(L, -2, "text");
}

static void set_wheel(lua_State *L, const char *events) {
  lua_Integer notches = 0;
  for (Event event; events_next(&events, &event);)
    if (event.kind == EVENT_WHEEL) notches += event.wheel;
  if (notches != 0) set_integer(L, "wheel", notches);
}

void input_table_push(lua_State *L) {
  const Machine *machine = machine_of(L);
  const InputNodes *nodes = &machine->script->input_nodes;
  Table *first = push_copy(L, SLOT_INPUT), *second = push_copy(L, SLOT_SECOND_PAD);
  uint32_t now = machine->input.buttons, before = machine->previous_input.buttons;
  const uint32_t forms[BUTTON_FORMS] = {now, now & ~before, before & ~now};
  for (int form = 0; form < BUTTON_FORMS; form++) {
    for (uint32_t bits = forms[form] & ((1U << BUTTON_COUNT) - 1); bits; bits &= bits - 1) {
      int button = __builtin_ctz(bits);
      setbtvalue(gval(gnode(button < BUTTON_P2 ? first : second, nodes->buttons[button][form])));
    }
  }
  setivalue(gval(gnode(first, nodes->mouse_x)), machine->input.mouse_x);
  setivalue(gval(gnode(first, nodes->mouse_y)), machine->input.mouse_y);
  sethvalue(L, gval(gnode(first, nodes->second_pad)), second);
  lua_pop(L, 1);

  if (machine->input.events) set_wheel(L, machine->input.events);
  if (machine->cart->has_keyboard) set_keyboard(L, machine);
}
