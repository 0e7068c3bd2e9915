// Pins and links.
#include "api/support/physics_objects.h"

static Joint *use_joint(lua_State *L, const JointObject *object) {
  Joint *joint = joint_of(object);
  if (!joint) call_error(L, "this joint has been removed from its world");
  return joint;
}

static Vec end_point(lua_State *L, const JointObject *object, int side) {
  const JointEnd *end = &use_joint(L, object)->ends[side];
  return joint_point(object->world, end);
}

static void push_end_body(lua_State *L, const JointObject *object, int side) {
  int body = use_joint(L, object)->ends[side].body;
  lua_pushvalue(L, -1);
  to_bodies_table(L);
  lua_rawgeti(L, -1, body);
  lua_replace(L, -2);
}

static void get_a(lua_State *L, void *object) {
  push_end_body(L, object, 0);
}
static void get_b(lua_State *L, void *object) {
  push_end_body(L, object, 1);
}

#define NO_SETTING NAN

static void push_setting(lua_State *L, double value) {
  if (isnan(value))
    lua_pushnil(L);
  else
    lua_pushnumber(L, value);
}

static void change(const JointObject *self, double *setting, double value) {
  if (value == *setting || (isnan(value) && isnan(*setting))) return;
  *setting = value;
  joint_changed(self->world, self->handle.index);
}

// With no object, a setter only checks the value.
#define SETTING(name, least, most, optional)                                                       \
  static void get_##name(lua_State *L, void *object) {                                             \
    push_setting(L, use_joint(L, object)->settings.name);                                          \
  }                                                                                                \
  static void set_##name(lua_State *L, void *object) {                                             \
    double value =                                                                                 \
        (optional) && lua_isnil(L, -1) ? NO_SETTING : field_number(L, #name, least, most);         \
    if (object) change(object, &use_joint(L, object)->settings.name, value);                       \
  }

// clang-format off
SETTING(length, 0, WORLD_EXTENT, false)
SETTING(angle, -WORLD_EXTENT, WORLD_EXTENT, false)
SETTING(motor, -WORLD_MAX_SPEED, WORLD_MAX_SPEED, true)
SETTING(strength, 0, 1e18, true)
SETTING(low, -WORLD_EXTENT, WORLD_EXTENT, true)
SETTING(high, -WORLD_EXTENT, WORLD_EXTENT, true)
SETTING(spring, 1, 1e6, true)
SETTING(damping, 0, 1, false)
// clang-format on

static void set_link_length(lua_State *L, void *object) {
  if (object && use_joint(L, object)->kind == JOINT_PIN)
    call_error(L, "the 'length' of a pin is always 0");
  set_length(L, object);
}

static void get_force(lua_State *L, void *object) {
  lua_pushnumber(L, joint_force(use_joint(L, object)));
}

static void get_removed(lua_State *L, void *object) {
  lua_pushboolean(L, !joint_of(object));
}

static JointKind kind_of(const void *object) {
  return ((const JointObject *)object)->kind;
}

static bool has_line(const void *object) {
  return kind_of(object) == JOINT_SLIDER || kind_of(object) == JOINT_WHEEL;
}

static bool has_length(const void *object) {
  return !has_line(object);
}

static bool has_motor(const void *object) {
  return kind_of(object) != JOINT_LINK;
}

static bool has_limits(const void *object) {
  return kind_of(object) == JOINT_PIN || kind_of(object) == JOINT_SLIDER;
}

static bool has_spring(const void *object) {
  return kind_of(object) != JOINT_PIN;
}

