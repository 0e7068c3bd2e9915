#include "tools/outputs.h"

#include "runtime/cart/cart.h"
#include "runtime/machine/recording.h"
#include "runtime/os/file.h"
#include "tools/standalone/standalone.h"
#include <string.h>

enum { MARK_REACH = 8192 };

// A file is of a kind if it begins with `start`, and has `mark` soon after.
static const struct {
  const char *name, *start, *mark;
} KINDS[] = {
    [OUTPUT_INPUT_FILE] = {"an input file"},
    [OUTPUT_PNG] = {"a PNG", "\x89PNG", ""},
    [OUTPUT_GIF] = {"a GIF", "GIF8", ""},
    [OUTPUT_WAV] = {"a WAV", "RIFF", "WAVEfmt "},
    [OUTPUT_GAME_PAGE] = {"a page that export wrote", "",
                          "<meta name=\"generator\" content=\"dusk8\""},
    [OUTPUT_GAME_PROGRAM] = {"a game that export wrote"},
    [OUTPUT_STUDIO_PAGE] = {"a page that studio wrote", "",
                            "<meta name=\"generator\" content=\"dusk8 studio\""},
    [OUTPUT_REPORT_PAGE] = {"a test report", "", "<title>dusk8 test: "},
    [OUTPUT_JUNIT] = {"a JUnit report", "<", "<testsuite"},
    [OUTPUT_LCOV] = {"an LCOV report", "TN:", ""},
};

static bool is_part_of_cart(const char *real_path) {
  bool found = text_ends_with(real_path, ".cart") || text_ends_with(real_path, ".lua");
  for (const char *slash = real_path; !found && (slash = strchr(slash, '/')); slash++) {
    if (!cart_is_asset_file(slash + 1)) continue;
    AUTO_FREE char *main_module = text_format("%.*s/main.lua", (int)(slash - real_path), real_path);
    found = path_exists(main_module);
  }
  return found;
}

// An input file has no signature, and notes under headings would pass for one of only comments.
static bool is_input_file(const char *real_path) {
  if (text_ends_with(real_path, ".input")) return true;
  AUTO(Recording) recording = {0};
  return recording_read(real_path, &recording, &(Error){0}) && recording.has_seed;
}

static bool is_game(const char *real_path) {
  AUTO(Bytes) program = {0};
  return file_read(real_path, PROGRAM_SIZE_LIMIT, &program, &(Error){0}) &&
         standalone_is_game(program);
}

static bool is_of_kind(const char *real_path, OutputKind kind) {
  if (kind == OUTPUT_INPUT_FILE) return is_input_file(real_path);
  if (kind == OUTPUT_GAME_PROGRAM) return is_game(real_path);
  AUTO(Bytes) head = {0};
  return file_read_start(real_path, MARK_REACH, &head, &(Error){0}) &&
         text_starts_with(head.data, KINDS[kind].start) &&
         text_find(head.data, head.size, KINDS[kind].mark);
}

bool output_check(const char *path, OutputKind kind, Error *error) {
  FileInfo info = file_info(path);
  AUTO_FREE char *real_path = info.kind == FILE_PLAIN ? path_real(path) : NULL;
  if (!real_path) return true;

  if (is_part_of_cart(real_path))
    return fail_at(error, ERROR_USAGE, path, 0,
                   "refusing to overwrite a cart, or its code, assets or tests");
  return info.size == 0 || is_of_kind(real_path, kind) ||
         fail_at(error, ERROR_USAGE, path, 0,
                 "refusing to overwrite a file that is not %s: delete it or choose another name",
                 KINDS[kind].name);
}
