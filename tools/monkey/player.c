#include "tools/monkey/player.h"

#include "runtime/base/list.h"
#include <string.h>

enum {
  ALL_BUTTONS = (1 << BUTTON_COUNT) - 1,
  MOUSE_BUTTONS = 1 << BUTTON_MOUSE_LEFT | 1 << BUTTON_MOUSE_RIGHT,
  LONGEST_WAIT = 8192,
  FAVORITE_USES = 16,
  DRAG_REACH = 12,
};

// Each style's share of the frames, the shortest and longest of its bursts, and its usual patience.
static const struct {
  unsigned share, shortest, longest, patience;
} STYLES[STYLE_COUNT] = {
    [STYLE_TAP] = {24, 2, 16, 6},
    [STYLE_PLAY] = {30, 16, 256, 24},
    [STYLE_CHORD] = {8, 2, 32, 8},
    [STYLE_MASH] = {12, 16, 256, 32},
    [STYLE_WAIT] = {18, 16, 1024, UINT32_MAX},
    [STYLE_RECITE] = {4, 8, 32, UINT32_MAX},
    [STYLE_CLICK] = {24, 2, 64, 4},
    [STYLE_DRAG] = {16, 4, 128, 32},
    [STYLE_WHEEL] = {12, 2, 128, 16},
    [STYLE_KEYS] = {60, 4, 256, 24},
    [STYLE_TYPE] = {40, 2, 64, 16},
};

static uint32_t below(Player *player, uint64_t count) {
  return (uint32_t)random_up_to(player->random, count - 1);
}

// Each doubling is as likely as the next.
static uint32_t any_length(Player *player, uint32_t shortest, uint32_t longest) {
  uint32_t doublings = 0;
  while (shortest << (doublings + 1) < longest) doublings++;
  uint32_t low = shortest << below(player, doublings + 1), length = low + below(player, low + 1);
  return MIN(length, longest);
}

// `buttons` is not empty.
static uint32_t one_of(Player *player, uint32_t buttons) {
  for (uint32_t skip = below(player, (uint64_t)__builtin_popcount(buttons)); skip > 0; skip--)
    buttons &= buttons - 1;
  return buttons & -buttons;
}

static uint32_t some_of(Player *player, uint32_t buttons) {
  return buttons & (uint32_t)random_next(player->random);
}

static unsigned share_of(const Player *player, Style style) {
  if (style == STYLE_WHEEL) return player->hints.uses_wheel ? STYLES[style].share : 0;
  if (style > STYLE_WHEEL) return player->hints.has_keyboard ? STYLES[style].share : 0;

  // The source may build its names from pieces, so no other style is ruled out.
  bool is_for_mouse = style == STYLE_CLICK || style == STYLE_DRAG;
  bool is_for_pad = !is_for_mouse && style != STYLE_WAIT && style != STYLE_MASH;
  if (is_for_mouse && !player->hints.uses_mouse) return 1;
  if (is_for_pad && player->hints.uses_mouse && !(player->hints.buttons & ~(uint32_t)MOUSE_BUTTONS))
    return 1;
  return STYLES[style].share;
}

static Habit new_habit(Player *player) {
  Style style = STYLE_TAP;
  for (Style other = 0; other < STYLE_COUNT; other++)
    if (player->frames_in[other] * share_of(player, style) <
        player->frames_in[style] * share_of(player, other))
      style = other;
  uint32_t usable =
      player->hints.buttons && !one_in(player->random, 16) ? player->hints.buttons : ALL_BUTTONS;
  Habit habit = {style, usable, 0, any_length(player, 2, 64)};
  if (style == STYLE_MASH)
    habit.buttons = one_of(player, usable);
  else if (style == STYLE_CLICK || style == STYLE_DRAG)
    habit.buttons = 1U << (one_in(player->random, usable >> BUTTON_MOUSE_RIGHT & 1 ? 3 : 16)
                               ? BUTTON_MOUSE_RIGHT
                               : BUTTON_MOUSE_LEFT);
  else if (one_in(player->random, 2))
    habit.buttons = some_of(player, usable) | one_of(player, usable);
  bool holds = style == STYLE_MASH || style == STYLE_WAIT || style == STYLE_PLAY
                   ? !one_in(player->random, 3)
                   : one_in(player->random, 8);
  if (holds) habit.held = one_of(player, usable);
  if (holds && one_in(player->random, 4)) habit.held |= some_of(player, usable);
  if (style != STYLE_WAIT) habit.held &= ~one_of(player, habit.buttons);
  if (style == STYLE_MASH && one_in(player->random, 2)) habit.pace = 1;
  return habit;
}

