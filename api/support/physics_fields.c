// The fields of a body.
#include "api/support/physics_objects.h"

#define GETTER(name, push, value)                                                                  \
  static void get_##name(lua_State *L, void *object) {                                             \
    const Body *body = use_body(L, object);                                                        \
    push(L, value);                                                                                \
  }

// `action` may use `world`, `index`, `body` and `value`. With no object, it only checks the value.
#define SETTER(name, low, high, action)                                                            \
  static void set_##name(lua_State *L, void *object) {                                             \
    double value = field_number(L, #name, low, high);                                              \
    if (!object) return;                                                                           \
    __attribute__((unused)) Body *body = use_body(L, object);                                      \
    World *world = ((BodyObject *)object)->world;                                                  \
    int index = ((BodyObject *)object)->handle.index;                                              \
    action;                                                                                        \
  }

#define NUMBER(name, value, low, high, action)                                                     \
  GETTER(name, lua_pushnumber, value) SETTER(name, low, high, action)
#define COORDINATE(name, value, action) NUMBER(name, value, -WORLD_EXTENT, WORLD_EXTENT, action)
// `tell` is what a change calls.
#define PROPERTY(name, member, low, high, tell)                                                    \
  NUMBER(name, body->member, low, high, change(world, index, &body->member, value, tell))

#define FLAG(name, member, action)                                                                 \
  GETTER(name, lua_pushboolean, body->member)                                                      \
  static void set_##name(lua_State *L, void *object) {                                             \
    bool value = field_flag(L, #name);                                                             \
    if (!object || value == use_body(L, object)->member) return;                                   \
    World *world = ((BodyObject *)object)->world;                                                  \
    int index = ((BodyObject *)object)->handle.index;                                              \
    action;                                                                                        \
  }
#define PLAIN_FLAG(name, member)                                                                   \
  FLAG(name, member, (world_body(world, index)->member = value, body_changed(world, index)))

static void change(World *world, int index, double *property, double value,
                   void (*tell)(World *world, int index)) {
  if (value == *property) return;
  *property = value;
  tell(world, index);
}

static void give_friction(World *world, int index, double friction) {
  Body *body = world_body(world, index);
  body->has_own_friction = true;
  change(world, index, &body->material.friction, friction, body_changed);
}

static void resize(lua_State *L, World *world, int index, double radius) {
  if (world_body(world, index)->piece) call_error(L, "the 'radius' of a piece follows its cells");
  if (world_body(world, index)->kind == BODY_BOX)
    call_error(L, "the 'radius' of a box follows its 'width' and 'height'");
  body_set_radius(world, index, radius);
}

// clang-format off
COORDINATE(x, body_origin(body).x, body_set_origin(world, index, (Vec){value, body_origin(body).y}))
COORDINATE(y, body_origin(body).y, body_set_origin(world, index, (Vec){body_origin(body).x, value}))
COORDINATE(vx, body->velocity.x,
           body_set_velocity(world, index, (Vec){value, body->velocity.y}, body->spin))
COORDINATE(vy, body->velocity.y,
           body_set_velocity(world, index, (Vec){body->velocity.x, value}, body->spin))
COORDINATE(angle, body->angle, body_set_angle(world, index, value))
COORDINATE(spin, body->spin, body_set_velocity(world, index, body->velocity, value))
NUMBER(radius, body->radius, WORLD_MIN_RADIUS, WORLD_MAX_RADIUS, resize(L, world, index, value))
NUMBER(mass, body->mass, WORLD_MIN_MASS, WORLD_MAX_MASS, body_set_mass(world, index, value))
NUMBER(width, 2 * body->half.x, WORLD_MIN_SIDE, WORLD_MAX_SIDE,
       body_set_size(world, index, (Vec){value, 2 * body->half.y}))
NUMBER(height, 2 * body->half.y, WORLD_MIN_SIDE, WORLD_MAX_SIDE,
       body_set_size(world, index, (Vec){2 * body->half.x, value}))
NUMBER(friction, body->material.friction, 0, 10, give_friction(world, index, value))
PROPERTY(bounce, material.bounce, 0, 1, body_changed)
PROPERTY(drag, material.drag, 0, 1, body_wake)
PROPERTY(gravityScale, material.gravity_scale, -100, 100, body_wake)
PROPERTY(maxSpeed, material.max_speed, 0, WORLD_MAX_SPEED, body_wake)
PROPERTY(stepUp, step_up, 0, WORLD_MAX_STEP_UP, body_changed)
FLAG(fixed, fixed, body_set_fixed(world, index, value))
FLAG(rolls, rolls, body_set_rolls(world, index, value))
PLAIN_FLAG(upright, upright)
PLAIN_FLAG(oneWay, one_way)
PLAIN_FLAG(dropping, dropping)
PLAIN_FLAG(sensor, sensor)
GETTER(layer, lua_pushinteger, body->layer)
SETTER(layer, 1, WORLD_LAYERS - 1, body_set_layer(world, index, (int)value))
GETTER(grounded, lua_pushboolean, body->grounded)
GETTER(asleep, lua_pushboolean, body->asleep)
GETTER(center_x, lua_pushnumber, body->position.x)
GETTER(center_y, lua_pushnumber, body->position.y)
GETTER(cell, lua_pushnumber, body->piece ? body->piece->cell : 1)
GETTER(count, lua_pushinteger, body->piece ? body->piece->count : 0)
// clang-format on

static void get_submerged(lua_State *L, void *object) {
  const BodyObject *self = object;
  use_body(L, self);
  check_done(L, world_read_grids(self->world));
  lua_pushnumber(L, body_submerged(self->world, self->handle.index));
}

