// The studio's window: its events, its view and the clipboard.
#include "api/support/grid_object.h"
#include "api/system/dev_bindings.h"
#include "runtime/base/list.h"

static Desk *desk_of(lua_State *L) {
  return &dev_of(L)->desk;
}

static Grid *check_view(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  const ToolView *view = &desk_of(L)->view;
  if (grid->width != view->width || grid->height != view->height)
    argument_error(L, 1, "must be %d by %d", view->width, view->height);
  return grid;
}

int dev_size(lua_State *L) {
  lua_pushinteger(L, desk_of(L)->view.width);
  lua_pushinteger(L, desk_of(L)->view.height);
  return 2;
}

int dev_show(lua_State *L) {
  const Grid *view = check_view(L);
  uint32_t colors[DESK_COLORS];
  check_table(L, 2);
  for (int i = 0; i < DESK_COLORS; i++) {
    lua_rawgeti(L, 2, i);
    colors[i] = (uint32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
  }

  desk_show(desk_of(L), view->cells, colors);
  return 0;
}

int dev_palette(lua_State *L) {
  for (int i = 0; i < COLOR_COUNT; i++) lua_pushinteger(L, dev_of(L)->newest->palette[i]);
  return COLOR_COUNT;
}

int dev_draw_game(lua_State *L) {
  Grid *view = check_view(L);
  int scale = check_range(L, 4, 1, MIN(view->width, view->height) / SCREEN_SIZE);
  int side = scale * SCREEN_SIZE, first_color = check_range(L, 5, 0, DESK_COLORS - COLOR_COUNT);
  ToolView *place = &desk_of(L)->view;
  place->game_left = check_range(L, 2, 0, view->width - side);
  place->game_top = check_range(L, 3, 0, view->height - side);
  place->game_scale = scale;

  const Session *session = dev_of(L)->session;
  bool is_menu = session_screen(session) == SCREEN_PAUSED;
  const uint8_t *pixels = is_menu ? session->picture : timeline_picture(session->timeline);
  if (is_menu) first_color = 0; // a view's first colours are the console's own
  for (int y = 0; y < SCREEN_SIZE; y++) {
    uint8_t *row = grid_row(view, place->game_top + y * scale) + place->game_left, *cell = row;
    for (int x = 0; x < SCREEN_SIZE; x++, pixels++)
      for (int i = 0; i < scale; i++) *cell++ = (uint8_t)(first_color + *pixels);
    for (int i = 1; i < scale; i++) memcpy(row + (ptrdiff_t)i * view->width, row, (size_t)side);
  }
  return 0;
}

int dev_camera(lua_State *L) {
  int64_t x, y;
  inspect_scene_camera(dev_console(dev_of(L))->machine, &x, &y);
  lua_pushinteger(L, CLAMP(x, -INT32_MAX, INT32_MAX));
  lua_pushinteger(L, CLAMP(y, -INT32_MAX, INT32_MAX));
  return 2;
}

int dev_event(lua_State *L) {
  static const char *const KINDS[] = {
      [TOOL_KEY] = "key",         [TOOL_TEXT] = "text", [TOOL_PASTE] = "paste",
      [TOOL_POINTER] = "pointer", [TOOL_BLUR] = "blur", [TOOL_CLOSE] = "close"};
  Desk *desk = desk_of(L);
  if (arrlen(desk->events) == 0) return 0;

  const ToolEvent *event = &desk->events[0];
  lua_newtable(L);
  set_text(L, "kind", KINDS[event->kind]);
  set_text(L, "text", event->text);
  set_text(L, "place", event->place);
  set_integer(L, "x", event->x);
  set_integer(L, "y", event->y);
  set_integer(L, "buttons", event->buttons);
  set_integer(L, "wheel", event->wheel);
  set_flag(L, "isDown", event->is_down);
  set_flag(L, "isRepeat", event->is_repeat);
  set_flag(L, "shift", event->modifiers & TOOL_SHIFT);
  set_flag(L, "ctrl", event->modifiers & TOOL_CTRL);
  set_flag(L, "alt", event->modifiers & TOOL_ALT);

  desk_drop_first_event(desk);
  return 1;
}

int dev_focus(lua_State *L) {
  ToolView *view = &desk_of(L)->view;
  bool wants_text = !opt_flag(L, 1);
  if (wants_text && !view->wants_text) controls_release_keys(&dev_of(L)->session->controls);
  view->wants_text = wants_text;
  lua_pushboolean(L, dev_of(L)->code->has_keyboard);
  return 1;
}

int dev_copy(lua_State *L) {
  desk_copy(desk_of(L), check_string(L, 1, NULL));
  return 0;
}

int dev_owe(lua_State *L) {
  desk_of(L)->is_owing = opt_flag(L, 1);
  return 0;
}

int dev_quit(lua_State *L) {
  session_request(dev_of(L)->session, REQUEST_QUIT, NULL);
  return 0;
}
