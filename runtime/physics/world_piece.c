// A piece's mass, balance and outline, which follow its grid.
#include "runtime/base/turn.h"
#include "runtime/physics/world_stages.h"

// A disc of radius 4 then weighs about what a circle does.
#define MASS_PER_PIXEL 0.02

enum { SPAN = SOLID_WINDOW - 2 }; // a window, less a neighbour at either end

// Sums over the solid cells of 1, x, y and x² + y².
typedef struct Moments {
  int64_t count, x, y, squares;
} Moments;

Vec turn_of(double degrees) {
  Turn turn = turn_by(degrees);
  return (Vec){turn.cos, turn.sin};
}

void piece_turn_to(Body *body, double angle) {
  Piece *piece = body->piece;
  Vec corner = {0, 0}, before = piece_arm(piece, corner, piece->turn);
  body->angle = angle;
  piece->turn = turn_of(angle);
  piece->origin = vec_add(piece->origin, vec_sub(piece_arm(piece, corner, piece->turn), before));
}

static int64_t sum_of_squares_below(int64_t n) {
  return (n - 1) * n * (2 * n - 1) / 6;
}

static void add_runs(Moments *sums, uint64_t bits, int64_t x, int64_t y) {
  while (bits) {
    int start = __builtin_ctzll(bits), length = __builtin_ctzll(~(bits >> start));
    int64_t left = x + start, right = left + length;
    sums->count += length;
    sums->x += (left + right - 1) * length / 2;
    sums->y += y * length;
    sums->squares += sum_of_squares_below(right) - sum_of_squares_below(left) + y * y * length;
    bits &= ~UINT64_C(0) << (start + length);
    work_charge(5);
  }
}

// Large cells get several discs along a side, or their corners would be round.
static int discs_per_side(double cell) {
  return cell < 2 ? 1 : cell < 6 ? 2 : 4;
}

// Adds one row of the discs of cell x, y. `open` says whether its left, right, top and bottom are.
static void add_points(Piece *piece, int x, int y, int row, const bool open[4]) {
  int side = discs_per_side(piece->cell);
  bool whole_row = (open[2] && row == 0) || (open[3] && row == side - 1);
  for (int i = 0; i < side; i++)
    if (whole_row || (open[0] && i == 0) || (open[1] && i == side - 1))
      piece->points[piece->point_count++] =
          point_of((Vec){x + (i + 0.5) / side, y + (row + 0.5) / side});
}

// Points come in reading order, so those of a straight edge follow one another.
static bool read_span(World *world, Piece *piece, int x, int y, Moments *sums) {
  const Solid *solid = &piece->solid;
  uint64_t wide = solid_bits(solid, x - 1, y, SOLID_WINDOW);
  uint64_t cells = wide >> 1 & ((UINT64_C(1) << SPAN) - 1);
  if (!cells) return true;
  add_runs(sums, cells, x, y);
  uint64_t open[4] = {~wide, ~wide >> 2, ~solid_bits(solid, x, y - 1, SPAN),
                      ~solid_bits(solid, x, y + 1, SPAN)};
  uint64_t edge = cells & (open[0] | open[1] | open[2] | open[3]);
  int side = discs_per_side(piece->cell), most = __builtin_popcountll(edge) * side * side;
  if (!ARENA_RESERVE(world->arena, piece->points, piece->point_capacity, piece->point_count + most))
    return false;
  for (int row = 0; row < side; row++)
    for (uint64_t left = edge; left; left &= left - 1) {
      int i = __builtin_ctzll(left);
      bool sides[4] = {open[0] >> i & 1, open[1] >> i & 1, open[2] >> i & 1, open[3] >> i & 1};
      add_points(piece, x + i, y, row, sides);
    }
  work_charge(6 * (int64_t)most);
  return true;
}

static bool read_outline(World *world, Piece *piece, Moments *sums) {
  piece->point_count = 0;
  for (int y = 0; y < piece->solid.height; y++)
    for (int x = 0; x < piece->solid.width; x += SPAN)
      if (!read_span(world, piece, x, y, sums)) return false;
  work_charge(3 * (int64_t)piece->solid.height * (piece->solid.width / SPAN + 1));
  return true;
}

