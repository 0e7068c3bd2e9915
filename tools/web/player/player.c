// The calls that only an exported game makes. When one fails, the reason goes to standard error.
#include "api/api.h"
#include "tools/web/web_session.h"
#include <inttypes.h>
#include <string.h>

// Takes the text of a .cart file. `location` stands where a path would: see save_slot.h.
EXPORTED bool player_start(const char *text, size_t size, const char *location, uint32_t seed,
                           bool has_fullscreen);

// Plays the cart in a machine of its own, as `dusk8 run --headless --hash --input` does, and
// returns the hash, from malloc; or NULL. `other_cart` is the text of one to play instead, or "".
// A `work_limit` of 0 is the usual one.
EXPORTED char *player_hash(const char *input, const char *other_cart, double work_limit);

static const Cart *own_cart;

bool player_start(const char *text, size_t size, const char *location, uint32_t seed,
                  bool has_fullscreen) {
  Error error;
  own_cart = cart_parse("main.lua", text, size, &error);
  SessionOptions options = {.cart = own_cart,
                            .location = text_clone(location),
                            .fresh_seed = seed,
                            .without_fullscreen = !has_fullscreen};

  bool started = own_cart && web_begin(options, &error);
  if (!started) error_report(&error, stderr);
  return started;
}

static bool hash_replay(const Cart *cart, const char *input, int64_t work_limit, uint64_t *hash,
                        Error *error) {
  AUTO(Recording) run = {0};
  if (!recording_parse("input", input, strlen(input), &run, error)) return false;

  ConsoleOptions options = {.api = api_topics, .work_limit = work_limit};
  replay_configure(&run, &options);
  AUTO(Console) *console = console_create(cart, &options);
  uint32_t frames = run.last_frame > 0 ? run.last_frame : DEFAULT_RUN_FRAMES;

  bool running = console_start(console, STEP_QUIET);
  for (uint32_t frame = 1; running && frame <= frames; frame++) {
    running = console_step(console, recording_input_at(&run, frame), STEP_SOUND | STEP_QUIET);
    *hash = console_digest_frame(console, *hash);
  }

  *error = console->fault;
  return running;
}

char *player_hash(const char *input, const char *other_cart, double work_limit) {
  Error error;
  AUTO(Cart) *other =
      *other_cart ? cart_parse("main.lua", other_cart, strlen(other_cart), &error) : NULL;
  const Cart *cart = *other_cart ? other : own_cart;
  uint64_t hash = 0;

  bool played = cart && hash_replay(cart, input, (int64_t)work_limit, &hash, &error);
  if (!played) error_report(&error, stderr);
  return played ? text_format("%016" PRIx64, hash) : NULL;
}
