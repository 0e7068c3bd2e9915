// Numbers, questions, plots and the prompt.
#include "api/system/dev_bindings.h"
#include "runtime/base/list.h"
#include "runtime/dev/source.h"
#include <math.h>

int dev_module(lua_State *L) {
  const Cart *cart = dev_of(L)->newest;
  int64_t index = check_floor(L, 1) - 1;
  if (index < 0 || index >= (int64_t)arrlenu(cart->modules)) return 0;
  lua_pushstring(L, cart->modules[index].file);
  lua_pushlstring(L, cart->modules[index].source.data, cart->modules[index].source.size);
  return 2;
}

int dev_code_file(lua_State *L) {
  const CartFiles *files = dev_of(L)->options.watch.files;
  if (!files) return 0;
  lua_pushstring(L, files->is_one_file ? files->name : "main.lua");
  return 1;
}

static void copy_text(lua_State *L, int index, char *text, size_t room) {
  size_t size;
  const char *given = check_string(L, index, &size);
  if (size >= room) argument_error(L, index, "is too long");
  memcpy(text, given, size + 1);
}

int dev_turn(lua_State *L) {
  NumberPlace place = {.line = check_range(L, 2, 1, INT32_MAX),
                       .column = check_range(L, 3, 1, INT32_MAX)};
  char text[NUMBER_SIZE];
  copy_text(L, 1, place.file, sizeof place.file);
  copy_text(L, 4, place.text, sizeof place.text);
  copy_text(L, 5, text, sizeof text);
  dial_turn(dev_of(L), &place, text);
  if (opt_flag(L, 6)) dial_save(dev_of(L));
  return 0;
}

int dev_release(lua_State *L) {
  dial_release(dev_of(L));
  return 0;
}

int dev_dial(lua_State *L) {
  static const char *const RESULTS[] = {
      [DIAL_NOTHING] = "idle", [DIAL_SHOWS] = "shows", [DIAL_COPIED] = "copied"};
  const Dev *dev = dev_of(L);
  bool waits = !dev_has_same_code(dev, dev->newest, dev->code) && dev->trouble.kind == ERROR_NONE;
  lua_pushstring(L, !dev->dial.is_turning ? RESULTS[dev->dial.result]
                    : waits               ? "waiting"
                                          : "turning");
  lua_pushinteger(L, dev->last_code_number + dev->news_count);
  lua_pushboolean(L, arrlen(dev->dial.unwritten) > 0);
  return 3;
}

int dev_ask_pixel(lua_State *L) {
  int x = check_range(L, 1, 0, SCREEN_SIZE - 1), y = check_range(L, 2, 0, SCREEN_SIZE - 1);
  question_pixel(dev_of(L), x, y);
  return 0;
}

static StatePath check_path(lua_State *L) {
  const StateRow *rows = dev_of(L)->rows;
  return inspect_path(rows, (size_t)check_range(L, 1, 1, (int)arrlen(rows)) - 1);
}

int dev_ask_row(lua_State *L) {
  StatePath path = check_path(L);
  question_value(dev_of(L), &path);
  return 0;
}

int dev_dismiss(lua_State *L) {
  question_drop(dev_of(L));
  return 0;
}

int dev_answer(lua_State *L) {
  const Question *question = &dev_of(L)->question;
  if (question->kind == QUESTION_NONE) return 0;
  bool is_of_pixel = question->kind == QUESTION_PIXEL;
  lua_pushstring(L, !question->is_answered  ? "searching"
                    : is_of_pixel           ? "drawn"
                    : question->has_changed ? "changed"
                                            : "unchanged");
  if (is_of_pixel)
    lua_pushfstring(L, "%d, %d", question->x, question->y);
  else
    lua_pushstring(L, question->path.name);
  lua_pushinteger(L, arrlen(question->causes));
  lua_pushinteger(L, question->is_answered ? question->frame : question->unsearched);
  return 4;
}

int dev_cause(lua_State *L) {
  const Cause *causes = dev_of(L)->question.causes;
  const Cause *cause = &causes[check_range(L, 1, 1, (int)arrlen(causes)) - 1];
  lua_pushstring(L, cause->file);
  lua_pushinteger(L, cause->line);
  if (cause->call[0]) {
    lua_pushstring(L, cause->call);
    return 3;
  }

  // For a value, the line itself, as it was when it ran.
  const Cart *cart = dev_console(dev_of(L))->host.cart;
  Bytes source = source_module(cart, cause->file)->source;
  const char *line = source.data + source_line_start(source, cause->line);
  line += strspn(line, " \t");
  lua_pushlstring(L, line, strcspn(line, "\n"));
  return 3;
}

int dev_pin(lua_State *L) {
  StatePath path = check_path(L);
  plots_toggle(dev_of(L), &path);
  return 0;
}

int dev_unpin(lua_State *L) {
  Dev *dev = dev_of(L);
  StatePath path = dev->plots[check_range(L, 1, 1, (int)arrlen(dev->plots)) - 1].path;
  plots_toggle(dev, &path);
  return 0;
}

static void set_item(lua_State *L, int list, int index, float value) {
  lua_pushnumber(L, value);
  lua_rawseti(L, list, index);
}

int dev_plot(lua_State *L) {
  enum { LOWS = 4, HIGHS };
  const Dev *dev = dev_of(L);
  int64_t index = check_floor(L, 1) - 1, columns = check_range(L, 2, 1, GRID_MAX_SIDE);
  if (index < 0 || index >= arrlen(dev->plots)) return 0;

  const Plot *plot = &dev->plots[index];
  lua_settop(L, 2);
  lua_pushstring(L, plot->path.name);
  lua_createtable(L, (int)columns, 0);
  lua_createtable(L, (int)columns, 0);

  // Neighbouring columns share a frame, so that the line has no gaps.
  int64_t last = timeline_last_frame(dev->session->timeline), known = arrlen(plot->values);
  for (int column = 0; column < columns; column++) {
    float low = INFINITY, high = -INFINITY;
    int64_t end = MIN(last * (column + 1) / columns + 1, known);
    for (int64_t frame = last * column / columns; frame < end; frame++) {
      if (!isfinite(plot->values[frame])) continue;
      low = MIN(low, plot->values[frame]);
      high = MAX(high, plot->values[frame]);
    }
    if (low > high) continue;
    set_item(L, LOWS, column + 1, low);
    set_item(L, HIGHS, column + 1, high);
  }

  int64_t present = dev_frame(dev);
  if (present >= known || !isfinite(plot->values[present])) return 3;
  lua_pushnumber(L, plot->values[present]);
  return 4;
}

int dev_try(lua_State *L) {
  prompt_enter(dev_of(L), check_string(L, 1, NULL));
  return 0;
}

int dev_open_line(lua_State *L) {
  const char *file = check_string(L, 1, NULL);
  dev_open(dev_of(L), file, check_range(L, 2, 1, INT32_MAX));
  return 0;
}
