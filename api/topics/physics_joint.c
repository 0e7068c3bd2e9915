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
static void get_length(lua_State *L, void *object) {
  lua_pushnumber(L, use_joint(L, object)->length);
}

static void set_length(lua_State *L, void *object) {
  const JointObject *self = object;
  if (use_joint(L, self)->kind == JOINT_PIN) call_error(L, "the 'length' of a pin is always 0");
  joint_set_length(self->world, self->index, field_number(L, "length", 0, WORLD_EXTENT));
}

static void get_force(lua_State *L, void *object) {
  lua_pushnumber(L, vec_length(use_joint(L, object)->impulse));
}
static void get_removed(lua_State *L, void *object) {
  lua_pushboolean(L, !joint_of(object));
}

const ApiType JOINT_TYPE = {
    "Joint", "A pin or a link. Its world keeps it until it, or one of its bodies, is removed.",
    (const ApiField[]){
        {"a", "Body", "The first body.", get_a},
        {"b?", "Body", "The second, or `nil` for a point fixed in the world.", get_b},
        {"length", "number", "Of a link. Changing it winds the link in or out.", get_length,
         set_length},
        {"force", "number",
         "How hard it pulled in the last step. A hanging body pulls by its mass times the gravity.",
         get_force, .is_derived = true},
        {"removed", "boolean", "Whether it is gone.", get_removed},
        {0},
    },
    API_OBJECT(JointObject, NULL, nothing_hidden, NULL)};

static const ApiType PIN_OPTIONS = {
    "PinOptions", "A new pin.",
    (const ApiField[]){
        {"a", "Body", "The body to pin."},
        {"b?", "Body", "What to pin it to. Without one it is pinned to the world."},
        {"x?", "number",
         "With `y`, where the pin goes in; by default the centre of `a`, or of `b` if that is a "
         "circle."},
        {"y?", "number", "See `x`."},
        {"collide?", "boolean", "`true` lets the two still collide with each other."},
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
        {"collide?", "boolean", "`false` stops the two from colliding with each other."},
        {0},
    }};

enum { OPTIONS = 2 };

static int option_body(lua_State *L, const World *world, const char *name) {
  if (!push_option(L, OPTIONS, name)) return TERRAIN;
  const BodyObject *body = to_object(L, -1, &BODY_TYPE);
  if (body) use_body(L, body);
  if (!body || body->world != world) call_error(L, "'%s' must be a body in the same world", name);
  lua_pop(L, 1);
  return body->index;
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
  *a = option_body(L, world, "a");
  *b = option_body(L, world, "b");
  if (*a == *b) call_error(L, "'a' and 'b' must be different bodies");
  return world;
}

static Joint *push_joint(lua_State *L, World *world, JointKind kind, int a, Vec on_a, int b,
                         Vec on_b) {
  bool collide = option_flag(L, OPTIONS, "collide", kind != JOINT_PIN);
  JointObject *object = push_object(L, &JOINT_TYPE);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, WORLD_LINK);
  int index = world_add_joint(world, kind, a, on_a, b, on_b, collide);
  check_done(L, index != 0);
  *object = (JointObject){world, index, world->joints.items[index].serial};
  return joint_of(object);
}

static int pin(lua_State *L) {
  int a, b;
  World *world = check_ends(L, &PIN_OPTIONS, &a, &b);
  Vec point =
      option_point(L, "x", "y", world_body(world, world_body(world, b)->piece ? a : b)->position);
  push_joint(L, world, JOINT_PIN, a, point, b, point);
  return 1;
}

static int add_link(lua_State *L) {
  int a, b;
  World *world = check_ends(L, &LINK_OPTIONS, &a, &b);
  Vec on_a = option_point(L, "ax", "ay", world_body(world, a)->position);
  Vec on_b =
      option_point(L, "bx", "by", b == TERRAIN ? (Vec){NAN, NAN} : world_body(world, b)->position);
  if (isnan(on_b.x + on_b.y)) call_error(L, "give the other end: 'b', or 'bx' and 'by'");
  double length = option_number(L, OPTIONS, "length", 0, WORLD_EXTENT, -1);
  JointKind kind = option_flag(L, OPTIONS, "rope", false) ? JOINT_ROPE : JOINT_LINK;
  Joint *joint = push_joint(L, world, kind, a, on_a, b, on_b);
  if (length >= 0) joint->length = length;
  return 1;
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
     "Pins a body to the world or to another body, leaving it free to turn. A circle is always "
     "held by its centre.",
     "local world = World.new()\n"
     "local seesaw = world:piece({ grid = Grid.new(60, 3, 2), x = 34, y = 90 })\n"
     "world:pin({ a = seesaw })"},
    {"World:link", add_link, "(options: LinkOptions): Joint",
     "Keeps a body at a distance from another, or from a point of the world. As a rope it only "
     "keeps it from going farther. A circle is always held by its centre.",
     "local world = World.new()\n"
     "local bob = world:circle({ x = 94, y = 20, radius = 4 })\n"
     "world:link({ a = bob, bx = 64, by = 20, rope = true })"},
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
    .summary = "Pins and links make see-saws, hinges, pendulums and ropes.",
    .functions = functions,
    .types = (const ApiType *const[]){&JOINT_TYPE, &PIN_OPTIONS, &LINK_OPTIONS, NULL},
};
