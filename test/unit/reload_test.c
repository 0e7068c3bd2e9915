// Live reload, case by case. In a source, `@(old|new)@` is the edit and `==NAME` starts a module.
#include "test/unit/carts.h"
#include "test/unit/rig.h"

#include "runtime/base/digest.h"
#include "runtime/console/editing.h"
#include "runtime/console/replay.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Case {
  const char *name, *source;
  const char *expected; // the log of the fourth frame, which follows the edit; or part of the error
  ReloadResult result;
  int kept;
} Case;

static const Case CASES[] = {
#include "test/unit/reload_cases.inc"
};

enum { TRIALS = 48 };

static char logged[4096];

static void keep_line(void *context, const char *line, size_t size) {
  (void)context;
  size_t used = strlen(logged);
  snprintf(logged + used, sizeof logged - used, "%s%.*s", used ? "; " : "", (int)size, line);
  for (char *tab; (tab = strchr(logged, '\t'));) *tab = ' ';
}

static Bytes version_of(const char *source, bool is_new) {
  Bytes text = text_begin();
  for (const char *start; (start = strstr(source, "@("));) {
    const char *bar = strchr(start, '|'), *end = strstr(bar, ")@");
    text_add_bytes(&text, source, (size_t)(start - source));
    text_add_bytes(&text, is_new ? bar + 1 : start + 2,
                   (size_t)(is_new ? end - bar - 1 : bar - start - 2));
    source = end + 2;
  }
  text_add(&text, source);
  return text;
}

static const char *write_version(const char *source, bool is_new) {
  Bytes text = version_of(source, is_new);
  const char *name = "main.lua";
  char *body = text.data;
  for (char *next; body; body = next) {
    if ((next = strstr(body, "\n=="))) *next = '\0';
    char *path = text_format("%s/%s", is_new ? "new" : "old", name);
    rig_write(path, body);
    free(path);
    if (!next) continue;
    name = next + strlen("\n==");
    next = strchr(name, '\n');
    *next++ = '\0';
  }
  free(text.data);
  return rig_path(is_new ? "new" : "old");
}

static Console *start(const char *path, uint64_t seed) {
  Console *console = console_from_path(path, &(ConsoleOptions){.seed = seed, .log = keep_line});
  reload_prepare(console->machine);
  assert_running(console, console_start(console, STEP_PLAIN));
  reload_take_baseline(console->machine);
  return console;
}

static void step(Console *console, int frames) {
  while (frames-- > 0) assert_running(console, console_step(console, (Input){0}, STEP_SOUND));
}

static Cart *load(const char *path) {
  Error error;
  Cart *cart = cart_load(path, &error);
  if (!cart) fail_msg("%s", error.message);
  return cart;
}

static int assert_reloads(Console *console, const Cart *cart) {
  Error error;
  Kept kept;
  if (console_reload(console, cart, &kept, &error) != RELOAD_DONE) fail_msg("%s", error.message);
  return kept.count;
}

// The log of the frame that follows, which is then taken back.
static char *peek(Console *console) {
  Snapshot *before = console_snapshot(console, NULL);
  step(console, 1);
  char *lines = text_format("%s", logged);
  logged[0] = '\0';
  console_restore(console, before);
  snapshot_free(before);
  return lines;
}

static void assert_next_log(Console *console, const char *expected) {
  char *lines = peek(console);
  assert_string_equal(lines, expected);
  free(lines);
}

static void check_case(void **state) {
  const Case *tried = *state;
  Console *console = start(write_version(tried->source, false), 7);
  Cart *old = (Cart *)console->host.cart, *new = load(write_version(tried->source, true));
  step(console, 3);
  logged[0] = '\0';
  char *unedited = peek(console);
  assert_int_equal(assert_reloads(console, old), 0);
  assert_next_log(console, unedited);
  if (tried->result == RELOAD_DONE) {
    assert_int_equal(assert_reloads(console, new), tried->kept);
    assert_next_log(console, tried->expected);
    // The new baseline must be as good as the first.
    assert_int_equal(assert_reloads(console, new), 0);
    assert_next_log(console, tried->expected);
    console_collect(console);
    step(console, 3);
  } else {
    Error error;
    assert_int_equal(console_reload(console, new, &(Kept){0}, &error), tried->result);
    assert_contains(error.message, tried->expected);
    assert_next_log(console, unedited);
  }
  console_destroy(console);
  cart_free(old);
  cart_free(new);
  free(unedited);
}

static int set_up_case(void **state) {
  void *tried = *state;
  int result = rig_set_up(state);
  *state = tried;
  return result;
}