static uint32_t any_number(Player *player, size_t *index) {
  size_t count = arrlenu(player->hints.numbers);
  if (count == 0) return 0;
  *index = *index < count ? (*index + 1) % count : below(player, count);
  return player->hints.numbers[*index];
}

void player_reward(Player *player) {
  for (uint32_t i = 0; i < player->favorite_count; i++)
    if (memcmp(&player->favorites[i], &player->habit, sizeof(Habit)) == 0) return;
  bool is_full = player->favorite_count == FAVORITE_LIMIT;
  player->favorites[is_full ? below(player, FAVORITE_LIMIT) : player->favorite_count++] =
      player->habit;
}

// A favourite that is used and not rewarded again drops out in the end.
static Habit take_favorite(Player *player) {
  Habit *favorite = &player->favorites[below(player, player->favorite_count)], habit = *favorite;
  if (one_in(player->random, FAVORITE_USES))
    *favorite = player->favorites[--player->favorite_count];
  return habit;
}

static void choose_habit(Player *player, const Habit *earlier) {
  player->is_repeat = (earlier || player->favorite_count > 0) && one_in(player->random, 2) &&
                      player->frames_repeated * 3 <= player->frames_fresh * 2;
  player->habit = !player->is_repeat ? new_habit(player)
                  : earlier          ? *earlier
                                     : take_favorite(player);
  // The same rhythm from the same place would only give the same run.
  if (player->is_repeat && one_in(player->random, 2))
    player->habit.pace = any_length(player, 1, 64);
}

uint32_t player_begin(Player *player, const Habit *earlier) {
  choose_habit(player, earlier);
  Style style = player->habit.style;
  player->patience = one_in(player->random, 8) ? UINT32_MAX : STYLES[style].patience;
  player->is_first_move = true;
  player->recited = below(player, arrlenu(player->hints.names) + 1);
  uint32_t frames = any_length(player, STYLES[style].shortest, STYLES[style].longest);
  if (style != STYLE_WAIT || !one_in(player->random, 4)) return frames;
  uint32_t named = any_number(player, &(size_t){SIZE_MAX});
  return named <= LONGEST_WAIT ? frames / 4 + named : frames;
}

static int16_t on_screen(int64_t coordinate) {
  return (int16_t)CLAMP(coordinate, 0, SCREEN_SIZE - 1);
}

static void move_mouse_near(Player *player, Input *input, int reach) {
  input->mouse_x = on_screen(input->mouse_x + random_between(player->random, -reach, reach));
  input->mouse_y = on_screen(input->mouse_y + random_between(player->random, -reach, reach));
}

static void move_mouse(Player *player, Input *input) {
  Input anywhere = {0, (int16_t)below(player, SCREEN_SIZE), 0};
  anywhere.mouse_y = (int16_t)below(player, SCREEN_SIZE);
  size_t index = SIZE_MAX;
  switch (below(player, 10)) {
  case 0: // keeping one coordinate lets a test of x and then of y be passed a step at a time
    input->mouse_x = anywhere.mouse_x;
    break;
  case 1:
    input->mouse_y = anywhere.mouse_y;
    break;
  case 2:
    move_mouse_near(player, input, DRAG_REACH / 2);
    break;
  case 3:
  case 4: // two numbers from the source, one after the other or nearly so
    input->mouse_x = on_screen(any_number(player, &index));
    if (one_in(player->random, 3)) any_number(player, &index);
    input->mouse_y = on_screen(any_number(player, &index));
    if (one_in(player->random, 2)) move_mouse_near(player, input, 2);
    break;
  default:
    input->mouse_x = anywhere.mouse_x;
    input->mouse_y = anywhere.mouse_y;
  }
}

static uint32_t recite(Player *player) {
  size_t count = arrlenu(player->hints.names);
  if (count == 0) return one_of(player, player->habit.buttons);
  return 1U << player->hints.names[player->recited++ % count];
}

