// Value noise: random heights on a lattice, smoothly interpolated, in layers that halve in size and
// in weight. A cell's value depends only on its place in the field, so areas join without seams.
#include "runtime/grid/grid_edit.h"

#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include <math.h>

enum { WORK_PER_COLUMN = 5, WORK_PER_HEIGHT = 3, SUMS_PER_WORK = 2 };

// The area is made in strips this wide, so that what depends only on x is worked out once.
enum { STRIP = 64 };

// Where a coordinate falls between two lines of the lattice.
typedef struct Between {
  int64_t line;
  float ease;
} Between;

typedef struct Layer {
  uint64_t seed;
  double size;
  float weight;
  int64_t columns[STRIP][2]; // the lattice's columns on either side of each cell
  float ease[STRIP];
  int64_t row; // `upper` is along this row of the lattice, and `lower` along the next
  float upper[STRIP], lower[STRIP];
} Layer;

static Between between(double place) {
  double line = floor(place);
  float part = (float)(place - line);
  return (Between){(int64_t)line, part * part * (3 - 2 * part)};
}

static float height_at(uint64_t seed, int64_t column, int64_t row) {
  Random random = {seed + (uint64_t)column * 0xd1342543de82ef95 +
                   (uint64_t)row * 0x2545f4914f6cdd1d};
  return (float)(int)(random_next(&random) >> 40) * 0x1p-24F;
}

// `period` is the width at which the field repeats, or 0.
static void place_layer(Layer *layer, int64_t left, int period) {
  int lines = MAX((int)(period / layer->size + 0.5), 1);
  for (int i = 0; i < STRIP; i++) {
    Between x = between(period ? (double)wrap_column(left + i, period) * lines / period
                               : (double)(left + i) / layer->size);
    layer->columns[i][0] = x.line;
    layer->columns[i][1] = period && x.line + 1 == lines ? 0 : x.line + 1;
    layer->ease[i] = x.ease;
  }
  layer->row = INT64_MIN;
  work_charge((int64_t)WORK_PER_COLUMN * STRIP);
}

static void trace_row(const Layer *layer, int64_t row, float *heights) {
  float left = 0, right = 0;
  for (int i = 0; i < STRIP; i++) {
    if (i == 0 || layer->columns[i][0] != layer->columns[i - 1][0]) {
      bool follows = i > 0 && layer->columns[i][0] == layer->columns[i - 1][1];
      left = follows ? right : height_at(layer->seed, layer->columns[i][0], row);
      right = height_at(layer->seed, layer->columns[i][1], row);
    }
    heights[i] = (left + (right - left) * layer->ease[i]) * layer->weight;
  }
  work_charge((int64_t)WORK_PER_HEIGHT * STRIP);
}

static void add_layer(Layer *layer, int64_t y, float *restrict sums) {
  Between place = between((double)y / layer->size);
  if (place.line != layer->row) {
    if (place.line == layer->row + 1) {
      memcpy(layer->upper, layer->lower, sizeof layer->upper);
    } else {
      trace_row(layer, place.line, layer->upper);
    }
    trace_row(layer, place.line + 1, layer->lower);
    layer->row = place.line;
  }
  for (int i = 0; i < STRIP; i++)
    sums[i] += layer->upper[i] + (layer->lower[i] - layer->upper[i]) * place.ease;
  work_charge(STRIP / SUMS_PER_WORK);
}

static void make_layers(Layer *layers, Noise noise) {
  Random seeds = {noise.seed};
  // One more than the difference, so that flooring gives `high` as often as any other value.
  double range = noise.high - noise.low + 1, shares = (1 << noise.octaves) - 1;
  for (int i = 0; i < noise.octaves; i++) {
    layers[i].seed = random_next(&seeds);
    layers[i].size = MAX(noise.size / (1 << i), 1);
    layers[i].weight = (float)(range * (1 << (noise.octaves - 1 - i)) / shares);
  }
}

int64_t grid_noise(Grid *grid, Rect area, Noise noise, Blend blend) {
  if (rect_is_empty(area)) return 0;
  Layer layers[NOISE_MAX_OCTAVES];
  make_layers(layers, noise);
  float lowest = (float)noise.low, highest = (float)CLAMP(noise.high, 0, 255);
  for (int left = area.left; left < area.right && !work_exhausted(); left += STRIP) {
    for (int i = 0; i < noise.octaves; i++)
      place_layer(&layers[i], noise.offset_x + left, blend.wrap ? grid->width : 0);
    for (int y = area.top; y < area.bottom; y++) {
      float sums[STRIP] = {0};
      uint8_t values[STRIP];
      for (int i = 0; i < noise.octaves; i++) add_layer(&layers[i], noise.offset_y + y, sums);
      for (int i = 0; i < STRIP; i++) {
        float sum = sums[i] + lowest;
        sum = sum > 0 ? sum : 0;
        values[i] = (uint8_t)(int)(sum < highest ? sum : highest);
      }
      blend_row(&blend, grid, left, y, values, MIN(STRIP, area.right - left));
    }
  }
  return blend_finish(&blend, grid);
}
