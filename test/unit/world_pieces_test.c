// The promises that physics makes about rigid pieces and joints.
#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include "test/unit/unit.h"
#include "test/unit/world_scenes.h"

#include <stdlib.h>

static Scene *floor_scene(void) {
  Scene *scene = scene_new(256, 128, 0);
  paint_box(scene->ground, 0, 100, 256, 28, 1);
  return scene;
}

static Grid *grid_of(Scene *scene, int body) {
  return scene_body(scene, body)->piece->watch.grid;
}

// Runs on, and returns the farthest that the corner or the centre of any body strays.
static double wander(Scene *scene, int frames) {
  Vec corners[32] = {0}, centres[32] = {0};
  double farthest = 0;
  for (int i = 1; i < scene->world.bodies.count; i++)
    corners[i] = body_origin(scene_body(scene, i)), centres[i] = scene_body(scene, i)->position;
  for (int frame = 0; frame < frames; frame++) {
    scene_run(scene, 1);
    for (int i = 1; i < scene->world.bodies.count; i++) {
      farthest = MAX(farthest, vec_length(vec_sub(corners[i], body_origin(scene_body(scene, i)))));
      farthest = MAX(farthest, vec_length(vec_sub(centres[i], scene_body(scene, i)->position)));
    }
  }
  return farthest;
}

static int add_blob(Scene *scene, Random *random, Vec corner, double cell) {
  Grid *grid = grid_new(scene->arena, 16, 16);
  int x = 7, y = 7;
  for (int i = 0; i < 30; i++) {
    paint_box(grid, x, y, 3, 3, 1);
    x += random_between(random, -2, 2), y += random_between(random, -1, 1);
    x = CLAMP(x, 0, 13), y = CLAMP(y, 0, 13);
  }
  int body = world_add_piece(&scene->world, grid, corner, random_between(random, -20, 20), cell);
  grid_release(grid);
  return body;
}

// How many of a piece's cells have their middles in the terrain.
static int cells_in_rock(Scene *scene, int body) {
  const Grid *grid = grid_of(scene, body);
  int count = 0;
  for (int y = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++) {
      Vec point = body_to_world(&scene->world, body, (Vec){x + 0.5, y + 0.5});
      count +=
          grid_get(grid, x, y) && grid_get(scene->ground, (int)floor(point.x), (int)floor(point.y));
    }
  return count;
}

TEST(mass_and_balance_match_the_cells) {
  Random random = {2};
  Scene *scene = scene_new(8, 8, 0);
  int body = scene_box(scene, 5, 7, 130, 9);
  Grid *grid = grid_of(scene, body);
  for (int trial = 0; trial < 50; trial++) {
    int x = random_between(&random, -5, 129), y = random_between(&random, -2, 8);
    paint_box(grid, x, y, random_between(&random, 1, 70), 3, (uint8_t)(trial % 3 ? 0 : 128));
    grid_set(grid, x, 4, 1);
    assert_true(world_read_grids(&scene->world));
    double count = 0, squares = 0;
    Vec sum = {0, 0}, centre = scene_body(scene, body)->position;
    for (int i = 0; i < 130 * 9; i++) {
      if (!grid->cells[i]) continue;
      int row = i / 130;
      Vec arm = vec_sub((Vec){5.5 + i % 130, 7.5 + row}, centre);
      count++, sum = vec_add(sum, arm), squares += vec_dot(arm, arm) + 1 / 6.0;
    }
    assert_near(scene_body(scene, body)->mass, 0.02 * count, 1e-9);
    assert_near(vec_length(sum), 0, 1e-6);
    assert_near(scene_body(scene, body)->gyration, squares / count, 1e-6);
  }
  scene_free(scene);
}

