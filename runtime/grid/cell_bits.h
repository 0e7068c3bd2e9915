// Sixty-four cells at a time, as the bits of a word.
//
// Bit n of a word stands for the cell n places to the right of the word's first. Loads may run past
// the end of a row, and so rely on GRID_SLACK.
#pragma once

#include "runtime/base/lanes.h"
#include "runtime/grid/grid.h"

enum { WORD_CELLS = 64 };

#define ALL_BITS (~UINT64_C(0))
#define EACH_BYTE UINT64_C(0x0101010101010101)
#define BIT_OF_EACH_BYTE UINT64_C(0x8040201008040201)

// The values from `low` to `low + span`.
typedef struct CellRange {
  uint8_t low, span;
} CellRange;

#define NOT_EMPTY ((CellRange){1, 254})

// `level` is at least 0 and under 255.
static inline CellRange range_above(double level) {
  return (CellRange){(uint8_t)((int)level + 1), (uint8_t)(254 - (int)level)};
}

static inline bool range_has(CellRange range, uint8_t value) {
  return (uint8_t)(value - range.low) <= range.span;
}

ALWAYS_INLINE Lanes lanes_in(Lanes cells, CellRange range) {
  return (Lanes)(cells - range.low <= range.span);
}

// The total of the cells, which must be under 256 in each half.
ALWAYS_INLINE int lanes_sum(Lanes cells) {
  LaneHalves halves = (LaneHalves)cells;
  return (int)(halves[0] * EACH_BYTE >> 56) + (int)(halves[1] * EACH_BYTE >> 56);
}

ALWAYS_INLINE uint64_t mask_to_bits(Lanes mask) {
  LaneHalves halves = (LaneHalves)mask & BIT_OF_EACH_BYTE;
  return halves[0] * EACH_BYTE >> 56 | halves[1] * EACH_BYTE >> 56 << 8;
}

static inline int words_for(int cells) {
  return (cells + WORD_CELLS - 1) / WORD_CELLS;
}

// The lowest `count` bits, where `count` is not negative.
ALWAYS_INLINE uint64_t bits_first(int count) {
  return count >= WORD_CELLS ? ALL_BITS : (UINT64_C(1) << count) - 1;
}

ALWAYS_INLINE int bits_lowest(uint64_t bits) {
  return __builtin_ctzll(bits);
}

ALWAYS_INLINE int bits_highest(uint64_t bits) {
  return 63 - __builtin_clzll(bits);
}

// How many bits are set in each byte.
ALWAYS_INLINE uint64_t bits_per_byte(uint64_t bits) {
  bits -= bits >> 1 & 0x55 * EACH_BYTE;
  bits = (bits & 0x33 * EACH_BYTE) + (bits >> 2 & 0x33 * EACH_BYTE);
  return (bits + (bits >> 4)) & 0x0f * EACH_BYTE;
}

// The builtin is a library call unless the processor is known to be recent.
ALWAYS_INLINE int bits_count(uint64_t bits) {
  return (int)(bits_per_byte(bits) * EACH_BYTE >> 56);
}

// The cells that start a run. `before` is the word to the left, or 0.
ALWAYS_INLINE uint64_t bits_run_starts(uint64_t solid, uint64_t before) {
  return solid & ~(solid << 1 | before >> 63);
}

// The runs of set bits in `open` that hold any of `seeds`, which must lie within `open`.
ALWAYS_INLINE uint64_t bits_runs_at(uint64_t open, uint64_t seeds) {
  seeds |= ((open + seeds) ^ open) & open;
  // A carry only travels upwards. Downwards, the reach doubles with each round.
  for (int reach = 1; seeds >> 1 & open & ~seeds; reach *= 2) {
    seeds |= seeds >> reach & open;
    open &= open >> reach;
    if (reach == WORD_CELLS / 2) break;
  }
  return seeds;
}

// Which of the next 64 cells are in the range. Only the first `count` can be.
ALWAYS_INLINE uint64_t cell_bits(const uint8_t *cells, int count, CellRange range) {
  Lanes a = lanes_in(lanes_load(cells), range), b = lanes_in(lanes_load(cells + 16), range);
  Lanes c = lanes_in(lanes_load(cells + 32), range), d = lanes_in(lanes_load(cells + 48), range);
  LaneHalves mixed = (LaneHalves)((a ^ b) | (b ^ c) | (c ^ d)), first = (LaneHalves)a;
  uint64_t bits = first[0];
  if (mixed[0] | mixed[1] | (bits ^ first[1]) | (bits ^ (bits << 8 | bits >> 56)))
    bits = mask_to_bits(a) | mask_to_bits(b) << 16 | mask_to_bits(c) << 32 | mask_to_bits(d) << 48;
  return bits & bits_first(count);
}

// The word whose first cell is x, y, which must be in the grid.
ALWAYS_INLINE uint64_t grid_bits(const Grid *grid, int x, int y, CellRange range) {
  return cell_bits(grid_row(grid, y) + x, grid->width - x, range);
}

// Sets the cells that `bits` names.
ALWAYS_INLINE void paint_bits(uint8_t *cells, uint64_t bits, uint8_t value) {
  if (bits == ALL_BITS) {
    memset(cells, value, WORD_CELLS);
    return;
  }
  for (; bits; bits >>= LANE_COUNT, cells += LANE_COUNT)
    lanes_store(cells, lanes_select(lanes_from_bits(bits), lanes_of(value), lanes_load(cells)));
}

// x, brought into 0 <= x < width.
static inline int wrap_column(int64_t x, int width) {
  if ((uint64_t)x < (uint64_t)width) return (int)x;
  int rest = (int)(x % width);
  return rest < 0 ? rest + width : rest;
}