TEST(a_constant_can_be_tuned_back_and_forth) {
  static const char SOURCE[] =
      "local config = {speed = @(1|10)@} local JUMP = @(2|20)@ local x = 0\n"
      "function update() x = x + config.speed + JUMP log(x) end";
  Console *console = start(write_version(SOURCE, false), 0);
  Cart *carts[] = {load(write_version(SOURCE, true)), (Cart *)console->host.cart};
  size_t settled = 0;
  for (int i = 0; i < 40; i++) {
    assert_reloads(console, carts[i % 2]);
    logged[0] = '\0';
    step(console, 1);
    if (i == 3) settled = arena_bytes_used(console->machine->arena);
  }
  assert_string_equal(logged, "660");
  assert_in_range(arena_bytes_used(console->machine->arena), 0, settled * 3 / 2);
  console_discard(console);
  cart_free(carts[0]);
}

// Frames and sound of a cart under restless input, reloaded every `interval` frames unless that is
// 0.
static uint64_t play(Console *console, int interval) {
  Random random = {1};
  Input input = {0};
  uint64_t digest = 0;
  for (int frame = 1; frame <= 300; frame++) {
    if (frame % 12 == 0) input.buttons = (uint32_t)random_up_to(&random, 63);
    assert_running(console, console_step(console, input, STEP_SOUND));
    digest = console_digest_frame(console, digest);
    if (interval && frame % interval == 0)
      assert_int_equal(assert_reloads(console, console->host.cart), 0);
  }
  console_discard(console);
  return digest;
}

TEST(a_save_without_an_edit_changes_no_frame_of_a_real_game) {
  static const char *const GAMES[] = {"carts/8bomb",
                                      "carts/mushroom",
                                      "carts/examples/salvo",
                                      "carts/examples/lamplighter",
                                      "carts/examples/crumble.cart",
                                      "carts/examples/paint.cart",
                                      "tools/training/shooter.cart",
                                      "tools/training/story.cart"};
  for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
    Console *plain = console_from_path(GAMES[i], &(ConsoleOptions){.seed = 5});
    assert_running(plain, console_start(plain, STEP_PLAIN));
    assert_int_equal(play(start(GAMES[i], 5), 70), play(plain, 0));
  }
}

static uint64_t digest_pictures(Console *console) {
  uint64_t digest = 0;
  console->machine->random.state = 1; // a reload leaves these as they were
  memset(console->machine->canvas.screen->cells, 0, SCREEN_PIXELS);
  for (uint32_t frame = 0; frame < 40; frame++) {
    if (!console_step(console, (Input){frame / 4 % 2 ? 1 << BUTTON_A : 1 << BUTTON_RIGHT},
                      STEP_QUIET))
      return 0;
    digest = digest_add(digest, console_pixels(console), SCREEN_PIXELS);
  }
  return digest;
}

// Before the first frame the game has changed nothing, so a reload must give what a new start does.
TEST(any_number_in_a_real_game_can_be_edited) {
  static const char *const GAMES[] = {"carts/8bomb",
                                      "carts/mushroom",
                                      "carts/examples/salvo",
                                      "carts/examples/lamplighter",
                                      "carts/examples/crumble.cart",
                                      "carts/examples/dig.cart"};
  Random random = {3};
  int merged = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    const char *path = GAMES[(size_t)trial % COUNT_OF(GAMES)];
    Console *edited =
        console_from_path(path, &(ConsoleOptions){.seed = 5, .work_limit = 100000000});
    const Cart *cart = edited->host.cart;
    const Module *module = &cart->modules[random_up_to(&random, arrlenu(cart->modules) - 1)];
    char *digit = module->source.data + random_up_to(&random, module->source.size - 1);
    while (*digit && !(isdigit((unsigned char)digit[1]) && *digit == ' ')) digit++;
    if (*digit) digit[1] = digit[1] == '9' ? '8' : (char)(digit[1] + 1);
    Console *live = start(path, 5);
    Cart *old = (Cart *)live->host.cart;
    Error error;
    ReloadResult result = console_reload(live, cart, &(Kept){0}, &error);
    assert_int_equal(console_start(edited, STEP_QUIET), result != RELOAD_BROKEN);
    merged += result == RELOAD_DONE;
    if (result == RELOAD_DONE && digest_pictures(live) != digest_pictures(edited))
      fail_msg("%s: %s differs after the edit at: %.60s", path, module->file, digit);
    console_destroy(live);
    cart_free(old);
    console_discard(edited);
  }
  assert_true(merged > TRIALS * 3 / 4);
}

int main(void) {
  struct CMUnitTest tests[COUNT_OF(CASES) + 3] = {
      RIG_TEST(any_number_in_a_real_game_can_be_edited),
      RIG_TEST(a_constant_can_be_tuned_back_and_forth),
      RIG_TEST(a_save_without_an_edit_changes_no_frame_of_a_real_game),
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++)
    tests[i + 3] = (struct CMUnitTest){CASES[i].name, check_case, set_up_case, rig_tear_down,
                                       (void *)&CASES[i]};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
