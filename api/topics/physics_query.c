// Asking a world what is where, and what touches what.
#include "api/support/physics_objects.h"

enum { WORK_PER_ITEM = 10, WORK_PER_CONTACT = 200 };

static uint32_t opt_layers(lua_State *L, int index) {
  if (!has_argument(L, index)) return UINT32_MAX;
  if (lua_type(L, index) == LUA_TNUMBER)
    return UINT32_C(1) << check_range(L, index, 0, WORLD_LAYERS - 1);
  if (!lua_istable(L, index)) type_error(L, index, "a layer or a list of layers");
  uint32_t layers = 0;
  for (int i = 1; lua_rawgeti(L, index, i) != LUA_TNIL; i++) {
    layers |= UINT32_C(1) << (int)field_number(L, "layers", 0, WORLD_LAYERS - 1);
    lua_pop(L, 1);
    work_charge(WORK_PER_ITEM);
  }
  lua_pop(L, 1);
  return layers;
}

// Pushes the table of bodies of argument 1, and returns its index.
static int push_bodies_table(lua_State *L) {
  lua_pushvalue(L, 1);
  to_bodies_table(L);
  return lua_gettop(L);
}

static int push_found(lua_State *L, const World *world) {
  int bodies = push_bodies_table(L);
  lua_createtable(L, world->found.count, 0);
  lua_createtable(L, world->found.count, 0);
  for (int i = 0; i < world->found.count; i++) {
    lua_rawgeti(L, bodies, world->found.items[i].body);
    lua_rawseti(L, -3, i + 1);
    lua_pushnumber(L, world->found.items[i].distance);
    lua_rawseti(L, -2, i + 1);
  }
  return 2;
}

static int near(lua_State *L) {
  World *world = check_world(L, 1);
  Vec centre = check_point(L, 2);
  double radius = has_argument(L, 4) ? check_length(L, 4, 0) : 0;
  check_done(L, world_near(world, centre, radius, opt_layers(L, 5)));
  return push_found(L, world);
}

static int blast(lua_State *L) {
  World *world = check_world(L, 1);
  Vec centre = check_point(L, 2);
  double radius = check_length(L, 4, 0), force = check_length(L, 5, -WORLD_EXTENT);
  check_done(L, world_blast(world, centre, radius, force, opt_layers(L, 6)));
  return push_found(L, world);
}

static void set_body_field(lua_State *L, const char *name, int bodies, int index) {
  if (index == TERRAIN) return;
  lua_rawgeti(L, bodies, index);
  lua_setfield(L, -2, name);
}

static void set_number_field(lua_State *L, const char *name, double value) {
  lua_pushnumber(L, value);
  lua_setfield(L, -2, name);
}

static void set_value_field(lua_State *L, int body, uint8_t value) {
  if (body != TERRAIN) return;
  set_integer(L, "value", value);
}

static int ray(lua_State *L) {
  World *world = check_world(L, 1);
  Vec from = check_point(L, 2), to = check_point(L, 4);
  uint32_t layers = opt_layers(L, 6);
  check_done(L, world_read_grids(world));
  WorldRay hit = {0};
  if (!world_ray(world, from, to, layers, &hit)) {
    check_work(L);
    lua_pushnil(L);
    return 1;
  }
  int bodies = push_bodies_table(L);
  lua_createtable(L, 0, 6);
  set_body_field(L, "body", bodies, hit.body);
  set_point_fields(L, "x", "y", hit.point);
  set_point_fields(L, "nx", "ny", hit.normal);
  set_number_field(L, "distance", hit.distance);
  set_value_field(L, hit.body, hit.value);
  return 1;
}

static int list_bodies(lua_State *L) {
  const World *world = check_world(L, 1);
  uint32_t layers = opt_layers(L, 2);
  int bodies = push_bodies_table(L), count = 0;
  lua_createtable(L, layers == UINT32_MAX ? world->body_count : 0, 0);
  for (int i = 1; i < world->bodies.count; i++) {
    const Body *body = world_body(world, i);
    if (!body_exists(body) || !(layers >> body->layer & 1)) continue;
    lua_rawgeti(L, bodies, i);
    lua_rawseti(L, -2, ++count);
  }
  work_charge(WORK_PER_ITEM * (int64_t)world->bodies.count);
  return 1;
}

// The list on top of the stack, as it is filled.
typedef struct ContactTable {
  lua_State *L;
  int bodies, count;
} ContactTable;

static ContactTable push_contact_list(lua_State *L) {
  ContactTable list = {L, push_bodies_table(L)};
  lua_newtable(L);
  return list;
}

static void append_contact(void *context, const WorldContact *contact) {
  ContactTable *list = context;
  lua_State *L = list->L;
  work_charge(WORK_PER_CONTACT);
  check_work(L);
  lua_createtable(L, 0, 8);
  set_body_field(L, "a", list->bodies, contact->a);
  set_body_field(L, "b", list->bodies, contact->b);
  set_point_fields(L, "x", "y", contact->point);
  set_point_fields(L, "nx", "ny", contact->normal);
  set_number_field(L, "speed", contact->speed);
  set_value_field(L, contact->b, contact->value);
  set_flag(L, "began", contact->began);
  lua_rawseti(L, -2, ++list->count);
}

static int world_contacts(lua_State *L) {
  const World *world = check_world(L, 1);
  ContactTable list = push_contact_list(L);
  world_each_contact(world, append_contact, &list);
  return 1;
}

