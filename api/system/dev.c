#include "api/system/dev.h"

#include "api/system/dev_bindings.h"
#include "runtime/base/list.h"
#include <string.h>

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

static int rewind_key(lua_State *L) {
  lua_pushstring(L, dev_of(L)->session->settings.keymap.keys[ACTION_REWIND][0]);
  return 1;
}

static const ApiFunction functions[] = {
    {"dev.size", dev_size, "(): integer, integer", "The width and height of the view.",
     "log(dev.size())"},
    {"dev.show", dev_show, "(view: Grid, colors: table<integer, integer>)",
     "Puts a grid of the view's size in the window, with a 0xRRGGBB for each of its values.",
     "dev.show(Grid.new(dev.size()), { [0] = 0xff0000 })"},
    {"dev.palette", dev_palette, "(): integer", "The game's eight colours, each as 0xRRGGBB.",
     "log(dev.palette())"},
    {"dev.drawGame", dev_draw_game,
     "(view: Grid, x: integer, y: integer, scale: integer, firstColor: integer)",
     "Copies the game's screen into the view. The game gets the mouse there.",
     "dev.drawGame(Grid.new(dev.size()), 0, 0, 2, 16)"},
    {"dev.event", dev_event, "(): table?",
     "Takes the oldest event. Its `kind` is `key`, `text`, `paste`, `pointer`, `blur` or `close`.",
     "log(dev.event())"},
    {"dev.focus", dev_focus, "(game: boolean): boolean",
     "Gives the keyboard to the game, or to the studio. Says whether the game reads letters.",
     "dev.focus(true)"},
    {"dev.copy", dev_copy, "(text: string)", "Puts text on the system's clipboard.",
     "dev.copy(\"C4\")"},
    {"dev.quit", dev_quit, "()", "Ends the session.", "dev.quit()"},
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
    {"dev.rewindKey", rewind_key, "(): string", "The player's key for rewinding.",
     "log(dev.rewindKey())"},
    {0},
};

const ApiTopic api_dev = {
    .title = "Authors' tools",
    .summary =
        "Only the overlay of `dusk8 dev`, built in from `carts/system/dev/`, has this table.",
    .functions = functions,
};
