// Linked with NAME_fuzz.c as the program NAME_test, this runs each file in test/fuzz/NAME/.
#include "runtime/os/file.h"
#include "test/fuzz/fuzz.h"
#include "test/unit/unit.h"
#include <glob.h>
#include <string.h>

static void replay_file(void **path) {
  static Error error;
  Bytes input;
  if (!file_read(*path, 1 << 20, &input, &error)) fail_msg("%s", error.message);
  // Without the NUL after it, so that the sanitizers see a read past the end.
  uint8_t *exact = or_abort(malloc(MAX(input.size, 1)));
  memcpy(exact, input.data, input.size);
  LLVMFuzzerTestOneInput(exact, input.size);
  free(exact);
  free(input.data);
}

int main(int argc, char **argv) {
  (void)argc;
  const char *program = basename(argv[0]);
  char *pattern =
      text_format("test/fuzz/%.*s/*", (int)(strlen(program) - strlen("_test")), program);
  glob_t files;
  // Without a match the pattern itself is the one file, and fails.
  glob(pattern, GLOB_NOCHECK, NULL, &files);
  struct CMUnitTest *tests = or_abort(calloc(files.gl_pathc, sizeof *tests));
  for (size_t i = 0; i < files.gl_pathc; i++)
    tests[i] =
        (struct CMUnitTest){files.gl_pathv[i], replay_file, .initial_state = files.gl_pathv[i]};
  int failures = _cmocka_run_group_tests(program, tests, files.gl_pathc, NULL, NULL);
  free(tests);
  globfree(&files);
  free(pattern);
  return failures;
}