// Those that can be set come first.
static const ApiField fields[] = {
    {"length", "number", "Of a link. Changing it winds the link in or out.", get_length,
     set_link_length, .applies = has_length},
    {"angle", "number",
     "Of a slider or a wheel: the direction that `a` moves along, in degrees. It turns with `b`, "
     "and is given as `b` was when the joint was made.",
     get_angle, set_angle, .applies = has_line},
    {"motor?", "number",
     "Of a pin or a wheel: the spin that `a` is driven to, relative to `b`, in degrees a frame. Of "
     "a slider: its speed. `nil` is free, and 0 brakes.",
     get_motor, set_motor, .applies = has_motor},
    {"strength?", "number",
     "Caps the motor's effort, in the unit of `force`, times pixels where it turns. `nil` is no "
     "cap.",
     get_strength, set_strength, .applies = has_motor},
    {"low?", "number",
     "With `high`, limits how far a pin has turned, or a slider has moved, since it was made. "
     "Equal limits weld.",
     get_low, set_low, .applies = has_limits},
    {"high?", "number", "See `low`.", get_high, set_high, .applies = has_limits},
    {"spring?", "number",
     "Of a link, a slider or a wheel: how many frames one bounce takes, whatever the mass. With "
     "`nil` a link or a wheel is rigid, and a slider is free.",
     get_spring, set_spring, .applies = has_spring},
    {"damping", "number",
     "Of the spring: from 0, for none, to 1, for no overshoot; 0.5 by default.", get_damping,
     set_damping, .applies = has_spring},
    {"a", "Body", "The first body.", get_a},
    {"b?", "Body", "The second, or `nil` for the world.", get_b},
    {"force", "number",
     "How hard it pulled or pushed in the last step; never negative. A hanging body pulls by its "
     "mass times the gravity.",
     get_force, .is_derived = true},
    {"removed", "boolean", "Whether it is gone.", get_removed},
    {0},
};

const ApiType JOINT_TYPE = {"Joint",
                            "A pin, a link, a slider or a wheel, with only the fields of its kind. "
                            "Its world keeps it until it, or one of its bodies, is removed.",
                            fields, API_OBJECT(JointObject, NULL, nothing_hidden, NULL)};

#define SAME_AS_FIELD(name)                                                                        \
  { name "?", "number", "The joint's `" name "`." }
#define MOTOR_OPTIONS SAME_AS_FIELD("motor"), SAME_AS_FIELD("strength")
#define LIMIT_OPTIONS SAME_AS_FIELD("low"), SAME_AS_FIELD("high")
#define SPRING_OPTIONS SAME_AS_FIELD("spring"), SAME_AS_FIELD("damping")
#define COLLIDE_OPTION                                                                             \
  { "collide?", "boolean", "`true` lets the two still collide with each other." }

static const ApiType PIN_OPTIONS = {
    "PinOptions", "A new pin.",
    (const ApiField[]){
        {"a", "Body", "The body to pin."},
        {"b?", "Body", "What to pin it to. Without one it is pinned to the world."},
        {"x?", "number",
         "With `y`, where the pin goes in; by default the centre of `a`, or of `b` if that is a "
         "circle."},
        {"y?", "number", "See `x`."},
        MOTOR_OPTIONS,
        LIMIT_OPTIONS,
        COLLIDE_OPTION,
        {0},
    }};

static const ApiType LINK_OPTIONS = {
    "LinkOptions", "A new link. Its points are in the world.",
    (const ApiField[]){
        {"a", "Body", "The body at one end."},
        {"b?", "Body",
         "The body at the other. Without one, that end is fixed in the world at `bx, by`."},
        {"ax?", "number", "With `ay`, where it holds `a`; its centre by default."},
        {"ay?", "number", "See `ax`."},
        {"bx?", "number", "With `by`, where it holds `b`; its centre by default."},
        {"by?", "number", "See `bx`."},
        {"length?", "number", "By default, the distance between its ends now."},
        {"rope?", "boolean", "`true` lets it go slack."},
        SPRING_OPTIONS,
        {"collide?", "boolean", "`false` stops the two from colliding with each other."},
        {0},
    }};

