// The promises that physics makes about circles.
#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include "test/unit/unit.h"
#include "test/unit/world_scenes.h"

#include <stdlib.h>

static double worst_overlap(Scene *scene) {
  double worst = 0;
  for (int a = 1; a < scene->world.bodies.count; a++)
    for (int b = 1; b < a; b++) {
      const Body *first = scene_body(scene, a), *second = scene_body(scene, b);
      double distance = vec_length(world_offset(&scene->world, first->position, second->position));
      worst = MAX(worst, first->radius + second->radius - distance);
    }
  return worst;
}

// Steps once, and returns the longest move. There are at most 400 bodies.
static double fastest_move(Scene *scene) {
  Vec before[401] = {0};
  double fastest = 0;
  for (int i = 1; i < scene->world.bodies.count; i++) before[i] = scene_body(scene, i)->position;
  scene_run(scene, 1);
  for (int i = 1; i < scene->world.bodies.count; i++) {
    double moved = vec_length(vec_sub(scene_body(scene, i)->position, before[i]));
    assert_true(isfinite(moved));
    fastest = MAX(fastest, moved);
  }
  return fastest;
}

// Ground whose top is at `top` on the left, and falls by `slope` to the right.
static Scene *slope_scene(double top, double slope) {
  Scene *scene = scene_new(400, 400, 0);
  for (int x = 0; x < 400; x++) paint_box(scene->ground, x, (int)floor(top + slope * x), 1, 400, 1);
  return scene;
}

TEST(free_flight_is_exact) {
  Scene *scene = scene_new(8, 8, 0);
  int ball = scene_circle(scene, 10, 1e6, 4);
  scene_throw(scene, ball, 0.1, 0);
  scene_run(scene, 100);
  assert_near(scene_body(scene, ball)->position.y, 1e6 + 0.06 * 100 * 101 / 2, 1e-7);
  assert_near(scene_body(scene, ball)->velocity.x, 0.1, 0);
  scene_free(scene);
}

TEST(a_pile_ten_deep_rests_within_ten_seconds) {
  for (int seed = 0; seed < 16; seed++) {
    Scene *scene = scene_pile(seed % 4 == 0 ? 1 : 6 + seed, 10, (uint64_t)seed);
    world_set_sleeping(&scene->world, seed % 2);
    scene_run(scene, 600);
    for (int frame = 0; frame < 30; frame++) assert_between(fastest_move(scene), 0, 0.05);
    assert_between(worst_overlap(scene), 0, 0.1);
    for (int i = 1; i < scene->world.bodies.count; i++)
      assert_between(scene_body(scene, i)->position.y, 0, scene->ground->height - 2 - 3.9);
    scene_free(scene);
  }
}

// The wall is upright, level or diagonal, and the ball must stay on its own side.
TEST(nothing_passes_a_wall_one_pixel_thick) {
  static const Vec NORMALS[] = {{1, 0}, {0, 1}, {1, 1}};
  Random random = {1};
  for (int shape = 0; shape < 3; shape++) {
    Scene *scene = scene_new(1024, 1024, 0);
    Vec normal = vec_direction(NORMALS[shape]), middle = {512.5, 512.5};
    for (int i = 0; i < 1024; i++)
      grid_set(scene->ground, shape == 0 ? 512 : i,
               shape == 1   ? 512
               : shape == 2 ? 1024 - i
                            : i,
               1);
    for (int trial = 0; trial < 600; trial++) {
      double side = trial % 2 ? 1 : -1,
             radius = 0.1 + random_fraction(&random) * (trial % 3 ? 6 : 1);
      Vec out = vec_scale(normal, side),
          start = vec_add_scaled(middle, out, radius + 1 + random_fraction(&random) * 20);
      Vec aim = vec_direction(
          vec_add_scaled(out, vec_perpendicular(out), random_fraction(&random) * 2 - 1));
      int ball = scene_circle(scene, start.x, start.y, radius), thrown = ball;
      if (trial % 4 >= 2) {
        Vec behind = vec_add_scaled(start, aim, radius + 10);
        thrown = scene_circle(scene, behind.x, behind.y, 5);
        body_set_mass(&scene->world, thrown, 1000);
      }
      double speed = trial % 5 ? 32 * random_fraction(&random) : 32;
      for (int frame = 0; frame < 12; frame++) {
        scene_throw(scene, thrown, -aim.x * speed, -aim.y * speed);
        scene_run(scene, 1);
        assert_between(vec_dot(vec_sub(scene_body(scene, ball)->position, middle), out), 0, 1000);
        assert_between(vec_dot(vec_sub(scene_body(scene, thrown)->position, middle), out), 0, 1000);
      }
      world_remove(&scene->world, ball);
      if (thrown != ball) world_remove(&scene->world, thrown);
    }
    scene_free(scene);
  }
}

