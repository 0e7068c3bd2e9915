// Lossless packing for pages of the heap, which are mostly rows of similar objects.
//
// Each word is XORed with the one a fixed stride before it, and only bytes other than zero are
// kept. A game's heap comes to about a third of its size, in a few microseconds a page.
#pragma once

#include "runtime/base/common.h"

// The room that packing may need. Counts are multiples of 8.
#define WORD_PACK_ROOM(count) (1 + (count) / 8 + (count)*9)

// Returns the packed size.
size_t word_pack(uint8_t *packed, const uint64_t *words, size_t count);
void word_unpack(uint64_t *words, const uint8_t *packed, size_t count);
