#include "runtime/base/work.h"

int64_t work_left = WORK_UNLIMITED;