// A press, or the release that has to come before one.
static Move tap(Player *player, Input input) {
  const Habit *habit = &player->habit;
  bool is_down = input.buttons & ~habit->held;
  input.buttons = habit->held;
  // A burst may go from one button straight to another.
  if (is_down && !(player->is_first_move && one_in(player->random, 2)))
    return (Move){input, habit->style == STYLE_MASH ? habit->pace : 1};
  input.buttons |= habit->style == STYLE_RECITE ? recite(player) : one_of(player, habit->buttons);
  bool aims =
      habit->style == STYLE_CLICK || (habit->style == STYLE_TAP && input.buttons & MOUSE_BUTTONS);
  if (aims) move_mouse(player, &input);
  return (Move){input, habit->style == STYLE_MASH && habit->pace > 8 ? habit->pace / 2 : 1};
}

static Move drag(Player *player, Input input) {
  const Habit *habit = &player->habit;
  bool is_down = input.buttons & habit->buttons;
  if (!is_down || one_in(player->random, 6))
    move_mouse(player, &input);
  else
    move_mouse_near(player, &input, DRAG_REACH);
  input.buttons = habit->held | (is_down && one_in(player->random, 8) ? 0 : habit->buttons);
  return (Move){input, 1 + below(player, 1 + habit->pace / 8)};
}

static Move turn_wheel(Player *player, Input input) {
  static const char *const TURNS[][2] = {{" wheel=1", " wheel=-1"}, {" wheel=7", " wheel=-7"}};
  const Habit *habit = &player->habit;
  if (player->is_first_move && player->hints.uses_mouse) move_mouse(player, &input);

  // A habit keeps to one way, so that it reaches the end of a list.
  bool is_fast = one_in(player->random, 8), is_up = (habit->pace % 2) ^ one_in(player->random, 8);
  input.buttons = habit->held;
  input.events = TURNS[is_fast][is_up];
  return (Move){input, 1};
}

static Move change_key(Player *player, Input input) {
  size_t named = arrlenu(player->hints.keys);
  bool is_named = named > 0 && !one_in(player->random, 8);
  int key = is_named ? player->hints.keys[below(player, named)] : (int)below(player, KEY_COUNT);

  bool was_held = keys_include(input.keys, key);
  if (one_in(player->random, 3)) input.keys = (KeySet){0};
  keys_set(&input.keys, key, !was_held);
  input.buttons = player->habit.held;
  return (Move){input, 1 + below(player, player->habit.pace)};
}

// Enter presses `start` as well, as it does for a player.
static Move type(Player *player, Input current) {
  Input input = {0, current.mouse_x, current.mouse_y};
  uint32_t choice = below(player, 10);
  if (choice < 6) {
    input.events = player->hints.texts[below(player, arrlenu(player->hints.texts))];
  } else {
    int key = choice < 9 ? KEY_ENTER : KEY_BACKSPACE;
    keys_set(&input.keys, key, !keys_include(current.keys, key));
    input.buttons = (uint32_t)keys_include(input.keys, KEY_ENTER) << BUTTON_START;
  }
  return (Move){input, 1};
}

static Move next_move(Player *player, Input input) {
  const Habit *habit = &player->habit;
  switch (habit->style) {
  case STYLE_WAIT:
    input.buttons = habit->held;
    return (Move){input, UINT32_MAX};
  case STYLE_DRAG:
    return drag(player, input);
  case STYLE_WHEEL:
    return turn_wheel(player, input);
  case STYLE_KEYS:
    return change_key(player, input);
  case STYLE_TYPE:
    return type(player, input);
  case STYLE_PLAY:
  case STYLE_CHORD:
    input.buttons ^= habit->style == STYLE_PLAY ? one_of(player, habit->buttons)
                                                : some_of(player, habit->buttons);
    input.buttons = (input.buttons & habit->buttons) | habit->held;
    if (player->hints.uses_mouse && one_in(player->random, 2)) move_mouse(player, &input);
    return (Move){
        input, 1 + below(player, habit->style == STYLE_PLAY ? habit->pace : 1 + habit->pace / 8)};
  default:
    input.keys = (KeySet){0};
    return tap(player, input);
  }
}

Move player_move(Player *player, Input current, uint32_t frames_left) {
  Move move = next_move(player, current);
  player->is_first_move = false;
  move.frames = MIN(move.frames, frames_left);
  player->frames_repeated += player->is_repeat ? move.frames : 0;
  player->frames_fresh += player->is_repeat ? 0 : move.frames;
  if (!player->is_repeat) player->frames_in[player->habit.style] += move.frames;
  return move;
}
