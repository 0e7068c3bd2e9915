// Pins, links and ropes.
#include "runtime/physics/world_solver.h"

// The share of a joint's error that one step takes out. It does so through the velocities: a push,
// as contacts use, sets a loaded chain zigzagging.
#define STEER_RATE 0.25
#define MAX_STEER 1.0

static JointEnd *end_on(const World *world, int joint, int body) {
  JointEnd *ends = world->joints.items[joint].ends;
  return &ends[ends[0].body != body];
}

Vec joint_point(const World *world, const JointEnd *end) {
  const Body *body = world_body(world, end->body);
  if (end->body == TERRAIN) return end->anchor;
  return body->piece ? body_to_world(world, end->body, end->anchor) : body->position;
}

static void wake_ends(World *world, const Joint *joint) {
  for (int i = 0; i < 2; i++) body_wake(world, joint->ends[i].body);
}

// Joints decide which bodies are paired.
static void announce(World *world, const Joint *joint) {
  wake_ends(world, joint);
  if (!joint->collide && joint->ends[1].body != TERRAIN) bounds_reset(world, joint->ends[0].body);
}

static int take_slot(World *world) {
  int index = world->free_joint;
  if (index) {
    world->free_joint = world->joints.items[index].ends[0].next;
    return index;
  }
  index = MAX(world->joints.count, 1);
  if (!LIST_RESERVE(world, world->joints, index + 1)) return 0;
  world->joints.count = index + 1;
  return index;
}

static JointEnd attach(World *world, int joint, int index, Vec point) {
  if (index == TERRAIN) return (JointEnd){.body = TERRAIN, .anchor = point};
  Body *body = world_body(world, index);
  JointEnd end = {index, body->joints, 0, body_to_local(world, index, point)};
  if (end.next) end_on(world, end.next, index)->previous = joint;
  body->joints = joint;
  return end;
}

int world_add_joint(World *world, JointKind kind, int a, Vec on_a, int b, Vec on_b, bool collide) {
  int index = take_slot(world);
  if (!index) return 0;
  Joint *joint = &world->joints.items[index];
  *joint = (Joint){.serial = ++world->joint_serial, .kind = (uint8_t)kind, .collide = collide};
  joint->ends[0] = attach(world, index, a, on_a);
  joint->ends[1] = attach(world, index, b, on_b);
  Vec span =
      world_offset(world, joint_point(world, &joint->ends[0]), joint_point(world, &joint->ends[1]));
  if (kind != JOINT_PIN) joint->length = vec_length(span);
  announce(world, joint);
  return index;
}

void world_remove_joint(World *world, int index) {
  Joint *joint = &world->joints.items[index];
  announce(world, joint);
  for (int i = 0; i < 2; i++) {
    JointEnd end = joint->ends[i];
    if (end.body == TERRAIN) continue;
    if (end.next) end_on(world, end.next, end.body)->previous = end.previous;
    *(end.previous ? &end_on(world, end.previous, end.body)->next
                   : &world_body(world, end.body)->joints) = end.next;
  }
  work_charge(100);
  *joint = (Joint){.ends[0].next = world->free_joint};
  world->free_joint = index;
}

void joint_set_length(World *world, int index, double length) {
  Joint *joint = &world->joints.items[index];
  if (length != joint->length) wake_ends(world, joint);
  joint->length = length;
}

bool joints_forbid_collision(const World *world, int a, int b) {
  if (b == TERRAIN) return false;
  for (int i = world_body(world, a)->joints; i && !work_exhausted();
       i = end_on(world, i, a)->next) {
    const Joint *joint = &world->joints.items[i];
    if (!joint->collide && (joint->ends[0].body == b || joint->ends[1].body == b)) return true;
    work_charge(4);
  }
  return false;
}

void joints_shift_anchors(World *world, int body, Vec shift) {
  for (int i = world_body(world, body)->joints; i; i = end_on(world, i, body)->next) {
    JointEnd *end = end_on(world, i, body);
    end->anchor = vec_add(end->anchor, shift);
    work_charge(4);
  }
}

// `error` is how far the first end has to go along `normal`.
static void add_row(World *world, Joint *joint, const Vec arms[2], Vec normal, double error,
                    Vec impulse) {
  Row *row = rows_add(world, joint->ends[0].body, joint->ends[1].body, arms[0], arms[1], normal);
  bool slack = joint->kind == JOINT_ROPE && error < 0;
  row->joint = joint;
  row->least = joint->kind == JOINT_ROPE ? 0 : -HUGE_VALF;
  row->along.total = MAX((float)vec_dot(impulse, normal), row->least);
  row->target = (float)(slack ? error : CLAMP(error * STEER_RATE, -MAX_STEER, MAX_STEER));
  row->push_target = slack ? (float)error : 0;
}

static void add_rows(World *world, Joint *joint) {
  Vec points[2], arms[2], impulse = joint->impulse;
  for (int i = 0; i < 2; i++) {
    const Body *body = world_body(world, joint->ends[i].body);
    points[i] = joint_point(world, &joint->ends[i]);
    arms[i] = body->kind == BODY_PIECE ? vec_sub(points[i], body->position) : (Vec){0, 0};
  }
  joint->impulse = (Vec){0, 0};
  Vec span = world_offset(world, points[0], points[1]);
  if (joint->kind == JOINT_ROPE || joint->length > 0) {
    add_row(world, joint, arms, vec_direction(span), vec_length(span) - joint->length, impulse);
    return;
  }
  // Along the arm and across it, the two rows do not disturb each other.
  Vec along = vec_direction(arms[vec_dot(arms[1], arms[1]) > vec_dot(arms[0], arms[0])]);
  Vec across = vec_perpendicular(along);
  add_row(world, joint, arms, along, vec_dot(span, along), impulse);
  add_row(world, joint, arms, across, vec_dot(span, across), impulse);
}

void joints_add_rows(World *world) {
  for (int i = 1; i < world->joints.count; i++) {
    Joint *joint = &world->joints.items[i];
    if (joint->kind && (world_body(world, joint->ends[0].body)->active ||
                        world_body(world, joint->ends[1].body)->active))
      add_rows(world, joint);
  }
  work_charge(40 * (int64_t)world->joints.count);
}
