// The worst that a cart can ask of a world.
#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include "test/unit/unit.h"
#include "test/unit/world_scenes.h"

static void assert_all_finite(const World *world) {
  for (int i = 1; i < world->bodies.count; i++) {
    const Body *body = world_body(world, i);
    Vec origin = body_origin(body);
    assert_true(isfinite(body->position.x + body->position.y + origin.x + origin.y +
                         body->velocity.x + body->velocity.y + body->angle + body->spin));
  }
}

// With little work to spend, the step must notice before it has spent much more.
static void assert_gives_up(Scene *scene) {
  enum { ALLOWED = 5000000 };
  work_left = ALLOWED;
  assert_false(world_step(&scene->world));
  assert_between((double)work_left, -20 * ALLOWED, -1);
  scene_free(scene);
}

TEST(ten_thousand_bodies_at_one_point_cost_like_a_pile) {
  Scene *scene = scene_new(8, 8, 0);
  for (int i = 0; i < 10000; i++) scene_circle(scene, 64, 64, 4);
  int64_t before = work_left;
  scene_run(scene, 4);
  assert_between((double)(before - work_left) / 4 / 10000, 100, 5000);
  assert_all_finite(&scene->world);
  scene_free(scene);
}

TEST(debris_that_ignores_itself_never_looks_at_itself) {
  Scene *scene = scene_new(8, 8, 0);
  world_set_layers_collide(&scene->world, 2, 2, false);
  scene_circle(scene, 64, 60, 4);
  for (int i = 0; i < 5000; i++) body_set_layer(&scene->world, scene_circle(scene, 64, 70, 0.5), 2);
  int64_t before = work_left;
  scene_run(scene, 4);
  assert_between((double)(before - work_left) / 4 / 5000, 40, 500);
  scene_free(scene);
}

TEST(a_crowd_that_has_gone_costs_nothing) {
  Scene *scene = scene_pile(200, 10, 1);
  scene_run(scene, 10);
  for (int i = 3; i <= 2000; i++) world_remove(&scene->world, i);
  scene_run(scene, 64);
  assert_int_equal(scene_circle(scene, 50, 50, 4), 3);
  int64_t before = work_left;
  scene_run(scene, 1);
  assert_between((double)(before - work_left), 100, 2000);
  scene_free(scene);
}

static double work_of_steps(Scene *scene, int frames) {
  int64_t before = work_left;
  scene_run(scene, frames);
  return (double)(before - work_left) / frames;
}

// Kind 0 is a circle, 1 a box, 2 a piece that is a rectangle and 3 one that is not.
static int add_kind(Scene *scene, int kind, Vec centre, int size) {
  if (kind == 0) return scene_circle(scene, centre.x, centre.y, size / 2.0);
  if (kind == 1) return world_add_box(&scene->world, centre, (Vec){size, size});

  int piece = scene_box(scene, centre.x - size / 2.0, centre.y - size / 2.0, size, size);
  if (kind == 3) grid_set(scene_body(scene, piece)->piece->watch.grid, 0, 0, 0);
  return piece;
}

TEST(bodies_that_move_together_cost_about_the_same_at_any_speed) {
  Random random = {9};
  for (int trial = 0; trial < 12; trial++) {
    Scene *scene = scene_new(8, 8, 0);
    world_set_gravity(&scene->world, 0);
    int size = random_between(&random, 2, trial < 4 ? 2 : 64), count = 1000;
    Vec velocity = {random_between(&random, -40, 40), random_between(&random, 1, 40)};
    for (int i = 0; i < count; i++) {
      Vec centre = {1e5 + i % 32 * size * 1.5, floor(i / 32.0) * size * 1.5};
      scene_throw(scene, add_kind(scene, trial % 4, centre, size), velocity.x, velocity.y);
    }

    scene_run(scene, 1);
    assert_between(work_of_steps(scene, 4) / count, 50, 2000);
    assert_between(scene->world.pairs.count, 0, 24 * count);
    scene_free(scene);
  }
}

TEST(sleepers_cost_nothing_to_a_step_a_query_or_an_edit_far_away) {
  for (int kind = 0; kind < 4; kind++) {
    double work[2];
    for (int crowded = 0; crowded < 2; crowded++) {
      Scene *scene = scene_new(4096, 64, 0);
      World *world = &scene->world;
      paint_box(scene->ground, 0, 50, 4096, 14, 1);
      for (int i = 0; i < (crowded ? 1000 : 100); i++)
        add_kind(scene, kind, (Vec){1000 + i * 3, 49}, 2);
      int ball = scene_circle(scene, 50, 46, 4);
      scene_run(scene, 70);
      assert_int_equal(world->sleeper_count, world->body_count);

      int64_t before = work_left;
      scene_throw(scene, ball, 1, 0);
      grid_set(scene->ground, 1, 1, 1);
      grid_set(scene->ground, 4090, 62, 0);
      scene_run(scene, 1);
      assert_true(world_near(world, (Vec){50, 40}, 10, UINT32_MAX) && world->found.count == 1);
      assert_true(world_ray(world, (Vec){0, 46}, (Vec){100, 46}, UINT32_MAX, &(WorldRay){0}));
      work[crowded] = (double)(before - work_left);
      assert_int_equal(world->sleeper_count, world->body_count - 1);
      scene_free(scene);
    }
    assert_between(work[1] / work[0], 0.5, 1.3);
  }
}