static const ApiType SLIDER_OPTIONS = {
    "SliderOptions", "A new slider. Its line passes through the centre of `a`.",
    (const ApiField[]){
        {"a", "Body", "The body that slides."},
        {"b?", "Body", "What it slides along. Without one, the line is fixed in the world."},
        {"angle?", "number", "The line's direction; 0, to the right, by default."},
        LIMIT_OPTIONS,
        MOTOR_OPTIONS,
        SPRING_OPTIONS,
        COLLIDE_OPTION,
        {0},
    }};

static const ApiType WHEEL_OPTIONS = {
    "WheelOptions", "A new wheel joint. Its spring is at rest where the wheel is now.",
    (const ApiField[]){
        {"a", "Body", "The wheel. A circle gets `rolls`."},
        {"b?", "Body", "The chassis. Without one, it is the world."},
        {"angle?", "number", "The spring's direction; 90, downwards, by default."},
        {"spring?", "number",
         "How many frames the chassis takes to bounce once on its wheels; 20 by default."},
        SAME_AS_FIELD("damping"),
        MOTOR_OPTIONS,
        COLLIDE_OPTION,
        {0},
    }};

enum { OPTIONS = 2 };

static int option_body(lua_State *L, const World *world, const char *name) {
  if (!push_option(L, OPTIONS, name)) return TERRAIN;
  const BodyObject *body = to_object(L, -1, &BODY_TYPE);
  if (body) use_body(L, body);
  if (!body || body->world != world) call_error(L, "'%s' must be a body in the same world", name);
  lua_pop(L, 1);
  return body->handle.index;
}

static Vec option_point(lua_State *L, const char *x, const char *y, Vec fallback) {
  fallback.x = option_coordinate(L, OPTIONS, x, fallback.x);
  fallback.y = option_coordinate(L, OPTIONS, y, fallback.y);
  return fallback;
}

static World *check_ends(lua_State *L, const ApiType *shape, int *a, int *b) {
  World *world = check_world(L, 1);
  check_table(L, OPTIONS);
  check_options(L, OPTIONS, shape);
  set_options(L, OPTIONS, fields, NULL); // only checks them, so that no joint is left behind
  double low = option_coordinate(L, OPTIONS, "low", -WORLD_EXTENT);
  if (low > option_coordinate(L, OPTIONS, "high", WORLD_EXTENT))
    call_error(L, "'low' must not be above 'high'");

  *a = option_body(L, world, "a");
  *b = option_body(L, world, "b");
  if (*a == *b) call_error(L, "'a' and 'b' must be different bodies");
  return world;
}

static int push_joint(lua_State *L, World *world, JointKind kind, int a, Vec on_a, int b,
                      Vec on_b) {
  bool collide = option_flag(L, OPTIONS, "collide", kind == JOINT_LINK);
  bool rope = option_flag(L, OPTIONS, "rope", false);
  JointObject *object = push_object(L, &JOINT_TYPE);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, WORLD_LINK);

  // Room in the world's table comes first, so that a lack of it leaves no joint behind.
  lua_pushboolean(L, false);
  world_keep(L, -MAX(world->joints.count, 1));
  int index = world_add_joint(world, kind, a, on_a, b, on_b, collide);
  check_done(L, index != 0);
  lua_pushvalue(L, -1);
  world_keep(L, -index);

  Joint *joint = &world->joints.items[index];
  joint->rope = rope;
  *object = (JointObject){world, {index, joint->generation}, kind};
  set_options(L, OPTIONS, fields, object);
  return 1;
}

static int pin(lua_State *L) {
  int a, b;
  World *world = check_ends(L, &PIN_OPTIONS, &a, &b);
  int centred = world_body(world, b)->kind == BODY_CIRCLE ? b : a;
  Vec point = option_point(L, "x", "y", world_body(world, centred)->position);
  return push_joint(L, world, JOINT_PIN, a, point, b, point);
}

