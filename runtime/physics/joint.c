// Adding and removing joints. Their rows are in solver/joint_rows.c.
#include "runtime/physics/step.h"

#define DEFAULT_DAMPING 0.5

enum { WHEEL_ANGLE = 90, WHEEL_SPRING = 20 };
enum { WORK_PER_JOINT = 100, WORK_PER_LINK = 4 };

Vec joint_point(const World *world, const JointEnd *end) {
  return end->body == TERRAIN ? end->anchor : body_to_world(world, end->body, end->anchor);
}

Vec joint_axis(const World *world, const Joint *joint) {
  const JointEnd *end = &joint->ends[1];
  return turn_of(joint->settings.angle + (world_body(world, end->body)->angle - end->first_angle));
}

void joint_changed(World *world, int index) {
  for (int i = 0; i < 2; i++) {
    int body = world->joints.items[index].ends[i].body;
    if (world_body(world, body)->dynamic) body_wake(world, body);
  }
}

// Joints decide which bodies are paired.
static void announce(World *world, int index) {
  const Joint *joint = &world->joints.items[index];
  joint_changed(world, index);
  if (!joint->collide && joint->ends[1].body != TERRAIN) body_changed(world, joint->ends[0].body);
  work_charge(WORK_PER_JOINT);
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
  JointEnd end = {index, body->joints, 0, body_to_local(world, index, point), body->angle};
  if (end.next) joint_end_on(world, end.next, index)->previous = joint;
  body->joints = joint;
  return end;
}

int world_add_joint(World *world, JointKind kind, int a, Vec on_a, int b, Vec on_b, bool collide) {
  int index = take_slot(world);
  if (!index) return 0;

  // Pins and links hold a plain circle by its centre.
  bool on_line = kind == JOINT_SLIDER || kind == JOINT_WHEEL;
  if (body_is_plain_circle(world_body(world, a))) on_a = world_body(world, a)->position;
  if (body_is_plain_circle(world_body(world, b)) && !on_line) on_b = world_body(world, b)->position;

  Joint *joint = &world->joints.items[index];
  *joint = (Joint){.settings = {0, 0, NAN, NAN, NAN, NAN, NAN, DEFAULT_DAMPING},
                   .kind = (uint8_t)kind,
                   .collide = collide,
                   .generation = ++world->generation};
  joint->ends[0] = attach(world, index, a, on_a);
  joint->ends[1] = attach(world, index, b, on_b);
  if (kind == JOINT_LINK) joint->settings.length = vec_length(world_offset(world, on_a, on_b));
  if (kind == JOINT_WHEEL) {
    joint->settings.angle = WHEEL_ANGLE;
    joint->settings.spring = WHEEL_SPRING;
    if (world_body(world, a)->kind == BODY_CIRCLE) body_set_rolls(world, a, true);
  }

  announce(world, index);
  return index;
}

void world_remove_joint(World *world, int index) {
  Joint *joint = &world->joints.items[index];
  announce(world, index);
  for (int i = 0; i < 2; i++) {
    JointEnd end = joint->ends[i];
    if (end.body == TERRAIN) continue;
    if (end.next) joint_end_on(world, end.next, end.body)->previous = end.previous;
    if (end.previous)
      joint_end_on(world, end.previous, end.body)->next = end.next;
    else
      world_body(world, end.body)->joints = end.next;
  }

  *joint = (Joint){.ends[0].next = world->free_joint};
  world->free_joint = index;
}

bool joints_forbid_collision(const World *world, int a, int b) {
  if (b == TERRAIN) return false;

  for (int i = world_body(world, a)->joints; i && !work_exhausted();
       i = joint_end_on(world, i, a)->next) {
    const Joint *joint = &world->joints.items[i];
    if (!joint->collide && (joint->ends[0].body == b || joint->ends[1].body == b)) return true;
    work_charge(WORK_PER_LINK);
  }
  return false;
}

void joints_shift_anchors(World *world, int body, Vec shift) {
  for (int i = world_body(world, body)->joints; i; i = joint_end_on(world, i, body)->next) {
    JointEnd *end = joint_end_on(world, i, body);
    end->anchor = vec_add(end->anchor, shift);
    work_charge(WORK_PER_LINK);
  }
}
