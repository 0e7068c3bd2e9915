// time_rewind CART FRAMES: plays a cart under seeded random input, and prints what its history
// costs, a "name figure" a line. Times are processor time.
#include "api/api.h"
#include "runtime/console/history.h"
#include <stdlib.h>
#include <time.h>

enum { SEEKS = 150, FRAMES_BACK = 60 * FRAME_RATE, MEAN_HOLD = 20 };

static double milliseconds(void) {
  return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static void check(const Console *console, bool running) {
  if (!running) exit(error_report(&console->fault, stderr));
}

static Console *start(const Cart *cart) {
  Console *console = console_create(cart, &(ConsoleOptions){.api = api_topics, .seed = 1});
  check(console, console_start(console, STEP_QUIET));
  return console;
}

// Start and select stay up, as they would keep a game in its menus.
static Input random_input(Random *random) {
  Input input = {(uint32_t)random_up_to(random, (1 << BUTTON_P2) - 1)};
  input.buttons &= ~(1U << BUTTON_START | 1U << BUTTON_SELECT);
  input.mouse_x = (int16_t)random_between(random, 0, SCREEN_SIZE - 1);
  input.mouse_y = (int16_t)random_between(random, 0, SCREEN_SIZE - 1);
  return input;
}

// A twin without a history runs the same frames in turn, so that noise falls on both alike.
static void time_play(History *history, const Console *console, uint32_t frames) {
  Console *twin = start(console->host.cart);
  Random random = {2};
  Input input = {0};
  double extra = 0, worst = 0;
  size_t most_bytes = 0, machine_bytes[2] = {0}; // the most in each half of the run
  for (uint32_t frame = 1; frame <= frames; frame++) {
    if (random_up_to(&random, MEAN_HOLD) == 0) input = random_input(&random);
    double began = milliseconds();
    check(twin, console_step(twin, input, STEP_QUIET));
    double between = milliseconds();
    check(console, history_step(history, input, STEP_QUIET));
    double spent = milliseconds() - between;
    extra += spent - (between - began);
    worst = MAX(worst, spent);
    most_bytes = MAX(most_bytes, history_bytes(history));
    size_t *half = &machine_bytes[frame > frames / 2];
    *half = MAX(*half, arena_bytes_used(console->machine->arena));
  }
  printf("growth %.2f\n", (double)machine_bytes[1] / (double)machine_bytes[0]);
  printf("upkeep %.2f\nframe %.2f\nmemory %.2f\n", extra * 1000 / frames, worst,
         (double)most_bytes / (1 << 20));
  console_destroy(twin);
}

// From the end downwards, so that each seek starts from a keyframe.
static void time_seeks(History *history, uint32_t frames) {
  Random random = {3};
  double worst = 0;
  for (uint32_t part = SEEKS; part-- > 0;) {
    double began = milliseconds();
    history_seek(history, (uint32_t)((part + random_fraction(&random)) * frames / SEEKS));
    double spent = milliseconds() - began;
    worst = MAX(worst, spent);
  }
  printf("seek %.2f\n", worst);
}

// From the middle of the run, where keyframes have been thinned if any have.
static void time_playing_backwards(History *history, uint32_t frames) {
  history_seek(history, frames / 2 - MIN(frames / 2, HISTORY_PICTURES));
  history_seek(history, frames / 2);
  uint8_t pixels[SCREEN_PIXELS];
  double worst = 0;
  for (int i = 0; i < FRAMES_BACK; i++) {
    double began = milliseconds();
    history_step_back(history);
    history_picture(history, history_frame(history), pixels);
    double spent = milliseconds() - began;
    worst = MAX(worst, spent);
  }
  printf("backwards %.2f\n", worst);
}

int main(int argc, char **argv) {
  Error error;
  uint32_t frames = argc == 3 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
  if (frames == 0) return fputs("usage: time_rewind CART FRAMES\n", stderr), ERROR_USAGE;
  Cart *cart = cart_load(argv[1], &error);
  if (!cart) return error_report(&error, stderr);
  Console *console = start(cart);
  History *history = history_create(console, NULL);
  time_play(history, console, frames);
  time_seeks(history, frames);
  time_playing_backwards(history, frames);
  history_destroy(history);
  console_destroy(console);
  cart_free(cart);
  return 0;
}
