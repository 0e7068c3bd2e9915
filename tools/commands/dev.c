#include "runtime/dev/dev.h"
#include "api/api.h"
#include "api/system/dev.h"
#include "runtime/os/path.h"
#include "tools/builtin_carts.h"
#include "tools/running/editor.h"
#include "tools/running/headless.h"
#include "tools/running/play.h"

static bool open_in_editor(CartFiles *files, const char *file, int line, Error *error) {
  AUTO_FREE char *path = cart_files_path(files, file), *whole = path_real(path);
  return editor_open(whole ? whole : path, line, error);
}

static bool develop(const Arguments *arguments, DevOptions tools, const Recording *input,
                    Error *error) {
  const char *name = arguments->operands[0];
  AUTO_FREE char *path = path_real(name);
  if (!path) {
    tools.watch = (Watch){0};
    command_warn("a built-in cart has no files to edit: dusk8 unpack makes a folder of it");
  }
  bool is_scripted = option_text(arguments, "input");
  SessionOptions session = {.location = path ? path : name,
                            .script = is_scripted ? input : NULL,
                            .has_seed = input->has_seed || is_scripted,
                            .seed = input->seed};
  Dev *dev = dev_create(&tools, &session);
  bool played = play_session(session, error);
  return dev_destroy(dev, error) && played;
}

static bool run(const Arguments *arguments, Error *error) {
  AUTO(Recording) input = {0};
  if (!read_run_input(arguments, &input, &(uint32_t){0}, error)) return false;
  AUTO(CartFiles) *files = cart_files_on_disk(arguments->operands[0]);
  Watch watch = watch_files(files);
  AUTO(Cart) *cart = command_load_cart(arguments->operands[0], error);
  AUTO(Cart) *overlay = cart ? builtin_cart_load(builtin_cart_find("dev", true), error) : NULL;
  DevOptions tools = {api_topics, overlay, &api_dev, cart, watch, text_log_line, open_in_editor};
  return overlay && develop(arguments, tools, &input, error);
}

static const Option options[] = {
    {"seed", "N", "Seed the random numbers, also at each restart"},
    {"input", "FILE", "Play an input file first"},
    {0},
};

const Command command_dev = {
    .name = "dev",
    .order = 20,
    .operands = "CART",
    .summary = "Edit a cart beside the running game, with time travel",
    .details =
        "Each save of the cart's code, art, map or sound takes effect in the running game. The "
        "player's real save is neither read nor written. Ctrl+K lists the keys, which include:\n\n"
        " Ctrl+1 to Ctrl+5  Play, and the editors: Sprites, Map, Sound and Numbers\n\n"
        " P      pause or play; a save then re-runs two seconds and draws trails\n"
        " , .    a frame back or forward\n"
        " [ ]    a second back or forward\n"
        " T      trails\n"
        " F1     physics bodies and contacts\n"
        " F2     restart\n"
        " F5     replay the whole run under the latest code",
    .options = options,
    .run = run,
};
