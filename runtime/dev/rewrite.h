// Writing the studio's edits into the cart's own files, while other programs may write them too.
#pragma once

#include "runtime/dev/dev.h"

// The stamp of the files, once any save that another program has made has been taken. Otherwise 0.
uint64_t rewrite_stamp(const Dev *dev);

// Replaces a file, unless the files no longer have `*stamp` or the cart would then not load.
// Returns the cart that they now hold, for the caller to free. `*stamp` becomes theirs, or 0 if
// another program has written to them: that fails with ERROR_NONE, unless it came after the write.
Cart *rewrite_file(Dev *dev, const char *file, Bytes content, uint64_t *stamp, Error *error);

// Keeps the whole cart, with all its edits, and reports where. False if it could not.
bool rewrite_rescue(Dev *dev);

// Keeps a version that has no other place: beside the file if asked and able, or else with the
// player's saves. Returns where, from malloc; or NULL.
char *rewrite_keep_copy(Dev *dev, const char *file, Bytes content, bool beside);
