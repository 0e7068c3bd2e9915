// Queries, probes and the list of pairs, against slow and obvious versions.
#include "runtime/base/random.h"
#include "runtime/physics/collision/contacts.h"
#include "test/unit/unit.h"
#include "test/unit/world_scenes.h"

enum { SIDE = 200 };

static double between(Random *random, double low, double high) {
  return low + (high - low) * random_fraction(random);
}

static Vec any_point(Random *random) {
  double x = between(random, -20, SIDE + 20);
  return (Vec){x, between(random, -20, SIDE + 20)};
}

static void scatter(Grid *grid, Random *random, int boxes, int size) {
  for (int i = 0; i < boxes; i++) {
    int x = random_between(random, -2, grid->width - 1),
        y = random_between(random, -2, grid->height - 1);
    int width = random_between(random, 1, size), height = random_between(random, 1, size);
    paint_box(grid, x, y, width, height, (uint8_t)(random_between(random, 0, 3) * 64));
  }
}

static void add_any_body(Scene *scene, Random *random) {
  World *world = &scene->world;
  Vec at = any_point(random);
  int kind = random_between(random, 0, 29), body;
  if (kind > 1) {
    body = scene_circle(scene, at.x, at.y, between(random, 0.3, kind == 2 ? 30 : 3));
  } else {
    Grid *grid = grid_new(scene->arena, 12, 9);
    scatter(grid, random, 6, 8);
    double angle = between(random, -400, 400);
    body = world_add_piece(world, grid, at, angle, between(random, 1, 3));
    grid_release(grid);
  }
  body_set_layer(world, body, random_between(random, 1, 3));
  body_set_fixed(world, body, kind == 3);
  double vx = between(random, -3, 3);
  scene_throw(scene, body, vx, between(random, -3, 3));
}

static Scene *any_scene(Random *random, int trial) {
  static const int WRAPS[] = {0, SIDE, SIDE - 37, SIDE + 11};
  Scene *scene = scene_new(SIDE, SIDE, WRAPS[trial % 4]);
  scatter(scene->ground, random, 25, 14);
  for (int i = trial % 3 ? 250 : 12; i > 0; i--) add_any_body(scene, random);
  return scene;
}

static void meddle(Scene *scene, Random *random) {
  World *world = &scene->world;
  int index = random_between(random, 1, world->bodies.count - 1);
  const Body *body = scene_body(scene, index);
  int choice = random_between(random, 0, 5);
  if (!body_exists(body) || choice == 0)
    add_any_body(scene, random);
  else if (choice == 1)
    world_remove(world, index);
  else if (choice == 2)
    body_set_origin(world, index, any_point(random));
  else if (choice == 3)
    world_set_layers_collide(world, body->layer, 2, !layers_collide(world, body->layer, 2));
  else if (body->piece)
    scatter(body->piece->watch.grid, random, 2, 5);
  else
    body_set_radius(world, index, between(random, 0.3, 9));
}

static double distance_to_cells(const Grid *grid, int width, Vec point) {
  double nearest = HUGE_VAL;
  for (int y = 0; y < grid->height; y++)
    for (int x = 0; x < width; x++)
      if (grid_get(grid, x, y))
        nearest = fmin(nearest, vec_length((Vec){point.x - CLAMP(point.x, x, x + 1),
                                                 point.y - CLAMP(point.y, y, y + 1)}));
  return nearest;
}

// From a point to the body's edge: 0 or less inside it.
static double distance_to(const World *world, int index, Vec point) {
  const Body *body = world_body(world, index);
  double distance = vec_length(world_offset(world, body->position, point)) - body->radius;
  if (!body->piece) return distance;
  if (distance > 60) return HUGE_VAL;
  const Grid *grid = body->piece->solid.grid;
  return distance_to_cells(grid, grid->width, body_to_local(world, index, point)) *
         body->piece->cell;
}

