// Sprites as text: the whole of sprites.txt, or the inside of a --[[sprites block.
#pragma once

#include "runtime/base/art.h"
#include "runtime/cart/lines.h"

// A sprite that the text defines, or only gives a type to.
typedef struct SpriteHeading {
  int number;
  bool has_rows;
  Lines where; // its first row, or else the heading
} SpriteHeading;

// What a cart's text has said about its sprites, beside their pixels and types.
typedef struct SpriteNotes {
  bool has_image; // set by the caller: a heading then needs no rows
  bool has_sheet_line;
  SheetCut cut;
  Lines columns_line;      // its file is NULL if none gives the sheet's width
  SpriteHeading *headings; // a list
} SpriteNotes;

// Adds to `sheet`. The name of the file must last as long as `notes`.
bool sprites_parse(Lines *lines, SpriteSheet *sheet, SpriteNotes *notes);

// `with_columns` is false to leave the sheet's width out.
void sprites_write(const SpriteSheet *sheet, bool with_columns, Bytes *out);
