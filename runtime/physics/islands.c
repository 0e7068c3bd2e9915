// Sorting the awake bodies into islands, and handing those to the solver one at a time.
#include "runtime/physics/solver.h"

enum { WORK_PER_BODY = 20, WORK_PER_EDGE = 10, WORK_PER_ISLAND = 40 };

typedef struct Island {
  int first_member, members;
  int first_edge, edges;
  int manifolds;
  bool unsolved;
} Island;

// A pair that has manifolds.
typedef struct Edge {
  int pair;
  int ends[2]; // the bodies' `awake_at`, or 0 for one that is not dynamic
} Edge;

void solver_free(World *world) {
  Solver *solver = world->solver;
  if (!solver) return;

  LIST_FREE(world, solver->islands);
  LIST_FREE(world, solver->members);
  LIST_FREE(world, solver->parents);
  LIST_FREE(world, solver->edges);
  LIST_FREE(world, solver->sorted_edges);
  LIST_FREE(world, solver->bodies);
  LIST_FREE(world, solver->contacts);
  LIST_FREE(world, solver->joints);
  LIST_FREE(world, solver->rows);
  LIST_FREE(world, solver->solution);
  LIST_FREE(world, solver->guess);
  LIST_FREE(world, solver->change);
  batches_free(world, solver);
  impacts_free(world, solver);
  sparse_free(world, &solver->matrix);
  arena_free(world->arena, solver, sizeof *solver);
}

// A union-find forest over World.awake, in which each parent comes before its children.
ALWAYS_INLINE int root_of(int *parents, int node) {
  while (parents[node] != node) node = parents[node] = parents[parents[node]];
  return node;
}

ALWAYS_INLINE void unite(int *parents, int a, int b) {
  if (!a || !b) return;
  a = root_of(parents, a);
  b = root_of(parents, b);
  parents[MAX(a, b)] = MIN(a, b);
}

ALWAYS_INLINE int node_of(const Body *body) {
  return body->dynamic ? body->awake_at : 0;
}

static void unite_all(Solver *solver) {
  const World *world = solver->world;
  int *parents = solver->parents.items;
  for (int node = 0; node <= world->awake.count; node++) parents[node] = node;

  solver->edges.count = 0;
  for (int i = 0; i < world->awake_pairs.count; i++) {
    const Pair *pair = world_pair(world, world->awake_pairs.items[i]);
    if (pair->count == 0 || pair->sensing) continue;
    int a = node_of(world_body(world, pair->bodies[0])),
        b = node_of(world_body(world, pair->bodies[1]));
    if (!(a | b)) continue;
    solver->edges.items[solver->edges.count++] = (Edge){world->awake_pairs.items[i], {a, b}};
    unite(parents, a, b);
  }

  for (int node = 1; node <= world->awake.count && world->joints.count > 0; node++) {
    int slot = world->awake.items[node - 1];
    const Body *body = world_body(world, slot);
    for (int i = body->joints; i && body->dynamic; i = joint_end_on(world, i, slot)->next)
      if (world->joints.items[i].ends[0].body == slot)
        unite(parents, node, node_of(world_body(world, world->joints.items[i].ends[1].body)));
  }
}

// Numbers the islands, and leaves each node's island in `parents`.
static void count_islands(Solver *solver) {
  const World *world = solver->world;
  int *parents = solver->parents.items;
  Island *islands = solver->islands.items;
  solver->islands.count = 0;
  for (int node = 1; node <= world->awake.count; node++) {
    Body *body = world_body(world, world->awake.items[node - 1]);
    if (!body->dynamic) continue;

    bool is_root = parents[node] == node;
    if (is_root) islands[solver->islands.count] = (Island){0};
    parents[node] = is_root ? solver->islands.count++ : parents[parents[node]];
    body->place = ++islands[parents[node]].members;
    islands[parents[node]].unsolved |= body->unsolved;
  }

  for (int i = 0; i < solver->edges.count; i++) {
    const Edge *edge = &solver->edges.items[i];
    Island *island = &islands[parents[MAX(edge->ends[0], edge->ends[1])]];
    island->edges++;
    island->manifolds += world_pair(world, edge->pair)->count;
  }
}

// Both lists keep their order within each island.
static void sort_by_island(Solver *solver) {
  const World *world = solver->world;
  const int *island_of = solver->parents.items;
  Island *islands = solver->islands.items;
  for (int i = 0, members = 0, edges = 0; i < solver->islands.count; i++) {
    islands[i].first_member = members;
    members += islands[i].members;
    edges += islands[i].edges;
    islands[i].first_edge = edges;
  }

  for (int node = 1; node <= world->awake.count; node++) {
    int slot = world->awake.items[node - 1];
    const Body *body = world_body(world, slot);
    if (body->dynamic)
      solver->members.items[islands[island_of[node]].first_member + body->place - 1] = slot;
  }
  for (int i = solver->edges.count - 1; i >= 0; i--) {
    Edge edge = solver->edges.items[i];
    solver->sorted_edges.items[--islands[island_of[MAX(edge.ends[0], edge.ends[1])]].first_edge] =
        edge;
  }
}

static bool is_moving(Floats velocity) {
  return velocity[X] != 0 || velocity[Y] != 0 || velocity[TURN] != 0;
}

