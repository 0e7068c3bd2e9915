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
    int index = ((BodyObject *)object)->index;                                                     \
    action;                                                                                        \
  }

#define NUMBER(name, value, low, high, action)                                                     \
  GETTER(name, lua_pushnumber, value) SETTER(name, low, high, action)
#define COORDINATE(name, value, action) NUMBER(name, value, -WORLD_EXTENT, WORLD_EXTENT, action)
#define MATERIAL(name, member, low, high)                                                          \
  NUMBER(name, body->material.member, low, high,                                                   \
         change(world, index, &body->material.member, value))

static void change(World *world, int index, double *property, double value) {
  if (value != *property) body_wake(world, index);
  *property = value;
}

static void resize(lua_State *L, World *world, int index, double radius) {
  if (world_body(world, index)->piece) call_error(L, "the 'radius' of a piece follows its cells");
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
MATERIAL(friction, friction, 0, 10)
MATERIAL(bounce, bounce, 0, 1)
MATERIAL(drag, drag, 0, 1)
MATERIAL(gravityScale, gravity_scale, -100, 100)
MATERIAL(maxSpeed, max_speed, 0, WORLD_MAX_SPEED)
GETTER(layer, lua_pushinteger, body->layer)
SETTER(layer, 1, WORLD_LAYERS - 1, body_set_layer(world, index, (int)value))
GETTER(fixed, lua_pushboolean, body->fixed)
GETTER(grounded, lua_pushboolean, body->grounded)
GETTER(asleep, lua_pushboolean, body->asleep)
GETTER(center_x, lua_pushnumber, body->position.x)
GETTER(center_y, lua_pushnumber, body->position.y)
GETTER(cell, lua_pushnumber, body->piece ? body->piece->cell : 1)
GETTER(count, lua_pushinteger, body->piece ? body->piece->count : 0)
// clang-format on

static void set_fixed(lua_State *L, void *object) {
  const BodyObject *body = object;
  bool fixed = field_flag(L, "fixed");
  if (!body) return;
  use_body(L, body);
  body_set_fixed(body->world, body->index, fixed);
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
     "With `y`, a circle's centre or the top left corner of a piece's grid. Setting it moves the "
     "body and keeps its velocity.",
     get_x, set_x},
    {"y", "number", "See `x`.", get_y, set_y},
    {"fixed", "boolean",
     "A fixed body is a door, a lift or a peg: it moves only by the velocity that the cart gives "
     "it, and nothing stops it. Fixing a body halts it.",
     get_fixed, set_fixed},
    {"vx", "number", "With `vy`, the velocity of its centre of mass, in pixels a frame.", get_vx,
     set_vx},
    {"vy", "number", "See `vx`.", get_vy, set_vy},
    {"angle", "number",
     "Degrees clockwise. Setting it turns a piece about its centre of mass. A circle's shows how "
     "far it has rolled, and affects nothing.",
     get_angle, set_angle},
    {"spin", "number", "Degrees a frame. A piece turns by at most 30.", get_spin, set_spin},
    {"radius", "number",
     "From 0.1 to 4096. A piece's reaches from its centre of mass past its farthest cell, and "
     "cannot be set.",
     get_radius, set_radius},
    {"mass", "number",
     "1 for a new circle, and 0.02 a square pixel for a new piece. A piece's keeps in step with "
     "its cells.",
     get_mass, set_mass},
    {"friction", "number",
     "For a circle, the share of its speed along the ground that it loses each frame: 0.05 by "
     "default. For a piece, the steepest slope that it holds on to, as rise over run: 0.6 by "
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
    {"grounded", "boolean",
     "Whether the last step left it standing on the terrain or on another body.", get_grounded,
     .is_derived = true},
    {"asleep", "boolean",
     "Whether it has been at rest for half a second, with all that it touches. It wakes when it, "
     "or anything near it, is disturbed.",
     get_asleep, .is_derived = true},
    {"centerX", "number", "With `centerY`, its centre of mass.", get_center_x, .is_derived = true},
    {"centerY", "number", "See `centerX`.", get_center_y, .is_derived = true},
    {"grid", "Grid", "A piece's cells, which the cart may change at any time; `nil` for a circle.",
     get_grid},
    {"cell", "number", "The pixels to one of a piece's cells.", get_cell},
    {"count", "integer", "How many cells a piece has.", get_count, .is_derived = true},
    {"removed", "boolean", "Whether `World:remove` has taken it.", get_removed},
    {0},
};

const ApiType BODY_TYPE = {"Body", "A circle, or a rigid piece made of a grid's cells.", fields,
                           API_OBJECT(BodyObject, NULL, nothing_hidden, NULL)};

void set_body_options(lua_State *L, int options, BodyObject *object) {
  for (const ApiField *field = fields + PLACE_FIELDS; field->set; field++) {
    if (!push_option(L, options, field->name)) continue;
    field->set(L, object);
    lua_pop(L, 1);
  }
}
