#include "api/system/system.h"

#include "runtime/base/list.h"
#include "runtime/base/palette.h"
#include "runtime/cart/save.h"
#include "runtime/player/prompts.h"
#include "runtime/player/session.h"
#include "runtime/script/binding.h"
#include <time.h>

static Session *session_of(lua_State *L) {
  return machine_of(L)->host->context;
}

// The game.

static int screen(lua_State *L) {
  static const char *const NAMES[] = {
      [SCREEN_LAUNCHER] = "launcher",  [SCREEN_REFUSAL] = "refusal", [SCREEN_QUESTION] = "question",
      [SCREEN_PLAYING] = "playing",    [SCREEN_PAUSED] = "paused",   [SCREEN_ERROR] = "error",
      [SCREEN_REWINDING] = "rewinding"};
  lua_pushstring(L, NAMES[session_screen(session_of(L))]);
  lua_pushinteger(L, session_of(L)->attempts);
  return 2;
}

static int game(lua_State *L) {
  const Session *session = session_of(L);
  lua_pushstring(L, session->title ? session->title : "");
  lua_pushinteger(L, timeline_frame(session->timeline));
  lua_pushinteger(L, timeline_rewind_speed(session->timeline));
  return 3;
}

// Draws a screen as a square of side `size`. The palette is a ramp, so a mean of colours is a
// blend.
static void draw_shrunk(lua_State *L, const uint8_t *pixels, int x, int y, int size, int darken) {
  Grid *grid = machine_of(L)->canvas.screen;
  Rect area = rect_intersect((Rect){x, y, x + size, y + size}, grid_bounds(grid));
  if (rect_is_empty(area)) return;
  int half = SCREEN_SIZE / size / 2;
  for (int row = area.top; row < area.bottom; row++) {
    const uint8_t *upper = pixels + (ptrdiff_t)((row - y) * SCREEN_SIZE / size) * SCREEN_SIZE;
    const uint8_t *lower = upper + (ptrdiff_t)half * SCREEN_SIZE;
    uint8_t *cells = grid_row(grid, row);
    for (int column = area.left; column < area.right; column++) {
      int at = (column - x) * SCREEN_SIZE / size;
      int mean = (upper[at] + upper[at + half] + lower[at] + lower[at + half] + 1) / 4;
      cells[column] = (uint8_t)MIN(mean + darken, COLOR_COUNT - 1);
    }
  }
  grid_touch(grid, area);
  work_charge(SCREEN_PIXELS);
}

// A palette of the cart's own need not run from light to dark, so it is dimmed in the console's.
static void draw_in_own_palette(uint8_t *cells, const uint8_t *pixels, const uint32_t *palette,
                                int darken) {
  uint8_t values[COLOR_COUNT];
  for (int color = 0; color < COLOR_COUNT; color++)
    values[color] =
        (uint8_t)(darken ? MIN(palette_shade_like(palette[color]) + darken, COLOR_COUNT - 1)
                         : COLOR_COUNT + color);
  for (int i = 0; i < SCREEN_PIXELS; i++) cells[i] = values[pixels[i]];
}

static int draw_game(lua_State *L) {
  int darken = opt_range(L, 1, 0, COLOR_COUNT - 1, 0);
  const uint8_t *restrict pixels = timeline_picture(session_of(L)->timeline);
  Grid *grid = machine_of(L)->canvas.screen;
  uint8_t *restrict cells = grid->cells;
  for (int i = 0; i < SCREEN_PIXELS; i++)
    cells[i] = MIN((uint8_t)(pixels[i] + darken), COLOR_COUNT - 1);
  const uint32_t *palette = session_palette(session_of(L));
  if (memcmp(palette, PALETTE, sizeof PALETTE) != 0)
    draw_in_own_palette(cells, pixels, palette, darken);
  grid_touch(grid, grid_bounds(grid));
  work_charge_bytes(SCREEN_PIXELS);
  return 0;
}

static int problem(lua_State *L) {
  const Session *session = session_of(L);
  const Error *error =
      session->refusal.kind != ERROR_NONE ? &session->refusal : timeline_fault(session->timeline);
  if (!error) return 0;
  lua_pushstring(L, error->message);
  lua_pushstring(L, error->trace);
  return 2;
}

static int save_owner(lua_State *L) {
  lua_pushstring(L, session_of(L)->save.last_owner);
  return 1;
}

static int kept_count(lua_State *L) {
  lua_pushinteger(L, arrlen(session_of(L)->save.kept));
  return 1;
}

// The shell counts from the newest.
static size_t check_kept(lua_State *L) {
  int count = (int)arrlen(session_of(L)->save.kept);
  return (size_t)(count - check_range(L, 1, 1, count));
}

static int kept_save(lua_State *L) {
  const KeptSave *save = &session_of(L)->save.kept[check_kept(L)];
  Span value = save_value(save->text.data, save->text.size);
  lua_pushinteger(L, MAX((int64_t)time(NULL) - save->time, 0));
  lua_pushstring(L, KEPT_REASONS[save->reason]);
  lua_pushlstring(L, value.text, value.size);
  return 3;
}

