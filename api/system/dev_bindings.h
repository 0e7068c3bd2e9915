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

// The bindings in dev_questions.c.
int dev_module(lua_State *L);
int dev_turn(lua_State *L);
int dev_release(lua_State *L);
int dev_dial(lua_State *L);
int dev_ask_pixel(lua_State *L);
int dev_ask_row(lua_State *L);
int dev_dismiss(lua_State *L);
int dev_answer(lua_State *L);
int dev_cause(lua_State *L);
int dev_pin(lua_State *L);
int dev_unpin(lua_State *L);
int dev_plot(lua_State *L);
int dev_try(lua_State *L);
int dev_open_line(lua_State *L);