// The cells keep their places and speeds while the centre of mass moves among them.
static void weigh(World *world, Piece *piece, Moments sums) {
  Body *body = world_body(world, piece->body);
  double count = (double)sums.count, farthest = 0;
  piece->count = (int)sums.count;
  body->mass = piece->density * count;
  if (sums.count == 0) return;
  Vec mean = {(double)sums.x / count, (double)sums.y / count},
      balance = {mean.x + 0.5, mean.y + 0.5};
  body->velocity = body_velocity_at(body, piece_arm(piece, balance, piece->turn));
  piece->balance = balance;
  body->position = body_to_world(world, piece->body, balance);
  body_confine(world, body);
  double spread = (double)sums.squares / count - vec_dot(mean, mean) + 1.0 / 6;
  piece->gyration = spread * piece->cell * piece->cell;
  for (int i = 0; i < piece->point_count; i++) {
    Vec arm = vec_sub(vec_of(piece->points[i]), balance);
    farthest = MAX(farthest, vec_dot(arm, arm));
  }
  body->radius = sqrt(farthest) * piece->cell + piece->point_radius * 1.5;
}

// The grid's contents have moved within it: the corner moves the other way.
static void follow_shift(World *world, Piece *piece) {
  GridWatch *watch = &piece->solid.watch;
  Vec shift = {(double)watch->shift_x, (double)watch->shift_y};
  watch->shift_x = watch->shift_y = 0;
  piece->origin = body_to_world(world, piece->body, vec_scale(shift, -1));
  piece->balance = vec_add(piece->balance, shift);
  joints_shift_anchors(world, piece->body, shift);
}

bool piece_read_grid(World *world, Piece *piece) {
  if (!solid_is_stale(&piece->solid)) return true;
  if (piece->solid.watch.reframed) follow_shift(world, piece);
  Rect changed = {0};
  if (!solid_update(&piece->solid, &changed)) return false;
  if (rect_is_empty(changed) && piece->point_count > 0) return true;
  Moments sums = {0};
  if (!read_outline(world, piece, &sums)) {
    piece->point_count = 0;
    piece->solid.watch.written = grid_bounds(piece->solid.grid); // to try again
    return false;
  }
  weigh(world, piece, sums);
  body_disturb(world, piece->body);
  return true;
}

void piece_free(World *world, Piece *piece) {
  *(piece->previous ? &piece->previous->next : &world->pieces) = piece->next;
  if (piece->next) piece->next->previous = piece->previous;
  solid_detach(&piece->solid);
  arena_free(world->arena, piece->points, (size_t)piece->point_capacity * sizeof *piece->points);
  arena_free(world->arena, piece, sizeof *piece);
}

int world_add_piece(World *world, Grid *grid, Vec origin, double angle, double cell) {
  Piece *piece = arena_alloc(world->arena, sizeof *piece);
  int index = piece ? body_add(world, BODY_PIECE, origin, 0) : 0;
  if (!index) {
    arena_free(world->arena, piece, sizeof *piece);
    return 0;
  }
  *piece = (Piece){.solid.smooth = cell < 2,
                   .body = index,
                   .cell = cell,
                   .density = MASS_PER_PIXEL * cell * cell,
                   .gyration = 1,
                   .origin = origin,
                   .turn = turn_of(angle),
                   .point_radius = cell / discs_per_side(cell) / 2,
                   .next = world->pieces};
  if (piece->next) piece->next->previous = piece;
  world->pieces = piece;
  solid_attach(&piece->solid, grid);
  Body *body = world_body(world, index);
  body->piece = piece;
  body->angle = angle;
  body->material = PIECE_MATERIAL;
  if (piece_read_grid(world, piece)) return index;
  world_remove(world, index);
  return 0;
}

int world_add_fragment(World *world, Grid *grid, int parent_index, Vec corner) {
  if (!piece_read_grid(world, world_body(world, parent_index)->piece)) return 0;
  Body parent = *world_body(world, parent_index);
  int index = world_add_piece(world, grid, body_to_world(world, parent_index, corner), parent.angle,
                              parent.piece->cell);
  if (!index) return 0;
  Body *body = world_body(world, index);
  body->material = parent.material;
  body->layer = parent.layer;
  body->piece->density = parent.piece->density;
  body->mass = body->piece->density * body->piece->count;
  Vec arm = piece_arm(parent.piece, vec_add(corner, body->piece->balance), parent.piece->turn);
  body_set_velocity(world, index, body_velocity_at(&parent, arm), parent.spin);
  return index;
}
