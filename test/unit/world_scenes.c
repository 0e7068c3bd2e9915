#include "test/unit/world_scenes.h"

#include "runtime/base/random.h"
#include "runtime/base/work.h"
#include "test/unit/unit.h"

#include <stdlib.h>

void scene_set_terrain(Scene *scene) {
  Legend legend;
  legend_init(&legend, 0);
  world_set_terrain(&scene->world, scene->ground, (Vec){0, 0}, 1, &legend);
}

Scene *scene_new(int width, int height, int wrap) {
  work_left = WORK_UNLIMITED;
  Scene *scene = calloc(1, sizeof *scene);
  scene->arena = arena_create();
  scene->ground = grid_new(scene->arena, width, height);
  assert_true(world_init(&scene->world, scene->arena, wrap));
  scene_set_terrain(scene);
  return scene;
}

void scene_free(Scene *scene) {
  world_free(&scene->world);
  grid_release(scene->ground);
  arena_destroy(scene->arena);
  free(scene);
}

void paint_box(Grid *grid, int x, int y, int width, int height, uint8_t value) {
  Rect area = rect_intersect((Rect){x, y, x + width, y + height}, grid_bounds(grid));
  if (rect_is_empty(area)) return;
  for (int row = area.top; row < area.bottom; row++)
    memset(grid_row(grid, row) + area.left, value, (size_t)(area.right - area.left));
  grid_touch(grid, area);
}

int scene_circle(Scene *scene, double x, double y, double radius) {
  int body = world_add_circle(&scene->world, (Vec){x, y}, radius);
  assert_true(body);
  return body;
}

int scene_box(Scene *scene, double x, double y, int width, int height) {
  Grid *grid = grid_new(scene->arena, width, height);
  paint_box(grid, 0, 0, width, height, 1);
  int body = world_add_piece(&scene->world, grid, (Vec){x, y}, 0, 1);
  assert_true(body);
  grid_release(grid);
  return body;
}

void scene_throw(Scene *scene, int body, double vx, double vy) {
  body_set_velocity(&scene->world, body, (Vec){vx, vy}, scene_body(scene, body)->spin);
}

void scene_run(Scene *scene, int frames) {
  for (int i = 0; i < frames; i++) assert_true(world_step(&scene->world));
}

Scene *scene_pile(int across, int deep, uint64_t seed) {
  Random random = {seed};
  int width = across * 8 + 4 + random_between(&random, 4, 11), height = deep * 10 + 28;
  Scene *scene = scene_new(width, height, 0);
  paint_box(scene->ground, 0, 0, width, height, 1);
  paint_box(scene->ground, 2, 0, width - 4, height - 2, 0);
  double pitch = (width - 4.0) / across;
  for (int i = 0; i < across * deep; i++) {
    int row = i / across;
    scene_circle(scene, 2 + pitch * (i % across + 0.5) + (random_fraction(&random) - 0.5) * 0.4,
                 height - 8 - row * 9, 4);
  }
  return scene;
}