static int bring_back(lua_State *L) {
  session_request_kept_save(session_of(L), check_kept(L));
  return 0;
}

static int hold_rewind(lua_State *L) {
  session_hold_rewind(session_of(L));
  return 0;
}

static int notice(lua_State *L) {
  const Session *session = session_of(L);
  lua_pushstring(L, session->notice_ticks > 0 ? session->notice : NULL);
  return 1;
}

static int request(lua_State *L) {
  static const char *const NAMES[] = {"resume",   "restart", "launcher",    "shareSave",
                                      "skipSave", "quit",    "undoRestart", NULL};
  Session *session = session_of(L);
  Request wanted = REQUEST_RESUME + luaL_checkoption(L, 1, NULL, NAMES);
  if (!session_can(session, wanted)) argument_error(L, 1, "is not possible now");
  session_request(session, wanted, NULL);
  return 0;
}

// A touch screen's own buttons say "rewind" and "pause".
static bool needs_hints(const Session *session) {
  return session->settings.hints && !timeline_options(session->timeline)->script &&
         session->controls.devices[0] != DEVICE_TOUCH;
}

static int has(lua_State *L) {
  static const char *const NAMES[] = {"launcher", "captures", "hints",      "gamepad",
                                      "undo",     "undone",   "fullscreen", NULL};
  const Session *session = session_of(L);
  const bool answers[] = {session->options.catalog,
                          session->options.capture,
                          needs_hints(session),
                          session->controls.devices[0] != DEVICE_KEYBOARD,
                          session_can(session, REQUEST_UNDO_RESTART),
                          session->has_undone,
                          !session->options.without_fullscreen};
  lua_pushboolean(L, answers[luaL_checkoption(L, 1, NULL, NAMES)]);
  return 1;
}

// The shelf.

static ShelfCart *check_row(lua_State *L) {
  return session_of(L)->shelf.rows[check_range(L, 1, 1, ROW_COUNT) - 1];
}

static ShelfCart *check_cart(lua_State *L) {
  ShelfCart *row = check_row(L);
  return &row[check_range(L, 2, 1, (int)arrlen(row)) - 1];
}

static int cart_count(lua_State *L) {
  const ShelfCart *row = check_row(L);
  lua_pushinteger(L, arrlen(row));
  return 1;
}

static int cart(lua_State *L) {
  const ShelfCart *found = check_cart(L);
  lua_pushstring(L, found->title);
  lua_pushstring(L, found->author);
  return 2;
}

static int draw_preview(lua_State *L) {
  ShelfCart *found = check_cart(L);
  int x = check_range(L, 3, INT16_MIN, INT16_MAX), y = check_range(L, 4, INT16_MIN, INT16_MAX);
  int size = check_range(L, 5, 1, SCREEN_SIZE), darken = opt_range(L, 6, 0, COLOR_COUNT - 1, 0);
  shelf_want(&session_of(L)->shelf, found);
  if (found->preview) draw_shrunk(L, found->preview, x, y, size, darken);
  lua_pushboolean(L, found->preview != NULL);
  return 1;
}

static int open_cart(lua_State *L) {
  const char *location = check_cart(L)->location;
  bool is_starter = check_row(L) == session_of(L)->shelf.rows[ROW_STARTERS];
  session_request(session_of(L), is_starter ? REQUEST_MAKE : REQUEST_OPEN, location);
  return 0;
}

// Settings.

static int volume(lua_State *L) {
  if (has_argument(L, 1))
    session_change_settings(session_of(L))->volume = check_range(L, 1, 0, VOLUME_LIMIT);
  lua_pushinteger(L, session_of(L)->settings.volume);
  return 1;
}

static int fullscreen(lua_State *L) {
  if (has_argument(L, 1)) session_change_settings(session_of(L))->fullscreen = opt_flag(L, 1);
  lua_pushboolean(L, session_of(L)->settings.fullscreen);
  return 1;
}

static Action check_action(lua_State *L) {
  size_t size = 0;
  Action action = action_named(check_string(L, 1, &size));
  if (action == ACTION_NONE) argument_error(L, 1, "must name an action");
  return action;
}

static int keys(lua_State *L) {
  Action action = check_action(L);
  for (int i = 0; i < KEYS_PER_ACTION; i++) {
    const char *key = session_of(L)->settings.keymap.keys[action][i];
    lua_pushstring(L, *key ? key : NULL);
  }
  return KEYS_PER_ACTION;
}

static int prompt(lua_State *L) {
  lua_pushstring(L, menu_button_name(&session_of(L)->controls, check_action(L)));
  return 1;
}

static int pad_button(lua_State *L) {
  const Controls *controls = &session_of(L)->controls;
  Action action = check_action(L);
  lua_pushstring(L, pad_button_name(controls->devices[action_player(action) - 1], action));
  return 1;
}

