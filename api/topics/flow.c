// Sand, water and smoke.
#include "runtime/grid/flow.h"
#include "api/support/grid_arguments.h"
#include "api/support/physics_objects.h"

enum { WORK_PER_ENTRY = 30, WORK_PER_FLOW = 1500 };

// The object's links.
enum { FLOWING_GRID = 1, OBSTRUCTING_WORLD };

// The arguments of Flow.new.
enum { GRID_ARGUMENT = 1, PHASES_ARGUMENT, OPTIONS_ARGUMENT };

static void destroy_flow(void *object) {
  flow_free(*(Flow **)object);
}

static uint64_t digest_flow(const void *object) {
  return flow_digest(*(Flow *const *)object);
}

static const ApiType flow_type = {
    .name = "Flow",
    .summary = "Moves the powders, liquids and gases of a grid.",
    .object = API_OBJECT(Flow *, destroy_flow, digest_flow, NULL),
};

static const ApiType reaction_type = {
    "Reaction", "What happens where two values touch, side by side or one above the other.",
    (const ApiField[]){{"a", "integer", "One value."},
                       {"b", "integer", "The other. One of the two may be 0, for empty cells."},
                       {"intoA?", "integer", "What `a` becomes. The default is no change."},
                       {"intoB?", "integer", "What `b` becomes."},
                       {"chance?", "number", "For each such pair in each step. The default is 1."},
                       {0}}};

static const ApiType flow_options = {
    "FlowOptions", "The options of `Flow.new`.",
    (const ApiField[]){
        {"world?", "World", "Powders stay out of its bodies. Liquids and gases ignore them."},
        {"reactions?", "Reaction[]", "Up to 255 of them."},
        WRAP_FIELD,
        {0}}};

static void check_phases(lua_State *L, int highest, FlowRules *rules) {
  static const char *const NAMES[] = {"powder", "liquid", "gas", NULL};
  check_table(L, PHASES_ARGUMENT);
  for (lua_pushnil(L); lua_next(L, PHASES_ARGUMENT); lua_pop(L, 1)) {
    lua_Integer value = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
    if (value < 1 || value > highest)
      argument_error(L, PHASES_ARGUMENT,
                     "must have only keys from 1 to %d, as in { [SAND] = \"powder\" }", highest);

    char entry[16];
    snprintf(entry, sizeof entry, "kinds[%d]", (int)value);
    rules->phases[value] = (uint8_t)(PHASE_POWDER + check_choice(L, entry, NAMES));
    work_charge(WORK_PER_ENTRY);
  }
}

// It is on top of the stack.
static Reaction check_reaction(lua_State *L, int highest) {
  if (!lua_istable(L, -1))
    call_error(L, "'reactions' must be a list of tables, as in { { a = 1, b = 2, intoA = 0 } }");
  int index = lua_gettop(L);
  check_options(L, index, &reaction_type);

  Reaction reaction;
  reaction.a = (uint8_t)option_number(L, index, "a", 0, highest, 0);
  reaction.b = (uint8_t)option_number(L, index, "b", 0, highest, 0);
  reaction.into_a = (uint8_t)option_number(L, index, "intoA", 0, highest, reaction.a);
  reaction.into_b = (uint8_t)option_number(L, index, "intoB", 0, highest, reaction.b);
  reaction.chance = (float)option_number(L, index, "chance", 0, 1, 1);
  if (reaction.a == 0 && reaction.b == 0)
    call_error(L, "a reaction's 'a' and 'b' cannot both be 0");
  return reaction;
}

static void option_reactions(lua_State *L, int highest, FlowRules *rules) {
  if (!push_option(L, OPTIONS_ARGUMENT, "reactions")) return;
  if (!lua_istable(L, -1)) call_error(L, "'reactions' must be a list of tables");
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    if (rules->reaction_count == MOST_REACTIONS)
      call_error(L, "'reactions' can have at most %d", MOST_REACTIONS);
    rules->reactions[rules->reaction_count++] = check_reaction(L, highest);
  }
  lua_pop(L, 1);
}

