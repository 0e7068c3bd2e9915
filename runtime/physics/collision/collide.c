// The table of collide functions, and those of discs: circles, and the outlines of pieces.
#include "runtime/physics/collision/collide.h"

enum { WORK_PER_TOUCH = 15, WORK_PER_COLLISION = 25, WORK_PER_DISC = 6 };

Touch *collision_add(Collision *collision, Vec normal, Vec arm, double gap) {
  Touch *touch = LIST_ADD(collision->world, collision->world->touches);
  if (!touch) {
    collision->failed = true;
    return NULL;
  }

  touch->normal = normal;
  touch->arm = arm;
  touch->arm_b = vec_add_scaled(vec_add(collision->offset, arm), normal, -gap);
  touch->gap = gap;
  touch->corner = touch->ghost = touch->buried = touch->needed = false;
  work_charge(WORK_PER_TOUCH);
  return touch;
}

static void collide_circles(Collision *collision) {
  double gap = vec_length(collision->offset) - collision->a->radius - collision->b->radius;
  if (gap > collision->reach) return;

  Vec normal = vec_direction(collision->offset);
  Touch *touch = collision_add(collision, normal, vec_scale(normal, -collision->a->radius), gap);
  if (touch) touch->corner = true;
}

// The disc is at `arm` from a's centre, and at `local` in b's cells.
static void collide_disc(Collision *collision, Vec arm, Vec local, double radius) {
  const Shape *b = collision->b;
  double cell = b->piece->cell;
  SolidHit hits[SOLID_MAX_HITS];
  int count = solid_probe(b->solid, local, radius / cell, collision->reach / cell, b->smooth, hits);

  for (int i = 0; i < count; i++) {
    Vec normal = vec_turn(hits[i].normal, b->turn), direct = vec_turn(hits[i].direct, b->turn);
    double gap = hits[i].gap * cell;
    if (collision->a->kind != SHAPE_CIRCLE && !collision_follows_slope(collision, gap))
      normal = direct;
    Touch *touch = collision_add(collision, normal, vec_add_scaled(arm, normal, -radius), gap);
    if (!touch) return;

    // On a slope the normal does not lead to the nearest cell.
    touch->arm_b = vec_add_scaled(vec_add(collision->offset, arm), direct, -radius - gap);
    touch->corner = hits[i].corner;
    touch->buried = hits[i].buried;
  }
}

static void collide_circle_cells(Collision *collision) {
  const Shape *b = collision->b;
  collide_disc(collision, (Vec){0, 0}, piece_local(b->piece, collision->offset, b->turn),
               collision->a->radius);
}

static void collide_cells_cells(Collision *collision) {
  const Shape *a = collision->a, *b = collision->b;
  const Piece *outline = a->piece;
  double scale = 1 / b->piece->cell;
  Vec centre = piece_local(b->piece, collision->offset, b->turn);
  Vec turn = vec_unturn(a->turn, b->turn), extent = vec_scale(vec_extent(a->half, turn), scale);

  // Only the discs near those of b's cells that are near `a` need a look.
  Rect near = solid_bounds_in(b->solid, vec_sub(centre, extent), vec_add(centre, extent),
                              collision->reach * scale);
  if (rect_is_empty(near)) return;

  double range = (collision->reach + outline->point_radius) * scale;
  Vec low = {near.left - range, near.top - range}, high = {near.right + range, near.bottom + range};
  turn = vec_scale(turn, outline->cell * scale);
  for (int i = 0; i < outline->point_count && !work_exhausted(); i++) {
    Vec point = vec_of(outline->points[i]);
    Vec local = vec_add(centre, vec_turn(vec_sub(point, outline->balance), turn));
    if (local.y >= low.y && local.y <= high.y && local.x >= low.x && local.x <= high.x)
      collide_disc(collision, piece_arm(outline, point, a->turn), local, outline->point_radius);
  }
  work_charge(WORK_PER_DISC * (int64_t)outline->point_count);
}

// By the shapes of `a` and `b`. The other half of the table is the same with the two swapped.
static void (*const COLLIDE[SHAPE_KINDS][SHAPE_KINDS])(Collision *) = {
    [SHAPE_CIRCLE] = {[SHAPE_CIRCLE] = collide_circles,
                      [SHAPE_BOX] = collide_circle_box,
                      [SHAPE_CELLS] = collide_circle_cells},
    [SHAPE_BOX] = {[SHAPE_BOX] = collide_box_box, [SHAPE_CELLS] = collide_box_cells},
    [SHAPE_CELLS] = {[SHAPE_CELLS] = collide_cells_cells},
};

// Of two sets of cells, the shorter outline is tested against the other. But a wall keeps its
// cells, whose corners are sharp and so meet its neighbours' without a notch. Of two boxes, a wall
// has the steadier side.
static bool needs_swap(const Shape *a, const Shape *b) {
  if (a->kind != b->kind) return a->kind > b->kind;
  if (a->is_wall != b->is_wall) return a->is_wall;
  return a->kind == SHAPE_CELLS && b->piece->point_count < a->piece->point_count &&
         b->piece->body != TERRAIN;
}

void collide_shapes(Collision *collision) {
  const Shape *a = collision->a, *b = collision->b;
  work_charge(WORK_PER_COLLISION);
  if (!needs_swap(a, b)) {
    COLLIDE[a->kind][b->kind](collision);
    return;
  }

  TouchList *touches = &collision->world->touches;
  int first = touches->count;
  Collision swapped = {collision->world,   b, a, vec_scale(collision->offset, -1), collision->reach,
                       collision->settling};
  COLLIDE[b->kind][a->kind](&swapped);
  collision->failed |= swapped.failed;

  for (int i = first; i < touches->count; i++) {
    Touch *touch = &touches->items[i];
    Vec arm = touch->arm;
    touch->arm = touch->arm_b;
    touch->arm_b = arm;
    touch->normal = vec_scale(touch->normal, -1);
  }
}
