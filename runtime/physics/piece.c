// A piece's mass, balance and outline, which follow its grid.
#include "runtime/physics/step.h"

enum { SPAN = SOLID_WINDOW - 2 }; // a window, less a neighbour at either end
enum { WORK_PER_RUN = 5, WORK_PER_DISC = 6, WORK_PER_SPAN = 3 };

// Sums over the solid cells of 1, x, y and x² + y².
typedef struct Moments {
  int64_t count, x, y, squares;
} Moments;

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
    work_charge(WORK_PER_RUN);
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
  work_charge(WORK_PER_DISC * (int64_t)most);
  return true;
}

static bool read_outline(World *world, Piece *piece, Moments *sums) {
  piece->point_count = 0;
  for (int y = 0; y < piece->solid.height; y++)
    for (int x = 0; x < piece->solid.width; x += SPAN)
      if (!read_span(world, piece, x, y, sums)) return false;
  work_charge(WORK_PER_SPAN * (int64_t)piece->solid.height * (piece->solid.width / SPAN + 1));
  return true;
}

static void measure_outline(Body *body) {
  const Piece *piece = body->piece;
  const Solid *solid = &piece->solid;
  Rect cells = solid_bounds_in(solid, (Vec){0, 0}, (Vec){solid->width, solid->height}, 0);
  Vec half = {MAX(piece->balance.x - cells.left, cells.right - piece->balance.x),
              MAX(piece->balance.y - cells.top, cells.bottom - piece->balance.y)};
  body->half = vec_scale(half, piece->cell);
  body->shape = piece->count == rect_area(cells) ? SHAPE_BOX : SHAPE_CELLS;

  double farthest = 0;
  for (int i = 0; i < piece->point_count; i++) {
    Vec arm = vec_sub(vec_of(piece->points[i]), piece->balance);
    farthest = MAX(farthest, vec_dot(arm, arm));
  }
  body->radius = sqrt(farthest) * piece->cell + piece->point_radius * 1.5;
}

// The cells keep their places and speeds while the centre of mass moves among them.
static void weigh(World *world, Piece *piece, Moments sums) {
  Body *body = world_body(world, piece->body);
  double count = (double)sums.count;
  piece->count = (int)sums.count;
  body->mass = body->density * piece->cell * piece->cell * count;
  if (sums.count == 0) return;

  Vec mean = {(double)sums.x / count, (double)sums.y / count};
  Vec balance = {mean.x + 0.5, mean.y + 0.5};
  body->velocity = body_velocity_at(body, piece_arm(piece, balance, body->turn));
  Pose *before = &body->other_pose;
  before->position = vec_add(before->position, piece_arm(piece, balance, before->turn));
  piece->balance = balance;
  body->position = body_to_world(world, piece->body, balance);
  body_confine(world, body);

  double spread = (double)sums.squares / count - vec_dot(mean, mean) + 1.0 / 6;
  body->gyration = spread * piece->cell * piece->cell;
  measure_outline(body);
}

// The grid's contents have moved within it: the corner moves the other way.
static void follow_shift(World *world, Piece *piece) {
  GridWatch *watch = &piece->watch;
  Vec shift = {(double)watch->shift_x, (double)watch->shift_y};
  Pose *before = &world_body(world, piece->body)->other_pose;
  watch->shift_x = watch->shift_y = 0;
  before->origin = vec_add_scaled(before->origin, vec_turn(shift, before->turn), -piece->cell);
  piece->origin = body_to_world(world, piece->body, vec_scale(shift, -1));
  piece->balance = vec_add(piece->balance, shift);
  joints_shift_anchors(world, piece->body, shift);
}

// Pieces tell their world when they change, so that no step or query has to ask them all.
static void note_stale(GridWatch *watch) {
  Piece *piece = (Piece *)watch;
  if (piece->stale_link) return;

  piece->stale_link = &piece->world->stale_pieces;
  piece->next_stale = *piece->stale_link;
  if (piece->next_stale) piece->next_stale->stale_link = &piece->next_stale;
  *piece->stale_link = piece;
}

static void note_read(Piece *piece) {
  if (!piece->stale_link) return;

  *piece->stale_link = piece->next_stale;
  if (piece->next_stale) piece->next_stale->stale_link = piece->stale_link;
  piece->stale_link = NULL;
}

bool piece_read_grid(World *world, Piece *piece) {
  if (LIKELY(!piece->stale_link)) return true;

  GridWatch *watch = &piece->watch;
  bool changed = watch->reframed || piece->point_count == 0;
  if (watch->reframed) {
    follow_shift(world, piece);
    grid_watch_add(watch, grid_bounds(watch->grid));
  }
  if (!solid_fits_grid(&piece->solid) && !solid_resize(&piece->solid)) return false;
  for (GridChanges changes = grid_changes(watch); grid_next_change(&changes);)
    changed |= !rect_is_empty(solid_read(&piece->solid, changes.cells));

  Moments sums = {0};
  if (changed && !read_outline(world, piece, &sums)) {
    piece->point_count = 0;
    return false;
  }
  grid_watch_clear(watch);
  note_read(piece);
  if (!changed) return true;

  // It may have had no cells until now, and so no pairs.
  weigh(world, piece, sums);
  body_changed(world, piece->body);
  return true;
}

void piece_free(World *world, Piece *piece) {
  Grid *grid = piece->watch.grid;
  note_read(piece);
  solid_free(&piece->solid);
  grid_unwatch(grid, &piece->watch);
  grid_release(grid);
  arena_free(world->arena, piece->points, (size_t)piece->point_capacity * sizeof *piece->points);
  arena_free(world->arena, piece, sizeof *piece);
}

int world_add_piece(World *world, Grid *grid, Vec origin, double angle, double cell) {
  Piece *piece = arena_alloc(world->arena, sizeof *piece);
  int index = piece ? body_add(world, BODY_PIECE, origin) : 0;
  if (!index) {
    arena_free(world->arena, piece, sizeof *piece);
    return 0;
  }

  *piece = (Piece){.solid.grid = grid_retain(grid),
                   .world = world,
                   .body = index,
                   .cell = cell,
                   .origin = origin,
                   .point_radius = cell / discs_per_side(cell) / 2};
  grid_watch(grid, &piece->watch);
  piece->watch.notify = note_stale;
  grid_watch_add(&piece->watch, grid_bounds(grid));

  Body *body = world_body(world, index);
  body->piece = piece;
  body->shape = SHAPE_CELLS;
  body->angle = angle;
  body->turn = turn_of(angle);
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
  const Piece *piece = body->piece;
  body->material = parent.material;
  body->density = parent.density;
  body->mass = body->density * piece->cell * piece->cell * piece->count;
  body_set_layer(world, index, parent.layer);

  Vec arm = piece_arm(parent.piece, vec_add(corner, piece->balance), parent.turn);
  body_set_velocity(world, index, body_velocity_at(&parent, arm), parent.spin);
  return index;
}
