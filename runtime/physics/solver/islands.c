// Sorting the awake bodies into islands, and handing those to the solver one at a time.
#include "runtime/physics/solver/solver.h"

enum { WORK_PER_BODY = 20, WORK_PER_EDGE = 10, WORK_PER_ISLAND = 40 };

typedef struct Island {
  int first_member, members;
  int first_edge, edges;
  bool unsolved;
} Island;

void solver_free(World *world) {
  Solver *solver = world->solver;
  if (!solver) return;

  LIST_FREE(world, solver->islands);
  LIST_FREE(world, solver->members);
  LIST_FREE(world, solver->parents);
  LIST_FREE(world, solver->places);
  LIST_FREE(world, solver->sorted_edges);
  LIST_FREE(world, solver->bodies);
  LIST_FREE(world, solver->contacts);
  LIST_FREE(world, solver->joints);
  batches_free(world, solver);
  impacts_free(world, solver);
  direct_free(world, solver);
  arena_free(world->arena, solver, sizeof *solver);
}

// A union-find forest over World.awake, in which each parent comes before its children.
ALWAYS_INLINE int root_of(int *parents, int node) {
  while (parents[node] != node) node = parents[node] = parents[parents[node]];
  return node;
}

ALWAYS_INLINE void unite(int *parents, int a, int b) {
  if (!a || !b) return;
  a = parents[a];
  b = parents[b];
  if (a == b) return;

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

  for (int i = 0; i < world->edges.count; i++)
    unite(parents, world->edges.items[i].ends[0], world->edges.items[i].ends[1]);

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
    solver->places.items[node] = 0;
    if (!body->dynamic) continue;

    bool is_root = parents[node] == node;
    if (is_root) islands[solver->islands.count] = (Island){0};
    parents[node] = is_root ? solver->islands.count++ : parents[parents[node]];
    solver->places.items[node] = body->place = ++islands[parents[node]].members;
    islands[parents[node]].unsolved |= body->unsolved;
  }

  // With one island there is nothing to sort.
  if (solver->islands.count == 1) islands->edges = world->edges.count;
  for (int i = 0; i < world->edges.count && solver->islands.count > 1; i++)
    islands[parents[MAX(world->edges.items[i].ends[0], world->edges.items[i].ends[1])]].edges++;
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

  for (int node = 1; node <= world->awake.count; node++)
    if (solver->places.items[node])
      solver->members
          .items[islands[island_of[node]].first_member + solver->places.items[node] - 1] =
          world->awake.items[node - 1];

  if (solver->islands.count == 1) islands->first_edge = 0;
  for (int i = world->edges.count - 1; i >= 0 && solver->islands.count > 1; i--) {
    const Edge *edge = &world->edges.items[i];
    solver->sorted_edges.items[--islands[island_of[MAX(edge->ends[0], edge->ends[1])]].first_edge] =
        *edge;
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
  solver->bodies.items[solver->bodies.count] = (SolverBody){body->start, .footing = HUGE_VALF};
  return solver->bodies.count++;
}

static void load_bodies(Solver *solver) {
  Tally tally = {.lightest = HUGE_VAL, .thinnest = HUGE_VAL, .top = HUGE_VAL, .bottom = -HUGE_VAL};
  solver->bodies.items[0] = (SolverBody){.footing = HUGE_VALF};
  solver->bodies.count = 1 + solver->count;
  for (int place = 1; place <= solver->count; place++) {
    Body *body = solver_body(solver, place);
    float inverse_mass = 1 / ((float)body->mass + body->added_mass);
    body->move = body->start;

    // Only a body that is already on the ground can stand on what it does not touch.
    solver->bodies.items[place] = (SolverBody){
        body->start, inverse_mass, body->upright ? 0 : inverse_mass / (float)body->gyration,
        .footing = body->grounded && body->step_up == 0 ? 0 : 1};

    tally.heaviest = MAX(tally.heaviest, body->mass);
    tally.lightest = MIN(tally.lightest, body->mass);
    tally.mass += body->mass + body->added_mass;
    tally.thinnest = MIN(tally.thinnest, body_thickness(body));
    tally.size += 2 * MIN(body->half.x, body->half.y);
    tally.top = MIN(tally.top, body->position.y);
    tally.bottom = MAX(tally.bottom, body->position.y);
  }
  solver->tally = tally;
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

static bool load_contacts(Solver *solver, const Island *island) {
  World *world = solver->world;
  const Edge *edges = solver->islands.count == 1 ? world->edges.items : solver->sorted_edges.items;
  const int *places = solver->places.items;
  int count = 0, links = 0, turning = 0;
  bool bouncy = false;
  for (int nth = 0; nth < island->edges; nth++) {
    const Edge *edge = &edges[island->first_edge + nth];
    if (!LIST_RESERVE(world, solver->contacts, count + edge->count)) return false;
    int a = edge->ends[0] ? places[edge->ends[0]]
                          : place_of(solver, world_pair(world, edge->pair)->bodies[0]);
    int b = edge->ends[1] ? places[edge->ends[1]]
                          : place_of(solver, world_pair(world, edge->pair)->bodies[1]);
    links += edge->ends[0] && edge->ends[1];

    for (Manifold *manifold = edge->manifolds; manifold < edge->manifolds + edge->count;
         manifold++) {
      solver->contacts.items[count++] =
          (Contact){manifold, a, b, edge->pair, .turns = manifold->turns};
      bouncy |= manifold->bounce > 0;
      turning += manifold->turns;
      for (int j = 0; UNLIKELY(solver->round > 0) && j < manifold->count; j++)
        manifold->points[j].target = point_move_target(&manifold->points[j]);
    }
  }

  solver->contacts.count = count;
  solver->tally.links = links;
  solver->tally.turning = turning;
  solver->tally.bouncy = bouncy;
  return true;
}

static bool solve(Solver *solver, const Island *island) {
  World *world = solver->world;
  solver->slots = solver->members.items + island->first_member;
  solver->count = island->members;

  Body *first = solver_body(solver, 1);
  if (island->edges == 0 && !first->joints) {
    first->move = first->end = first->start;
    first->push = floats_all(0);
    first->unsolved = first->costly = false;
    first->support = -1;
    return true;
  }

  if (!LIST_RESERVE(world, solver->bodies, 1 + island->members + island->edges)) return false;
  load_bodies(solver);
  if (!load_contacts(solver, island)) return false;

  solver->joints.count = 0;
  for (int i = 0; i < solver->count && world->joints.count > 0; i++)
    if (!load_joints(solver, solver->slots[i])) return false;
  work_charge(WORK_PER_ISLAND);
  return island_solve(solver);
}

bool islands_solve(World *world, int round) {
  if (!world->solver) world->solver = arena_alloc(world->arena, sizeof *world->solver);
  Solver *solver = world->solver;
  int bodies = world->awake.count, edges = world->edges.count;
  if (!solver || !LIST_RESERVE(world, solver->parents, bodies + 1) ||
      !LIST_RESERVE(world, solver->members, bodies) ||
      !LIST_RESERVE(world, solver->islands, bodies) ||
      !LIST_RESERVE(world, solver->places, bodies + 1) ||
      !LIST_RESERVE(world, solver->sorted_edges, edges))
    return false;

  solver->world = world;
  solver->round = round;
  unite_all(solver);
  count_islands(solver);
  sort_by_island(solver);
  work_charge(WORK_PER_BODY * (int64_t)bodies + WORK_PER_EDGE * (int64_t)edges);

  for (int i = 0; i < solver->islands.count; i++)
    if (solver->islands.items[i].unsolved && !solve(solver, &solver->islands.items[i]))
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
