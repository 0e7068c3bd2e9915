#include "tools/running/play.h"

#include "api/api.h"
#include "api/system/system.h"
#include "runtime/base/list.h"
#include "runtime/host/window.h"
#include "runtime/os/path.h"
#include "runtime/os/process.h"
#include "runtime/player/capture.h"
#include "tools/builtin_carts.h"
#include "tools/running/headless.h"
#include "tools/standalone/standalone.h"
#include "tools/starter.h"
#include <stdlib.h>

static Cart *load_location(const char *location, Error *error) {
  if (!*location) return starter_load_template(error);
  const BuiltinCart *builtin = builtin_cart_find(location, false);
  return builtin ? builtin_cart_load(builtin, error) : cart_load(location, error);
}

bool play_session(SessionOptions options, Error *error) {
  AUTO(Cart) *shell = builtin_cart_load(builtin_cart_find("shell", true), error);
  if (!shell) return false;
  AUTO_LIST const char **names = NULL;
  for (const BuiltinCart *cart = builtin_carts; cart->name; cart++)
    if (!cart->is_system) arrput(names, cart->name);
  arrput(names, NULL);
  Catalog catalog = {.built_in = names, .folder = ".", .load = load_location, .make = starter_make};
  options.api = api_topics;
  options.shell = shell;
  options.shell_api = &api_system;
  options.catalog = options.tool.tick || standalone_is_running() ? NULL : &catalog;
  options.capture = capture_to_file;
  options.log = text_log_line;
  options.messages = stderr;
  process_enter_window();
  return window_play(&options, standalone_icon(), error);
}

// The files come from playing the final timeline again, so they leave out whatever was rewound.
static bool finish(const Arguments *arguments, const Cart *cart, const SessionResult *result,
                   Error *error) {
  const Recording *run = &result->run;
  if (run->has_seed && run_has_outputs(arguments) &&
      !replay_to_outputs(arguments, cart, run, run->last_frame, STEP_QUIET, error) &&
      error->kind == ERROR_USAGE)
    return false;
  *error = (Error){.kind = ERROR_CART}; // with no message, since the session has reported it
  return !result->failed;
}

// The launcher hands a cart that it has made to the studio.
static bool develop_made(char *path, Error *error) {
  extern const Command command_dev;
  if (!path) return true;
  printf("Made %s. To come back to it: dusk8 dev %s\n", path, path);
  return command_dev.run(&(Arguments){&command_dev, .operands = &path, .operand_count = 1}, error);
}

bool play_launcher(Error *error) {
  SessionResult result = {0};
  bool played =
      play_session((SessionOptions){.result = &result}, error) && develop_made(result.made, error);
  free(result.made);
  return played;
}

bool play_cart(const Arguments *arguments, const Cart *cart, const Recording *input,
               uint32_t frames, Error *error) {
  const char *name = arguments->operands[0];
  AUTO_FREE char *path = path_real(name);
  SessionResult result = {0};
  SessionOptions options = {.cart = cart,
                            .location = path ? path : name,
                            .script = option_text(arguments, "input") ? input : NULL,
                            .has_seed = input->has_seed || option_text(arguments, "input"),
                            .seed = input->seed,
                            .has_last_frame = option_text(arguments, "frames"),
                            .last_frame = frames,
                            .result = &result};
  bool played = play_session(options, error) && finish(arguments, cart, &result, error) &&
                develop_made(result.made, error);
  free(result.made);
  recording_free(&result.run);
  return played;
}