TEST(a_fast_ball_stops_at_the_surface_or_bounces_from_it) {
  for (int bouncy = 0; bouncy < 2; bouncy++) {
    Scene *scene = slope_scene(100, 0);
    world_set_gravity(&scene->world, 0);
    int ball = scene_circle(scene, 50, 75, 4);
    scene_body(scene, ball)->material.bounce = bouncy * 0.5;
    scene_throw(scene, ball, 3, 30);
    scene_run(scene, 1);
    // It meets the ground 21 pixels on, and flies back for the rest of the frame.
    assert_near(scene_body(scene, ball)->position.y, 96 - bouncy * 0.5 * (30 - 21), 0.01);
    assert_near(scene_body(scene, ball)->velocity.y, bouncy * -15, 0.01);
    assert_near(scene_body(scene, ball)->velocity.x, 3, 0.01);
    scene_free(scene);
  }
}

TEST(a_near_miss_is_not_deflected) {
  for (int step = 0; step < 40; step++) {
    Scene *scene = scene_new(128, 128, 0);
    world_set_gravity(&scene->world, 0);
    paint_box(scene->ground, 0, 60, 50, 3, 1);
    scene_circle(scene, 62.3, 80, 4);
    int ball = scene_circle(scene, 54.1, 30 + step * 0.25, 4);
    scene_throw(scene, ball, 0, 10);
    scene_run(scene, 8);
    assert_near(scene_body(scene, ball)->velocity.x, 0, 1e-4);
    scene_free(scene);
  }
}

TEST(collisions_keep_momentum_and_bouncy_ones_energy) {
  Scene *scene = scene_new(8, 8, 0);
  world_set_gravity(&scene->world, 0);
  int light = scene_circle(scene, 0, 50, 2), heavy = scene_circle(scene, 45, 50, 2);
  body_set_mass(&scene->world, heavy, 3);
  scene_body(scene, light)->material.bounce = 1;
  scene_throw(scene, light, 32, 0);
  scene_run(scene, 4);
  assert_near(scene_body(scene, light)->velocity.x, -16, 1e-3);
  assert_near(scene_body(scene, heavy)->velocity.x, 16, 1e-3);
  scene_free(scene);
}

TEST(a_bouncing_ball_never_gains_height) {
  Scene *scene = slope_scene(100, 0);
  int ball = scene_circle(scene, 50, 20, 4), bounces = 0;
  scene_body(scene, ball)->material.bounce = 1;
  for (int frame = 0; frame < 1000; frame++) {
    scene_run(scene, 1);
    assert_between(scene_body(scene, ball)->position.y, 19.9, 96.01);
    bounces += scene_body(scene, ball)->velocity.y < -2 && scene_body(scene, ball)->grounded;
  }
  assert_between(bounces, 8, 12);
  scene_free(scene);
}

static Scene *bumpy_collision(int shift) {
  Scene *scene = scene_new(128, 128, 128);
  for (int x = 0; x < 128; x++)
    paint_box(scene->ground, (x + shift) % 128, 90 - abs(x - 64) / 3, 1, 60, 1);
  for (int i = 0; i < 5; i++)
    scene_throw(scene, scene_circle(scene, 44 + shift + i * 10, 60 + i, 4), 1 - i * 0.5, 0);
  scene_box(scene, 58 + shift, 40, 12, 5);
  return scene;
}

