#include "runtime/base/work.h"

// Outside a frame nothing is limited.
int64_t work_left = INT64_MAX / 2;