TEST(a_piece_tips_once_its_centre_passes_the_ledge) {
  static const double OVERHANGS[] = {-8, -1, -0.6, 0.6, 1, 8};
  for (size_t i = 0; i < COUNT_OF(OVERHANGS); i++) {
    Scene *scene = scene_new(128, 400, 0);
    paint_box(scene->ground, 0, 60, 64, 340, 1);
    int plank = scene_box(scene, 64 - 15 + OVERHANGS[i], 56, 30, 4);
    if (OVERHANGS[i] < 0) {
      assert_between(wander(scene, 300), 0, 0.05);
    } else {
      scene_run(scene, 300);
      assert_between(scene_body(scene, plank)->angle, 30, 3600);
      assert_between(scene_body(scene, plank)->position.y, 100, 1e4);
    }
    scene_free(scene);
  }
}

TEST(dropped_pieces_come_to_rest_and_stay_still_without_sleeping) {
  Random random = {3};
  for (int trial = 0; trial < 40; trial++) {
    Scene *scene = floor_scene();
    world_set_sleeping(&scene->world, false);
    for (int x = 0; x < 256 && trial % 2; x++)
      paint_box(scene->ground, x, 100 - abs(x % 64 - 32) / 3, 1, 20, 1);
    int body = add_blob(scene, &random, (Vec){100 + trial, 20}, 1 + trial % 3);
    scene_run(scene, 400);
    assert_between(wander(scene, 100), 0, 0.05);
    assert_int_equal(cells_in_rock(scene, body), 0);
    assert_true(scene_body(scene, body)->grounded);
    scene_free(scene);
  }
}

TEST(a_stack_of_boxes_stands) {
  Scene *scene = floor_scene();
  world_set_sleeping(&scene->world, false);
  for (int i = 0; i < 8; i++) scene_box(scene, 100 + i % 3 * 0.7, 91 - i * 9, 10, 8);
  scene_run(scene, 300);
  assert_between(wander(scene, 300), 0, 0.05);
  assert_near(body_origin(scene_body(scene, 8)).y, 36, 0.3);
  assert_near(body_origin(scene_body(scene, 8)).x, 100.7, 1.5);
  scene_free(scene);
}

TEST(a_heap_of_pieces_and_balls_falls_asleep) {
  for (int seed = 0; seed < 8; seed++) {
    Random random = {(uint64_t)seed};
    Scene *scene = scene_new(64, 400, 0);
    paint_box(scene->ground, 0, 0, 64, 400, 1);
    paint_box(scene->ground, 4, 0, 56, 390, 0);
    for (int i = 0; i < 12; i++) {
      add_blob(scene, &random, (Vec){random_between(&random, 12, 36), 360 - i * 28}, 1);
      if (i % 3 == 0) scene_circle(scene, random_between(&random, 10, 54), 355 - i * 28, 3);
    }
    scene_run(scene, 900);
    assert_int_equal(scene->world.sleeper_count, 16);
    scene_free(scene);
  }
}

TEST(friction_decides_whether_a_piece_slides) {
  for (int grips = 0; grips < 2; grips++) {
    Scene *scene = scene_new(400, 300, 0);
    for (int x = 0; x < 400; x++) paint_box(scene->ground, x, 50 + x / 3, 1, 300, 1);
    int box = scene_box(scene, 20, 50, 16, 5);
    body_set_angle(&scene->world, box, 18);
    scene_body(scene, box)->material.friction = grips ? 0.6 : 0.1;
    scene_run(scene, 150);
    assert_between(scene_body(scene, box)->position.x, grips ? 27 : 80, grips ? 30 : 250);
    scene_free(scene);
  }
}

TEST(a_wheel_rolls) {
  Scene *scene = scene_new(400, 300, 0);
  for (int x = 0; x < 400; x++) paint_box(scene->ground, x, 50 + x / 3, 1, 300, 1);
  int wheel = scene_box(scene, 20, 40, 16, 16);
  for (int y = 0; y < 16; y++)
    for (int x = 0; x < 16; x++)
      grid_set(grid_of(scene, wheel), x, y, vec_length((Vec){x - 7.5, y - 7.5}) < 8);
  scene_run(scene, 200);
  double travelled = (scene_body(scene, wheel)->position.x - 28) * sqrt(10) / 3;
  assert_between(travelled, 60, 300);
  assert_near(scene_body(scene, wheel)->angle / (travelled / 8 * 57.3), 1, 0.2);
  scene_free(scene);
}

