// A looping GIF of the screen, compressed frame by frame and written whole at the end.
#pragma once

#include "runtime/base/error.h"

typedef struct Gif Gif;

// Each pixel becomes a square of side `scale`, which is 1 or more.
Gif *gif_begin(const uint32_t *palette, int scale);

// Call it for every frame, 60 to the second, with SCREEN_SIZE rows of SCREEN_SIZE colours.
void gif_add(Gif *gif, const uint8_t *pixels);

// Writes the file, and frees `gif` even if that fails.
bool gif_finish(Gif *gif, const char *path, Error *error);
