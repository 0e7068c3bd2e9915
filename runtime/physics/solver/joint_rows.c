// The rows of each kind of joint.
//
// A joint has errors, such as a link's length less what it should be. Each gives a row whose target
// is minus the error, so that the move undoes it.
#include "runtime/physics/solver/rows.h"

// A joint's stiffness, in the island's whole mass. It gives a little, or a bridge that is built
// straight would need an infinite pull.
#define JOINT_STIFFNESS 2000.0
// An error that the last move did not cause, as after winding a link in, is undone by this share a
// step and at no more than this speed.
#define STEER_RATE 0.25
#define MAX_STEER 1.0
// A motor with no `strength` can speed up its whole island by this much a frame.
#define MOTOR_ACCELERATION 16.0
// A spring cannot bounce more often than every other frame.
#define SHORTEST_SPRING 2.5

enum { WORK_PER_JOINT = 60, WORK_PER_WHEEL = 4 };

// One joint, as it is after the guessed moves.
typedef struct Frame {
  Solver *solver;
  const IslandJoint *item;
  Joint *joint;
  const Body *bodies[2];
  bool is_first; // there is no guess yet
  double moves[2][3];
  Vec arms[2];
  Vec span; // from b's point to a's
  double last[JOINT_ROWS];
} Frame;

// What a row measures.
typedef struct Axis {
  Vec direction;
  double lever_a, lever_b;
  double scale; // pixels to one of its units
} Axis;

// Too long by at most an eighth.
ALWAYS_INLINE double rough_length(Vec vec) {
  double x = fabs(vec.x), y = fabs(vec.y);
  return MAX(x, y) + MIN(x, y) / 2;
}

ALWAYS_INLINE Vec arm_of(const Body *body, const JointEnd *end) {
  if (end->body == TERRAIN) return (Vec){0, 0};
  if (body->piece) return piece_arm(body->piece, end->anchor, body->turn);
  if (vec_equal(end->anchor, (Vec){0, 0})) return end->anchor;
  return vec_turn(end->anchor, body->kind == BODY_CIRCLE ? turn_of(body->angle) : body->turn);
}

static double speed_along(const Axis *axis, const double a[3], const double b[3]) {
  return axis->direction.x * (a[X] - b[X]) + axis->direction.y * (a[Y] - b[Y]) +
         axis->lever_a * a[TURN] - axis->lever_b * b[TURN];
}

// How far the guess has already gone along it.
ALWAYS_INLINE double guessed(const Frame *frame, const Axis *axis) {
  return frame->is_first ? 0 : speed_along(axis, frame->moves[0], frame->moves[1]);
}

ALWAYS_INLINE Axis between_points(const Frame *frame, Vec direction) {
  return (Axis){direction, vec_cross(frame->arms[0], direction),
                vec_cross(frame->arms[1], direction), 1};
}

// A direction that turns with `b`, which so acts where a's point is.
static Axis on_line(const Frame *frame, Vec direction) {
  Axis axis = between_points(frame, direction);
  axis.lever_b += vec_cross(frame->span, direction);
  return axis;
}

static Axis turning(const Frame *frame) {
  return (Axis){{0, 0}, 1, 1, MAX(frame->bodies[0]->radius, 8)};
}

ALWAYS_INLINE Row *add_row(const Frame *frame, const Axis *axis, double target, double stiffness) {
  const IslandJoint *item = frame->item;
  return rows_add(frame->solver, item->a, item->b, item->link, axis->direction, axis->lever_a,
                  axis->lever_b, target, stiffness);
}

// Bounds the row, and starts it from the last step's impulse.
ALWAYS_INLINE void bound_row(const Frame *frame, Row *row, int slot, double low, double high) {
  double last = frame->last[slot];
  row->low = low;
  row->high = high;
  row->result = &frame->joint->impulses[slot];
  row->impulse = CLAMP(last, low, high);
  if (last >= high) row->state = ROW_AT_HIGH;
  if (last <= low && (low < 0 || row->target < -1e-3)) row->state = ROW_AT_LOW;
}

ALWAYS_INLINE double spared_part(const Frame *frame, double error) {
  double natural = frame->solver->factored ? 2 * frame->joint->drift + 0.05 : 0;
  double excess = fabs(error) - natural;
  return excess > 0 ? copysign(excess - MIN(excess * STEER_RATE, MAX_STEER), error) : 0;
}

