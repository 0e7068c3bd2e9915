// Files for tests, on any system.
#pragma once

#include "runtime/base/list.h"
#include "runtime/os/file.h"

// The paths in `folder` that end so, in order, for texts_free. Fails the test if there are none.
char **paths_in(const char *folder, const char *ending);

// The real path of a new empty folder. scratch_remove frees it, and returns 0 if all of it is gone.
char *scratch_create(void);
int scratch_remove(char *folder);
