#include "runtime/dev/desk.h"

#include "runtime/base/error.h"
#include "runtime/base/list.h"
#include "runtime/base/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// A larger window first gives more room, and from the roomy size on gives larger pixels.
enum { COMFORTABLE_SCALE = 2, ROOMY_WIDTH = 800, ROOMY_HEIGHT = 480, LONGEST_SIDE = 2048 };

static int divide_up(int a, int b) {
  return (a + b - 1) / b;
}

static int choose_scale(int width, int height, int density) {
  int largest = MIN(width / TOOL_MIN_WIDTH, height / TOOL_MIN_HEIGHT);
  int roomy = MIN(width / ROOMY_WIDTH, height / ROOMY_HEIGHT);
  int wanted = MIN(MAX(COMFORTABLE_SCALE * MAX(density, 1), roomy), largest);
  return MAX(wanted, MAX(divide_up(MAX(width, height), LONGEST_SIDE), 1));
}

static void resize(Desk *desk, int width, int height, int density) {
  ToolView *view = &desk->view;
  view->scale = choose_scale(width, height, density);
  view->width = MAX(divide_up(width, view->scale), TOOL_MIN_WIDTH);
  view->height = MAX(divide_up(height, view->scale), TOOL_MIN_HEIGHT);

  size_t count = (size_t)view->width * (size_t)view->height;
  free(view->rgba);
  free(desk->shown);
  view->rgba = or_abort(calloc(count, sizeof *view->rgba));
  desk->shown = or_abort(calloc(count, 1));
  desk->is_stale = true;
  view->version++;
}

void desk_init(Desk *desk) {
  *desk = (Desk){.view.game_scale = 1};
  resize(desk, TOOL_MIN_WIDTH, TOOL_MIN_HEIGHT, 1);
}

void desk_free(Desk *desk) {
  while (arrlen(desk->events) > 0) desk_drop_first_event(desk);
  arrfree(desk->events);
  free(desk->view.rgba);
  free(desk->view.copied);
  free(desk->shown);
}

// The function keys are the console's wherever the focus is, and Ctrl or Alt with a digit the
// tabs'.
static bool is_for_game(const Desk *desk, const ToolEvent *key, bool game_types) {
  if (!key->is_down || (key->place[0] == 'F' && isdigit((uint8_t)key->place[1]))) return true;
  if (desk->view.wants_text) return false;
  if (isdigit((uint8_t)key->place[0])) return !(key->modifiers & (TOOL_CTRL | TOOL_ALT));

  bool is_shortcut = key->modifiers & TOOL_CTRL && strlen(key->place) == 1;
  return game_types || !is_shortcut;
}

bool desk_hear(Desk *desk, const ToolEvent *event, bool game_types) {
  if (event->kind == TOOL_RESIZE) {
    resize(desk, event->x, event->y, event->density);
    return true;
  }

  ToolEvent kept = *event;
  kept.text = text_format("%s", event->text ? event->text : "");
  kept.place = text_format("%s", event->place ? event->place : "");
  arrput(desk->events, kept);

  if (event->kind == TOOL_KEY) return is_for_game(desk, &kept, game_types);
  if (event->kind == TOOL_TEXT) return !desk->view.wants_text;
  return event->kind != TOOL_CLOSE;
}

void desk_drop_first_event(Desk *desk) {
  free((char *)desk->events[0].text);
  free((char *)desk->events[0].place);
  arrdel(desk->events, 0);
}

static void take_colors(Desk *desk, const uint32_t rgb[DESK_COLORS]) {
  for (int i = 0; i < DESK_COLORS; i++) {
    const uint8_t bytes[] = {(uint8_t)(rgb[i] >> 16), (uint8_t)(rgb[i] >> 8), (uint8_t)rgb[i], 255};
    desk->is_stale |= memcmp(&desk->colors[i], bytes, sizeof bytes) != 0;
    memcpy(&desk->colors[i], bytes, sizeof bytes);
  }
}

void desk_show(Desk *desk, const uint8_t *cells, const uint32_t rgb[DESK_COLORS]) {
  ToolView *view = &desk->view;
  size_t width = (size_t)view->width;
  bool has_changed = false;
  take_colors(desk, rgb);

  for (size_t row = 0; row < width * (size_t)view->height; row += width) {
    if (!desk->is_stale && memcmp(desk->shown + row, cells + row, width) == 0) continue;
    memcpy(desk->shown + row, cells + row, width);
    for (size_t i = row; i < row + width; i++) view->rgba[i] = desk->colors[cells[i]];
    has_changed = true;
  }

  desk->is_stale = false;
  view->version += has_changed;
}

void desk_copy(Desk *desk, const char *text) {
  free(desk->view.copied);
  desk->view.copied = text_format("%s", text);
  desk->view.copy_count++;

  // A paste that waits behind this copy was given what the clipboard held before.
  EACH(ToolEvent, event, desk->events) {
    if (event->kind != TOOL_PASTE) continue;
    free((char *)event->text);
    event->text = text_format("%s", text);
  }
}
