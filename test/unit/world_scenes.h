// What the tests of physics share.
#pragma once

#include "runtime/physics/world.h"

// A world with an empty terrain at 0, 0, in an arena of its own.
typedef struct Scene {
  Arena *arena;
  World world;
  Grid *ground;
} Scene;

Scene *scene_new(int width, int height, int wrap);
void scene_set_terrain(Scene *scene);
void scene_free(Scene *scene);

void paint_box(Grid *grid, int x, int y, int width, int height, uint8_t value);
int scene_circle(Scene *scene, double x, double y, double radius);
int scene_box(Scene *scene, double x, double y, int width, int height);
void scene_throw(Scene *scene, int body, double vx, double vy);
void scene_run(Scene *scene, int frames);

// Rows of circles of radius 4 dropped into a bin, `deep` of them high.
Scene *scene_pile(int across, int deep, uint64_t seed);

static inline Body *scene_body(Scene *scene, int body) {
  return world_body(&scene->world, body);
}

#define assert_between(value, low, high)                                                           \
  do {                                                                                             \
    double checked = (value);                                                                      \
    if (!(checked >= (low) && checked <= (high)))                                                  \
      fail_msg("%s is %g, not from %g to %g", #value, checked, (double)(low), (double)(high));     \
  } while (0)

#define assert_near(value, expected, tolerance)                                                    \
  assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
