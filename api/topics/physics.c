// Worlds: their settings, their terrain and their step.
#include "api/support/grid_arguments.h"
#include "api/support/grid_object.h"
#include "api/support/physics_objects.h"
#include "runtime/base/digest.h"

static void get_gravity(lua_State *L, void *world) {
  lua_pushnumber(L, ((World *)world)->gravity);
}

static void set_gravity(lua_State *L, void *world) {
  world_set_gravity(world, field_number(L, "gravity", -WORLD_MAX_GRAVITY, WORLD_MAX_GRAVITY));
}

static void get_passes(lua_State *L, void *world) {
  lua_pushinteger(L, ((World *)world)->passes);
}

static void set_passes(lua_State *L, void *world) {
  ((World *)world)->passes = (int)field_number(L, "passes", 1, WORLD_MAX_PASSES);
}

static void get_sleep(lua_State *L, void *world) {
  lua_pushboolean(L, ((World *)world)->sleeping);
}

static void set_sleep(lua_State *L, void *world) {
  world_set_sleeping(world, field_flag(L, "sleep"));
}

static void get_wrap(lua_State *L, void *object) {
  const World *world = object;
  if (world->wrap > 0)
    lua_pushinteger(L, (lua_Integer)world->wrap);
  else
    lua_pushnil(L);
}

static void get_count(lua_State *L, void *world) {
  lua_pushinteger(L, ((World *)world)->body_count);
}

static void destroy_world(void *world) {
  world_free(world);
}

// What a world was told by calls that leave no trace in any field.
static uint64_t digest_world(const void *object) {
  const World *world = object;
  const Piece *terrain = &world->terrain.piece;
  const double numbers[] = {world->wrap, terrain->origin.x, terrain->origin.y, terrain->cell};
  uint64_t digest = digest_add(0, numbers, sizeof numbers);
  digest = digest_add(digest, &world->terrain.legend, sizeof world->terrain.legend);

  for (int i = 1; i < world->joints.count; i++) {
    const Joint *joint = &world->joints.items[i];
    const JointEnd *a = &joint->ends[0], *b = &joint->ends[1];
    const double facts[] = {joint->kind, joint->rope, joint->collide, a->body,
                            a->anchor.x, a->anchor.y, a->first_angle, b->body,
                            b->anchor.x, b->anchor.y, b->first_angle};
    digest = digest_add(digest, facts, sizeof facts);
  }
  return digest_add(digest, world->layer_hits, sizeof world->layer_hits);
}

static const ApiField world_fields[] = {
    {"gravity", "number", "What each frame adds to every body's `vy`.", get_gravity, set_gravity},
    {"passes", "integer", "How much effort a step spends on pushing bodies out of each other.",
     get_passes, set_passes},
    {"sleep", "boolean", "Whether bodies at rest fall asleep.", get_sleep, set_sleep},
    {"wrap?", "integer", "The width at which the world joins up, if it does.", get_wrap},
    {"count", "integer", "How many bodies it has.", get_count},
    {0},
};

const ApiType WORLD_TYPE = {
    "World", "Bodies, the joints between them and the terrain that they collide with.",
    world_fields, API_OBJECT(WorldObject, destroy_world, digest_world, NULL),
    (const char *const[]){"box", "slider", "wheel", NULL}};

static const ApiType WORLD_OPTIONS = {
    "WorldOptions", "The settings of a new world.",
    (const ApiField[]){
        {"gravity?", "number",
         "Pixels a frame, each frame; 0.06 by default. It pulls up if negative."},
        {"wrap?", "integer",
         "Joins x = 0 to this x, for bodies, terrain, blasts and queries alike. At least 16."},
        {"passes?", "integer", "From 1 to 100; 5 by default. More make deep piles stiffer."},
        {"sleep?", "boolean", "`false` keeps bodies at rest awake."},
        {0},
    }};

static const ApiType TERRAIN_OPTIONS = {
    "TerrainOptions", "Where a terrain is, and which of its cells are solid.",
    (const ApiField[]){
        {"x?", "number", "Where the grid's top left corner is in the world; 0 by default."},
        {"y?", "number", "See `x`."},
        {"empty?", "integer|integer[]",
         "The value, or the values, that are not solid; 0 by default."},
        {"materials?", "table<integer, Material>",
         "By value, for those that are not plain solid ground."},
        {"cell?", "integer",
         "The pixels to a cell, up to 64; 1 by default. Larger cells are tiles, with sharp steps."},
        {0},
    }};

