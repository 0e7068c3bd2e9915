// The spatial grid: a hash of square cells, with a level for each size of body.
#include "runtime/physics/world_stages.h"

enum { SMALLEST_CELL = 4, FEW_BODIES = 24 };

// The cells of one level. A whole number of columns spans the wrap.
typedef struct Level {
  double per_x, per_y; // cells per pixel
  int columns;         // 0 without a wrap
} Level;

static Level level_at(const World *world, int level) {
  double scale = 1.0 / (SMALLEST_CELL << level);
  if (world->wrap == 0) return (Level){scale, scale, 0};
  int columns = MAX((int)(world->wrap * scale), 1);
  return (Level){columns / world->wrap, scale, columns};
}

static int cell_of(double coordinate, double scale) {
  return solid_floor(CLAMP(coordinate, -2 * WORLD_EXTENT, 2 * WORLD_EXTENT) * scale);
}

static int wrap_column(Level level, int column) {
  if (!level.columns || (unsigned)column < (unsigned)level.columns) return column;
  return (column % level.columns + level.columns) % level.columns;
}

static int *bucket_of(const World *world, int level, int column, int row) {
  uint32_t line = ((uint32_t)row * WORLD_LEVELS + (uint32_t)level) * UINT32_C(0x9e3779b1);
  return &world->buckets
              .items[((line >> 8) + (uint32_t)column) & ((uint32_t)world->buckets.count - 1)];
}

static void link_bound(World *world, int index) {
  Bound *bounds = world->bounds.items, *bound = &bounds[index];
  int *bucket = bucket_of(world, bound->level, bound->column, bound->row);
  bound->previous = 0;
  bound->next = *bucket;
  bounds[*bucket].previous = index;
  *bucket = index;
}

static void take_out(World *world, int index) {
  Bound *bounds = world->bounds.items, *bound = &bounds[index];
  if (!bound->placed) return;
  bound->placed = false;
  bounds[bound->next].previous = bound->previous;
  *(bound->previous ? &bounds[bound->previous].next
                    : bucket_of(world, bound->level, bound->column, bound->row)) = bound->next;
  if (--world->levels[bound->level].counts[bound->layer] > 0) return;
  world->levels[bound->level].layers &= ~(UINT32_C(1) << bound->layer);
  if (world->levels[bound->level].layers) return;
  world->levels[bound->level].radius = 0;

  world->levels_used &= ~(UINT32_C(1) << bound->level);
}

static void put_in(World *world, int index) {
  Bound *bound = &world->bounds.items[index];
  int level = 0;
  while (level < WORLD_LEVELS - 1 && (SMALLEST_CELL << level) < 2 * bound->disc.radius) level++;
  Level cells = level_at(world, level);
  bound->level = (uint8_t)level;
  bound->column = wrap_column(cells, cell_of(bound->disc.centre.x, cells.per_x));
  bound->row = cell_of(bound->disc.centre.y, cells.per_y);
  bound->placed = true;
  link_bound(world, index);
  bound->layer = world_body(world, index)->layer;
  world->levels[level].counts[bound->layer]++;
  world->levels[level].layers |= UINT32_C(1) << bound->layer;
  world->levels[level].radius = MAX(world->levels[level].radius, bound->disc.radius);
  world->levels_used |= UINT32_C(1) << level;
}

bool bounds_reserve(World *world, int slots) {
  if (!LIST_RESERVE(world, world->bounds, slots) || !LIST_RESERVE(world, world->refitted, slots))
    return false;
  if (world->buckets.count >= 2 * slots) return true;
  int buckets = MAX(2 * world->buckets.count, 16);
  if (!LIST_RESERVE(world, world->buckets, buckets)) return false;
  world->buckets.count = buckets;
  memset(world->buckets.items, 0, (size_t)buckets * sizeof *world->buckets.items);
  for (int i = 1; i < world->bodies.count; i++)
    if (world->bounds.items[i].placed) link_bound(world, i);
  return true;
}

void bounds_refit(World *world, int index) {
  const Body *body = world_body(world, index);
  Bound *bound = &world->bounds.items[index];
  if (!bound->refitted) world->refitted.items[world->refitted.count++] = index;
  bound->refitted = true;
  take_out(world, index);
  work_charge(30);
  if (!body_exists(body)) return;
  // Wide enough for this move, and for a slow body's next few.
  Vec move = vec_limit(body->velocity, WORLD_MAX_SPEED);
  double slack = CLAMP(body->radius / 4, 0.5, 4), speed = vec_length(move);
  Vec ahead = vec_add_scaled(vec_scale(move, 0.5), vec_limit(vec_scale(move, 8), slack), 0.6);
  bound->disc =
      (Disc){vec_add(body->position, ahead), body->radius + body_margin(body) + slack + speed / 2};
  put_in(world, index);
}

void bounds_reset(World *world, int index) {
  world->bounds.items[index].reset = true;
  bounds_refit(world, index);
}

// The cells of one level in which a bound that overlaps some disc can have its centre.
typedef struct Block {
  int level;
  Level cells;
  Rect area;
} Block;

static Block block_around(const World *world, int level, Disc disc) {
  Level cells = level_at(world, level);
  double reach = disc.radius + world->levels[level].radius;
  Rect area = {cell_of(disc.centre.x - reach, cells.per_x),
               cell_of(disc.centre.y - reach, cells.per_y),
               cell_of(disc.centre.x + reach, cells.per_x) + 1,
               cell_of(disc.centre.y + reach, cells.per_y) + 1};
  if (cells.columns) area.right = MIN(area.right, area.left + cells.columns);
  return (Block){level, cells, area};
}

static bool find_in_block(const World *world, const Block *block, Disc disc, uint32_t layers,
                          bool (*visit)(void *context, int body), void *context) {
  const Bound *bounds = world->bounds.items;
  for (int row = block->area.top; row < block->area.bottom; row++)
    for (int x = block->area.left; x < block->area.right; x++) {
      int column = wrap_column(block->cells, x);
      for (int i = *bucket_of(world, block->level, column, row); i; i = bounds[i].next) {
        const Bound *bound = &bounds[i];
        work_charge(5);
        bool here = (bound->column == column) & (bound->row == row) &
                    (bound->level == block->level) & (layers >> bound->layer);
        if ((here & discs_overlap(world, &disc, &bound->disc)) && !visit(context, i)) return false;
      }
    }
  return true;
}

void bounds_find(const World *world, Disc disc, uint32_t layers,
                 bool (*visit)(void *context, int body), void *context) {
  Block blocks[WORLD_LEVELS];
  int count = 0;
  double cells = FEW_BODIES;
  for (uint32_t left = world->levels_used; left && cells < world->bodies.count; left &= left - 1) {
    if (!(world->levels[__builtin_ctz(left)].layers & layers)) continue;
    Block *block = &blocks[count++];
    *block = block_around(world, __builtin_ctz(left), disc);
    cells +=
        (double)(block->area.right - block->area.left) * (block->area.bottom - block->area.top);
  }
  if (cells < world->bodies.count) {
    work_charge(2 * (int64_t)cells);
    for (int i = 0; i < count; i++)
      if (!find_in_block(world, &blocks[i], disc, layers, visit, context)) return;
    return;
  }
  // Asking every body is quicker than looking in so many cells.
  work_charge(3 * (int64_t)world->bodies.count);
  for (int i = 1; i < world->bodies.count; i++) {
    const Bound *bound = &world->bounds.items[i];
    if (bound->placed && layers >> bound->layer & 1 && discs_overlap(world, &disc, &bound->disc) &&
        !visit(context, i))
      return;
  }
}
