#include "api/system/dev.h"

#include "api/system/dev_bindings.h"
#include "runtime/base/list.h"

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
  lua_pushinteger(L, dev_history(dev) && !dev->whole.is_set ? history_first_frame(dev_history(dev))
                                                            : 0);
  return 4;
}

static int command(lua_State *L) {
  static const char *const NAMES[] = {"pause",  "play",   "seek",    "trails",
                                      "replay", "cancel", "restart", NULL};
  dev_of(L)->command = DEV_PAUSE + luaL_checkoption(L, 1, NULL, NAMES);
  dev_of(L)->seek_frame = (uint32_t)CLAMP(opt_floor(L, 2, 0), 0, INT32_MAX);
  return 0;
}

static int meters(lua_State *L) {
  const Dev *dev = dev_of(L);
  const Console *console = dev_console(dev);
  lua_pushnumber(L, dev->frame_seconds * 1000);
  lua_pushinteger(L, console->frame_work);
  lua_pushinteger(L, WORK_PER_SECOND / FRAME_RATE);
  lua_pushinteger(L, (lua_Integer)arena_bytes_used(console->machine->arena));
  lua_pushinteger(L, ARENA_SIZE);
  return 5;
}

static int problem(lua_State *L) {
  const Dev *dev = dev_of(L);
  const Console *console = dev_console(dev);
  bool is_of_save = dev->trouble.kind != ERROR_NONE;
  const Error *error = is_of_save ? &dev->trouble : &console->fault;
  if (error->kind == ERROR_NONE) return 0;
  lua_pushstring(L, error->message);
  lua_pushstring(L, error->trace);
  lua_pushboolean(L, is_of_save);
  const Cart *cart = is_of_save ? dev->newest : console->host.cart;
  const Module *module = cart_module_named(cart, error->file);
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

static int ticks(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)dev_of(L)->ticks);
  return 1;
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
    {"dev.owe", dev_owe, "(isOwing: boolean)",
     "Tells the host whether the editors hold an event or an edit that has not reached its file.",
     "dev.owe(false)"},
    {"dev.quit", dev_quit, "()", "Ends the session.", "dev.quit()"},
    {"dev.camera", dev_camera, "(): integer, integer", "Where the game's camera is.",
     "log(dev.camera())"},
    {"dev.stamp", dev_stamp, "(): integer?",
     "A number that changes with the cart's files. Nothing while a save is being waited for.",
     "log(dev.stamp())"},
    {"dev.readCart", dev_read_cart, "(): table?, string?",
     "The assets that the files hold, their sources and those files' contents; or why it does not "
     "load; or nothing if the files are changing.",
     "log(dev.readCart())"},
    {"dev.put", dev_put, "(kind: string, name: string, value: table, continues?: boolean)",
     "Gives the game a new version of an asset. An empty value takes an image or a map away.",
     "dev.put(\"sound\", \"\", { text = \"\" })"},
    {"dev.objects", dev_objects, "(map: string, most: integer): MapObject[]",
     "The first of a map's objects.", "log(#dev.objects(\"\", 10))"},
    {"dev.writeFile", dev_rewrite,
     "(file: string, content: string?, stamp: integer): table?, integer?, string?",
     "Replaces or removes a file if the stamp still holds and the cart would load. Gives its new "
     "sources and "
     "stamp, or the problem.",
     "dev.writeFile(\"sound.txt\", \"\", 1)"},
    {"dev.keepCopy", dev_keep_copy, "(file: string, content: string, beside?: boolean): string?",
     "Keeps a version of a file, and says where.", "log(dev.keepCopy(\"map.txt\", \"01\"))"},
    {"dev.rescue", dev_rescue, "(): boolean",
     "Keeps the whole cart with its edits, and says whether it could.", "log(dev.rescue())"},
    {"dev.report", dev_report, "(text: string)", "Writes a line in the terminal.",
     "dev.report(\"not saved\")"},
    {"dev.patchPng", dev_patch_png,
     "(png: string, before: Grid, oldPalette: integer[], after: Grid, palette: integer[], "
     "transparent?: integer): string?, string?",
     "A PNG with only the pixels that differ changed.",
     "dev.patchPng(\"\", screen, {}, screen, {})"},
    {"dev.deflate", dev_deflate, "(grid: Grid): string", "A grid's cells, compressed.",
     "log(#dev.deflate(screen))"},
    {"dev.inflate", dev_inflate, "(deflated: string, grid: Grid)",
     "Puts them into a grid of the same size.", "dev.inflate(dev.deflate(screen), screen)"},
    {"dev.tidySound", dev_tidy_sound, "(text: string): string?",
     "Sound as the console writes it, or nothing if the text is not sound.",
     "log(dev.tidySound(\"phrase 0\"))"},
    {"dev.listen", dev_listen, "(score?: string)",
     "Lets the studio be heard in the game's place, playing from this score; or ends that.",
     "dev.listen()"},
    {"dev.playPart", dev_play_part,
     "(kind?: string, number?: integer, loop?: boolean, from?: integer)",
     "Plays a phrase from a step, a chain from a position or a song from a chain; or stops.",
     "dev.playPart(\"song\", 0, true, 2)"},
    {"dev.playNote", dev_play_note, "(score: string)", "Plays that score's phrase 0 as well.",
     "dev.playNote(\"phrase 0\\nC4\")"},
    {"dev.playhead", dev_playhead, "(): integer?, integer, integer",
     "The place in the song, the position in the chain and the step that sound, each from 0.",
     "log(dev.playhead())"},
    {"dev.drawPhysics", dev_draw_physics,
     "(awake: integer, resting: integer, contact: integer, joint: integer): integer, integer",
     "Draws the worlds that the game has just stepped, in these colours. Counts their bodies and "
     "contacts.",
     "log(dev.drawPhysics(9, 11, 8, 10))"},
    {"dev.status", status, "(): string, string, boolean",
     "`playing`, `paused`, `rewinding`, `replaying` or `stopped`; the title; and whether trails "
     "show.",
     "log(dev.status())"},
    {"dev.timeline", timeline, "(): integer, integer, integer[], integer",
     "The present frame, the last, those of the edits, and the first in reach. During a replay, "
     "they are the replay's.",
     "log(dev.timeline())"},
    {"dev.command", command, "(what: string, frame?: number)",
     "Asks for `pause`, `play`, `seek`, `trails`, `replay`, `cancel` or `restart`.",
     "dev.command(\"seek\", 60)"},
    {"dev.meters", meters, "(): number, integer, integer, integer, integer",
     "The last frame's milliseconds, its work and what fits in a frame, and the bytes in use and "
     "the limit.",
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
    {"dev.codeFile", dev_code_file, "(): string?",
     "The file that holds the main module, unless the cart is built in.", "log(dev.codeFile())"},
    {"dev.module", dev_module, "(index: integer): string?, string",
     "The file and the source of a module of the newest cart.", "log(dev.module(1))"},
    {"dev.turn", dev_turn,
     "(file: string, line: integer, column: integer, saved: string, text: string, writes?: "
     "boolean)",
     "Runs the game with other text in place of a number in its source.",
     "dev.turn(\"main.lua\", 1, 15, \"2\", \"3\")"},
    {"dev.release", dev_release, "()", "Ends the turn, and writes the number into its file.",
     "dev.release()"},
    {"dev.dial", dev_dial, "(): string, integer, boolean",
     "`idle`, `turning`, `waiting` for a replay, or what the last turn came to: `shows` or "
     "`copied`. "
     "Then a count that rises when the code may have changed, and whether a file has refused a "
     "number.",
     "log(dev.dial())"},
    {"dev.askPixel", dev_ask_pixel, "(x: integer, y: integer)",
     "Asks who drew a pixel of the game.", "dev.askPixel(64, 64)"},
    {"dev.askRow", dev_ask_row, "(index: integer)",
     "Asks who last changed a row's value, and goes to that frame.", "dev.askRow(1)"},
    {"dev.answer", dev_answer, "(): string?, string, integer, integer",
     "`searching`, `drawn`, `changed` or `unchanged`; the pixel or the value's name; the number of "
     "causes; and the frame.",
     "log(dev.answer())"},
    {"dev.cause", dev_cause, "(index: integer): string, integer, string",
     "A cause's file, line and text.", "log(dev.cause(1))"},
    {"dev.dismiss", dev_dismiss, "()", "Drops the question.", "dev.dismiss()"},
    {"dev.pin", dev_pin, "(index: integer)", "Begins or ends a plot of a row's value.",
     "dev.pin(1)"},
    {"dev.unpin", dev_unpin, "(index: integer)", "Ends a plot.", "dev.unpin(1)"},
    {"dev.plot", dev_plot,
     "(index: integer, columns: integer): string?, table<integer, number>, table<integer, number>, "
     "number?",
     "A plot's name, the least and greatest value in each column of the run, and the present one.",
     "log(dev.plot(1, 100))"},
    {"dev.try", dev_try, "(line: string)",
     "Runs a line of Lua in the game, and logs what it gives.", "dev.try(\"state.lives = 9\")"},
    {"dev.open", dev_open_line, "(file: string, line: integer)",
     "Opens a line in the author's editor.", "dev.open(\"main.lua\", 1)"},
    {"dev.ticks", ticks, "(): integer",
     "Sixtieths of a second so far. While nothing happens, most of them have no frame.",
     "log(dev.ticks())"},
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
