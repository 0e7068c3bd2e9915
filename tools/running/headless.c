#include "tools/running/headless.h"

#include "api/api.h"
#include "runtime/base/list.h"
#include "runtime/console/editing.h"
#include "runtime/console/replay.h"
#include "runtime/os/file.h"
#include "runtime/output/gif.h"
#include "runtime/output/png.h"
#include "runtime/output/wav.h"
#include "tools/outputs.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const OUTPUTS[] = {[OUTPUT_INPUT_FILE] = "record",
                                      [OUTPUT_PNG] = "screenshot",
                                      [OUTPUT_GIF] = "gif",
                                      [OUTPUT_WAV] = "wav"};

bool read_run_input(const Arguments *arguments, Recording *input, uint32_t *frames, Error *error) {
  uint64_t count = 0, seed = 0;
  const char *path = option_text(arguments, "input");
  if (!option_whole(arguments, "frames", 0, RECORDING_FRAME_LIMIT, &count, error) ||
      !option_whole(arguments, "seed", 0, UINT64_MAX, &seed, error) ||
      (path && !recording_read(path, input, error)))
    return false;
  if (option_text(arguments, "seed")) {
    if (seed != input->seed) arrfree(input->checksums); // they are of another run
    input->seed = seed;
    input->has_seed = true;
  }
  if (option_text(arguments, "frames"))
    *frames = (uint32_t)count;
  else if (input->last_frame > 0)
    *frames = input->last_frame;
  return true;
}

bool check_run_outputs(const Arguments *arguments, Error *error) {
  const char *input = option_text(arguments, "input");
  for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++) {
    const char *path = option_text(arguments, OUTPUTS[i]);
    if (!path) continue;
    if ((input && path_is_same(path, input)) || path_is_same(path, arguments->operands[0]))
      return fail_at(error, ERROR_USAGE, path, 0, "--%s would overwrite this input", OUTPUTS[i]);
    for (size_t j = 0; j < i; j++) {
      const char *other = option_text(arguments, OUTPUTS[j]);
      if (other && (strcmp(path, other) == 0 || path_is_same(path, other)))
        return fail_at(error, ERROR_USAGE, path, 0, "--%s and --%s need a file each", OUTPUTS[j],
                       OUTPUTS[i]);
    }
    if (!file_check_writable(path, error) || !output_check(path, (OutputKind)i, error))
      return false;
  }
  return true;
}

bool run_has_outputs(const Arguments *arguments) {
  bool found = option_text(arguments, "hash");
  for (size_t i = 0; i < COUNT_OF(OUTPUTS); i++)
    found |= option_text(arguments, OUTPUTS[i]) != NULL;
  return found;
}

typedef struct Outputs {
  Gif *gif;
  Bytes wav; // without data unless it is wanted
  bool hashing;
  uint64_t digest;
  bool asks_why;
  int x, y;
  Cause *causes;
} Outputs;

static bool read_pixel(const char *text, uint32_t frames, Outputs *outputs, Error *error) {
  outputs->asks_why = text;
  if (!text) return true;
  if (frames == 0) return fail(error, ERROR_USAGE, "--why needs a run of at least one frame");

  char *comma, *end = NULL;
  long x = strtol(text, &comma, 10), y = *comma == ',' ? strtol(comma + 1, &end, 10) : -1;
  if (comma == text || !end || end == comma + 1 || *end || MIN(x, y) < 0 ||
      MAX(x, y) >= SCREEN_SIZE)
    return fail(error, ERROR_USAGE, "--why takes X,Y, each from 0 to %d, not '%s'", SCREEN_SIZE - 1,
                text);
  outputs->x = (int)x;
  outputs->y = (int)y;
  return true;
}

static void print_causes(const Outputs *outputs) {
  if (!outputs->causes) command_warn("nothing drew that pixel in the last frame");
  EACH(const Cause, cause, outputs->causes) {
    AUTO_FREE char *line = text_format("%s:%d: %s\n", cause->file, cause->line, cause->call);
    text_write_plain(stdout, line, strlen(line));
  }
}

static void run_frames(Replay *replay, uint32_t frames, StepFlags flags, Outputs *outputs) {
  Console *console = replay->console;
  if (outputs->wav.data || outputs->hashing) flags |= STEP_SOUND;
  if (!console_start(console, flags)) return;
  while (console->machine->frame < frames) {
    if (outputs->asks_why && console->machine->frame + 1 == frames) {
      Input input = recording_input_at(replay->source, frames);
      outputs->causes = console_why_pixel(console, &input, outputs->x, outputs->y);
    }

    if (!replay_step(replay, flags)) return;
    if (outputs->gif) gif_add(outputs->gif, console_pixels(console));
    if (outputs->wav.data) wav_add(&outputs->wav, console->samples);
    if (outputs->hashing) outputs->digest = console_digest_frame(console, outputs->digest);
  }
}

// One file that cannot be written does not hold back the others.
static bool write_outputs(const Arguments *arguments, const Replay *replay, const Outputs *outputs,
                          Error *error) {
  const char *record = option_text(arguments, "record");
  const char *screenshot = option_text(arguments, "screenshot");
  bool written = true;
  if (record) written &= recording_write(record, &replay->run, error);
  if (screenshot)
    written &= png_write(screenshot, console_pixels(replay->console),
                         replay->console->host.cart->palette, 1, error);
  if (outputs->gif) written &= gif_finish(outputs->gif, option_text(arguments, "gif"), error);
  if (outputs->wav.data) written &= wav_write(option_text(arguments, "wav"), outputs->wav, error);
  return written;
}

static void warn_of_drift(const Arguments *arguments, const Replay *replay) {
  const char *input = option_text(arguments, "input");
  if (replay->drift.kind == ERROR_NONE || !input) return;
  AUTO_FREE char *text = text_format("%s: warning: %s", input, replay->drift.message);
  command_warn(text);
}

bool replay_to_outputs(const Arguments *arguments, const Cart *cart, const Recording *input,
                       uint32_t frames, StepFlags flags, Error *error) {
  Outputs outputs = {.hashing = option_text(arguments, "hash")};
  if (!read_pixel(option_text(arguments, "why"), frames, &outputs, error)) return false;

  ConsoleOptions options = {.api = api_topics, .log = text_log_line};
  replay_configure(input, &options);
  AUTO(Console) *console = console_create(cart, &options);
  Replay replay = replay_begin(console, input, option_text(arguments, "record"));
  outputs.gif = option_text(arguments, "gif") ? gif_begin(cart->palette, 1) : NULL;
  if (option_text(arguments, "wav")) outputs.wav = wav_begin();
  run_frames(&replay, frames, flags, &outputs);
  warn_of_drift(arguments, &replay);
  bool succeeded = write_outputs(arguments, &replay, &outputs, error);
  if (console->fault.kind != ERROR_NONE) {
    if (!succeeded) command_warn(error->message);
    *error = console->fault;
    succeeded = false;
  }
  if (succeeded && outputs.asks_why) print_causes(&outputs);
  if (succeeded && outputs.hashing) printf("%016" PRIx64 "\n", outputs.digest);
  arrfree(outputs.causes);
  free(outputs.wav.data);
  replay_end(&replay);
  return succeeded;
}
