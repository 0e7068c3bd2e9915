// What carts see. Each file api/topics/NAME.c defines `const ApiTopic api_NAME`.
#pragma once

#include "runtime/script/api_table.h"

// Every topic, in the order of their files' names. Ends with NULL.
extern const ApiTopic *const api_topics[];