// The wall is terrain, or a fixed piece. A heavy piece or ball shoves a light one at it.
TEST(nothing_passes_a_thin_wall_or_door) {
  Random random = {4};
  for (int trial = 0; trial < 240; trial++) {
    Scene *scene = scene_new(256, 2000, 0);
    if (trial % 2)
      paint_box(scene->ground, 200, 0, 1, 2000, 1);
    else
      body_set_fixed(&scene->world, scene_box(scene, 200, 0, 1, 2000), true);
    int first = scene->world.bodies.count;
    double x = 160 + random_fraction(&random) * 20,
           speed = trial % 5 ? 32 * random_fraction(&random) : 32;
    int thrown = trial % 3 ? add_blob(scene, &random, (Vec){x, 992}, 1)
                           : scene_circle(scene, x + 8, 1000, 1 + trial % 7);
    if (trial % 8 >= 4) {
      thrown = trial % 8 >= 6 ? scene_box(scene, x - 40, 990, 20, 20)
                              : scene_circle(scene, x - 30, 1000, 8);
      body_set_mass(&scene->world, thrown, 1000);
    }
    for (int frame = 0; frame < 15; frame++) {
      scene_throw(scene, thrown, speed, 0);
      scene_run(scene, 1);
      for (int i = first; i < scene->world.bodies.count; i++) {
        const Piece *piece = scene_body(scene, i)->piece;
        assert_between(scene_body(scene, i)->position.x, -1000, 200);
        for (int j = 0; piece && j < piece->point_count; j++)
          assert_between(
              body_to_world(&scene->world, i, (Vec){piece->points[j].x, piece->points[j].y}).x,
              -1000, 200);
      }
    }
    scene_free(scene);
  }
}

TEST(cells_that_grow_into_rock_push_out_gently) {
  for (int depth = 1; depth <= 16; depth *= 2) {
    Scene *scene = floor_scene();
    int box = scene_box(scene, 100, 92, 10, 24);
    paint_box(grid_of(scene, box), 0, 8, 10, 16, 0);
    scene_run(scene, 60);
    paint_box(grid_of(scene, box), 0, 8, 10, depth, 1);
    assert_true(world_read_grids(&scene->world));
    for (int frame = 0; frame < 100; frame++) assert_between(wander(scene, 1), 0, 1);
    assert_near(body_origin(scene_body(scene, box)).y, 92 - depth, 0.1);
    scene_free(scene);
  }
}

TEST(pieces_at_one_point_part_gently) {
  Scene *scene = scene_new(8, 8, 0);
  world_set_gravity(&scene->world, 0);
  int a = scene_box(scene, 50, 50, 10, 10), b = scene_box(scene, 50, 50, 10, 10);
  for (int frame = 0; frame < 200; frame++) assert_between(wander(scene, 1), 0, 0.5);
  assert_between(
      vec_length(vec_sub(scene_body(scene, a)->position, scene_body(scene, b)->position)), 9.8, 15);
  scene_free(scene);
}

TEST(ground_that_is_cut_out_sits_still_in_its_hole) {
  Scene *scene = floor_scene();
  int plug = scene_box(scene, 100, 100, 21, 11);
  for (int y = 0; y < 11; y++)
    for (int x = 0; x < 21; x++) {
      bool inside = vec_length((Vec){x - 10, y}) < 10.3;
      grid_set(grid_of(scene, plug), x, y, inside);
      grid_set(scene->ground, 100 + x, 100 + y, !inside);
    }
  assert_true(world_read_grids(&scene->world));
  assert_between(wander(scene, 60), 0, 0.05);
  assert_true(scene_body(scene, plug)->asleep);
  scene_free(scene);
}