// Holds `error` at zero or, if `one_sided`, at zero or more.
ALWAYS_INLINE void hold(Frame *frame, int slot, const Axis *axis, double error, bool one_sided) {
  double *spared = &frame->joint->spared[slot];
  if (frame->is_first)
    *spared = one_sided && error > 0 ? 0 : spared_part(frame, error * axis->scale) / axis->scale;

  double stiffness = JOINT_STIFFNESS * frame->solver->tally.mass * axis->scale * axis->scale;
  Row *row = add_row(frame, axis, guessed(frame, axis) - (error - *spared), stiffness);
  bound_row(frame, row, slot, one_sided ? 0 : -HUGE_VAL, HUGE_VAL);
}

static Axis reversed(const Axis *axis) {
  return (Axis){vec_scale(axis->direction, -1), -axis->lever_a, -axis->lever_b, axis->scale};
}

// The mass that an impulse along the axis meets.
ALWAYS_INLINE double mass_along(const Frame *frame, const Axis *axis) {
  const SolverBody *a = &frame->solver->bodies.items[frame->item->a];
  const SolverBody *b = &frame->solver->bodies.items[frame->item->b];
  return 1 /
         (a->inverse_mass + b->inverse_mass + a->inverse_inertia * axis->lever_a * axis->lever_a +
          b->inverse_inertia * axis->lever_b * axis->lever_b);
}

// By the trapezoidal rule, a spring that is stretched by x, and whose speed goes from u to v, gives
//
//   impulse = -k (x + (v - u) / 4) - c (u + v) / 2
//
// That is stable at any stiffness and loses no energy of its own. It bounces by w radians a frame
// if k = 4 tan²(w / 2) * mass, and just fails to overshoot if c = 2 sqrt(k * mass).
static Row *add_spring(const Frame *frame, const Axis *axis, double stretch, double mass) {
  const JointSettings *settings = &frame->joint->settings;
  double rate = 2 * maths_tan(MATHS_PI / MAX(settings->spring, SHORTEST_SPRING));
  double k = rate * rate * mass, c = 2 * settings->damping * rate * mass;

  double before[2][3];
  for (int side = 0; side < 2; side++) {
    const Body *body = frame->bodies[side];
    for (int i = 0; i < 3; i++) before[side][i] = body->start[i] - (i == Y ? body->fall : 0);
  }
  double x = stretch - guessed(frame, axis), u = speed_along(axis, before[0], before[1]);
  double stiffness = k / 4 + c / 2;
  return add_row(frame, axis, ((k / 4 - c / 2) * u - k * x) / stiffness, stiffness);
}

static void spring(const Frame *frame, int slot, const Axis *axis, double stretch, double mass) {
  bound_row(frame, add_spring(frame, axis, stretch, mass), slot, -HUGE_VAL, HUGE_VAL);
}

// `position` is in the axis's units, of which the settings have `unit` each.
static void add_limits_and_motor(Frame *frame, const Axis *axis, double position, double unit) {
  const JointSettings *settings = &frame->joint->settings;
  double low = isnan(settings->low) ? -HUGE_VAL : settings->low * unit;
  double high = isnan(settings->high) ? HUGE_VAL : settings->high * unit;
  if (low >= high) {
    hold(frame, ROW_LOW, axis, position - (low + high) / 2, false);
    return;
  }

  Axis back = reversed(axis);
  if (low > -HUGE_VAL) hold(frame, ROW_LOW, axis, position - low, true);
  if (high < HUGE_VAL) hold(frame, ROW_HIGH, &back, high - position, true);
  if (isnan(settings->motor)) return;

  // It stops at a limit rather than fight it.
  double start = position - guessed(frame, axis), mass = frame->solver->tally.mass;
  double speed = CLAMP(settings->motor * unit, MIN(low - start, MAX_STEER / axis->scale),
                       MAX(high - start, -MAX_STEER / axis->scale));
  double most = mass * axis->scale * (MOTOR_ACCELERATION + fabs(speed) * axis->scale);
  if (!isnan(settings->strength)) most = MIN(most, settings->strength);
  Row *row = add_row(frame, axis, speed, RIGID * mass * axis->scale * axis->scale);
  bound_row(frame, row, ROW_MOTOR, -most, most);
  row_make_rigid(frame->solver, row, row->impulse);
  frame->joint->driving = most > 0 && fabs(speed) * axis->scale > 1e-3;
}