TEST(the_seam_is_like_anywhere_else) {
  for (int shift = 50; shift < 80; shift += 7) {
    Scene *middle = bumpy_collision(0), *seam = bumpy_collision(shift);
    scene_run(middle, 90);
    scene_run(seam, 90);
    for (int i = 1; i <= 6; i++) {
      Vec expected = vec_add(scene_body(middle, i)->position, (Vec){shift, 0});
      assert_between(
          vec_length(world_offset(&seam->world, expected, scene_body(seam, i)->position)), 0, 1e-3);
      assert_between(scene_body(seam, i)->position.x, 0, 128);
    }
    scene_free(middle);
    scene_free(seam);
  }
}

TEST(a_buried_ball_rises_gently) {
  for (int depth = 0; depth < 100; depth += 7) {
    Scene *scene = slope_scene(300, 0);
    int ball = scene_circle(scene, depth % 2 ? 3 : 200, 300 + depth, 4);
    for (int frame = 0; frame < 300; frame++) assert_between(fastest_move(scene), 0, 0.5);
    assert_near(scene_body(scene, ball)->position.y, 296, 0.1);
    scene_free(scene);
  }
}

TEST(bodies_at_one_point_part_gently) {
  static const int COUNTS[] = {2, 3, 20, 200};
  for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
    Scene *scene = scene_new(8, 8, 0);
    world_set_gravity(&scene->world, 0);
    for (int body = 0; body < COUNTS[i]; body++) scene_circle(scene, 64, 64, 4);
    for (int frame = 0; frame < 20 + 3 * COUNTS[i]; frame++)
      assert_between(fastest_move(scene), 0, 0.5);
    assert_between(worst_overlap(scene), 0, 0.1);
    scene_free(scene);
  }
}

TEST(balls_roll_down_slopes_of_pixels) {
  static const double SLOPES[] = {1 / 6.0, 0.25, 1 / 3.0, 0.4, 0.5, 1, 1.5};
  for (size_t i = 0; i < COUNT_OF(SLOPES); i++)
    for (int radius = 2; radius <= 8; radius *= 2) {
      Scene *scene = slope_scene(20, SLOPES[i]);
      int ball = scene_circle(scene, 20, 20 + 20 * SLOPES[i] - 2 * radius, radius);
      scene_run(scene, 240);
      // Friction of 0.05 holds it to gravity * sine / 0.05.
      double steady = 1.2 * SLOPES[i] / (1 + SLOPES[i] * SLOPES[i]);
      assert_between(scene_body(scene, ball)->position.x - 20, 0.5 * 220 * steady,
                     1.5 * 240 * steady);
      scene_free(scene);
    }
}

TEST(balls_settle_in_hollows_and_sleep) {
  Random random = {5};
  for (int trial = 0; trial < 30; trial++) {
    Scene *scene = slope_scene(50, 0);
    double middle = 100 + random_fraction(&random), radius = 10 + trial;
    for (int y = 50; y < 100; y++)
      for (int x = 50; x < 150; x++)
        if (vec_length((Vec){x + 0.5 - middle, y + 0.5 - 50}) < radius)
          grid_set(scene->ground, x, y, 0);
    int ball = scene_circle(scene, middle + radius - 5, 50, 4);
    scene_run(scene, 600);
    assert_true(scene_body(scene, ball)->asleep && scene_body(scene, ball)->grounded);
    assert_near(scene_body(scene, ball)->position.x, middle, 6);
    scene_free(scene);
  }
}

TEST(running_over_pixel_ground_is_smooth_and_grounded) {
  static const double SLOPES[] = {0,    0.05,    -0.05,    0.1, -0.1, 0.2,
                                  -0.2, 1 / 3.0, -1 / 3.0, 0.5, -0.5};
  for (size_t i = 0; i < COUNT_OF(SLOPES); i++) {
    Scene *scene = slope_scene(200, SLOPES[i]);
    int ball = scene_circle(scene, 20, 195 + 20 * SLOPES[i], 4);
    const Body *body = scene_body(scene, ball);
    scene_run(scene, 20);
    for (int frame = 0; frame < 140; frame++) {
      double before = body->velocity.x;
      scene_throw(scene, ball, before + 0.08, body->velocity.y);
      scene_run(scene, 1);
      if (!body->grounded) fail_msg("left a slope of %g at frame %d", SLOPES[i], frame);
      assert_between(body->velocity.x - before, -0.2, 0.2);
    }
    assert_between(body->velocity.x, 0.5, 2.3);
    scene_throw(scene, ball, body->velocity.x, MIN(body->velocity.y, 0) - 1);
    scene_run(scene, 1);
    assert_false(body->grounded);
    scene_free(scene);
  }
}

