// The files that are generated from the API and command tables. `dusk8 help --format` prints each.
#pragma once

#include "runtime/base/text.h"

#define DUSK8_TAGLINE "a fantasy console for Lua games: 128x128 pixels, eight colours"

// Markdown: docs/api.md and docs/cheat-sheet.md.
void write_api_reference(Bytes *out);
void write_cheat_sheet(Bytes *out);

// For lua-language-server. The settings are a .luarc.json, which expects the stubs in
// LUALS_STUBS_FOLDER beside it. The system's stubs add what only the console's own carts see.
#define LUALS_STUBS_FOLDER ".dusk8"
void write_luals_stubs(Bytes *out);
void write_luals_system_stubs(Bytes *out);
void write_luals_settings(Bytes *out);

// A .luacheckrc for a cart folder. The system's one also defines the standard "dusk8_system".
void write_luacheck_settings(Bytes *out);
void write_luacheck_system_settings(Bytes *out);

void write_manual_page(Bytes *out);

void write_bash_completion(Bytes *out);
void write_zsh_completion(Bytes *out);
void write_fish_completion(Bytes *out);
