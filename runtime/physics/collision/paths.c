// Pairs of fast bodies.
//
// The paths of bodies that fall together all overlap, though none comes near another. So each node
// of this tree has one rectangle for the start of the step and one for its end. Two nodes that are
// apart in the same direction at both times are apart all through it.
#include "runtime/physics/collision/contacts.h"

enum { WORK_PER_NODE = 5, WORK_PER_SORTED = 6 };
// Below this depth a crowd is split by count, so that the tree stays shallow whatever its layout.
enum { SPATIAL_DEPTH = 32 };

static Path path_of(const World *world, int index) {
  const Body *body = world_body(world, index);
  Vec reach = body_reach(body, body->aim[TURN]);
  Vec from = body->position, to = vec_add(from, linear_of(body->aim));
  return (Path){{vec_sub(from, reach), vec_sub(to, reach)},
                {vec_add(from, reach), vec_add(to, reach)},
                index};
}

static Path path_around(const Path *paths, int count) {
  Path all = paths[0];
  for (int i = 1; i < count; i++)
    for (int time = 0; time < 2; time++) {
      Vec low = paths[i].low[time], high = paths[i].high[time];
      all.low[time] = (Vec){MIN(all.low[time].x, low.x), MIN(all.low[time].y, low.y)};
      all.high[time] = (Vec){MAX(all.high[time].x, high.x), MAX(all.high[time].y, high.y)};
    }
  return all;
}

// The axes are x and y at the start, then at the end.
static double coordinate(const Vec corners[2], int axis) {
  return axis % 2 ? corners[axis / 2].y : corners[axis / 2].x;
}

static double twice_middle(const Path *path, int axis) {
  return coordinate(path->low, axis) + coordinate(path->high, axis);
}

// Puts those before the middle of the longest axis first, and returns how many they are.
static int split(Path *paths, int count, const Path *all) {
  int axis = 0;
  for (int other = 1; other < 4; other++)
    if (coordinate(all->high, other) - coordinate(all->low, other) >
        coordinate(all->high, axis) - coordinate(all->low, axis))
      axis = other;

  int before = 0;
  double middle = twice_middle(all, axis);
  for (int i = 0; i < count; i++) {
    if (twice_middle(&paths[i], axis) >= middle) continue;
    Path path = paths[i];
    paths[i] = paths[before];
    paths[before++] = path;
  }
  return before;
}

// Each node comes before those below it.
static void build(Path *tree, int node, Path *paths, int count, int depth) {
  tree[node] = path_around(paths, count);
  tree[node].skip = node + 2 * count - 1;
  work_charge(WORK_PER_SORTED * (int64_t)count);
  if (count == 1) return;

  int before = depth < SPATIAL_DEPTH ? split(paths, count, &tree[node]) : 0;
  if (before == 0 || before == count) before = count / 2;
  tree[node].body = 0;
  build(tree, node + 1, paths, before, depth + 1);
  build(tree, node + 2 * before, paths + before, count - before, depth + 1);
}

// With `a` moved along x by `shift`.
static bool stay_apart(const Path *a, const Path *b, double shift) {
  return ((a->low[0].x + shift > b->high[0].x) & (a->low[1].x + shift > b->high[1].x)) |
         ((a->high[0].x + shift < b->low[0].x) & (a->high[1].x + shift < b->low[1].x)) |
         ((a->low[0].y > b->high[0].y) & (a->low[1].y > b->high[1].y)) |
         ((a->high[0].y < b->low[0].y) & (a->high[1].y < b->low[1].y));
}

static bool may_meet(const Path *a, const Path *b, double wrap) {
  return !stay_apart(a, b, 0) || (wrap > 0 && !(stay_apart(a, b, wrap) && stay_apart(a, b, -wrap)));
}

bool paths_find_pairs(World *world, PairVisitor *visit) {
  world->paths.count = 0;
  for (int i = 0; i < world->awake.count; i++) {
    if (!world_body(world, world->awake.items[i])->fast) continue;
    Path *path = LIST_ADD(world, world->paths);
    if (!path) return false;
    *path = path_of(world, world->awake.items[i]);
  }

  int nodes = 2 * world->paths.count - 1;
  if (!LIST_RESERVE(world, world->path_tree, nodes)) return false;
  const Path *tree = world->path_tree.items;
  build(world->path_tree.items, 0, world->paths.items, world->paths.count, 0);

  // Each leaf is tried against all that follow it.
  for (int leaf = 0; leaf < nodes && !work_exhausted(); leaf++)
    for (int node = leaf + 1, crowd = 0; tree[leaf].body && node < nodes && crowd < CROWD;) {
      bool meets = may_meet(&tree[leaf], &tree[node], world->wrap);
      if (meets && tree[node].body) {
        if (!visit(world, tree[leaf].body, tree[node].body)) return false;
        crowd += bodies_crowd(world, world_body(world, tree[leaf].body),
                              world_body(world, tree[node].body));
      }
      node = meets ? node + 1 : tree[node].skip;
      work_charge(WORK_PER_NODE);
    }
  return !work_exhausted();
}
