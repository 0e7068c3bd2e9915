#include "api/system/dev.h"

#include "api/support/grid_object.h"
#include "runtime/base/list.h"
#include "runtime/base/palette.h"
#include "runtime/dev/dev.h"
#include <string.h>

// These follow the console's eight, so that they stand out against any game.
static const uint32_t SIGNAL_COLORS[COLOR_COUNT] = {0xff6b6b, 0x7ee08a, 0xffc857, 0x62d0ff,
                                                    0x040a10, 0x3a1620, 0x8496ad, 0xffffff};

static Dev *dev_of(lua_State *L) {
  return machine_of(L)->host->context;
}

static Grid *check_view(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  if (grid->width != DEV_WIDTH || grid->height != DEV_HEIGHT)
    argument_error(L, 1, "must be %d by %d", DEV_WIDTH, DEV_HEIGHT);
  return grid;
}

static int layout(lua_State *L) {
  static const int SIZES[] = {DEV_WIDTH, DEV_HEIGHT, DEV_GAME_MARGIN, DEV_GAME_SCALE * SCREEN_SIZE};
  for (size_t i = 0; i < COUNT_OF(SIZES); i++) lua_pushinteger(L, SIZES[i]);
  return COUNT_OF(SIZES);
}

static int show(lua_State *L) {
  const uint8_t *cells = check_view(L)->cells;
  uint32_t colors[2 * COLOR_COUNT], *rgba = dev_of(L)->rgba;
  for (int i = 0; i < 2 * COLOR_COUNT; i++) {
    uint32_t rgb = i < COLOR_COUNT ? PALETTE[i] : SIGNAL_COLORS[i - COLOR_COUNT];
    const uint8_t bytes[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
    memcpy(&colors[i], bytes, sizeof bytes);
  }
  for (int i = 0; i < DEV_WIDTH * DEV_HEIGHT; i++) rgba[i] = colors[cells[i] % COUNT_OF(colors)];
  return 0;
}

static int draw_game(lua_State *L) {
  enum { SIDE = DEV_GAME_SCALE * SCREEN_SIZE };
  Grid *view = check_view(L);
  const Session *session = dev_of(L)->session;
  const uint8_t *pixels = session_screen(session) == SCREEN_PAUSED
                              ? session->picture
                              : timeline_picture(session->timeline);
  for (int y = 0; y < SIDE; y++) {
    uint8_t *cells = grid_row(view, DEV_GAME_MARGIN + y) + DEV_GAME_MARGIN;
    if (y % DEV_GAME_SCALE)
      memcpy(cells, cells - DEV_WIDTH, SIDE);
    else
      for (int x = 0; x < SIDE; x++)
        cells[x] = pixels[y / DEV_GAME_SCALE * SCREEN_SIZE + x / DEV_GAME_SCALE];
  }
  return 0;
}

static int status(lua_State *L) {
  const Dev *dev = dev_of(L);
  static const char *const NAMES[] = {
      [MODE_PLAYING] = "playing", [MODE_MENU] = "playing",        [MODE_PAUSED] = "paused",
      [MODE_STEPPING] = "paused", [MODE_REWINDING] = "rewinding", [MODE_FAILED] = "stopped"};
  lua_pushstring(L, dev->whole.is_set ? "replaying" : NAMES[timeline_mode(dev->session->timeline)]);
  lua_pushstring(L, dev->session->title);
  lua_pushboolean(L, dev->has_trails);
  return 3;
}

static int timeline(lua_State *L) {
  const Dev *dev = dev_of(L);
  lua_pushinteger(L, timeline_frame(dev->whole.is_set ? dev->replay : dev->session->timeline));
  lua_pushinteger(L, dev->whole.is_set ? dev->whole.input.last_frame
                                       : timeline_last_frame(dev->session->timeline));
  lua_newtable(L);
  for (ptrdiff_t i = 0; !dev->whole.is_set && i < arrlen(dev->edit_frames); i++) {
    lua_pushinteger(L, dev->edit_frames[i]);
    lua_rawseti(L, -2, i + 1);
  }
  return 3;
}

static int wish(lua_State *L) {
  static const char *const NAMES[] = {"pause",  "play",   "seek",    "trails",
                                      "replay", "cancel", "restart", NULL};
  dev_of(L)->wish = WISH_PAUSE + luaL_checkoption(L, 1, NULL, NAMES);
  dev_of(L)->wished_frame = (uint32_t)CLAMP(opt_floor(L, 2, 0), 0, INT32_MAX);
  return 0;
}

static int meters(lua_State *L) {
  const Dev *dev = dev_of(L);
  const Console *console = timeline_console(dev->session->timeline);
  lua_pushnumber(L, dev->frame_seconds * 1000);
  lua_pushinteger(L, console->frame_work);
  lua_pushinteger(L, console->options.work_limit);
  lua_pushinteger(L, (lua_Integer)arena_bytes_used(console->machine->arena));
  lua_pushinteger(L, ARENA_SIZE);
  return 5;
}

static int problem(lua_State *L) {
  const Dev *dev = dev_of(L);
  const Console *console = timeline_console(dev->session->timeline);
  bool is_of_save = dev->trouble.kind != ERROR_NONE;
  const Error *error = is_of_save ? &dev->trouble : &console->fault;
  if (error->kind == ERROR_NONE) return 0;
  lua_pushstring(L, error->message);
  lua_pushstring(L, error->trace);
  lua_pushboolean(L, is_of_save);
  const Cart *cart = is_of_save ? dev->newest : console->host.cart;
  const Module *module = cart_module_at_fault(cart, error->message, NULL);
  if (module) lua_pushlstring(L, module->source.data, module->source.size);
  return module ? 4 : 3;
}

static int news(lua_State *L) {
  const Dev *dev = dev_of(L);
  lua_pushstring(L, dev->news);
  lua_pushinteger(L, dev->news_count);
  lua_pushstring(L, dev->session->notice_ticks > 0 ? dev->session->notice : NULL);
  return 3;
}

static int log_count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)MIN(dev_of(L)->log_count, DEV_LOG_LINES));
  return 1;
}

