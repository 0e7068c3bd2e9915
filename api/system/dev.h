// The `dev` table, which only the overlay of `dusk8 dev` gets. Its machine's host context is the
// Dev.
#pragma once

#include "runtime/script/api_table.h"

extern const ApiTopic api_dev;