static int rebind(lua_State *L) {
  controls_catch(&session_of(L)->controls, has_argument(L, 1) ? check_action(L) : ACTION_NONE);
  return 0;
}

static int rebinding(lua_State *L) {
  Action action = session_of(L)->controls.catching;
  lua_pushstring(L, action == ACTION_NONE ? NULL : action_name(action));
  return 1;
}

static int reset_keys(lua_State *L) {
  session_change_settings(session_of(L))->keymap = DEFAULT_KEYMAP;
  return 0;
}

static const ApiFunction functions[] = {
    {"system.screen", screen, "(): string, integer",
     "What to show: `launcher`, `playing`, `rewinding`, `paused`, `error`, `refusal` for a cart "
     "that cannot be opened, or `question` for one that claims another's save. The number changes "
     "with each attempt to open or start a cart.",
     "log(system.screen())"},
    {"system.game", game, "(): string, integer, integer",
     "The game's title, its frame, and how many frames a rewind takes back on each tick.",
     "log(system.game())"},
    {"system.drawGame", draw_game, "(darken?: integer)", "Copies the game's screen to this one.",
     "system.drawGame(3)"},
    {"system.problem", problem, "(): string, string",
     "The message and the trace for `error` and `refusal`.", "log(system.problem())"},
    {"system.saveOwner", save_owner, "(): string",
     "The title of the cart that last used the save that `question` is about.",
     "log(system.saveOwner())"},
    {"system.keptCount", kept_count, "(): integer", "How many replaced saves are kept.",
     "log(system.keptCount())"},
    {"system.keptSave", kept_save, "(index: integer): integer, string, string",
     "How many seconds ago a save was replaced, whether by a `rewind`, another `window` or a "
     "`swap`, and its value as text. The newest is 1.",
     "log(system.keptSave(1))"},
    {"system.bringBack", bring_back, "(index: integer)",
     "Restarts from a kept save, after this frame.", "system.bringBack(1)"},
    {"system.holdRewind", hold_rewind, "()", "Keeps the rewind key from acting on the next frame.",
     "system.holdRewind()"},
    {"system.notice", notice, "(): string?", "The notice to show now, if there is one.",
     "log(system.notice())"},
    {"system.request", request, "(what: string)",
     "Asks for `resume`, `restart`, `undoRestart`, `launcher`, `shareSave`, `skipSave` or `quit`, "
     "after this "
     "frame.",
     "system.request(\"quit\")"},
    {"system.has", has, "(what: string): boolean",
     "Whether there is a `launcher`, `fullscreen`, keys for `captures`, a need for `hints`, a "
     "`gamepad` in the player's hands, or a restart to `undo`; and whether that has been `undone`.",
     "log(system.has(\"gamepad\"))"},
    {"system.cartCount", cart_count, "(row: integer): integer",
     "How many carts are built in (row 1), in the current folder (2) or recent (3).",
     "log(system.cartCount(1))"},
    {"system.cart", cart, "(row: integer, index: integer): string, string?",
     "A cart's title and author.", "log(system.cart(1, 1))"},
    {"system.drawPreview", draw_preview,
     "(row: integer, index: integer, x: number, y: number, size: number, darken?: integer): "
     "boolean",
     "Draws a cart's preview. If it has none yet, returns false and has one made.",
     "system.drawPreview(1, 1, 32, 32, 64)"},
    {"system.open", open_cart, "(row: integer, index: integer)",
     "Plays a cart, after this frame. From the fourth row, it makes a copy to edit.",
     "system.open(1, 1)"},
    {"system.volume", volume, "(level?: integer): integer", "Gets or sets the volume, 0 to 10.",
     "system.volume(5)"},
    {"system.fullscreen", fullscreen, "(on?: boolean): boolean",
     "Gets or sets whether the window fills the display.", "system.fullscreen(true)"},
    {"system.keys", keys, "(action: string): string, string?",
     "The keys for an action, such as `p2.left` or `rewind`.", "log(system.keys(\"a\"))"},
    {"system.prompt", prompt, "(action: string): string",
     "What to press for an action in a menu, on the player's device; empty if there is nothing.",
     "log(system.prompt(\"a\"))"},
    {"system.padButton", pad_button, "(action: string): string",
     "The gamepad's button for an action; empty if it has none.", "log(system.padButton(\"a\"))"},
    {"system.rebind", rebind, "(action?: string)",
     "Gives the next key that is pressed to an action. With none, stops waiting.",
     "system.rebind(\"a\")"},
    {"system.rebinding", rebinding, "(): string?", "The action that is waiting for a key.",
     "log(system.rebinding())"},
    {"system.resetKeys", reset_keys, "()", "Restores the default keys.", "system.resetKeys()"},
    {0},
};

const ApiTopic api_system = {
    .title = "System",
    .summary = "Only the console's own carts, built in from `carts/system/`, have this table.",
    .functions = functions,
};
