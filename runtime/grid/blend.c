#include "runtime/grid/blend.h"

#include "runtime/base/work.h"

enum { WORK_PER_ROW = 12, CELLS_PER_WORK = 6 };

ALWAYS_INLINE Lanes mix(BlendMode mode, Lanes old, Lanes fresh) {
  switch (mode) {
  case BLEND_REPLACE:
    break;
  case BLEND_ADD:
    return (old + fresh) | (Lanes)(old + fresh < old);
  case BLEND_SUBTRACT:
    return (old - fresh) & (Lanes)(fresh <= old);
  case BLEND_MAX:
    return lanes_select((Lanes)(old <= fresh), fresh, old);
  case BLEND_MIN:
    return lanes_select((Lanes)(old <= fresh), old, fresh);
  case BLEND_UNDER:
    return old | (fresh & (Lanes)(old == 0));
  case BLEND_MASK:
    return old & ~(Lanes)(fresh == 0);
  }
  return fresh;
}

// The stretch lies inside the grid.
static void blend_stretch(Blend *blend, Grid *grid, int x, int y, const uint8_t *values,
                          int count) {
  BlendMode mode = blend->mode;
  Lanes transparent = lanes_of((uint8_t)blend->transparent);
  Lanes can_skip = lanes_of(blend->transparent == NO_VALUE ? 0 : 255);
  Lanes kept = lanes_of(blend->value == NO_VALUE ? 255 : 0);
  Lanes stand_in = lanes_of((uint8_t)blend->value) & ~kept;
  Lanes value_mask = lanes_of(grid->value_mask);
  uint8_t *cells = grid_row(grid, y) + x;
  int first = count, last = 0, changed = 0;
  for (int at = 0; at < count; at += LANE_COUNT) {
    Lanes old = lanes_load(cells + at), fresh = lanes_load(values + at);
    Lanes skipped = (Lanes)(fresh == transparent) & can_skip;
    if (count - at < LANE_COUNT) skipped |= ~lanes_first(count - at);
    fresh = mix(mode, old, (fresh & kept) | stand_in) & value_mask;
    Lanes differs = ~(skipped | (Lanes)(fresh == old));
    lanes_store(cells + at, lanes_select(differs, fresh, old));
    int differing = lanes_sum(differs & 1);
    changed += differing;
    first = differing ? MIN(first, at) : first;
    last = differing ? at : last;
  }
  work_charge(WORK_PER_ROW + count / CELLS_PER_WORK);
  if (changed == 0) return;
  blend->changed += changed;
  blend->written =
      rect_union(blend->written, (Rect){x + first, y, x + MIN(last + LANE_COUNT, count), y + 1});
}

void blend_row(Blend *blend, Grid *grid, int64_t x, int y, const uint8_t *values, int count) {
  if (!blend->wrap) {
    int64_t left = MAX(x, 0), right = MIN(x + count, grid->width);
    if (left < right)
      blend_stretch(blend, grid, (int)left, y, values + (left - x), (int)(right - left));
    return;
  }
  for (int column = wrap_column(x, grid->width); count > 0; column = 0) {
    int size = MIN(count, grid->width - column);
    blend_stretch(blend, grid, column, y, values, size);
    values += size;
    count -= size;
  }
}

int64_t blend_finish(const Blend *blend, Grid *grid) {
  if (blend->changed > 0) grid_touch(grid, blend->written);
  return blend->changed;
}
