// Worlds, bodies and joints as carts hold them.
//
// A world's object keeps its bodies' objects in a table by slot, so that queries hand back the very
// objects that the cart made. Its joints are there too, at minus their slots, so that a reload
// finds them. Each of those keeps the world's object alive in turn.
#pragma once

#include "runtime/physics/world.h"
#include "runtime/script/binding.h"

extern const ApiType WORLD_TYPE, BODY_TYPE, JOINT_TYPE;

// The user values of the objects.
enum { WORLD_BODIES_LINK = 1, WORLD_TERRAIN_LINK = 2, WORLD_LINK = 1, BODY_GRID_LINK = 2 };

typedef struct WorldObject {
  World world;
  uint32_t frame; // the machine's, at the last step
} WorldObject;

typedef struct BodyObject {
  World *world; // NULL once it has been removed
  Handle handle;
  BodyKind kind;
} BodyObject;

typedef struct JointObject {
  World *world;
  Handle handle;
  JointKind kind;
} JointObject;

static inline World *check_world(lua_State *L, int index) {
  return &((WorldObject *)check_object(L, index, &WORLD_TYPE))->world;
}

// Raises the error for a call into the world that returned false.
void check_done(lua_State *L, bool done);

// Refuses a removed body, and brings a piece up to date with its grid.
Body *use_body(lua_State *L, const BodyObject *object);

// Sets the fields that a table of options lists, but for `x` and `y`. With no object it only checks
// them, so that a wrong option need not leave half a body behind.
void set_body_options(lua_State *L, int options, BodyObject *object);

// The slot of an argument that is a body of `world`.
int check_body_of(lua_State *L, int index, const World *world);

// Replaces the world or body on top of the stack with that world's table of bodies.
void to_bodies_table(lua_State *L);

// Pops a value into the table of the world that is the first argument.
void world_keep(lua_State *L, int slot);

// The joint, or NULL if it or one of its bodies has been removed.
Joint *joint_of(const JointObject *object);

// A finite number within the world's extent.
double check_length(lua_State *L, int index, double least);
// x and y, from `index` on.
Vec check_point(lua_State *L, int index);
double option_coordinate(lua_State *L, int index, const char *name, double fallback);
int push_point(lua_State *L, Vec point);

// Sets two fields of the table on top of the stack.
void set_point_fields(lua_State *L, const char *x, const char *y, Vec point);

// For tools: visits the worlds that stepped in the machine's last frame. It changes nothing.
void each_stepped_world(lua_State *L, void (*visit)(void *context, const World *world),
                        void *context);