static const ApiType MATERIAL = {
    "Material", "What the terrain's cells of one value are made of.",
    (const ApiField[]){
        {"friction?", "number", "Multiplies the friction of a body on it; 1 by default."},
        {"bounce?", "number", "From 0 to 1. Of this and a body's, the greater decides."},
        {"oneWay?", "boolean", "It stops only what comes from above."},
        {"liquid?", "number",
         "It is not solid, and a pixel of it has this mass. A box or a piece, at 0.02, floats two "
         "thirds under in a liquid of 0.03."},
        {"drag?", "number",
         "The share of its velocity and spin that a body in the liquid loses each frame; 0.05 by "
         "default."},
        {0},
    }};

#define LIQUID_DRAG 0.05

enum { TERRAIN_ARGUMENT = 3 };

// The material's table is on top of the stack.
static void read_material(lua_State *L, Legend *legend, int value) {
  int table = lua_gettop(L);
  if (!lua_istable(L, table))
    call_error(L, "the material of %d must be a table, not a %s", value, luaL_typename(L, table));
  check_options(L, table, &MATERIAL);

  CellMaterial *material = &legend->materials[value];
  double density = option_number(L, table, "liquid", 0, WORLD_MAX_MASS, -1);
  double drag = option_number(L, table, "drag", 0, 1, -1);
  bool one_way = option_flag(L, table, "oneWay", false);
  material->friction = (float)option_number(L, table, "friction", 0, 100, 1);
  material->bounce = (float)option_number(L, table, "bounce", 0, 1, 0);
  if (density < 0 && drag >= 0)
    call_error(L, "the material of %d has 'drag', but is no 'liquid'", value);
  if (density >= 0 && one_way)
    call_error(L, "the material of %d cannot be both 'liquid' and 'oneWay'", value);

  if (density >= 0) {
    material->density = (float)density;
    material->drag = (float)(drag < 0 ? LIQUID_DRAG : drag);
    legend->kinds[value] = CELL_LIQUID;
  } else if (one_way && legend->kinds[value] == CELL_SOLID) {
    legend->kinds[value] = CELL_ONE_WAY;
  }
}

static void read_legend(lua_State *L, int highest, Legend *legend) {
  ValueSet empty = {{true}};
  if (push_option(L, TERRAIN_ARGUMENT, "empty") && !lua_istable(L, -1))
    field_number(L, "empty", 0, highest);
  option_values(L, TERRAIN_ARGUMENT, "empty", &empty);
  legend_init(legend, 0);
  for (int value = 0; value < (int)sizeof legend->kinds; value++) {
    if (empty.has[value] && value > highest)
      call_error(L, "'empty' must be from 0 to %d, not %d", highest, value);
    legend->kinds[value] = empty.has[value] ? CELL_EMPTY : CELL_SOLID;
  }

  if (!push_option(L, TERRAIN_ARGUMENT, "materials")) return;
  if (!lua_istable(L, -1))
    call_error(L, "'materials' must be a table by value, not a %s", luaL_typename(L, -1));
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    lua_Integer value = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : -1;
    if (value < 0 || value > highest)
      call_error(L, "the keys of 'materials' must be values from 0 to %d", highest);
    read_material(L, legend, (int)value);
  }
}

static int new_world(lua_State *L) {
  check_options(L, 1, &WORLD_OPTIONS);
  lua_settop(L, 1);
  double wrap = option_number(L, 1, "wrap", WORLD_MIN_WRAP, WORLD_MAX_WRAP, 0);
  if (wrap != floor(wrap)) call_error(L, "'wrap' must be a whole number, not %.10g", wrap);
  World *world = push_object(L, &WORLD_TYPE);
  lua_newtable(L);
  lua_setiuservalue(L, -2, WORLD_BODIES_LINK);
  check_done(L, world_init(world, machine_of(L)->arena, wrap));
  set_options(L, 1, world_fields, world);
  return 1;
}