static int log_line(lua_State *L) {
  const Dev *dev = dev_of(L);
  int age = check_range(L, 1, 1, (int)MIN(dev->log_count, DEV_LOG_LINES));
  const LogLine *line = &dev->log[(dev->log_count - (uint64_t)age) % DEV_LOG_LINES];
  lua_pushstring(L, line->text);
  lua_pushinteger(L, line->frame);
  return 2;
}

static int row_count(lua_State *L) {
  lua_pushinteger(L, arrlen(dev_of(L)->rows));
  return 1;
}

static const StateRow *check_row(lua_State *L) {
  return &dev_of(L)->rows[check_range(L, 1, 1, (int)arrlen(dev_of(L)->rows)) - 1];
}

static int row(lua_State *L) {
  const StateRow *found = check_row(L);
  lua_pushinteger(L, found->depth);
  lua_pushstring(L, found->key);
  lua_pushstring(L, found->value);
  lua_pushstring(L, found->type);
  if (found->can_open) lua_pushboolean(L, found->is_open);
  return 4 + found->can_open;
}

static int toggle_row(lua_State *L) {
  Dev *dev = dev_of(L);
  const StateRow *found = check_row(L);
  for (ptrdiff_t i = arrlen(dev->open_rows); i-- > 0;)
    if (dev->open_rows[i] == found->path) arrdelswap(dev->open_rows, i);
  if (!found->is_open) arrput(dev->open_rows, found->path);
  dev->rows_are_stale = true;
  return 0;
}

static int keys(lua_State *L) {
  const Dev *dev = dev_of(L);
  for (int i = 0; i < dev->key_count; i++) lua_pushstring(L, dev->keys[i]);
  return dev->key_count;
}

static int rewind_key(lua_State *L) {
  lua_pushstring(L, dev_of(L)->session->settings.keymap.keys[ACTION_REWIND][0]);
  return 1;
}