static int new_flow(lua_State *L) {
  Grid *grid = check_grid(L, GRID_ARGUMENT);
  FlowRules rules = {0};
  check_phases(L, grid->value_mask, &rules);
  check_options(L, OPTIONS_ARGUMENT, &flow_options);
  option_reactions(L, grid->value_mask, &rules);
  rules.wrap = option_flag(L, OPTIONS_ARGUMENT, "wrap", false);
  // From a copy, so that a flow takes nothing from the cart's own numbers.
  rules.seed = ~random_next(&(Random){machine_of(L)->random.state});
  work_charge(WORK_PER_FLOW);

  lua_settop(L, OPTIONS_ARGUMENT);
  rules.has_obstacles = push_option(L, OPTIONS_ARGUMENT, "world");
  if (!rules.has_obstacles)
    lua_pushnil(L);
  else if (!to_object(L, -1, &WORLD_TYPE))
    call_error(L, "'world' must be a World");

  Flow **object = push_object(L, &flow_type);
  lua_pushvalue(L, -2);
  lua_setiuservalue(L, -2, OBSTRUCTING_WORLD);
  lua_pushvalue(L, GRID_ARGUMENT);
  lua_setiuservalue(L, -2, FLOWING_GRID);
  *object = flow_new(grid, &rules);
  if (!*object) out_of_memory(L);
  return 1;
}

static void cover_with_bodies(void *world, const Grid *grid, Rect cells, uint64_t *bits) {
  world_cover(world, grid, cells, bits);
}

static int step(lua_State *L) {
  Flow *flow = *(Flow **)check_object(L, 1, &flow_type);
  lua_getiuservalue(L, 1, OBSTRUCTING_WORLD);
  WorldObject *object = to_object(L, -1, &WORLD_TYPE);
  Obstacles bodies = {cover_with_bodies};
  if (object) {
    check_done(L, world_read_grids(&object->world));
    bodies.context = &object->world;
    bodies.version = world_motion(&object->world);
  }

  int64_t changed = flow_step(flow, object ? &bodies : NULL);
  if (changed < 0) out_of_memory(L);
  check_work(L);
  lua_pushinteger(L, changed);
  return 1;
}

static const ApiFunction functions[] = {
    {"Flow.new", new_flow,
     "(grid: Grid, kinds: table<integer, string>, options?: FlowOptions): Flow",
     "Makes some of a grid's values flow. Each is a `powder`, which heaps, a `liquid`, which finds "
     "its level, or a `gas`, which rises. 0 is empty, and other values stay where they are.",
     "local WATER, LAVA, SMOKE, STONE = 1, 2, 3, 4\n"
     "local ground = Grid.new(128, 128)\n"
     "local kinds = { [WATER] = \"liquid\", [LAVA] = \"liquid\", [SMOKE] = \"gas\" }\n"
     "local flow = Flow.new(ground, kinds, {\n"
     "  reactions = { { a = WATER, b = LAVA, intoA = SMOKE, intoB = STONE, chance = 0.5 } },\n"
     "})\n"
     "flow:step()"},
    {"Flow:step", step, "(): integer",
     "Moves everything by a cell, and returns how many cells moved or changed. Once all is at rest "
     "that is 0, and a step costs almost nothing until the grid is edited.",
     "local ground = Grid.new(32, 32)\n"
     "ground:fill(1, 12, 0, 8, 8)\n"
     "local flow = Flow.new(ground, { [1] = \"powder\" })\n"
     "repeat until flow:step() == 0 -- a heap"},
    {0},
};

const ApiTopic api_flow = {
    .title = "Sand and water",
    .order = 35,
    .summary = "A flow moves the cells of the grid itself, so digging, drawing and physics all see "
               "the same ground.",
    .functions = functions,
    .types = (const ApiType *const[]){&flow_type, &flow_options, &reaction_type, NULL},
};
