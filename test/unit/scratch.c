#include "test/unit/scratch.h"

#include "runtime/os/process.h"
#include "test/unit/unit.h"
#include <time.h>

char **paths_in(const char *folder, const char *ending) {
  Error error;
  char **names, **paths = NULL;
  if (!folder_list(folder, &names, &error)) fail_msg("%s", error.message);
  for (int i = 0; i < arrlen(names); i++)
    if (text_ends_with(names[i], ending)) arrput(paths, text_format("%s/%s", folder, names[i]));
  texts_free(names);
  assert_non_null(paths);
  return paths;
}

char *scratch_create(void) {
  static int count;
  char *temporary = process_variable("TEMP");
  char *path = text_format("%s/dusk8-test-%lld-%d-%d", temporary ? temporary : "/tmp",
                           (long long)time(NULL), process_id(), count++);
  Error error;
  NewFolder folder;
  if (!new_folder_end(&folder, new_folder_begin(&folder, path, &error)))
    fail_msg("%s", error.message);

  char *real = path_real(path);
  free(path);
  free(temporary);
  return real;
}

int scratch_remove(char *folder) {
  Error error;
  char **names = NULL;
  if (!file_info(folder).is_link && path_is_folder(folder)) folder_list(folder, &names, &error);
  for (int i = 0; i < arrlen(names); i++) scratch_remove(text_format("%s/%s", folder, names[i]));
  texts_free(names);

  bool removed = file_remove(folder);
  free(folder);
  return removed ? 0 : 1;
}