// In radians since the joint was made, taken as near to `middle` degrees as whole turns allow.
static double turn_between(const Frame *frame, double middle) {
  const JointEnd *ends = frame->joint->ends;
  double degrees = (frame->bodies[0]->angle - ends[0].first_angle) -
                   (frame->bodies[1]->angle - ends[1].first_angle);
  if (fabs(degrees - middle) > 180) degrees = middle + remainder(degrees - middle, 360);
  return degrees * RADIANS_PER_DEGREE + frame->moves[0][TURN] - frame->moves[1][TURN];
}

static void add_turning(Frame *frame) {
  const JointSettings *settings = &frame->joint->settings;
  if (isnan(settings->motor) && isnan(settings->low) && isnan(settings->high)) return;

  Axis axis = turning(frame);
  double middle = settings->high - settings->low < 360 ? (settings->low + settings->high) / 2 : NAN;
  add_limits_and_motor(frame, &axis, turn_between(frame, middle), RADIANS_PER_DEGREE);
}

// A taut joint pulls back sideways as a spring would, with a stiffness of its pull over its length:
// its geometric stiffness. Rows that stay put through a step overshoot once that is more than the
// mass, and a loaded chain then zigzags ever wider. So the excess becomes damping. For a later
// guess it is all used, as Newton's method asks.
ALWAYS_INLINE double steadying(const Frame *frame, double stiffness, double mass) {
  return frame->is_first ? stiffness - mass / 2 : stiffness;
}

static void steady_turns(const Frame *frame, double pull) {
  const int places[2] = {frame->item->a, frame->item->b};
  for (int side = 0; side < 2; side++) {
    const Body *body = frame->bodies[side];
    if (!body->dynamic || vec_equal(frame->arms[side], (Vec){0, 0})) continue;

    double damping = steadying(frame, pull * frame->joint->arms[side], body->mass * body->gyration);
    if (damping > 0)
      rows_add(frame->solver, places[side], 0, 0, (Vec){0, 0}, 1, 0, frame->moves[side][TURN],
               damping);
  }
}

// Both points are to be at one place.
static void add_point(Frame *frame) {
  static const Vec DIRECTIONS[2] = {{1, 0}, {0, 1}};
  for (int i = 0; i < 2; i++) {
    Axis axis = between_points(frame, DIRECTIONS[i]);
    double error = vec_dot(frame->span, DIRECTIONS[i]);
    if (isnan(frame->joint->settings.spring))
      hold(frame, ROW_FIRST + i, &axis, error, false);
    else
      spring(frame, ROW_FIRST + i, &axis, error, mass_along(frame, &axis));
  }
  steady_turns(frame, rough_length((Vec){frame->last[ROW_FIRST], frame->last[ROW_SECOND]}));
}

static void add_link(Frame *frame) {
  Joint *joint = frame->joint;
  if (joint->settings.length == 0) {
    add_point(frame);
    return;
  }

  // The row measures how fast the ends close, so that its impulse is the pull.
  double distance = joint->reach = vec_length(frame->span),
         slack = joint->settings.length - distance;
  Vec inwards = distance > 1e-12 ? vec_scale(frame->span, -1 / distance) : (Vec){0, -1};
  Axis axis = between_points(frame, inwards);
  if (isnan(joint->settings.spring))
    hold(frame, ROW_FIRST, &axis, slack, joint->rope);
  else if (!joint->rope)
    spring(frame, ROW_FIRST, &axis, slack, mass_along(frame, &axis));
  else if (slack < 0)
    bound_row(frame, add_spring(frame, &axis, slack, mass_along(frame, &axis)), ROW_FIRST, 0,
              HUGE_VAL);

  double pull = frame->last[ROW_FIRST];
  if (pull <= 0) return;
  Axis across = between_points(frame, vec_perpendicular(inwards));
  double damping = steadying(frame, pull / MAX(distance, 0.1), mass_along(frame, &across));
  if (damping > 0) add_row(frame, &across, guessed(frame, &across), damping);
  steady_turns(frame, pull);
}

// Holds `a` to the line, and returns the axis along it.
static Axis add_line(Frame *frame) {
  Vec direction = joint_axis(frame->solver->world, frame->joint);
  if (!frame->is_first) direction = vec_turn_by(direction, frame->moves[1][TURN]);

  Axis across = on_line(frame, vec_perpendicular(direction));
  hold(frame, ROW_FIRST, &across, vec_dot(frame->span, across.direction), false);
  return on_line(frame, direction);
}

static void add_slider(Frame *frame) {
  Axis along = add_line(frame), turn = turning(frame);
  double position = vec_dot(frame->span, along.direction);
  hold(frame, ROW_LOCK, &turn, turn_between(frame, 0), false);
  add_limits_and_motor(frame, &along, position, 1);
  if (!isnan(frame->joint->settings.spring))
    spring(frame, ROW_SPRING, &along, position, mass_along(frame, &along));
}