TEST(heavy_steps_give_up_when_the_work_is_spent) {
  Scene *scene = scene_new(8, 8, 0);
  for (int i = 0; i < 20000; i++)
    body_set_fixed(&scene->world, scene_circle(scene, 64, 64, 4), true);
  assert_gives_up(scene);

  scene = scene_new(1024, 1024, 0);
  for (int y = 0; y < 1024; y++)
    for (int x = y % 2; x < 1024; x += 2) grid_set(scene->ground, x, y, 1);
  assert_true(world_add_piece(&scene->world, scene->ground, (Vec){0.3, 0.3}, 1, 1));
  assert_gives_up(scene);

  scene = scene_new(4096, 4096, 0);
  for (int y = 0; y < 4096; y += 2) grid_set(scene->ground, 0, y, 1);
  assert_true(world_read_grids(&scene->world));
  for (int i = 0; i < 200; i++)
    scene_throw(scene, scene_circle(scene, 4000, 2000 + i, WORLD_MAX_RADIUS), -60, 0);
  assert_gives_up(scene);
}

TEST(an_endless_ray_gives_up) {
  Scene *scene = scene_new(8, 8, WORLD_MIN_WRAP);
  WorldRay hit;
  work_left = 1000000;
  assert_true(world_read_grids(&scene->world));
  assert_false(
      world_ray(&scene->world, (Vec){-WORLD_EXTENT, 4}, (Vec){WORLD_EXTENT, 4}, UINT32_MAX, &hit));
  assert_between((double)work_left, -1000, -1);
  scene_free(scene);
}

TEST(the_largest_piece_lands) {
  Scene *scene = scene_new(4096, 8, 0);
  paint_box(scene->ground, 0, 0, 4096, 8, 1);
  int slab = scene_box(scene, 0, -4097, 4096, 4096);
  scene_run(scene, 10);
  assert_near(body_origin(scene_body(scene, slab)).y, -4096, 0.1);
  scene_free(scene);
}

static double pick(Random *random, double low, double usual, double high) {
  int choice = random_between(random, 0, 7);
  return choice == 0 ? low : choice == 1 ? high : usual;
}

static Vec pick_point(Random *random, double from, double to) {
  double x =
      pick(random, -WORLD_EXTENT, from + (to - from) * random_fraction(random), WORLD_EXTENT);
  return (Vec){
      x, pick(random, -WORLD_EXTENT, from + (to - from) * random_fraction(random), WORLD_EXTENT)};
}

// Returns false if memory ran out.
static bool add_extreme_body(Scene *scene, Random *random) {
  World *world = &scene->world;
  Vec at = pick_point(random, 0, 32);
  int index;
  int shape = random_between(random, 0, 3);
  if (shape > 1) {
    index = world_add_circle(world, at, pick(random, WORLD_MIN_RADIUS, 4, WORLD_MAX_RADIUS));
    if (index) body_set_rolls(world, index, shape == 2);
  } else if (shape == 1) {
    double width = pick(random, WORLD_MIN_SIDE, 6, WORLD_MAX_SIDE);
    index = world_add_box(world, at, (Vec){width, pick(random, WORLD_MIN_SIDE, 4, WORLD_MAX_SIDE)});
  } else {
    Grid *grid = grid_new(scene->arena, 5, 3);
    if (!grid) return false;
    paint_box(grid, 0, 0, (int)pick(random, 0, 5, 1), 1, 1);
    grid_set(grid, 0, 2, (uint8_t)random_between(random, 0, 1));
    index = world_add_piece(world, grid, at, 30, pick(random, 1, 2.5, WORLD_MAX_CELL));
    grid_release(grid);
  }
  if (!index) return false;
  body_set_mass(world, index, pick(random, WORLD_MIN_MASS, 1, WORLD_MAX_MASS));
  body_set_fixed(world, index, pick(random, 1, 0, 0) > 0);
  Vec velocity = pick_point(random, -2, 2);
  body_set_velocity(world, index, velocity, pick(random, -WORLD_EXTENT, 0, 1));
  Material *material = &world_body(world, index)->material;
  material->bounce = pick(random, 1, 0, 1);
  material->friction = pick(random, 0, 0.5, 10);
  material->max_speed = pick(random, 0, 64, WORLD_MAX_SPEED);
  Body *body = world_body(world, index);
  body->upright = pick(random, 1, 0, 1) > 0;
  body->step_up = pick(random, 0.01, 2, WORLD_MAX_STEP_UP);
  body->sensor = pick(random, 1, 0, 0) > 0;
  body->one_way = pick(random, 1, 0, 1) > 0;
  body_changed(world, index);

  if (random_between(random, 0, 1)) return true;
  int other = random_between(random, TERRAIN, index - 1);
  if (world_body(world, other)->kind == BODY_FREE_SLOT) return true;
  JointKind kind = (JointKind)random_between(random, JOINT_PIN, JOINT_WHEEL);
  int joint = world_add_joint(world, kind, index, pick_point(random, 0, 32), other, at, index % 2);
  if (!joint) return false;

  JointSettings *settings = &world->joints.items[joint].settings;
  if (kind != JOINT_PIN) settings->spring = pick(random, 1, NAN, 1e6);
  if (kind != JOINT_LINK) settings->motor = pick(random, 0, NAN, WORLD_MAX_SPEED);
  if (kind == JOINT_PIN || kind == JOINT_SLIDER)
    settings->low = pick(random, -5, NAN, WORLD_EXTENT);
  return true;
}

