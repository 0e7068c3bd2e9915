// After i pixels, Bresenham's line has stepped sideways i * slope times, rounded half down. So it
// can start at any pixel, and a fixed-point sum replaces the error term and its branch.
#include "runtime/gfx/pen.h"
#include "runtime/gfx/shapes.h"

#include <math.h>
#include <stdlib.h>

enum { WORK_PER_PEN_PIXEL = 2, PIXELS_PER_WORK = 2, WORK_PER_LINE = 10 };

#define FIXED_ONE (INT64_C(1) << 32)

// More than the rounding errors of GRID_MAX_SIDE steps, and less than the distance from a half to
// any other fraction whose denominator is under 2^17.
#define HALF_DOWN (0.5 - 0x1p-19)

// A line's ends along one axis, and the cells from `low` to `high` that are in sight there.
typedef struct Axis {
  int64_t from, to;
  int low, high;
} Axis;

// `count` pixels: each is one cell further along, and `step` further across, in fixed point.
typedef struct Run {
  int along, count;
  int64_t across, step;
} Run;

// Drops the pixels at both ends that are out of sight sideways.
static Run trim(Run run, int low, int high) {
  int64_t least = low * FIXED_ONE, most = (high + 1) * FIXED_ONE - 1;
  int64_t to_entry = run.step < 0 ? run.across - most : least - run.across;
  int64_t to_exit = run.step < 0 ? run.across - least : most - run.across;
  int64_t pace = MAX(llabs(run.step), 1);
  int64_t first = to_entry > 0 ? (to_entry + pace - 1) / pace : 0;
  int64_t last = MIN(to_exit / pace, run.count - 1);
  if (to_exit < 0 || first > last) return (Run){0};
  return (Run){run.along + (int)first, (int)(last - first + 1), run.across + first * run.step,
               run.step};
}

ALWAYS_INLINE Run visible_run(Axis along, Axis across) {
  bool backwards = along.to < along.from;
  int64_t start = backwards ? along.to : along.from, end = backwards ? along.from : along.to;
  int64_t side = backwards ? across.to : across.from, far = backwards ? across.from : across.to;
  int64_t first = MAX(start, along.low), last = MIN(end, along.high);
  if (first > last) return (Run){0};

  // Going towards lower cells, the same rounding is half up.
  double slope = (double)(far - side) / (double)MAX(end - start, 1);
  static const double ROUNDINGS[2] = {HALF_DOWN, 1 - HALF_DOWN};
  double position = (double)side + slope * (double)(first - start) + ROUNDINGS[far < side];
  if (fabs(position) > 2 * GRID_MAX_SIDE + 1) return (Run){0};

  Run run = {(int)first, (int)(last - first + 1), (int64_t)(position * (double)FIXED_ONE),
             (int64_t)(slope * (double)FIXED_ONE)};
  bool inside = MIN(side, far) >= across.low && MAX(side, far) <= across.high;
  return inside && first == start ? run : trim(run, across.low, across.high);
}

static Rect bounds_of(Run run, bool steep) {
  int first = (int)(run.across >> 32);
  int last = (int)((run.across + (run.count - 1) * run.step) >> 32);
  int low = MIN(first, last), high = MAX(first, last) + 1, end = run.along + run.count;
  return steep ? (Rect){low, run.along, high, end} : (Rect){run.along, low, end, high};
}

static void draw_run(Canvas *canvas, Run run, bool steep, uint8_t value) {
  Pen pen = pen_down(canvas, bounds_of(run, steep));
  work_charge(WORK_PER_PEN_PIXEL * (int64_t)run.count);
  for (int along = run.along; along < run.along + run.count; along++, run.across += run.step) {
    int across = (int)(run.across >> 32);
    pen_plot(pen, steep ? across : along, steep ? along : across, value);
  }
}

ALWAYS_INLINE void draw_run_directly(uint8_t *screen, Run run, bool steep, uint8_t value) {
  ptrdiff_t forwards = steep ? SCREEN_SIZE : 1, sideways = steep ? 1 : SCREEN_SIZE;
  uint8_t *line = screen + run.along * forwards;
  work_charge(run.count / PIXELS_PER_WORK);
  // Four at a time. The first four overlap the next, which takes care of any remainder.
  int count = run.count;
  for (int advance = (count - 1) % 4 + 1; count >= 4; advance = 4) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
      line[i * forwards + ((run.across + i * run.step) >> 32) * sideways] = value;
    count -= advance;
    if (count == 0) return;
    line += advance * forwards;
    run.across += advance * run.step;
  }
  for (int i = 0; i < count; i++)
    line[i * forwards + ((run.across + i * run.step) >> 32) * sideways] = value;
}

ALWAYS_INLINE void draw(Canvas *canvas, Axis along, Axis across, bool steep, uint8_t value) {
  Run run = visible_run(along, across);
  if (run.count == 0) return;
  if (canvas->direct && !canvas->screen->watches)
    draw_run_directly(canvas->screen->cells, run, steep, value);
  else
    draw_run(canvas, run, steep, value);
}

void gfx_line(Canvas *canvas, int64_t x1, int64_t y1, int64_t x2, int64_t y2, uint8_t value) {
  Rect window = canvas_window(canvas);
  Axis x = {x1 - canvas->camera_x, x2 - canvas->camera_x, window.left, window.right - 1};
  Axis y = {y1 - canvas->camera_y, y2 - canvas->camera_y, window.top, window.bottom - 1};
  work_charge(WORK_PER_LINE);
  if (llabs(y2 - y1) > llabs(x2 - x1))
    draw(canvas, y, x, true, value);
  else
    draw(canvas, x, y, false, value);
}

// Slides `end` along the line until its x is a coordinate. False if no point's x is one.
static bool pull_in(Vertex *end, Vertex other) {
  if (fabs(end->x) <= (double)COORDINATE_LIMIT) return true;
  double limit = copysign((double)COORDINATE_LIMIT, end->x);
  if (other.x / limit >= 1) return false;
  // Halves, so that no difference overflows.
  double slope = (end->y / 2 - other.y / 2) / (end->x / 2 - other.x / 2);
  Vertex nearer = fabs(other.x) < fabs(end->x) ? other : *end;
  *end = (Vertex){limit, (nearer.y - nearer.x * slope) + limit * slope};
  return true;
}

static int64_t coordinate_of(double value) {
  return (int64_t)floor(CLAMP(value, -(double)COORDINATE_LIMIT, (double)COORDINATE_LIMIT));
}

void gfx_line_between(Canvas *canvas, Vertex from, Vertex to, uint8_t value) {
  if (!isfinite(from.x) || !isfinite(from.y) || !isfinite(to.x) || !isfinite(to.y)) return;
  for (int axis = 0; axis < 2; axis++) {
    if (!pull_in(&from, to) || !pull_in(&to, from)) return;
    from = (Vertex){from.y, from.x};
    to = (Vertex){to.y, to.x};
  }
  gfx_line(canvas, coordinate_of(from.x), coordinate_of(from.y), coordinate_of(to.x),
           coordinate_of(to.y), value);
}
