// The game's bodies, joints and contacts, drawn on the overlay.
#include "api/support/drawing.h"
#include "api/support/physics_objects.h"
#include "api/system/dev_bindings.h"
#include "runtime/base/turn.h"
#include "runtime/gfx/shapes.h"
#include "runtime/script/script.h"

static const double NORMAL_LENGTH = 4, VELOCITY_FRAMES = 4, LINE_LENGTH = 16;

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

static void draw_box(const Sketch *sketch, const Body *body, uint8_t color) {
  Vec across = vec_turn((Vec){2 * body->half.x, 0}, body->turn);
  Vec down = vec_turn((Vec){0, 2 * body->half.y}, body->turn);
  Vec corner = vec_add_scaled(body->position, vec_add(across, down), -0.5);
  draw_arm(sketch, corner, across, color);

  // What is one-way has only a top.
  if (body->one_way && body->fixed) return;
  draw_arm(sketch, corner, down, color);
  draw_arm(sketch, vec_add(corner, across), down, color);
  draw_arm(sketch, vec_add(corner, down), across, color);
}

static void draw_body(Sketch *sketch, int index) {
  const World *world = sketch->world;
  const Body *body = world_body(world, index);
  uint8_t color = body->sensor                  ? sketch->contact
                  : body->asleep || body->fixed ? sketch->resting
                                                : sketch->awake;
  sketch->bodies++;

  if (body->shape == SHAPE_BOX) draw_box(sketch, body, color);
  if (body->shape == SHAPE_CIRCLE) draw_ring(sketch, body->position, body->radius, color);
  for (int i = 0; body->shape == SHAPE_CELLS && i < body->piece->point_count; i++)
    draw_ring(sketch, body_to_world(world, index, vec_of(body->piece->points[i])),
              body->piece->point_radius, color);

  // A wheel has a spoke, and a walker a line at the height of its steps.
  if (body->rolls)
    draw_arm(sketch, body->position,
             vec_sub(body_to_world(world, index, (Vec){body->radius, 0}), body->position), color);
  if (body->upright && body->step_up > 0)
    draw_arm(sketch, vec_add(body->position, (Vec){-body->half.x, body->half.y - body->step_up}),
             (Vec){2 * body->half.x, 0}, color);
  draw_arm(sketch, body->position, vec_scale(body->velocity, VELOCITY_FRAMES), color);
}

// A slider's line between its limits, or the edges of the angle that a pin may turn through.
static void draw_limits(const Sketch *sketch, const Joint *joint, Vec point) {
  const JointSettings *settings = &joint->settings;
  if (joint->kind == JOINT_SLIDER || joint->kind == JOINT_WHEEL) {
    double length = joint->kind == JOINT_SLIDER ? LINE_LENGTH : NORMAL_LENGTH;
    double low = isnan(settings->low) ? -length : settings->low;
    double high = isnan(settings->high) ? length : settings->high;
    Vec axis = joint_axis(sketch->world, joint);
    draw_arm(sketch, vec_add_scaled(point, axis, low), vec_scale(axis, high - low), sketch->joint);
    return;
  }

  const JointEnd *a = &joint->ends[0], *b = &joint->ends[1];
  const Body *turning = world_body(sketch->world, a->body);
  double turned = (turning->angle - a->first_angle) -
                  (world_body(sketch->world, b->body)->angle - b->first_angle);
  Vec arm = vec_scale(vec_direction(world_offset(sketch->world, point, turning->position)),
                      LINE_LENGTH / 2);
  const double limits[] = {settings->low, settings->high};
  for (size_t i = 0; i < COUNT_OF(limits); i++) {
    if (isnan(limits[i])) continue;
    Turn turn = turn_by(limits[i] - turned);
    draw_arm(sketch, point, vec_turn(arm, (Vec){turn.cos, turn.sin}), sketch->joint);
  }
}

static void draw_joint(const Sketch *sketch, const Joint *joint) {
  Vec from = joint_point(sketch->world, &joint->ends[0]),
      to = joint_point(sketch->world, &joint->ends[1]);
  draw_ring(sketch, from, 1, sketch->joint);
  if (!isnan(joint->settings.motor)) draw_ring(sketch, from, 2, sketch->joint);
  draw_arm(sketch, from, world_offset(sketch->world, from, to), sketch->joint);
  draw_limits(sketch, joint, to);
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
  for (int i = 1; i < world->joints.count; i++)
    if (world->joints.items[i].kind != JOINT_FREE_SLOT) draw_joint(sketch, &world->joints.items[i]);
  world_each_contact(world, draw_contact, sketch);
}

// This runs in the game's machine.
static int draw_worlds(lua_State *L) {
  each_stepped_world(L, draw_world, lua_touserdata(L, 1));
  return 0;
}

int dev_draw_physics(lua_State *L) {
  const Dev *dev = dev_of(L);
  Machine *game = dev_console(dev)->machine;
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
  script_observe(game, draw_worlds, &sketch,
                 &(Error){0}); // a game that ran out of work has nothing to show
  lua_pushinteger(L, sketch.bodies);
  lua_pushinteger(L, sketch.contacts);
  return 2;
}
