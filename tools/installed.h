// The files that come with the command, such as the players that `export` puts a cart into.
#pragma once

// `file` is such as "web/player.html". Its path, from malloc; or NULL if it is not installed.
char *installed_file(const char *file);