static bool is_box(const void *object) {
  return ((const BodyObject *)object)->kind == BODY_BOX;
}

static bool is_circle(const void *object) {
  return ((const BodyObject *)object)->kind == BODY_CIRCLE;
}

static bool has_corners(const void *object) {
  return !is_circle(object);
}

static void get_grid(lua_State *L, void *object) {
  use_body(L, object);
  lua_getiuservalue(L, -1, BODY_GRID_LINK);
}

static void get_removed(lua_State *L, void *object) {
  lua_pushboolean(L, !((BodyObject *)object)->world);
}

enum { PLACE_FIELDS = 2 };

// The place, then the other fields that can be set, then the rest. A new body's options are set in
// this order, so `fixed` comes before the velocity that it clears.
static const ApiField fields[] = {
    {"x", "number",
     "With `y`, the centre of a circle or a box, or the top left corner of a piece's grid. Setting "
     "it moves the "
     "body and keeps its velocity.",
     get_x, set_x},
    {"y", "number", "See `x`.", get_y, set_y},
    {"fixed", "boolean",
     "A fixed body is a door, a lift or a peg: it moves only as the cart says, by its velocity or "
     "by setting its place a little further each frame, and nothing stops it. A jump of 8 pixels "
     "or more carries nothing along. Fixing a body halts it.",
     get_fixed, set_fixed},
    {"vx", "number", "With `vy`, the velocity of its centre of mass, in pixels a frame.", get_vx,
     set_vx},
    {"vy", "number", "See `vx`.", get_vy, set_vy},
    {"angle", "number",
     "Degrees clockwise. Setting it turns the body about its centre of mass. A plain circle's only "
     "shows how far it has rolled.",
     get_angle, set_angle},
    {"spin", "number", "Degrees a frame. A box or a piece turns by at most 30.", get_spin,
     set_spin},
    {"radius", "number",
     "From 0.1 to 4096. A box's or a piece's reaches from its centre of mass to its farthest "
     "corner, and cannot be set.",
     get_radius, set_radius, .derived_in = has_corners},
    {"width", "number", "Of a box, from 0.2 to 8192.", get_width, set_width, .applies = is_box},
    {"height", "number", "See `width`.", get_height, set_height, .applies = is_box},
    {"mass", "number",
     "1 for a new circle, and 0.02 a square pixel for a new box or piece, whose mass keeps in step "
     "with its size.",
     get_mass, set_mass},
    {"friction", "number",
     "For a plain circle, the share of its speed along the ground that it loses each frame: 0.05 "
     "by "
     "default. For any other body, the steepest slope that it holds on to, as rise over run: 0.6 "
     "by "
     "default.",
     get_friction, set_friction},
    {"bounce", "number",
     "The share of its speed that it keeps in a collision, from 0, the default, to 1. Of two "
     "bodies, the bouncier decides.",
     get_bounce, set_bounce},
    {"drag", "number", "The share of its velocity and spin that it loses each frame; 0 by default.",
     get_drag, set_drag},
    {"gravityScale", "number", "How strongly gravity pulls it; 1 by default.", get_gravityScale,
     set_gravityScale},
    {"maxSpeed", "number", "Up to 1024; 64 by default.", get_maxSpeed, set_maxSpeed},
    {"layer", "integer", "From 1, the default, to 31. See `World:collide`.", get_layer, set_layer},
    {"upright", "boolean", "It never turns.", get_upright, set_upright},
    {"stepUp", "number",
     "An upright body walks up steps of this many pixels without slowing, and keeps to the ground "
     "on the way down. From 0, the default, to 64.",
     get_stepUp, set_stepUp},
    {"rolls", "boolean",
     "Of a circle: it is a real wheel. Its spin has inertia, and it grips as a box does, with the "
     "same default `friction`.",
     get_rolls, set_rolls, .applies = is_circle},
    {"oneWay", "boolean", "A fixed body then stops only what comes from above.", get_oneWay,
     set_oneWay},
    {"dropping", "boolean", "While this is true, it falls through what is one-way.", get_dropping,
     set_dropping},
    {"sensor", "boolean",
     "It has one contact with each thing that it overlaps, and pushes nothing. It makes nobody "
     "`grounded`, and stops no ray.",
     get_sensor, set_sensor},
    {"grounded", "boolean",
     "Whether the last step left it standing on the terrain or on another body.", get_grounded,
     .is_derived = true},
    {"asleep", "boolean",
     "Whether it has been at rest for half a second, with all that it touches. It wakes when it, "
     "or anything near it, is disturbed.",
     get_asleep, .is_derived = true},
    {"submerged", "number", "The share of it that is in a liquid, from 0 to 1.", get_submerged,
     .is_derived = true},
    {"centerX", "number", "With `centerY`, its centre of mass.", get_center_x, .is_derived = true},
    {"centerY", "number", "See `centerX`.", get_center_y, .is_derived = true},
    {"grid", "Grid",
     "A piece's cells, which the cart may change at any time; `nil` for other bodies.", get_grid},
    {"cell", "number", "The pixels to one of a piece's cells.", get_cell},
    {"count", "integer", "How many cells a piece has.", get_count, .is_derived = true},
    {"removed", "boolean", "Whether `World:remove` has taken it.", get_removed},
    {0},
};

static uint64_t digest_body(const void *object) {
  return ((const BodyObject *)object)->kind;
}

const ApiType BODY_TYPE = {"Body", "A circle, a box, or a rigid piece made of a grid's cells.",
                           fields, API_OBJECT(BodyObject, NULL, digest_body, NULL),
                           (const char *const[]){"submerged", NULL}};

void set_body_options(lua_State *L, int options, BodyObject *object) {
  set_options(L, options, fields + PLACE_FIELDS, object);
}