static int add_link(lua_State *L) {
  int a, b;
  World *world = check_ends(L, &LINK_OPTIONS, &a, &b);
  Vec on_a = option_point(L, "ax", "ay", world_body(world, a)->position);
  Vec on_b =
      option_point(L, "bx", "by", b == TERRAIN ? (Vec){NAN, NAN} : world_body(world, b)->position);
  if (isnan(on_b.x + on_b.y)) call_error(L, "give the other end: 'b', or 'bx' and 'by'");
  return push_joint(L, world, JOINT_LINK, a, on_a, b, on_b);
}

static int push_on_line(lua_State *L, JointKind kind, const ApiType *shape) {
  int a, b;
  World *world = check_ends(L, shape, &a, &b);
  Vec centre = world_body(world, a)->position;
  return push_joint(L, world, kind, a, centre, b, centre);
}

static int slider(lua_State *L) {
  return push_on_line(L, JOINT_SLIDER, &SLIDER_OPTIONS);
}

static int wheel(lua_State *L) {
  return push_on_line(L, JOINT_WHEEL, &WHEEL_OPTIONS);
}

static int ends(lua_State *L) {
  const JointObject *self = check_object(L, 1, &JOINT_TYPE);
  Vec first = end_point(L, self, 0), second = end_point(L, self, 1);
  Vec nearest = vec_add(first, world_offset(self->world, first, second));
  push_point(L, first);
  return 2 + push_point(L, fabs(nearest.x - second.x) > 1 ? nearest : second);
}

static const ApiFunction functions[] = {
    {"World:pin", pin, "(options: PinOptions): Joint",
     "Pins a body to the world or to another body, leaving it free to turn unless it has a motor "
     "or limits. A circle without `rolls` is always held by its centre.",
     "local world = World.new()\n"
     "local seesaw = world:piece({ grid = Grid.new(60, 3, 2), x = 34, y = 90 })\n"
     "world:pin({ a = seesaw })"},
    {"World:link", add_link, "(options: LinkOptions): Joint",
     "Keeps a body at a distance from another, or from a point of the world. As a rope it only "
     "keeps it from going farther. A circle without `rolls` is always held by its centre.",
     "local world = World.new()\n"
     "local sign = world:box({ x = 94, y = 20, width = 12, height = 8 })\n"
     "world:link({ a = sign, bx = 64, by = 20, rope = true })"},
    {"World:slider", slider, "(options: SliderOptions): Joint",
     "Lets a body move only along a line of the world or of another body, and stops it turning "
     "relative to that.",
     "local world = World.new()\n"
     "local lift = world:box({ x = 64, y = 100, width = 20, height = 3 })\n"
     "world:slider({ a = lift, angle = -90, low = 0, high = 60, motor = 0.5 })"},
    {"World:wheel", wheel, "(options: WheelOptions): Joint",
     "Hangs a wheel under a chassis, on a spring and with a motor to turn it.",
     "local world = World.new()\n"
     "local car = world:box({ x = 64, y = 90, width = 20, height = 5 })\n"
     "local rear = world:circle({ x = 57, y = 95, radius = 3 })\n"
     "world:wheel({ a = rear, b = car, motor = 12, strength = 1 })"},
    {"Joint:ends", ends, "(): number, number, number, number",
     "The x and y of both its ends, for drawing. Across the seam, the second is given beside the "
     "first.",
     "local world = World.new()\n"
     "local bob = world:circle({ x = 94, y = 20, radius = 4 })\n"
     "line(world:link({ a = bob, bx = 64, by = 20 }):ends())"},
    {0},
};

const ApiTopic api_physics_joint = {
    .title = "Joints",
    .order = 39,
    .summary = "Joints make see-saws, hinges, ropes, springs, lifts and cars.",
    .functions = functions,
    .types = (const ApiType *const[]){&JOINT_TYPE, &PIN_OPTIONS, &LINK_OPTIONS, &SLIDER_OPTIONS,
                                      &WHEEL_OPTIONS, NULL},
};