static int body_contacts(lua_State *L) {
  const BodyObject *self = check_object(L, 1, &BODY_TYPE);
  use_body(L, self);
  ContactTable list = push_contact_list(L);
  body_each_contact(self->world, self->handle.index, append_contact, &list);
  return 1;
}

// A certain body, or anything on some layers.
typedef struct Wanted {
  const World *world;
  int body;
  uint32_t layers;
  bool found;
} Wanted;

static void note_if_wanted(void *context, const WorldContact *contact) {
  Wanted *wanted = context;
  wanted->found |= (wanted->body && contact->b == wanted->body) ||
                   wanted->layers >> world_body(wanted->world, contact->b)->layer & 1;
}

static int touching(lua_State *L) {
  const BodyObject *self = check_object(L, 1, &BODY_TYPE);
  use_body(L, self);
  Wanted wanted = {self->world};
  if (has_argument(L, 2) && lua_isuserdata(L, 2))
    wanted.body = check_body_of(L, 2, self->world);
  else
    wanted.layers = opt_layers(L, 2);

  body_each_contact(self->world, self->handle.index, note_if_wanted, &wanted);
  lua_pushboolean(L, wanted.found);
  return 1;
}

static const ApiType RAY_HIT = {
    "RayHit", "What a ray met.",
    (const ApiField[]){
        {"body?", "Body", "`nil` for the terrain."},
        {"x", "number", "With `y`, the point on the ray where it met the surface."},
        {"y", "number", "See `x`."},
        {"nx", "number", "With `ny`, the direction that the surface faces, of length 1."},
        {"ny", "number", "See `nx`."},
        {"distance", "number", "From the ray's start."},
        {"value?", "integer", "The terrain's cell there."},
        {0},
    }};

static const ApiType CONTACT = {
    "Contact", "A place where two things touched in the last step.",
    (const ApiField[]){
        {"a", "Body", "One of them."},
        {"b?", "Body", "The other, or `nil` for the terrain."},
        {"x", "number", "With `y`, the point, on the edge of `a`."},
        {"y", "number", "See `x`."},
        {"nx", "number", "With `ny`, the direction in which `a` was pushed, of length 1."},
        {"ny", "number", "See `nx`."},
        {"speed", "number", "How fast they met. At rest it is no more than the gravity."},
        {"began", "boolean", "Whether this is the first step of the contact."},
        {"value?", "integer", "The terrain's cell there."},
        {0},
    }};

#define LAYERS "layers?: integer|integer[]"
#define BALL                                                                                       \
  "local world = World.new()\n"                                                                    \
  "world:terrain(Grid.new(128, 28, 1), { y = 100 })\n"                                             \
  "local ball = world:circle({ x = 64, y = 96, radius = 4 })\n"

static const ApiFunction functions[] = {
    {"World:blast", blast,
     "(x: number, y: number, radius: number, force: number, " LAYERS "): Body[], number[]",
     "Kicks each body whose centre is within the radius. It adds `offset * force / max(distance, "
     "1)^2` to the velocity, whatever the mass. Returns those bodies, nearest first, and their "
     "distances.",
     BALL "local bodies, distances = world:blast(60, 100, 25, 30)\n"
          "log(bodies[1] == ball, distances[1])"},
    {"World:near", near, "(x: number, y: number, radius?: number, " LAYERS "): Body[], number[]",
     "The bodies that reach within `radius` of a point, or that cover the point itself. Also "
     "returns the distances to their centres, and both lists start with the nearest.",
     BALL "local picked = world:near(62, 95)[1]\n"
          "log(picked == ball)"},
    {"World:ray", ray, "(x1: number, y1: number, x2: number, y2: number, " LAYERS "): RayHit|nil",
     "The first body or terrain on a line, or `nil`. It passes through sensors, liquids and bodies "
     "that it starts inside, and meets what is one-way only from above.",
     BALL "local hit = world:ray(ball.x, ball.y, ball.x, ball.y + 50)\n"
          "if hit then\n"
          "  line(ball.x, ball.y, hit.x, hit.y, 0)\n"
          "end"},
    {"World:bodies", list_bodies, "(" LAYERS "): Body[]",
     "A new list of the world's bodies. They may be removed while the list is walked.",
     BALL "for _, body in ipairs(world:bodies()) do\n"
          "  circFill(body.x, body.y, body.radius, body == ball and 0 or 3)\n"
          "end"},
    {"World:contacts", world_contacts, "(): Contact[]",
     "The last step's contacts, those of sleeping bodies included. A box or a piece can touch one "
     "thing at "
     "several points.",
     BALL "world:step()\n"
          "for _, contact in ipairs(world:contacts()) do\n"
          "  log(contact.a == ball, contact.speed)\n"
          "end"},
    {"Body:contacts", body_contacts, "(): Contact[]",
     "The last step's contacts of this body, which is the `a` of each.",
     BALL "world:step()\n"
          "for _, contact in ipairs(ball:contacts()) do\n"
          "  circFill(contact.x, contact.y, 1, 0)\n"
          "end"},
    {"Body:touching", touching, "(what?: Body|integer|integer[]): boolean",
     "Whether it touched anything in the last step; or a certain body, or something on certain "
     "layers. The terrain is layer 0.",
     BALL "world:step()\n"
          "log(ball:touching(), ball:touching(0))"},
    {0},
};

const ApiTopic api_physics_query = {
    .title = "Blasts, rays and contacts",
    .order = 38,
    .summary =
        "Each of these crosses a world's seam. `layers` is a layer or a list of them, and limits "
        "what is found; the terrain is layer 0.",
    .functions = functions,
    .types = (const ApiType *const[]){&RAY_HIT, &CONTACT, NULL},
};
