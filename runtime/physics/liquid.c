// How much liquid a body displaces.
//
// The body is cut into patches, and each counts by the share of its height that is in liquid. That
// changes smoothly as the body sinks, so it comes to rest at the depth that its mass says.
#include "runtime/physics/step.h"

enum { MOST_PATCHES = 16, MOST_CELLS = 32 }; // along a side
enum { WORK_PER_PATCH = 12 };

typedef struct Soundings {
  const World *world;
  Vec centre, turn; // of the body, from the terrain's corner
  double height;    // of a patch
  // Sums over the patches, by their weights.
  double weight, wet, buried, mass, drag;
  Vec middle, moment;
} Soundings;

// `arm` is from the body's centre, before it is turned.
static void sound(Soundings *sums, Vec arm, double weight) {
  const Terrain *terrain = &sums->world->terrain;
  double cell = terrain->piece.cell;
  arm = vec_turn(arm, sums->turn);
  sums->weight += weight;
  sums->middle = vec_add_scaled(sums->middle, arm, weight);

  Vec at = vec_add(sums->centre, arm);
  double top = at.y - sums->height / 2, bottom = at.y + sums->height / 2;
  int first = (int)CLAMP(top / cell, 0, terrain->liquids.height);
  for (int row = first; row < terrain->liquids.height && row * cell < bottom; row++) {
    int index = terrain_cell_at(sums->world, (Vec){at.x, (row + 0.5) * cell});
    work_charge(WORK_PER_PATCH);
    if (index < 0) return;
    uint8_t value = terrain_value(sums->world, index);
    double wet = weight * (MIN(bottom, (row + 1) * cell) - MAX(top, row * cell)) / sums->height;
    if (terrain->legend.kinds[value] == CELL_SOLID) sums->buried += wet;
    if (terrain->legend.kinds[value] != CELL_LIQUID) continue;

    const CellMaterial *liquid = &terrain->legend.materials[value];
    sums->wet += wet;
    sums->mass += wet * liquid->density;
    sums->drag += wet * liquid->drag;
    sums->moment = vec_add_scaled(sums->moment, arm, wet * liquid->density);
  }
}

// Each of these returns the body's area.

static double sound_convex(Soundings *sums, const Body *body) {
  bool round = body->shape == SHAPE_CIRCLE;
  int least = round ? MOST_PATCHES / 2 : 2;
  int across = CLAMP((int)ceil(2 * body->half.x), least, MOST_PATCHES);
  int down = CLAMP((int)ceil(2 * body->half.y), least, MOST_PATCHES);
  Vec patch = {2 * body->half.x / across, 2 * body->half.y / down};
  sums->height = vec_extent(patch, sums->turn).y;

  for (int y = 0; y < down; y++)
    for (int x = 0; x < across; x++) {
      Vec arm = {(x + 0.5) * patch.x - body->half.x, (y + 0.5) * patch.y - body->half.y};
      double weight = round ? MIN((body->radius - vec_length(arm)) / patch.x + 0.5, 1) : 1;
      if (weight > 0) sound(sums, arm, weight);
    }
  return (round ? MATHS_PI : 4) * body->half.x * body->half.y;
}

static double sound_cells(Soundings *sums, const Body *body) {
  const Piece *piece = body->piece;
  Vec half = vec_scale(body->half, 1 / piece->cell);
  Rect cells = solid_bounds_in(&piece->solid, vec_sub(piece->balance, half),
                               vec_add(piece->balance, half), 0);
  int side = (MAX(cells.right - cells.left, cells.bottom - cells.top) - 1) / MOST_CELLS + 1;
  side = MIN(side, SOLID_WINDOW);
  sums->height = vec_extent((Vec){side * piece->cell, side * piece->cell}, sums->turn).y;

  for (int y = cells.top; y < cells.bottom; y += side)
    for (int x = cells.left; x < cells.right; x += side) {
      int count = 0;
      for (int row = y; row < y + side; row++)
        count += __builtin_popcountll(solid_bits(&piece->solid, x, row, side) << (64 - side));
      work_charge(side);
      if (count > 0)
        sound(sums, piece_arm(piece, (Vec){x + side / 2.0, y + side / 2.0}, (Vec){1, 0}), count);
    }
  return piece->count * piece->cell * piece->cell;
}

Immersion liquid_displaced(const World *world, const Body *body) {
  const Terrain *terrain = &world->terrain;
  Vec centre = vec_sub(body->position, terrain->piece.origin);
  Vec in_cells = vec_scale(centre, 1 / terrain->piece.cell);
  if (!terrain->liquids.grid || body->mass == 0 || !layers_collide(world, body->layer, TERRAIN) ||
      !solid_near(&terrain->liquids, in_cells, in_cells, body->radius / terrain->piece.cell))
    return (Immersion){0};

  Soundings sums = {world, centre, body->shape == SHAPE_CIRCLE ? (Vec){1, 0} : body->turn};
  double area = body->shape == SHAPE_CELLS ? sound_cells(&sums, body) : sound_convex(&sums, body);
  if (sums.wet <= 0) return (Immersion){0};

  // The patches' own middle may be a little off the body's.
  double scale = area / sums.weight;
  Vec moment = vec_add_scaled(sums.moment, sums.middle, -sums.mass / sums.weight);
  double share = sums.wet / MAX(sums.weight - sums.buried, sums.wet);
  return (Immersion){share > 1 - 1e-9 ? 1 : share, sums.mass * scale, vec_scale(moment, scale),
                     sums.drag / sums.wet};
}

double body_submerged(const World *world, int index) {
  return liquid_displaced(world, world_body(world, index)).share;
}