TEST(near_and_blast_find_what_asking_every_body_finds) {
  Random random = {1};
  for (int trial = 0; trial < 12; trial++) {
    Scene *scene = any_scene(&random, trial);
    World *world = &scene->world;
    for (int round = 0; round < 100; round++) {
      if (round % 8 == 0) scene_run(scene, 1);
      meddle(scene, &random);
      Vec point = any_point(&random);
      double radius = between(&random, 0, round % 3 ? 8 : 45);
      bool blast = round % 2;
      uint32_t layers = round % 5 ? UINT32_MAX : 4;
      assert_true(blast ? world_blast(world, point, radius, 1, layers)
                        : world_near(world, point, radius, layers));
      int expected = 0;
      for (int i = 1; i < world->bodies.count; i++) {
        const Body *body = scene_body(scene, i);
        if (!body_exists(body) || body->mass == 0 || !(layers >> body->layer & 1)) continue;
        double distance = vec_length(world_offset(world, body->position, point));
        if ((blast ? distance : distance_to(world, i, point)) > radius) continue;
        int times = 0;
        for (int j = 0; j < world->found.count; j++)
          times += world->found.items[j].body == i && world->found.items[j].distance == distance;
        assert_int_equal(times, 1);
        expected++;
      }
      assert_int_equal(world->found.count, expected);
      for (int j = 1; j < expected; j++)
        assert_true(world->found.items[j - 1].distance <= world->found.items[j].distance);
    }
    scene_free(scene);
  }
}

static bool is_inside(const Scene *scene, int index, Vec point) {
  const World *world = &scene->world;
  if (index != TERRAIN && !world_body(world, index)->piece)
    return distance_to(world, index, point) <= 0;
  if (index != TERRAIN)
    point = body_to_local(world, index, point);
  else if (world->wrap > 0)
    point.x -= world->wrap * floor(point.x / world->wrap);
  return grid_get(world_body(world, index)->piece->solid.grid, (int)floor(point.x),
                  (int)floor(point.y));
}

TEST(a_ray_stops_at_the_first_thing_that_small_steps_meet) {
  Random random = {2};
  int hits = 0;
  for (int trial = 0; trial < 12; trial++) {
    Scene *scene = any_scene(&random, trial);
    World *world = &scene->world;
    scene_run(scene, 1);
    for (int round = 0; round < 60; round++) {
      Vec from = any_point(&random), to = any_point(&random);
      if (round % 4 == 0) to = (Vec){to.x * 3 - SIDE, from.y};
      Vec direction = vec_direction(vec_sub(to, from));
      WorldRay hit = {.distance = vec_length(vec_sub(to, from))};
      if (world_ray(world, from, to, UINT32_MAX, &hit)) {
        hits++;
        assert_true(
            is_inside(scene, hit.body, vec_add_scaled(from, direction, hit.distance + 1e-6)));
        assert_near(vec_length(vec_sub(hit.point, vec_add_scaled(from, direction, hit.distance))),
                    0, 1e-6);
        assert_between(vec_dot(hit.normal, direction), -1.001, 0);
      }
      for (int i = 0; i < world->bodies.count; i++) {
        if (i != TERRAIN && is_inside(scene, i, from)) continue;
        for (int step = 0; step * 0.7 < hit.distance - 1e-6; step++)
          assert_false(is_inside(scene, i, vec_add_scaled(from, direction, step * 0.7)));
      }
    }
    scene_free(scene);
  }
  assert_between(hits, 400, 710);
}

