// The collide functions of boxes.
//
// Two boxes are tested by separating axes. The side along which they are farthest apart is the
// reference face, and the other box's nearest side, clipped to it, gives two points. To a box,
// cells are rectangles: runs of cells, joined with the equal runs below them.
#include "runtime/physics/collision/collide.h"

// Corners that overlap by less than this slip past each other.
#define GRAZE 0.1
// A wall's side, or else b's, is the reference unless another is clearly better. So it is steady.
#define REFERENCE_BIAS 0.005
// A normal leans towards a side only if it does by more than this.
#define LEAN 0.05
// The cosine of the angle within which a side lies along a slope.
#define ALONG_SLOPE 0.95

enum { WORK_PER_RECTANGLE = 40, WORK_PER_ROW = 8 };
enum { SPAN = SOLID_WINDOW - 2 }; // a window, less a neighbour at either end
enum { SIDE_LEFT = 1, SIDE_RIGHT = 2, SIDE_TOP = 4, SIDE_BOTTOM = 8, ALL_SIDES = 15 };

static double sign_of(double value) {
  return value < 0 ? -1 : 1;
}

void collide_circle_box(Collision *collision) {
  const Shape *box = collision->b;
  Vec centre = vec_unturn(collision->offset, box->turn);
  Vec beyond = {fabs(centre.x) - box->half.x, fabs(centre.y) - box->half.y};
  bool corner = beyond.x > 0 && beyond.y > 0;
  double gap = (corner ? vec_length(beyond) : MAX(beyond.x, beyond.y)) - collision->a->radius;
  if (gap > collision->reach) return;

  Vec out = corner ? vec_direction(beyond) : beyond.x > beyond.y ? (Vec){1, 0} : (Vec){0, 1};
  Vec normal = vec_turn((Vec){out.x * sign_of(centre.x), out.y * -sign_of(-centre.y)}, box->turn);
  Touch *touch = collision_add(collision, normal, vec_scale(normal, -collision->a->radius), gap);
  if (touch) touch->corner = corner;
}

// A box in the frame of another, which is upright at the origin.
typedef struct Relative {
  Vec centre, turn, half;
  Vec other_half;
} Relative;

ALWAYS_INLINE Relative reversed(const Relative *box) {
  return (Relative){vec_unturn(vec_scale(box->centre, -1), box->turn),
                    {box->turn.x, -box->turn.y},
                    box->other_half,
                    box->half};
}

// How far the box is beyond the upright one's sides, along x and along y.
ALWAYS_INLINE Vec separation_of(const Relative *box) {
  Vec extent = vec_add(vec_extent(box->half, box->turn), box->other_half);
  return (Vec){fabs(box->centre.x) - extent.x, fabs(box->centre.y) - extent.y};
}

double boxes_separation(const Body *a, const Body *b, Vec offset) {
  Relative box = {vec_unturn(offset, b->turn), vec_unturn(a->turn, b->turn), a->half, b->half};
  Relative other = reversed(&box);
  Vec ours = separation_of(&box), theirs = separation_of(&other);
  return MAX(MAX(ours.x, ours.y), MAX(theirs.x, theirs.y));
}

// The outward normal of the upright box's side that faces the other. A tie leads up.
static Vec side_normal(const Relative *box, bool along_y) {
  return along_y ? (Vec){0, -sign_of(-box->centre.y)} : (Vec){sign_of(box->centre.x), 0};
}

static bool is_open(Vec normal, unsigned open) {
  unsigned needed = (normal.x < -LEAN ? SIDE_LEFT : 0) | (normal.x > LEAN ? SIDE_RIGHT : 0) |
                    (normal.y < -LEAN ? SIDE_TOP : 0) | (normal.y > LEAN ? SIDE_BOTTOM : 0);
  return (needed & ~open) == 0;
}

// The ends of the box's side that faces against `normal`, clipped to the width of the upright box.
// If none of it is left, both are its nearer end, and the result is false.
static bool clip_side(const Relative *box, Vec normal, Vec ends[2]) {
  Vec facing = vec_unturn(normal, box->turn), half = box->half;
  bool across_x = fabs(facing.x) > fabs(facing.y);
  Vec middle =
      across_x ? (Vec){-sign_of(facing.x) * half.x, 0} : (Vec){0, -sign_of(facing.y) * half.y};
  Vec along = vec_turn(across_x ? (Vec){0, half.y} : (Vec){half.x, 0}, box->turn);
  middle = vec_add(box->centre, vec_turn(middle, box->turn));

  Vec tangent = vec_perpendicular(normal);
  if (vec_dot(along, tangent) < 0) along = vec_scale(along, -1);
  double width = fabs(vec_dot(box->other_half, tangent));
  double at = vec_dot(middle, tangent), per_length = 1 / vec_dot(along, tangent);
  double low = (-width - at) * per_length, high = (width - at) * per_length;

  ends[0] = vec_add_scaled(middle, along, CLAMP(low, -1, 1));
  ends[1] = vec_add_scaled(middle, along, CLAMP(high, -1, 1));
  return low <= 1 && high >= -1;
}