static int pointer(lua_State *L) {
  const Dev *dev = dev_of(L);
  lua_pushinteger(L, dev->pointer.x);
  lua_pushinteger(L, dev->pointer.y);
  lua_pushboolean(L, dev->pointer.is_down);
  lua_pushboolean(L, dev->pointer.was_pressed);
  lua_pushinteger(L, dev->pointer.wheel);
  return 5;
}

static const ApiFunction functions[] = {
    {"dev.layout", layout, "(): integer, integer, integer, integer",
     "The width and height of the view, and the margin and side of the game in it.",
     "log(dev.layout())"},
    {"dev.show", show, "(view: Grid)",
     "Puts a grid in the window. Colours 8 to 15 are red, green, amber, blue, black, dark red, "
     "grey and white.",
     "dev.show(Grid.new(480, 300))"},
    {"dev.drawGame", draw_game, "(view: Grid)",
     "Copies the game's screen to its place in the view.", "dev.drawGame(Grid.new(480, 300))"},
    {"dev.drawPhysics", dev_draw_physics,
     "(awake: integer, resting: integer, contact: integer, joint: integer): integer, integer",
     "Draws the worlds that the game has just stepped, in these colours. Counts their bodies and "
     "contacts.",
     "log(dev.drawPhysics(9, 11, 8, 10))"},
    {"dev.status", status, "(): string, string, boolean",
     "`playing`, `paused`, `rewinding`, `replaying` or `stopped`; the title; and whether trails "
     "show.",
     "log(dev.status())"},
    {"dev.timeline", timeline, "(): integer, integer, integer[]",
     "The present frame, the last, and those of the edits. During a replay, they are the replay's.",
     "log(dev.timeline())"},
    {"dev.wish", wish, "(what: string, frame?: number)",
     "Asks for `pause`, `play`, `seek`, `trails`, `replay`, `cancel` or `restart`.",
     "dev.wish(\"seek\", 60)"},
    {"dev.meters", meters, "(): number, integer, integer, integer, integer",
     "The last frame's milliseconds, its work and the limit, and the bytes in use and the limit.",
     "log(dev.meters())"},
    {"dev.problem", problem, "(): string?, string, boolean, string?",
     "The error to show, its trace, whether it is about a save, and the source of its file.",
     "log(dev.problem())"},
    {"dev.news", news, "(): string, integer, string?",
     "What became of the last save, a count that rises with each, and the session's notice.",
     "log(dev.news())"},
    {"dev.logCount", log_count, "(): integer", "How many of the game's log lines are kept.",
     "log(dev.logCount())"},
    {"dev.logLine", log_line, "(age: integer): string, integer",
     "A log line and its frame. The newest is 1.", "log(dev.logLine(1))"},
    {"dev.rowCount", row_count, "(): integer", "How many rows the tree of `state` has.",
     "log(dev.rowCount())"},
    {"dev.row", row, "(index: integer): integer, string, string, string, boolean?",
     "A row's depth, key, value and type, and whether it is open, if it can be.",
     "log(dev.row(1))"},
    {"dev.toggleRow", toggle_row, "(index: integer)", "Opens or closes a row.", "dev.toggleRow(1)"},
    {"dev.keys", keys, "(): string?",
     "Each key that has gone down or repeated since the last frame.", "log(dev.keys())"},
    {"dev.rewindKey", rewind_key, "(): string", "The player's key for rewinding.",
     "log(dev.rewindKey())"},
    {"dev.pointer", pointer, "(): integer, integer, boolean, boolean, integer",
     "The mouse's place in the view, whether its button is down and has just gone down, and the "
     "turn of its wheel.",
     "log(dev.pointer())"},
    {0},
};

const ApiTopic api_dev = {
    .title = "Authors' tools",
    .summary =
        "Only the overlay of `dusk8 dev`, built in from `carts/system/dev/`, has this table.",
    .functions = functions,
};