TEST(a_probe_finds_the_nearest_cell) {
  Random random = {3};
  for (int trial = 0; trial < 40; trial++) {
    int width = random_between(&random, 1, 140),
        wrap = trial % 2 ? random_between(&random, 16, 150) : 0;
    Scene *scene = scene_new(width, 30, wrap);
    for (int round = 0; round < 40; round++) {
      scatter(scene->ground, &random, 1, 4);
      assert_true(world_read_grids(&scene->world));
      Vec point = {between(&random, -10, width + 10), 0};
      point.y = between(&random, -10, 40);
      double radius = between(&random, 0.1, round % 4 ? 6 : 90), distance = HUGE_VAL;
      for (int image = wrap ? -10 : 0; image <= (wrap ? 2 : 0); image++)
        distance = fmin(distance, distance_to_cells(scene->ground, wrap ? MIN(width, wrap) : width,
                                                    (Vec){point.x + image * wrap, point.y}));
      SolidHit hits[SOLID_MAX_HITS];
      int count = solid_probe(&scene->world.terrain.piece.solid, point, radius, 1, true, hits);
      assert_int_equal(count > 0, distance <= radius + 1);
      if (count == 0) continue;
      assert_int_equal(hits[0].buried, distance == 0);
      if (distance > 0) assert_near(hits[0].gap, distance - radius, 1e-9);
      assert_near(vec_length(hits[0].normal), 1, 1e-9);
    }
    scene_free(scene);
  }
}

TEST(bodies_that_touch_are_paired_exactly_once) {
  Random random = {4};
  static uint8_t times[400][400];
  int touching = 0;
  for (int trial = 0; trial < 8; trial++) {
    Scene *scene = any_scene(&random, trial);
    World *world = &scene->world;
    for (int round = 0; round < 60; round++) {
      scene_run(scene, 1);
      for (int i = 0; i < 3; i++) meddle(scene, &random);
      assert_true(world_read_grids(world) && pairs_find(world));
      memset(times, 0, sizeof times);
      for (int i = 1; i < world->pairs.count; i++) {
        const int *bodies = world_pair(world, i)->bodies;
        times[MIN(bodies[0], bodies[1])][MAX(bodies[0], bodies[1])]++;
      }
      for (int b = 1; b < world->bodies.count; b++)
        for (int a = 1; a < b; a++) {
          const Body *first = scene_body(scene, a), *second = scene_body(scene, b);
          bool allowed = body_exists(first) && body_exists(second) &&
                         !(first->fixed && second->fixed) &&
                         layers_collide(world, first->layer, second->layer);
          double gap = vec_length(world_offset(world, first->position, second->position)) -
                       first->radius - second->radius;
          bool needed = allowed && gap < TOUCH_GAP && !first->piece && !second->piece;
          touching += needed;
          assert_between(times[a][b], needed, 1);
        }
    }
    scene_free(scene);
  }
  assert_between(touching, 5000, 1e6);
}

static void count_contact(void *context, const WorldContact *contact) {
  int *counts = context;
  counts[contact->a]++;
  counts[contact->b]++;
}

static void count_as_first(void *context, const WorldContact *contact) {
  int *counts = context;
  counts[contact->a]++;
}

TEST(each_body_lists_its_share_of_the_contacts) {
  Random random = {5};
  Scene *scene = any_scene(&random, 1);
  World *world = &scene->world;
  for (int round = 0; round < 60; round++) {
    if (round % 3 == 0) scene_run(scene, 1);
    meddle(scene, &random);
    int counts[400] = {0};
    world_each_contact(world, count_contact, counts);
    assert_true(counts[TERRAIN] > 0);
    for (int i = 1; i < world->bodies.count; i++) {
      int as_first[400] = {0};
      body_each_contact(world, i, count_as_first, as_first);
      assert_int_equal(as_first[i], counts[i]);
    }
  }
  scene_free(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(near_and_blast_find_what_asking_every_body_finds),
      cmocka_unit_test(a_ray_stops_at_the_first_thing_that_small_steps_meet),
      cmocka_unit_test(a_probe_finds_the_nearest_cell),
      cmocka_unit_test(bodies_that_touch_are_paired_exactly_once),
      cmocka_unit_test(each_body_lists_its_share_of_the_contacts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