static int terrain(lua_State *L) {
  World *world = check_world(L, 1);
  Grid *grid = has_argument(L, 2) ? check_grid(L, 2) : NULL;
  check_options(L, 3, &TERRAIN_OPTIONS);
  double x = option_coordinate(L, 3, "x", 0), y = option_coordinate(L, 3, "y", 0);
  int cell = (int)option_number(L, 3, "cell", 1, WORLD_MAX_CELL, 1);
  if ((int)world->wrap % cell != 0)
    call_error(L, "'cell' must divide the world's wrap of %d, which %d does not", (int)world->wrap,
               cell);

  Legend legend;
  lua_settop(L, TERRAIN_ARGUMENT);
  read_legend(L, grid ? grid->value_mask : UINT8_MAX, &legend);
  world_set_terrain(world, grid, (Vec){x, y}, cell, &legend);
  lua_settop(L, 2);
  lua_setiuservalue(L, 1, WORLD_TERRAIN_LINK);
  return 0;
}

static int step(lua_State *L) {
  WorldObject *object = check_object(L, 1, &WORLD_TYPE);
  object->frame = machine_of(L)->frame;
  check_done(L, world_step(&object->world));
  return 0;
}

static int collide(lua_State *L) {
  World *world = check_world(L, 1);
  int a = check_range(L, 2, 0, WORLD_LAYERS - 1), b = check_range(L, 3, 0, WORLD_LAYERS - 1);
  world_set_layers_collide(world, a, b, !has_argument(L, 4) || opt_flag(L, 4));
  return 0;
}

static int remove_item(lua_State *L) {
  World *world = check_world(L, 1);
  const JointObject *joint = has_argument(L, 2) ? to_object(L, 2, &JOINT_TYPE) : NULL;
  if (joint) {
    if (joint->world != world) argument_error(L, 2, "belongs to another world");
    if (!joint_of(joint)) argument_error(L, 2, "has been removed from its world");
    world_remove_joint(world, joint->handle.index);
    return 0;
  }
  int index = check_body_of(L, 2, world);
  world_remove(world, index);
  ((BodyObject *)check_object(L, 2, &BODY_TYPE))->world = NULL;
  lua_pushboolean(L, false);
  world_keep(L, index);
  for (int link = 1; link <= OBJECT_LINKS; link++) {
    lua_pushnil(L);
    lua_setiuservalue(L, 2, link);
  }
  return 0;
}

static const ApiFunction functions[] = {
    {"World.new", new_world, "(options?: WorldOptions): World",
     "Makes a world with no bodies and no terrain.",
     "local world = World.new({ gravity = 0.1, wrap = 128 })\n"
     "log(world.gravity)"},
    {"World:terrain", terrain, "(grid: Grid|nil, options?: TerrainOptions)",
     "Makes bodies collide with a grid's cells, as they are at each step. Call it again to move "
     "the terrain, or with `nil` for none. With `screen`, bodies collide with whatever is drawn, "
     "ignoring the camera: step in `draw`, after drawing the ground and before drawing the bodies.",
     "local world = World.new()\n"
     "world:terrain(Grid.new(128, 28, 1), { y = 100 })\n"
     "world:terrain(screen, { empty = 7 })"},
    {"World:step", step, "()", "Moves everything on by one frame.",
     "local world = World.new()\n"
     "local ball = world:circle({ x = 64, y = 0, radius = 4 })\n"
     "world:step()\n"
     "log(ball.y)"},
    {"World:collide", collide, "(a: integer, b: integer, collide?: boolean)",
     "Sets whether the bodies on two layers collide. At first all do. Bodies are on layers 1 to "
     "31, and the terrain is layer 0.",
     "local PLAYER, DEBRIS = 1, 2\n"
     "local world = World.new()\n"
     "world:collide(DEBRIS, PLAYER, false)\n"
     "world:collide(DEBRIS, DEBRIS, false)"},
    {"World:remove", remove_item, "(item: Body|Joint)",
     "Takes a joint out of the world, or a body and its joints. After that only its `removed` and "
     "the cart's own fields can be used.",
     "local world = World.new()\n"
     "local ball = world:circle({ x = 64, y = 0, radius = 4 })\n"
     "world:remove(ball)\n"
     "log(ball.removed)"},
    {0},
};

const ApiTopic api_physics = {
    .title = "Physics",
    .order = 36,
    .summary = "A world moves circles, boxes and rigid pieces, and collides them with each other "
               "and with any "
               "grid of pixels. Units are pixels, frames and degrees; y points down and angles are "
               "clockwise.",
    .functions = functions,
    .types =
        (const ApiType *const[]){&WORLD_TYPE, &WORLD_OPTIONS, &TERRAIN_OPTIONS, &MATERIAL, NULL},
};
