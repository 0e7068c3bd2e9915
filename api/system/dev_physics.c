// The game's bodies, joints and contacts, drawn on the overlay.
#include "api/support/drawing.h"
#include "api/support/physics_objects.h"
#include "api/system/dev_bindings.h"
#include "runtime/gfx/shapes.h"
#include "runtime/script/script.h"

static const double NORMAL_LENGTH = 4, VELOCITY_FRAMES = 4;

typedef struct Sketch {
  Canvas *canvas;
  Vec camera;
  const ToolView *view;
  uint8_t awake, resting, contact, joint;
  const World *world;
  int bodies, contacts;
} Sketch;

// In a world whose sides are joined, the copy of the point that is nearest the middle of the
// screen.
static Vec place_of(const Sketch *sketch, Vec point) {
  Vec half = {SCREEN_SIZE / 2.0, SCREEN_SIZE / 2.0};
  Vec on_screen = vec_add(half, world_offset(sketch->world, vec_add(sketch->camera, half), point));
  return vec_add(vec_scale(on_screen, sketch->view->game_scale),
                 (Vec){sketch->view->game_left, sketch->view->game_top});
}

static void draw_arm(const Sketch *sketch, Vec point, Vec arm, uint8_t color) {
  Vec from = place_of(sketch, point), to = vec_add(from, vec_scale(arm, sketch->view->game_scale));
  gfx_line(sketch->canvas, floor_saturated(from.x), floor_saturated(from.y), floor_saturated(to.x),
           floor_saturated(to.y), color);
}

static void draw_ring(const Sketch *sketch, Vec point, double radius, uint8_t color) {
  Vec centre = place_of(sketch, point);
  gfx_circle_stroke(sketch->canvas, floor_saturated(centre.x), floor_saturated(centre.y),
                    floor_saturated(radius * sketch->view->game_scale) + 1, color);
}

static void draw_body(Sketch *sketch, int index) {
  const Body *body = world_body(sketch->world, index);
  uint8_t color = body->asleep || body->fixed ? sketch->resting : sketch->awake;
  if (!body->piece) draw_ring(sketch, body->position, body->radius, color);
  for (int i = 0; body->piece && i < body->piece->point_count; i++) {
    Point point = body->piece->points[i];
    draw_ring(sketch, body_to_world(sketch->world, index, (Vec){point.x, point.y}),
              body->piece->point_radius, color);
  }
  draw_arm(sketch, body->position, vec_scale(body->velocity, VELOCITY_FRAMES), color);
  sketch->bodies++;
}

static void draw_contact(void *context, const WorldContact *contact) {
  Sketch *sketch = context;
  draw_ring(sketch, contact->point, 0.5, sketch->contact);
  draw_arm(sketch, contact->point, vec_scale(contact->normal, NORMAL_LENGTH), sketch->contact);
  sketch->contacts++;
}

static void draw_world(void *context, const World *world) {
  Sketch *sketch = context;
  sketch->world = world;
  for (int i = 0; i < world->bodies.count; i++)
    if (body_exists(world_body(world, i))) draw_body(sketch, i);
  for (int i = 1; i < world->joints.count; i++) {
    const Joint *joint = &world->joints.items[i];
    if (joint->kind == JOINT_FREE_SLOT) continue;
    Vec from = joint_point(world, &joint->ends[0]), to = joint_point(world, &joint->ends[1]);
    draw_ring(sketch, from, 1, sketch->joint);
    draw_arm(sketch, from, world_offset(world, from, to), sketch->joint);
  }
  world_each_contact(world, draw_contact, sketch);
}

// This runs in the game's machine.
static int draw_worlds(lua_State *L) {
  each_stepped_world(L, draw_world, lua_touserdata(L, 1));
  return 0;
}

int dev_draw_physics(lua_State *L) {
  const Dev *dev = machine_of(L)->host->context;
  Machine *game = timeline_console(dev->session->timeline)->machine;
  int64_t x, y;
  inspect_scene_camera(game, &x, &y);
  Sketch sketch = {.canvas = canvas_of(L),
                   .camera = {(double)x, (double)y},
                   .view = &dev->desk.view,
                   .awake = (uint8_t)check_range(L, 1, 0, UINT8_MAX),
                   .resting = (uint8_t)check_range(L, 2, 0, UINT8_MAX),
                   .contact = (uint8_t)check_range(L, 3, 0, UINT8_MAX),
                   .joint = (uint8_t)check_range(L, 4, 0, UINT8_MAX)};
  // However large the game's world is, it must not stop the overlay.
  WORK_SCOPE(WORK_UNLIMITED);
  Error ignored; // a game that ran out of work has nothing to show
  script_observe(game, draw_worlds, &sketch, &ignored);
  lua_pushinteger(L, sketch.bodies);
  lua_pushinteger(L, sketch.contacts);
  return 2;
}
