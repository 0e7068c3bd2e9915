// Files that come with the command. They are found from its own path, so an installed tree can
// move.
#pragma once

#include "runtime/base/error.h"

// The path of a file of the web player, from malloc; or NULL, and the error says how to build it.
char *web_player_file(const char *name, Error *error);
