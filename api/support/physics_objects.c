#include "api/support/physics_objects.h"

void check_done(lua_State *L, bool done) {
  if (done) return;
  check_work(L);
  out_of_memory(L);
}

Body *use_body(lua_State *L, const BodyObject *object) {
  Body *body = object->world ? body_of_handle(object->world, object->handle) : NULL;
  if (UNLIKELY(!body)) call_error(L, "this body has been removed from its world");
  if (body->piece) check_done(L, piece_read_grid(object->world, body->piece));
  return body;
}

int check_body_of(lua_State *L, int index, const World *world) {
  const BodyObject *object = check_object(L, index, &BODY_TYPE);
  if (!object->world) argument_error(L, index, "has been removed from its world");
  if (object->world != world) argument_error(L, index, "belongs to another world");
  use_body(L, object);
  return object->handle.index;
}

void to_bodies_table(lua_State *L) {
  if (object_type(L, -1) != &WORLD_TYPE) {
    lua_getiuservalue(L, -1, WORLD_LINK);
    lua_replace(L, -2);
  }
  lua_getiuservalue(L, -1, WORLD_BODIES_LINK);
  lua_replace(L, -2);
}

void world_keep(lua_State *L, int slot) {
  lua_getiuservalue(L, 1, WORLD_BODIES_LINK);
  lua_insert(L, -2);
  lua_rawseti(L, -2, slot);
  lua_pop(L, 1);
}

Joint *joint_of(const JointObject *object) {
  return joint_of_handle(object->world, object->handle);
}

double check_length(lua_State *L, int index, double least) {
  double value = check_finite(L, index);
  if (value < least || value > WORLD_EXTENT)
    argument_error(L, index, "must be from %.10g to %.10g, not %.10g", least, WORLD_EXTENT, value);
  return value;
}

Vec check_point(lua_State *L, int index) {
  double x = check_length(L, index, -WORLD_EXTENT);
  return (Vec){x, check_length(L, index + 1, -WORLD_EXTENT)};
}

double option_coordinate(lua_State *L, int index, const char *name, double fallback) {
  return option_number(L, index, name, -WORLD_EXTENT, WORLD_EXTENT, fallback);
}

int push_point(lua_State *L, Vec point) {
  lua_pushnumber(L, point.x);
  lua_pushnumber(L, point.y);
  return 2;
}

void set_point_fields(lua_State *L, const char *x, const char *y, Vec point) {
  push_point(L, point);
  lua_setfield(L, -3, y);
  lua_setfield(L, -2, x);
}

typedef struct WorldVisit {
  uint32_t frame;
  void (*visit)(void *context, const World *world);
  void *context;
} WorldVisit;

static void visit_if_stepped(void *context, void *object) {
  const WorldVisit *visit = context;
  const WorldObject *found = object;
  if (found->world.steps > 0 && found->frame == visit->frame)
    visit->visit(visit->context, &found->world);
}

void each_stepped_world(lua_State *L, void (*visit)(void *context, const World *world),
                        void *context) {
  each_object(L, &WORLD_TYPE, visit_if_stepped,
              &(WorldVisit){machine_of(L)->frame, visit, context});
}