TEST(reframing_moves_no_cell_and_no_pin) {
  Scene *scene = scene_new(8, 8, 0);
  World *world = &scene->world;
  int box = scene_box(scene, 50, 50, 10, 4);
  int pin = world_add_joint(world, JOINT_PIN, box, (Vec){51, 52}, TERRAIN, (Vec){51, 52}, false);
  scene_run(scene, 10);
  Body before = *scene_body(scene, box);
  Vec cell = body_to_world(world, box, (Vec){3, 2}),
      held = joint_point(world, world->joints.items[pin].ends);
  assert_true(grid_reframe(grid_of(scene, box), 90, 30, 70, 11));
  assert_true(world_read_grids(world));
  assert_near(vec_length(vec_sub(cell, body_to_world(world, box, (Vec){73, 13}))), 0, 1e-9);
  assert_near(vec_length(vec_sub(held, joint_point(world, world->joints.items[pin].ends))), 0,
              1e-9);
  assert_near(vec_length(vec_sub(before.velocity, scene_body(scene, box)->velocity)), 0, 1e-9);
  scene_free(scene);
}

TEST(a_see_saw_tips_towards_the_heavier_side) {
  Scene *scene = floor_scene();
  int plank = scene_box(scene, 98, 85, 60, 3);
  world_add_joint(&scene->world, JOINT_PIN, plank, (Vec){128, 86.5}, TERRAIN, (Vec){128, 86.5},
                  false);
  scene_box(scene, 104, 79, 6, 6);
  scene_box(scene, 143, 73, 12, 12);
  scene_run(scene, 400);
  assert_between(scene_body(scene, plank)->angle, 20, 26);
  assert_near(vec_length(vec_sub(scene_body(scene, plank)->position, (Vec){128, 86.5})), 0, 0.02);
  assert_int_equal(scene->world.sleeper_count, 3);
  scene_free(scene);
}

TEST(a_pendulum_keeps_its_length_and_its_period) {
  Scene *scene = scene_new(8, 8, 0);
  int bob = scene_circle(scene, 100 + 7, 24, 2), swings = 0;
  world_add_joint(&scene->world, JOINT_LINK, bob, (Vec){0, 0}, TERRAIN, (Vec){100, 0}, true);
  const Body *body = scene_body(scene, bob);
  for (int frame = 0; frame < 1283; frame++) { // ten periods of 2 pi sqrt(25 / 0.06)
    bool right = body->position.x > 100;
    scene_run(scene, 1);
    swings += right != (body->position.x > 100);
    assert_near(vec_length(vec_sub(body->position, (Vec){100, 0})), 25, 0.02);
  }
  assert_int_equal(swings, 20);
  assert_between(body->position.x, 105, 107.1);
  scene_free(scene);
}

TEST(a_long_chain_swings_with_little_stretch) {
  for (int rope = 0; rope < 2; rope++) {
    Scene *scene = scene_new(8, 8, 0);
    int last = TERRAIN;
    for (int i = 1; i <= 20; i++) {
      int bead = scene_circle(scene, 100 + 4 * i, 20, 1.5);
      int link =
          world_add_joint(&scene->world, JOINT_LINK, bead, (Vec){0, 0}, last, (Vec){100, 20}, true);
      scene->world.joints.items[link].rope = rope;
      last = bead;
    }
    body_set_mass(&scene->world, last, 5);
    for (int frame = 0; frame < 1200; frame++) {
      scene_run(scene, 1);
      // It gives a little when it first cracks like a whip, and never gains energy.
      double reach = vec_length(vec_sub(scene_body(scene, last)->position, (Vec){100, 20}));
      assert_between(reach, 0, 80 * (frame < 300 ? 1.1 : 1.05));
      double energy = 0;
      for (int i = 1; i <= last; i++) {
        const Body *bead = scene_body(scene, i);
        energy += bead->mass *
                  (vec_dot(bead->velocity, bead->velocity) / 2 - 0.06 * (bead->position.y - 20));
      }
      assert_between(energy, -HUGE_VAL, 0);
    }
    scene_free(scene);
  }
}

