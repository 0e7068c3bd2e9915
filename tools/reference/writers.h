// The files that are generated from the API and command tables. `dusk8 help --format` prints each.
#pragma once

#include <stdio.h>

#define DUSK8_TAGLINE "a fantasy console for Lua games: 128x128 pixels, eight colours"

// Markdown: docs/api.md and docs/cheat-sheet.md.
void write_api_reference(FILE *out);
void write_cheat_sheet(FILE *out);

// For lua-language-server. The settings are a .luarc.json, which expects the stubs in
// LUALS_STUBS_FOLDER beside it. The system's stubs add what only the console's own carts see.
#define LUALS_STUBS_FOLDER ".dusk8"
void write_luals_stubs(FILE *out);
void write_luals_system_stubs(FILE *out);
void write_luals_settings(FILE *out);

// A .luacheckrc for a cart folder. The system's one also defines the standard "dusk8_system".
void write_luacheck_settings(FILE *out);
void write_luacheck_system_settings(FILE *out);

void write_manual_page(FILE *out);

void write_bash_completion(FILE *out);
void write_zsh_completion(FILE *out);
void write_fish_completion(FILE *out);