// `a` against a rectangle of `b`. `box` is `a` as that rectangle sees it, and `open` has the sides
// that face open space. Returns how many touches it added.
static int collide_rectangle(Collision *collision, const Relative *box, unsigned open) {
  Vec ours = separation_of(box);
  if (MAX(ours.x, ours.y) > collision->reach) return 0;
  const Relative views[2] = {*box, reversed(box)};
  Vec theirs = separation_of(&views[1]);
  if (MAX(theirs.x, theirs.y) > collision->reach) return 0;
  work_charge(WORK_PER_RECTANGLE);

  // The axes are b's y and x, then a's. A side that other cells cover is no way out of an overlap.
  double our_bias = collision->a->is_wall ? REFERENCE_BIAS : 0,
         their_bias = REFERENCE_BIAS - our_bias;
  const double separations[4] = {ours.y - our_bias, ours.x - our_bias, theirs.y - their_bias,
                                 theirs.x - their_bias};
  int best = -1;
  Vec normal = {0, 0}; // in b's frame
  for (int axis = 0; axis < 4; axis++) {
    if (best >= 0 && separations[axis] <= separations[best]) continue;
    Vec side = side_normal(&views[axis / 2], axis % 2 == 0);
    if (axis >= 2) side = vec_turn(vec_scale(side, -1), box->turn);
    if (separations[axis] < 0 && !is_open(side, open)) continue;
    best = axis;
    normal = side;
  }
  if (best < 0) return 0;

  const Relative *view = &views[best / 2];
  Vec side = side_normal(view, best % 2 == 0), ends[2];
  bool overlaps = clip_side(view, side, ends);
  double thinnest = MIN(MIN(box->half.x, box->half.y), MIN(box->other_half.x, box->other_half.y));
  bool ghost = !overlaps || separations[best ^ 1] > -MIN(GRAZE, thinnest) || !is_open(normal, open);

  Vec frame = collision->b->turn;
  for (int i = 0; i < 2; i++) {
    double gap = vec_dot(ends[i], side) - fabs(vec_dot(view->other_half, side));
    Vec arm = best < 2 ? vec_turn(vec_sub(ends[i], box->centre), frame)
                       : vec_turn(vec_add_scaled(ends[i], side, -gap), collision->a->turn);
    Touch *touch =
        collision_add(collision, vec_turn(normal, frame), arm, ghost ? separations[best] : gap);
    if (!touch) return i;
    touch->ghost = ghost;
  }
  return 2;
}

void collide_box_box(Collision *collision) {
  const Shape *a = collision->a, *b = collision->b;
  Relative box = {vec_unturn(collision->offset, b->turn), vec_unturn(a->turn, b->turn), a->half,
                  b->half};
  collide_rectangle(collision, &box, ALL_SIDES);
}

// A rectangle of cells that is still growing downwards.
typedef struct Run {
  uint64_t columns;
  int top;
  unsigned open;
} Run;

// One strip of the cells near a box.
typedef struct Strip {
  Collision *collision;
  Vec centre, turn; // of the box, in cells
  int left;
  int count;
  Run runs[SPAN / 2 + 1];
} Strip;

// Gives a touch the normal of the slope that its cell is part of, if there is one.
static void follow_slope(const Collision *collision, Rect cells, Touch *touch) {
  const Shape *b = collision->b;
  Vec point = piece_local(b->piece, touch->arm_b, b->turn), normal;
  point = (Vec){CLAMP(point.x, cells.left, cells.right), CLAMP(point.y, cells.top, cells.bottom)};
  int x = MIN(solid_floor(point.x), cells.right - 1);
  int y = MIN(solid_floor(point.y), cells.bottom - 1);
  Vec direct = vec_unturn(touch->normal, b->turn);
  if (!solid_slope(b->solid, x, y, point, direct, &normal)) return;

  // A side that lies along the steps knows their slope better.
  bool is_own_side = MIN(fabs(direct.x), fabs(direct.y)) > LEAN;
  if (!is_own_side || vec_dot(direct, normal) < ALONG_SLOPE)
    touch->normal = vec_turn(normal, b->turn);
}

static void collide_run(const Strip *strip, Run run, int bottom) {
  Collision *collision = strip->collision;
  const Shape *b = collision->b;
  double cell = b->piece->cell;
  Rect cells = {strip->left + __builtin_ctzll(run.columns), run.top,
                strip->left + 64 - __builtin_clzll(run.columns), bottom};
  Vec half = {(cells.right - cells.left) / 2.0, (cells.bottom - cells.top) / 2.0};
  Vec middle = {cells.left + half.x, cells.top + half.y};
  Relative box = {vec_scale(vec_sub(strip->centre, middle), cell), strip->turn, collision->a->half,
                  vec_scale(half, cell)};
  if (!run.open) return;

  int added = collide_rectangle(collision, &box, run.open);
  TouchList *touches = &collision->world->touches;
  for (int i = touches->count - added; i < touches->count; i++) {
    Touch *touch = &touches->items[i];
    if (b->smooth && !touch->ghost && touch->gap <= collision->reach &&
        collision_follows_slope(collision, touch->gap))
      follow_slope(collision, cells, touch);
  }
}