TEST(joints_can_be_removed_in_any_order) {
  Random random = {8};
  Scene *scene = scene_new(8, 8, 0);
  World *world = &scene->world;
  for (int i = 0; i < 4; i++) scene_circle(scene, i * 20, 0, 4);
  for (int round = 0; round < 500; round++) {
    int a = random_between(&random, 1, 4), b = (a + random_between(&random, 1, 4)) % 5;
    assert_true(world_add_joint(world, JOINT_LINK, a, (Vec){0, 0}, b, (Vec){0, 0}, false));
    int doomed = random_between(&random, 1, world->joints.count - 1);
    if (world->joints.items[doomed].kind && round % 3) world_remove_joint(world, doomed);
  }
  int kept = 0, left = 0;
  for (int i = 1; i < world->joints.count; i++) {
    const Joint *joint = &world->joints.items[i];
    kept += joint->kind && joint->ends[0].body != 2 && joint->ends[1].body != 2;
  }
  world_remove(world, 2);
  for (int i = 1; i < world->joints.count; i++)
    left += world->joints.items[i].kind != JOINT_FREE_SLOT;
  assert_true(kept > 50);
  assert_int_equal(left, kept);
  scene_free(scene);
}

TEST(a_lift_carries_and_wakes_its_load) {
  Scene *scene = scene_new(8, 8, 0);
  int lift = scene_box(scene, 100, 100, 60, 2), box = scene_box(scene, 105, 94, 8, 6),
      ball = scene_circle(scene, 140, 96, 4);
  body_set_fixed(&scene->world, lift, true);
  scene_run(scene, 60);
  assert_int_equal(scene->world.sleeper_count, 2);
  scene_throw(scene, lift, 0.25, -0.1);
  scene_run(scene, 200);
  assert_near(body_origin(scene_body(scene, lift)).x, 150, 1e-6);
  assert_near(body_origin(scene_body(scene, box)).x, 155, 1);
  assert_near(body_origin(scene_body(scene, box)).y, 74, 0.1);
  assert_near(scene_body(scene, ball)->position.x, 190, 6);
  scene_throw(scene, lift, 0, 0);
  scene_run(scene, 200);
  assert_int_equal(scene->world.sleeper_count, 2);
  body_set_origin(&scene->world, lift, (Vec){500, 0});
  scene_run(scene, 30);
  assert_between(scene_body(scene, box)->velocity.y, 1.7, 1.9);
  scene_free(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mass_and_balance_match_the_cells),
      cmocka_unit_test(a_piece_tips_once_its_centre_passes_the_ledge),
      cmocka_unit_test(dropped_pieces_come_to_rest_and_stay_still_without_sleeping),
      cmocka_unit_test(a_stack_of_boxes_stands),
      cmocka_unit_test(a_heap_of_pieces_and_balls_falls_asleep),
      cmocka_unit_test(friction_decides_whether_a_piece_slides),
      cmocka_unit_test(a_wheel_rolls),
      cmocka_unit_test(nothing_passes_a_thin_wall_or_door),
      cmocka_unit_test(cells_that_grow_into_rock_push_out_gently),
      cmocka_unit_test(pieces_at_one_point_part_gently),
      cmocka_unit_test(ground_that_is_cut_out_sits_still_in_its_hole),
      cmocka_unit_test(reframing_moves_no_cell_and_no_pin),
      cmocka_unit_test(a_see_saw_tips_towards_the_heavier_side),
      cmocka_unit_test(a_pendulum_keeps_its_length_and_its_period),
      cmocka_unit_test(a_long_chain_swings_with_little_stretch),
      cmocka_unit_test(joints_can_be_removed_in_any_order),
      cmocka_unit_test(a_lift_carries_and_wakes_its_load),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