// There must be room for one more.
ALWAYS_INLINE int place_of(Solver *solver, int slot) {
  const Body *body = world_body(solver->world, slot);
  if (LIKELY(body->dynamic)) return body->place;
  if (!is_moving(body->start)) return 0;

  // What a moving body carries must stay awake, however slowly it goes.
  solver_body(solver, 1)->rest = 0;
  solver->bodies.items[solver->bodies.count] = (SolverBody){body->start};
  return solver->bodies.count++;
}

static void load_body(Solver *solver, int place) {
  Body *body = solver_body(solver, place);
  float inverse_mass = 1 / ((float)body->mass + body->added_mass);
  solver->bodies.items[place] = (SolverBody){
      body->start, inverse_mass, body->upright ? 0 : inverse_mass / (float)body->gyration};
}

// Only a body that is already on the ground can stand on what it does not touch.
static void clear_outcome(Body *body) {
  body->unsolved = false;
  body->footing = body->grounded && body->step_up == 0 ? 0 : 1;
  body->support = -1;
  body->push = floats_all(0);
}

// A joint belongs to the island of its `a`, or of its `b` if `a` is fixed.
static bool load_joints(Solver *solver, int slot) {
  World *world = solver->world;
  for (int i = world_body(world, slot)->joints; i; i = joint_end_on(world, i, slot)->next) {
    Joint *joint = &world->joints.items[i];
    if (joint->ends[0].body != slot && world_body(world, joint->ends[0].body)->dynamic) continue;

    if (!LIST_RESERVE(world, solver->bodies, solver->bodies.count + 1)) return false;
    IslandJoint *item = LIST_ADD(world, solver->joints);
    if (!item) return false;
    item->joint = joint;
    item->a = place_of(solver, joint->ends[0].body);
    item->b = place_of(solver, joint->ends[1].body);
    if (joint->driving) solver_body(solver, 1)->rest = 0;
  }
  return true;
}

// Returns whether any of them can bounce.
static bool load_contacts(Solver *solver, const Island *island, bool again) {
  const World *world = solver->world;
  bool bouncy = false;
  solver->contacts.count = 0;
  for (int i = island->first_edge; i < island->first_edge + island->edges; i++) {
    int index = solver->sorted_edges.items[i].pair;
    const Pair *pair = world_pair(world, index);
    int a = place_of(solver, pair->bodies[0]), b = place_of(solver, pair->bodies[1]);
    for (Manifold *manifold = pair->manifolds; manifold < pair->manifolds + pair->count;
         manifold++) {
      solver->contacts.items[solver->contacts.count++] =
          (Contact){manifold, a, b, index, .turns = manifold->turns};
      bouncy |= manifold->bounce > 0;
      for (int j = 0; again && j < manifold->count; j++)
        manifold->points[j].target = point_move_target(&manifold->points[j]);
    }
  }
  return bouncy;
}

static bool solve(Solver *solver, const Island *island, bool again) {
  World *world = solver->world;
  solver->slots = solver->members.items + island->first_member;
  solver->count = island->members;
  for (int place = 1; place <= solver->count; place++) clear_outcome(solver_body(solver, place));

  Body *first = solver_body(solver, 1);
  if (island->edges == 0 && !first->joints) {
    first->move = first->end = first->start;
    return true;
  }

  if (!LIST_RESERVE(world, solver->bodies, 1 + island->members + island->edges) ||
      !LIST_RESERVE(world, solver->contacts, island->manifolds))
    return false;
  solver->bodies.items[0] = (SolverBody){{0}};
  solver->bodies.count = 1 + island->members;
  for (int place = 1; place <= solver->count; place++) load_body(solver, place);
  bool bouncy = load_contacts(solver, island, again);

  solver->joints.count = 0;
  for (int i = 0; i < solver->count && world->joints.count > 0; i++)
    if (!load_joints(solver, solver->slots[i])) return false;
  work_charge(WORK_PER_ISLAND);
  return island_solve(solver, bouncy);
}

bool islands_solve(World *world, bool again) {
  if (!world->solver) world->solver = arena_alloc(world->arena, sizeof *world->solver);
  Solver *solver = world->solver;
  int bodies = world->awake.count, pairs = world->awake_pairs.count;
  if (!solver || !LIST_RESERVE(world, solver->parents, bodies + 1) ||
      !LIST_RESERVE(world, solver->members, bodies) ||
      !LIST_RESERVE(world, solver->islands, bodies) || !LIST_RESERVE(world, solver->edges, pairs) ||
      !LIST_RESERVE(world, solver->sorted_edges, pairs))
    return false;

  solver->world = world;
  unite_all(solver);
  count_islands(solver);
  sort_by_island(solver);
  work_charge(WORK_PER_BODY * (int64_t)bodies + WORK_PER_EDGE * (int64_t)solver->edges.count);

  for (int i = 0; i < solver->islands.count; i++)
    if (solver->islands.items[i].unsolved && !solve(solver, &solver->islands.items[i], again))
      return false;
  return true;
}

void islands_sleep(World *world) {
  const Solver *solver = world->solver;
  for (int i = 0; i < solver->islands.count; i++) {
    const Island *island = &solver->islands.items[i];
    sleep_if_resting(world, solver->members.items + island->first_member, island->members);
  }
}
