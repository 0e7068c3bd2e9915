// The spatial grid: a hash of square cells, with a level for each size of body.
#include "runtime/physics/collision/contacts.h"

enum { SMALLEST_CELL = 4, FEW_BODIES = 8 };
enum { WORK_PER_REFIT = 30, WORK_PER_BOUND = 5, WORK_PER_CELL = 2, WORK_PER_SLOT = 3 };

#define SLOW_LEVELS ((UINT64_C(1) << WORLD_LEVELS) - 1)

// The cells of one level. A whole number of columns spans the wrap.
typedef struct Level {
  double per_x, per_y; // cells per pixel
  int columns;         // 0 without a wrap
} Level;

static Level level_at(const World *world, int level) {
  double scale = 1.0 / (SMALLEST_CELL << level % WORLD_LEVELS);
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
  uint32_t line = ((uint32_t)row * 2 * WORLD_LEVELS + (uint32_t)level) * UINT32_C(0x9e3779b1);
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

void bounds_remove(World *world, int index) {
  Bound *bounds = world->bounds.items, *bound = &bounds[index];
  if (!bound->placed) return;
  bound->placed = false;
  bounds[bound->next].previous = bound->previous;
  if (bound->previous)
    bounds[bound->previous].next = bound->next;
  else
    *bucket_of(world, bound->level, bound->column, bound->row) = bound->next;
  if (--world->levels[bound->level].counts[bound->layer] > 0) return;
  world->levels[bound->level].layers &= ~(UINT32_C(1) << bound->layer);
  if (world->levels[bound->level].layers) return;
  world->levels[bound->level].half = (Vec){0, 0};
  world->levels_used &= ~(UINT64_C(1) << bound->level);
}

static void put_in(World *world, int index) {
  const Body *body = world_body(world, index);
  Bound *bound = &world->bounds.items[index];
  Vec half = bound->extent.half;
  int level = 0;
  while (level < WORLD_LEVELS - 1 && (SMALLEST_CELL << level) < 2 * MAX(half.x, half.y)) level++;
  if (body->fast) level += WORLD_LEVELS;

  Level cells = level_at(world, level);
  bound->level = (uint8_t)level;
  bound->layer = body->layer;
  bound->column = wrap_column(cells, cell_of(bound->extent.centre.x, cells.per_x));
  bound->row = cell_of(bound->extent.centre.y, cells.per_y);
  bound->placed = true;
  link_bound(world, index);

  Vec largest = world->levels[level].half;
  world->levels[level].counts[bound->layer]++;
  world->levels[level].layers |= UINT32_C(1) << bound->layer;
  world->levels[level].half = (Vec){MAX(largest.x, half.x), MAX(largest.y, half.y)};
  world->levels_used |= UINT64_C(1) << level;
}

bool bounds_reserve(World *world, int slots) {
  if (!LIST_RESERVE(world, world->bounds, slots)) return false;
  if (world->buckets.count >= 2 * slots) return true;

  int buckets = MAX(2 * world->buckets.count, 16);
  if (!LIST_RESERVE(world, world->buckets, buckets)) return false;
  world->buckets.count = buckets;
  memset(world->buckets.items, 0, (size_t)buckets * sizeof *world->buckets.items);
  for (int i = 1; i < world->bodies.count; i++)
    if (world->bounds.items[i].placed) link_bound(world, i);
  return true;
}

void bounds_refit(World *world, int index, Floats move) {
  Body *body = world_body(world, index);
  Extent extent = {body->position, body_reach(body, move[TURN])};
  Vec path = linear_of(move);
  body->fast = MAX(fabs(path.x), fabs(path.y)) > body->radius + 2;
  body->searching = true;
  body->refitted = world->steps;

  // Wide enough for this move, and for a slow body's next few.
  if (!body->fast) {
    double slack = CLAMP(body->radius / 8, 0.4, 2);
    path = vec_add(path, vec_limit(vec_scale(path, 3), 6 * slack));
    extent.centre = vec_add_scaled(extent.centre, path, 0.5);
    extent.half = vec_add(extent.half, (Vec){fabs(path.x) / 2 + slack, fabs(path.y) / 2 + slack});
  }

  bounds_remove(world, index);
  world->bounds.items[index].extent = extent;
  put_in(world, index);
  work_charge(WORK_PER_REFIT);
}

typedef struct Search {
  Extent extent;
  uint32_t layers;
  BodyVisitor *visit;
  void *context;
} Search;

// The cells of one level in which a bound that overlaps some extent can have its centre.
typedef struct Block {
  int level;
  Level cells;
  Rect area;
} Block;

static Block block_around(const World *world, int level, Extent extent) {
  Level cells = level_at(world, level);
  Vec reach = vec_add(extent.half, world->levels[level].half);
  Rect area = {cell_of(extent.centre.x - reach.x, cells.per_x),
               cell_of(extent.centre.y - reach.y, cells.per_y),
               cell_of(extent.centre.x + reach.x, cells.per_x) + 1,
               cell_of(extent.centre.y + reach.y, cells.per_y) + 1};
  if (cells.columns) area.right = MIN(area.right, area.left + cells.columns);
  return (Block){level, cells, area};
}

static bool find_in_block(const World *world, const Block *block, const Search *search) {
  const Bound *bounds = world->bounds.items;
  for (int row = block->area.top; row < block->area.bottom; row++)
    for (int x = block->area.left; x < block->area.right; x++) {
      int column = wrap_column(block->cells, x);
      for (int i = *bucket_of(world, block->level, column, row); i; i = bounds[i].next) {
        const Bound *bound = &bounds[i];
        work_charge(WORK_PER_BOUND);
        bool here = (bound->column == column) & (bound->row == row) &
                    (bound->level == block->level) & (search->layers >> bound->layer);
        if ((here & extents_overlap(world, &search->extent, &bound->extent)) &&
            !search->visit(search->context, i))
          return false;
      }
    }
  return true;
}

static void find_on_levels(const World *world, uint64_t levels, const Search *search) {
  Block blocks[2 * WORLD_LEVELS];
  int count = 0;
  double cells = 0;
  for (uint64_t left = levels; left; left &= left - 1) {
    if (!(world->levels[__builtin_ctzll(left)].layers & search->layers)) continue;
    Block *block = &blocks[count++];
    *block = block_around(world, __builtin_ctzll(left), search->extent);
    cells +=
        (double)(block->area.right - block->area.left) * (block->area.bottom - block->area.top);
  }

  if (count == 0) return;
  if (cells + FEW_BODIES < world->bodies.count) {
    work_charge(WORK_PER_CELL * (int64_t)cells);
    for (int i = 0; i < count; i++)
      if (!find_in_block(world, &blocks[i], search)) return;
    return;
  }

  // Asking every body is quicker than looking in so many cells.
  work_charge(WORK_PER_SLOT * (int64_t)world->bodies.count);
  for (int i = 1; i < world->bodies.count; i++) {
    const Bound *bound = &world->bounds.items[i];
    if (bound->placed && levels >> bound->level & search->layers >> bound->layer & 1 &&
        extents_overlap(world, &search->extent, &bound->extent) &&
        !search->visit(search->context, i))
      return;
  }
}

void bounds_find(const World *world, Extent extent, uint32_t layers, BodyVisitor *visit,
                 void *context) {
  find_on_levels(world, world->levels_used, &(Search){extent, layers, visit, context});
}

void bounds_find_slow(const World *world, Extent extent, uint32_t layers, BodyVisitor *visit,
                      void *context) {
  find_on_levels(world, world->levels_used & SLOW_LEVELS,
                 &(Search){extent, layers, visit, context});
}