// On the ground it is the chassis that bounces, and its wheels share it.
static double sprung_mass(const Frame *frame) {
  const World *world = frame->solver->world;
  const Body *chassis = frame->bodies[1];
  if (!chassis->dynamic) return frame->bodies[0]->mass;

  int wheels = 0, slot = frame->joint->ends[1].body;
  for (int i = chassis->joints; i; i = joint_end_on(world, i, slot)->next) {
    wheels +=
        world->joints.items[i].kind == JOINT_WHEEL && world->joints.items[i].ends[1].body == slot;
    work_charge(WORK_PER_WHEEL);
  }
  return chassis->mass / wheels;
}

static void add_wheel(Frame *frame) {
  Axis along = add_line(frame);
  double position = vec_dot(frame->span, along.direction);
  if (isnan(frame->joint->settings.spring))
    hold(frame, ROW_SPRING, &along, position, false);
  else
    spring(frame, ROW_SPRING, &along, position, sprung_mass(frame));
  add_turning(frame);
}

static void place_ends(Frame *frame, const Triple *guess) {
  const World *world = frame->solver->world;
  const int places[2] = {frame->item->a, frame->item->b};
  Vec centres[2], reach[2];
  for (int side = 0; side < 2; side++) {
    const JointEnd *end = &frame->joint->ends[side];
    const Body *body = frame->bodies[side] = world_body(world, end->body);
    double *move = frame->moves[side];
    for (int i = 0; i < 3; i++) move[i] = guess ? guess[places[side]].at[i] : 0;

    frame->arms[side] = arm_of(body, end);
    if (guess) frame->arms[side] = vec_turn_by(frame->arms[side], CLAMP(move[TURN], -1, 1));
    centres[side] = end->body == TERRAIN ? end->anchor : body->position;
    reach[side] = vec_add(frame->arms[side], (Vec){move[X], move[Y]});
  }
  frame->span = world_offset(world, vec_add(centres[1], reach[1]), vec_add(centres[0], reach[0]));
}

void joint_add_rows(Solver *solver, const IslandJoint *item, const Triple *guess) {
  Frame frame;
  frame.solver = solver;
  frame.item = item;
  frame.joint = item->joint;
  frame.is_first = !guess;
  place_ends(&frame, guess);

  Joint *joint = item->joint;
  memcpy(frame.last, joint->impulses, sizeof frame.last);
  memset(joint->impulses, 0, sizeof joint->impulses);
  joint->driving = false;
  for (int side = 0; side < 2; side++) joint->arms[side] = rough_length(frame.arms[side]);

  if (joint->kind == JOINT_PIN) {
    add_point(&frame);
    add_turning(&frame);
  } else if (joint->kind == JOINT_LINK) {
    add_link(&frame);
  } else if (joint->kind == JOINT_SLIDER) {
    add_slider(&frame);
  } else {
    add_wheel(&frame);
  }
  work_charge(WORK_PER_JOINT);
}

double joint_force(const Joint *joint) {
  const double *impulses = joint->impulses;
  double second = impulses[ROW_SECOND] + impulses[ROW_SPRING];
  if (joint->kind == JOINT_SLIDER)
    second += impulses[ROW_LOW] - impulses[ROW_HIGH] + impulses[ROW_MOTOR];
  return second == 0 ? fabs(impulses[ROW_FIRST]) : vec_length((Vec){impulses[ROW_FIRST], second});
}

bool joint_conclude(const IslandJoint *item, const Triple *change) {
  Joint *joint = item->joint;

  // A point at r from a centre, turned by w along a straight line, ends r w² / 2 too far out.
  const double *a = change[item->a].at, *b = change[item->b].at;
  double size = joint->arms[0] + joint->arms[1];
  joint->drift = (joint->arms[0] * a[TURN] * a[TURN] + joint->arms[1] * b[TURN] * b[TURN]) / 2;

  Vec relative = {a[X] - b[X], a[Y] - b[Y]};
  if (joint->kind == JOINT_LINK && joint->settings.length > 0) {
    double length = joint->settings.length, squared = vec_dot(relative, relative);
    bool is_slack = joint->rope && joint->reach + rough_length(relative) < length;
    if (!is_slack && isnan(joint->settings.spring)) joint->drift += squared / (2 * length);
    size += length;
  }
  return joint->drift > MAX(0.1, 0.03 * size);
}
