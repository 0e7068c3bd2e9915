// The `system` table, through which the shell sees and steers its session.
#pragma once

#include "runtime/script/api_table.h"

// For ConsoleOptions.host_api, with a Session as the context.
extern const ApiTopic api_system;