// Ends the rectangles that row `y` does not continue, and starts those that it begins.
static void read_row(Strip *strip, int y, uint64_t above, uint64_t row, uint64_t wide) {
  int kept = 0;
  uint64_t fresh = row;
  for (int i = 0; i < strip->count; i++) {
    Run run = strip->runs[i];
    if ((row & (run.columns | run.columns << 1 | run.columns >> 1)) == run.columns) {
      strip->runs[kept++] = run;
      fresh &= ~run.columns;
      continue;
    }
    if (run.columns & ~(wide >> 1)) run.open |= SIDE_BOTTOM;
    collide_run(strip, run, y);
  }
  strip->count = kept;

  while (fresh) {
    uint64_t columns = fresh & ~(fresh + (fresh & -fresh));
    strip->runs[strip->count++] = (Run){columns, y, columns & ~above ? SIDE_TOP : 0};
    fresh &= ~columns;
  }

  for (int i = 0; i < strip->count; i++) {
    Run *run = &strip->runs[i];
    if (run->columns & ~wide) run->open |= SIDE_LEFT;
    if (run->columns & ~(wide >> 2)) run->open |= SIDE_RIGHT;
  }
}

static void collide_strip(Strip *strip, Rect area) {
  const Solid *solid = strip->collision->b->solid;
  int width = area.right - area.left;
  uint64_t inside = (UINT64_C(1) << width) - 1;
  uint64_t above = solid_bits(solid, area.left, area.top - 1, width);
  strip->left = area.left;
  strip->count = 0;

  for (int y = area.top; y <= area.bottom; y++) {
    uint64_t wide = solid_bits(solid, area.left - 1, y, width + 2);
    uint64_t row = y < area.bottom ? wide >> 1 & inside : 0;
    read_row(strip, y, above, row, wide);
    above = row;
  }
  work_charge(WORK_PER_ROW * (int64_t)(area.bottom - area.top));
}

// A box whose centre is among the cells leaves by the nearest way, as a circle does.
static void collide_buried(Collision *collision, Vec centre) {
  const Shape *a = collision->a, *b = collision->b;
  double cell = b->piece->cell, radius = MIN(a->half.x, a->half.y);
  SolidHit hit = solid_way_out(b->solid, centre, a->radius / cell);
  Vec normal = vec_turn(hit.normal, b->turn);
  Touch *touch = collision_add(collision, normal, vec_scale(normal, -radius),
                               hit.gap * cell + a->radius - radius);
  if (touch) touch->buried = true;
}

void collide_box_cells(Collision *collision) {
  const Shape *a = collision->a, *b = collision->b;
  Strip strip;
  strip.collision = collision;
  strip.centre = piece_local(b->piece, collision->offset, b->turn);
  strip.turn = vec_unturn(a->turn, b->turn);

  double scale = 1 / b->piece->cell;
  Vec extent = vec_scale(vec_extent(a->half, strip.turn), scale);
  Rect area = solid_bounds_in(b->solid, vec_sub(strip.centre, extent),
                              vec_add(strip.centre, extent), collision->reach * scale);
  if (rect_is_empty(area)) return;
  if (solid_holds(b->solid, strip.centre)) {
    collide_buried(collision, strip.centre);
    return;
  }

  for (int left = area.left; left < area.right && !work_exhausted(); left += SPAN)
    collide_strip(&strip, (Rect){left, area.top, MIN(left + SPAN, area.right), area.bottom});
}

bool box_ray(Vec half, Vec from, Vec move, SolidStop *stop) {
  const double halves[2] = {half.x, half.y}, starts[2] = {from.x, from.y},
               moves[2] = {move.x, move.y};
  double enter = -HUGE_VAL, leave = HUGE_VAL;
  for (int axis = 0; axis < 2; axis++) {
    if (moves[axis] == 0) {
      if (fabs(starts[axis]) >= halves[axis]) return false;
      continue;
    }

    double facing = -sign_of(moves[axis]);
    double near = (facing * halves[axis] - starts[axis]) / moves[axis];
    leave = MIN(leave, (-facing * halves[axis] - starts[axis]) / moves[axis]);
    if (near <= enter) continue;
    enter = near;
    *stop = (SolidStop){MAX(near, 0), axis ? (Vec){0, facing} : (Vec){facing, 0}};
  }
  return enter > -1e-9 && enter <= 1 && enter < leave;
}
