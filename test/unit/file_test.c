// Files as runtime/os gives them, which must be alike on every system.
#include "runtime/os/clock.h"
#include "runtime/os/process.h"
#include "test/unit/scratch.h"
#include "test/unit/unit.h"

static char *folder, *path;
static Error error;

static int set_up(__attribute__((unused)) void **state) {
  folder = scratch_create();
  path = text_format("%s/file", folder);
  return !file_write(path, "old text", 8, &error);
}

static int tear_down(__attribute__((unused)) void **state) {
  free(path);
  return scratch_remove(folder);
}

static void assert_holds(const char *text) {
  Bytes content;
  assert_true(file_read(path, 100, &content, &error));
  assert_string_equal(content.data, text);
  free(content.data);
}

TEST(a_file_that_an_editor_holds_open_is_read_and_written) {
  FILE *editor = fopen(path, "r+b");
  assert_holds("old text");
  assert_true(file_write(path, "new\r\n\x1a", 6, &error));
  assert_holds("new\r\n\x1a");
  fclose(editor);

  char **files = paths_in(folder, "");
  assert_int_equal(arrlen(files), 1);
  texts_free(files);
}

TEST(a_folder_lists_names_of_any_letters_in_the_order_of_their_bytes) {
  static const char *const NAMES[] = {".hidden", "Zed", "a b", "file", "é", "遊"};
  for (size_t i = COUNT_OF(NAMES); i-- > 0;) {
    char *file = text_format("%s/%s", folder, NAMES[i]);
    assert_true(file_write(file, "", 0, &error));
    free(file);
  }

  char **names;
  assert_true(folder_list(folder, &names, &error));
  assert_int_equal(arrlen(names), COUNT_OF(NAMES));
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) assert_string_equal(names[i], NAMES[i]);
  texts_free(names);
}

TEST(a_path_is_inside_a_folder_only_if_it_leads_there) {
  static const struct {
    const char *ending;
    bool is_inside;
  } CASES[] = {{"/file", true},
               {"/new/file", true},
               {"-twin/file", false},
               {"/../file", false},
               {"/new/../../file", false}};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    char *whole = text_format("%s%s", folder, CASES[i].ending);
    assert_int_equal(path_is_inside(whole, folder), CASES[i].is_inside);
    free(whole);
  }
}

TEST(an_error_has_its_file_and_line_as_fields) {
  Bytes content;
  assert_false(file_read(path, 4, &content, &error));
  assert_string_equal(error.file, path);
  assert_false(fail_at(&error, ERROR_CART, "C:/a.lua", 7, "%d", error.line));
  assert_string_equal(error.file, "C:/a.lua");
  assert_int_equal(error.line, 7);
  assert_string_equal(error.message, "C:/a.lua:7: 0");
}

TEST(a_launched_command_gets_its_arguments_as_they_are) {
  static const char WORD[] = "a & b $HOME it's";
  assert_true(file_write(path, "", 0, &error)); // or one read could get both old and new text
  char *command = text_format("echo >\"%s\"", path);
  assert_true(process_launch(command, (const char *[]){WORD, NULL}, &error));
  free(command);

  Bytes said = text_begin();
  for (double end = clock_seconds() + 20;
       !text_ends_with(said.data, "\n") && clock_seconds() < end;) {
    char *earlier = said.data;
    if (file_read(path, 100, &said, &error)) free(earlier); // the shell may have it locked
  }
  assert_contains(said.data, WORD);
  free(said.data);
  assert_true(file_write(path, "", 0, &error)); // which waits until the command has let go
}

#define FILE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      FILE_TEST(a_file_that_an_editor_holds_open_is_read_and_written),
      FILE_TEST(a_folder_lists_names_of_any_letters_in_the_order_of_their_bytes),
      FILE_TEST(a_path_is_inside_a_folder_only_if_it_leads_there),
      FILE_TEST(a_launched_command_gets_its_arguments_as_they_are),
      FILE_TEST(an_error_has_its_file_and_line_as_fields),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