TEST(no_value_becomes_nan) {
  Random random = {6};
  for (int trial = 0; trial < 150; trial++) {
    Scene *scene =
        scene_new(32, 32, (int)pick(&random, WORLD_MIN_WRAP, trial % 2 * 128, WORLD_MAX_WRAP));
    paint_box(scene->ground, 0, 20, 32, 3, 1);
    world_set_gravity(&scene->world, pick(&random, -WORLD_MAX_GRAVITY, 0.06, WORLD_MAX_GRAVITY));
    for (int i = 0; i < 10; i++) assert_true(add_extreme_body(scene, &random));
    for (int frame = 0; frame < 40; frame++) {
      scene_run(scene, 1);
      if (frame % 16 == 0)
        assert_true(world_blast(&scene->world, pick_point(&random, 0, 32), WORLD_EXTENT,
                                pick(&random, -WORLD_EXTENT, 30, 0), UINT32_MAX));
      assert_all_finite(&scene->world);
    }
    scene_free(scene);
  }
}

TEST(a_freed_world_leaves_nothing_behind) {
  Scene *scene = scene_new(32, 32, 0);
  World *world = &scene->world;
  size_t first = 0;
  for (int round = 0; round < 30; round++) {
    Random random = {7};
    for (int i = 0; i < 30; i++) assert_true(add_extreme_body(scene, &random));
    scene_run(scene, 2);
    assert_true(world_near(world, (Vec){0, 0}, 50, UINT32_MAX));
    world_free(world);
    if (round == 2) first = arena_bytes_used(scene->arena);
    assert_null(scene->ground->watches);
    assert_true(round < 2 || arena_bytes_used(scene->arena) <= first);
    assert_true(world_init(world, scene->arena, 0));
    scene_set_terrain(scene);
  }
  scene_free(scene);
}

// Fills the arena but for `spare` pages, so that each run fails at another allocation.
TEST(a_world_goes_on_after_running_out_of_memory) {
  Scene *scene = scene_new(128, 64, 0);
  World *world = &scene->world;
  paint_box(scene->ground, 0, 50, 128, 14, 1);
  int failures = 0;
  for (int spare = 0; spare < 40; spare++) {
    for (int i = 0; i < 60; i++) scene_circle(scene, 20 + i % 20 * 4, 47 - 4 * floor(i / 20.0), 2);
    int box = scene_box(scene, 105, 40, 12, 10);
    void *held[ARENA_PAGES];
    int count = 0;
    while ((held[count] = arena_take(scene->arena, ARENA_PAGE_SIZE))) count++;
    for (int i = 0; i < spare; i++) arena_give(scene->arena, held[--count], ARENA_PAGE_SIZE);
    for (int i = 0; i < 12; i++) failures += !world_step(world);
    while (count > 0) arena_give(scene->arena, held[--count], ARENA_PAGE_SIZE);
    scene_run(scene, 60);
    assert_all_finite(world);
    assert_near(body_origin(scene_body(scene, box)).y, 40, 0.1);
    assert_near(scene_body(scene, 10)->position.y, 48, 0.1);
    world_free(world);
    assert_true(world_init(world, scene->arena, 0));
    scene_set_terrain(scene);
  }
  assert_between(failures, 24, 400);
  scene_free(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ten_thousand_bodies_at_one_point_cost_like_a_pile),
      cmocka_unit_test(debris_that_ignores_itself_never_looks_at_itself),
      cmocka_unit_test(a_crowd_that_has_gone_costs_nothing),
      cmocka_unit_test(bodies_that_move_together_cost_about_the_same_at_any_speed),
      cmocka_unit_test(sleepers_cost_nothing_to_a_step_a_query_or_an_edit_far_away),
      cmocka_unit_test(heavy_steps_give_up_when_the_work_is_spent),
      cmocka_unit_test(an_endless_ray_gives_up),
      cmocka_unit_test(the_largest_piece_lands),
      cmocka_unit_test(no_value_becomes_nan),
      cmocka_unit_test(a_freed_world_leaves_nothing_behind),
      cmocka_unit_test(a_world_goes_on_after_running_out_of_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
