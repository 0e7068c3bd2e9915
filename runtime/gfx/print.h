// Text in the canvas's font. It is UTF-8 with a NUL after its `size` bytes, and "\n" starts a line.
#pragma once

#include "runtime/gfx/canvas.h"

enum { PRINT_MAX_SCALE = GRID_MAX_SIDE };

// Each pixel of the font is `scale` pixels a side, from 1 to PRINT_MAX_SCALE.
void gfx_print(Canvas *canvas, int64_t x, int64_t y, const char *text, size_t size, uint8_t value,
               int scale);

// The width of the widest line at scale 1, with the gap that follows its last glyph.
int64_t gfx_text_width(const Canvas *canvas, const char *text, size_t size);