TEST(a_ball_stays_on_the_brink_of_a_ledge) {
  Scene *scene = scene_new(128, 128, 0);
  paint_box(scene->ground, 0, 60, 50, 3, 1);
  paint_box(scene->ground, 70, 60, 50, 3, 1);
  int inside = scene_circle(scene, 49.7, 56, 4), outside = scene_circle(scene, 69.5, 56, 4);
  scene_run(scene, 200);
  assert_near(scene_body(scene, inside)->position.x, 49.7, 1e-6);
  assert_between(scene_body(scene, outside)->position.y, 70, 2000);
  scene_free(scene);
}

TEST(a_ball_rolls_off_another) {
  Scene *scene = slope_scene(100, 0);
  scene_circle(scene, 50, 96, 4);
  int upper = scene_circle(scene, 50.3, 88, 4);
  scene_run(scene, 120);
  assert_near(scene_body(scene, upper)->position.y, 96, 0.05);
  scene_free(scene);
}

TEST(sleepers_wake_only_for_what_happens_near_them) {
  Scene *scene = slope_scene(100, 0);
  int low = scene_circle(scene, 50, 96, 4), high = scene_circle(scene, 50, 88, 4),
      far = scene_circle(scene, 150, 96, 4);
  scene_run(scene, 60);
  assert_int_equal(scene->world.sleeper_count, 3);
  paint_box(scene->ground, 0, 100, 400, 10, 2); // repainted, but as solid as before
  scene_run(scene, 1);
  assert_int_equal(scene->world.sleeper_count, 3);
  paint_box(scene->ground, 40, 100, 20, 10, 0);
  scene_run(scene, 1);
  assert_true(scene_body(scene, high)->velocity.y > 0 && scene_body(scene, far)->asleep);
  scene_run(scene, 120);
  assert_true(scene_body(scene, high)->asleep);
  world_remove(&scene->world, low);
  scene_run(scene, 60);
  assert_near(scene_body(scene, high)->position.y, 106, 0.05);
  scene_throw(scene, scene_circle(scene, 130, 96, 4), 3, 0);
  scene_run(scene, 30);
  assert_between(scene_body(scene, far)->position.x, 155, 200);
  scene_free(scene);
}

static double work_per_body(int across) {
  Scene *scene = scene_pile(across, 10, 3);
  world_set_sleeping(&scene->world, false);
  int64_t before = work_left;
  scene_run(scene, 80);
  double work = (double)(before - work_left) / (across * 10);
  scene_free(scene);
  return work;
}

TEST(work_grows_in_proportion_to_the_bodies) {
  assert_between(work_per_body(400) / work_per_body(20), 0.7, 1.3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(free_flight_is_exact),
      cmocka_unit_test(a_pile_ten_deep_rests_within_ten_seconds),
      cmocka_unit_test(nothing_passes_a_wall_one_pixel_thick),
      cmocka_unit_test(a_fast_ball_stops_at_the_surface_or_bounces_from_it),
      cmocka_unit_test(a_near_miss_is_not_deflected),
      cmocka_unit_test(collisions_keep_momentum_and_bouncy_ones_energy),
      cmocka_unit_test(a_bouncing_ball_never_gains_height),
      cmocka_unit_test(the_seam_is_like_anywhere_else),
      cmocka_unit_test(a_buried_ball_rises_gently),
      cmocka_unit_test(bodies_at_one_point_part_gently),
      cmocka_unit_test(balls_roll_down_slopes_of_pixels),
      cmocka_unit_test(balls_settle_in_hollows_and_sleep),
      cmocka_unit_test(running_over_pixel_ground_is_smooth_and_grounded),
      cmocka_unit_test(a_ball_stays_on_the_brink_of_a_ledge),
      cmocka_unit_test(a_ball_rolls_off_another),
      cmocka_unit_test(sleepers_wake_only_for_what_happens_near_them),
      cmocka_unit_test(work_grows_in_proportion_to_the_bodies),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
