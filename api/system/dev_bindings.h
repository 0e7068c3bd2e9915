// The functions of the `dev` table that have files of their own.
#pragma once

#include "runtime/dev/dev.h"
#include "runtime/script/binding.h"

static inline Dev *dev_of(lua_State *L) {
  return machine_of(L)->host->context;
}

// The bindings in dev_desk.c.
int dev_size(lua_State *L);
int dev_show(lua_State *L);
int dev_palette(lua_State *L);
int dev_draw_game(lua_State *L);
int dev_event(lua_State *L);
int dev_focus(lua_State *L);
int dev_copy(lua_State *L);
int dev_quit(lua_State *L);

// The binding in dev_physics.c.
int dev_draw_physics(lua_State *L);
