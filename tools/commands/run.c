#include "runtime/console/replay.h"
#include "tools/command.h"
#include "tools/running/headless.h"
#include "tools/running/play.h"

static bool run(const Arguments *arguments, Error *error) {
  bool is_headless = option_text(arguments, "headless");
  if (option_text(arguments, "why") && !is_headless)
    return fail(error, ERROR_USAGE,
                "--why needs --headless; in dusk8 dev, pause and click the pixel");

  AUTO(Recording) input = {0};
  uint32_t frames = DEFAULT_RUN_FRAMES;
  if (!read_run_input(arguments, &input, &frames, error)) return false;
  AUTO(Cart) *cart = command_load_cart(arguments->operands[0], error);
  return cart && check_run_outputs(arguments, error) &&
         (is_headless ? replay_to_outputs(arguments, cart, &input, frames, STEP_PLAIN, error)
                      : play_cart(arguments, cart, &input, frames, error));
}

static const Option options[] = {
    {"headless", NULL, "Run flat out, with no display or sound device"},
    {"frames", "N", "Stop after N frames (default when headless: the input's last, or 600)"},
    {"seed", "N",
     "Seed the random numbers (default: the input's, or else 0 when headless and fresh in a "
     "window)"},
    {"input", "FILE", "Play an input file"},
    {"record", "FILE", "Write the run as an input file"},
    {"screenshot", "FILE.png", "Write the last frame"},
    {"gif", "FILE.gif", "Write the run as a GIF"},
    {"wav", "FILE.wav", "Write the run's sound as 16-bit PCM"},
    {"hash", NULL, "End the output with a digest of every frame's colour numbers and sound"},
    {"why", "X,Y", "List the calls that drew this pixel in the last frame, last first"},
    {0},
};

const Command command_run = {
    .name = "run",
    .order = 10,
    .operands = "CART",
    .summary = "Play a cart in a window, or run it headless",
    .details = "CART is a .cart file, a cart folder or the name of a built-in cart. `dusk8 CART` "
               "is short for `dusk8 run CART`. --frames and --seed override an input file.",
    .options = options,
    .run = run,
};
