// The functions of the `dev` table that have files of their own.
#pragma once

#include "runtime/dev/dev.h"
#include "runtime/script/binding.h"
#include <stdlib.h>

static inline Dev *dev_of(lua_State *L) {
  return machine_of(L)->host->context;
}

// The first of the game's colours, among the values of the studio's grids.
enum { STUDIO_FIRST_COLOR = 16 };

static inline void push_and_free(lua_State *L, Bytes bytes) {
  lua_pushlstring(L, bytes.data, bytes.size);
  free(bytes.data);
}

// dev_assets.c
void push_assets(lua_State *L, const Cart *cart);
void read_palette(lua_State *L, int index, uint32_t palette[COLOR_COUNT]);
int dev_put(lua_State *L);
int dev_objects(lua_State *L);

// The bindings in dev_files.c.
int dev_stamp(lua_State *L);
int dev_read_cart(lua_State *L);
int dev_rewrite(lua_State *L);
int dev_keep_copy(lua_State *L);
int dev_rescue(lua_State *L);
int dev_report(lua_State *L);
int dev_patch_png(lua_State *L);
int dev_deflate(lua_State *L);
int dev_inflate(lua_State *L);

// The bindings in dev_sound.c.
int dev_tidy_sound(lua_State *L);
int dev_listen(lua_State *L);
int dev_play_note(lua_State *L);
int dev_play_part(lua_State *L);
int dev_playhead(lua_State *L);

// The bindings in dev_desk.c.
int dev_camera(lua_State *L);
int dev_size(lua_State *L);
int dev_show(lua_State *L);
int dev_palette(lua_State *L);
int dev_draw_game(lua_State *L);
int dev_event(lua_State *L);
int dev_focus(lua_State *L);
int dev_copy(lua_State *L);
int dev_owe(lua_State *L);
int dev_quit(lua_State *L);

// The binding in dev_physics.c.
int dev_draw_physics(lua_State *L);

// The bindings in dev_questions.c.
int dev_module(lua_State *L);
int dev_code_file(lua_State *L);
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
