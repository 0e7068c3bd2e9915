// Making bodies, and what one body can do.
#include "api/support/drawing.h"
#include "api/support/grid_object.h"
#include "api/support/physics_objects.h"

#define SAME_AS_FIELD(name, type)                                                                  \
  { name "?", type, "The body's `" name "`." }
#define COMMON_OPTIONS                                                                             \
  SAME_AS_FIELD("vx", "number"), SAME_AS_FIELD("vy", "number"), SAME_AS_FIELD("angle", "number"),  \
      SAME_AS_FIELD("spin", "number"), SAME_AS_FIELD("mass", "number"),                            \
      SAME_AS_FIELD("friction", "number"), SAME_AS_FIELD("bounce", "number"),                      \
      SAME_AS_FIELD("drag", "number"), SAME_AS_FIELD("gravityScale", "number"),                    \
      SAME_AS_FIELD("maxSpeed", "number"), SAME_AS_FIELD("layer", "integer"),                      \
      SAME_AS_FIELD("fixed", "boolean"), SAME_AS_FIELD("upright", "boolean"),                      \
      SAME_AS_FIELD("stepUp", "number"), SAME_AS_FIELD("oneWay", "boolean"),                       \
      SAME_AS_FIELD("dropping", "boolean"), SAME_AS_FIELD("sensor", "boolean")

static const ApiField circle_options[] = {
    {"x", "number", "With `y`, its centre."},
    {"y", "number", "See `x`."},
    {"radius", "number", "From 0.1 to 4096."},
    SAME_AS_FIELD("rolls", "boolean"),
    COMMON_OPTIONS,
    {0},
};

static const ApiField box_options[] = {
    {"x", "number", "With `y`, its centre."},
    {"y", "number", "See `x`."},
    {"width", "number", "From 0.2 to 8192."},
    {"height", "number", "See `width`."},
    COMMON_OPTIONS,
    {0},
};

static const ApiField piece_options[] = {
    {"grid", "Grid", "Its cells are those that are not empty. The grid is shared, not copied."},
    {"x?", "number",
     "With `y`, where the grid's top left corner is, at any `angle`; 0 by default."},
    {"y?", "number", "See `x`."},
    {"cell?", "number", "The pixels to a cell, from 1, the default, to 64."},
    {"from?", "Body",
     "The piece that this one was cut from. Then `x` and `y` are in that piece's cells, and the "
     "new one takes its angle, motion, cell size, density, layer and material."},
    COMMON_OPTIONS,
    {0},
};

static const ApiType CIRCLE_OPTIONS = {"CircleOptions", "A new circle.", circle_options};
static const ApiType BOX_OPTIONS = {"BoxOptions", "A new box.", box_options};
static const ApiType PIECE_OPTIONS = {"PieceOptions", "A new piece.", piece_options};

enum { OPTIONS = 2, NEW_BODY = 3 };
enum { PLAIN_VALUE = 1 }; // what the cells of a box or a circle are drawn as
enum { WORK_PER_ROW = 10 };

// Pushes a body's object, and makes sure that the world's table has room for it.
static BodyObject *push_new_body(lua_State *L, const World *world) {
  lua_settop(L, OPTIONS);
  BodyObject *object = push_object(L, &BODY_TYPE);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, NEW_BODY, WORLD_LINK);
  lua_pushboolean(L, false);
  world_keep(L, world->bodies.count);
  return object;
}

static int adopt(lua_State *L, BodyObject *object, World *world, int index) {
  check_done(L, index != 0);
  *object = (BodyObject){world, body_handle(world, index), world_body(world, index)->kind};
  lua_pushvalue(L, NEW_BODY);
  world_keep(L, index);
  set_body_options(L, OPTIONS, object);
  lua_settop(L, NEW_BODY);
  return 1;
}

static Vec check_body_options(lua_State *L, const ApiType *shape) {
  check_table(L, OPTIONS);
  check_options(L, OPTIONS, shape);
  set_body_options(L, OPTIONS, NULL);
  double x = option_coordinate(L, OPTIONS, "x", 0);
  return (Vec){x, option_coordinate(L, OPTIONS, "y", 0)};
}

static int circle(lua_State *L) {
  World *world = check_world(L, 1);
  Vec centre = check_body_options(L, &CIRCLE_OPTIONS);
  double radius = option_number(L, OPTIONS, "radius", WORLD_MIN_RADIUS, WORLD_MAX_RADIUS, 1);
  BodyObject *object = push_new_body(L, world);
  return adopt(L, object, world, world_add_circle(world, centre, radius));
}

static int box(lua_State *L) {
  World *world = check_world(L, 1);
  Vec centre = check_body_options(L, &BOX_OPTIONS), size;
  size.x = option_number(L, OPTIONS, "width", WORLD_MIN_SIDE, WORLD_MAX_SIDE, 1);
  size.y = option_number(L, OPTIONS, "height", WORLD_MIN_SIDE, WORLD_MAX_SIDE, 1);
  BodyObject *object = push_new_body(L, world);
  return adopt(L, object, world, world_add_box(world, centre, size));
}

// The slot of the piece in the option `from`, or 0.
static int option_parent(lua_State *L, const World *world) {
  if (!push_option(L, OPTIONS, "from")) return 0;
  const BodyObject *parent = to_object(L, -1, &BODY_TYPE);
  if (!parent || !use_body(L, parent)->piece || parent->world != world)
    call_error(L, "'from' must be a piece in the same world");
  if (push_option(L, OPTIONS, "cell"))
    call_error(L, "'cell' cannot be given with 'from', which decides it");
  lua_pop(L, 1);
  return parent->handle.index;
}

static int piece(lua_State *L) {
  World *world = check_world(L, 1);
  Vec corner = check_body_options(L, &PIECE_OPTIONS);
  double cell = option_number(L, OPTIONS, "cell", 1, WORLD_MAX_CELL, 1);
  double angle = option_coordinate(L, OPTIONS, "angle", 0);
  int parent = option_parent(L, world);
  BodyObject *object = push_new_body(L, world);
  push_option(L, OPTIONS, "grid");
  Grid *grid = to_grid(L, -1);
  if (!grid) call_error(L, "'grid' must be a Grid, not a %s", luaL_typename(L, -1));
  lua_setiuservalue(L, NEW_BODY, BODY_GRID_LINK);
  return adopt(L, object, world,
               parent ? world_add_fragment(world, grid, parent, corner)
                      : world_add_piece(world, grid, corner, angle, cell));
}

static const BodyObject *check_self(lua_State *L) {
  const BodyObject *object = check_object(L, 1, &BODY_TYPE);
  use_body(L, object);
  return object;
}

static int to_local(lua_State *L) {
  const BodyObject *self = check_self(L);
  return push_point(L, body_to_local(self->world, self->handle.index, check_point(L, 2)));
}

static int to_world(lua_State *L) {
  const BodyObject *self = check_self(L);
  return push_point(L, body_to_world(self->world, self->handle.index, check_point(L, 2)));
}

static int push(lua_State *L) {
  const BodyObject *self = check_self(L);
  Vec impulse = check_point(L, 2), centre = world_body(self->world, self->handle.index)->position;
  body_push(self->world, self->handle.index, impulse,
            has_argument(L, 4) || has_argument(L, 5) ? check_point(L, 4) : centre);
  return 0;
}

static int wake(lua_State *L) {
  const BodyObject *self = check_self(L);
  body_wake(self->world, self->handle.index);
  return 0;
}

static int pixels_across(double half) {
  return (int)MAX(2 * half + 0.5, 1);
}

// How many pixels a row of a disc leaves out at each end.
static int disc_inset(int size, int row) {
  double radius = size / 2.0, rise = row + 0.5 - radius;
  return (int)(radius - sqrt(radius * radius - rise * rise) + 0.5);
}

// It draws the pixels whose middles are inside.
static void fill_box(Canvas *canvas, const Body *body, Vec centre, uint8_t ink) {
  Vertex corners[4];
  for (int i = 0; i < 4; i++) {
    Vec arm = {i == 1 || i == 2 ? body->half.x : -body->half.x,
               i < 2 ? -body->half.y : body->half.y};
    Vec corner = vec_add(centre, vec_turn(arm, body->turn));
    corners[i] = (Vertex){corner.x - 0.5, corner.y - 0.5, i == 3};
  }
  gfx_polygon_fill(canvas, (Polygon){corners, COUNT_OF(corners)}, ink);
}

// A disc lies on whole pixels, so that it keeps one outline as it moves.
static void fill_disc(Canvas *canvas, Vec centre, int size, uint8_t ink) {
  int64_t left = floor_saturated(centre.x - size / 2.0 + 0.5),
          top = floor_saturated(centre.y - size / 2.0 + 0.5);
  for (int row = 0; row < size; row++) {
    int inset = disc_inset(size, row);
    gfx_rect_fill(canvas, left + inset, top + row, left + size - inset, top + row + 1, ink);
  }
  work_charge(WORK_PER_ROW * (int64_t)size);
}

// What a box or a circle would be as a piece. The grid is left on the stack.
static Grid *push_cells(lua_State *L, const Body *body) {
  int width = MIN(pixels_across(body->half.x), GRID_MAX_SIDE),
      height = MIN(pixels_across(body->half.y), GRID_MAX_SIDE);
  Grid *grid = push_new_grid(L, width, height);
  for (int row = 0; row < height; row++) {
    int inset = body->kind == BODY_CIRCLE ? disc_inset(width, row) : 0;
    memset(grid_row(grid, row) + inset, PLAIN_VALUE, (size_t)(width - 2 * inset));
  }
  return grid;
}

// `grid` is NULL for a plain colour.
static void draw_shifted(lua_State *L, const Body *body, const Grid *grid, double shift) {
  Vec centre = {body->position.x + shift, body->position.y};
  if (body->piece) {
    draw_grid_at(L, grid, body->piece->origin.x + shift, body->piece->origin.y, body->angle,
                 body->piece->cell, 2);
    return;
  }
  if (grid) {
    Vec corner = vec_sub(centre, vec_turn(body->half, body->turn));
    draw_grid_at(L, grid, corner.x, corner.y, body->kind == BODY_BOX ? body->angle : 0, 1, 2);
    return;
  }

  Canvas *canvas = canvas_of(L);
  uint8_t ink = canvas_value(canvas, has_argument(L, 2) ? check_color(L, 2) : PLAIN_VALUE);
  if (body->kind == BODY_BOX)
    fill_box(canvas, body, centre, ink);
  else
    fill_disc(canvas, centre, pixels_across(body->radius), ink);
}

static int draw(lua_State *L) {
  const BodyObject *self = check_self(L);
  const Body *body = world_body(self->world, self->handle.index);
  lua_settop(L, 2);
  const Grid *grid = body->piece ? body->piece->solid.grid : NULL;
  if (!grid && lua_istable(L, 2)) grid = push_cells(L, body);

  double wrap = self->world->wrap;
  int first = wrap > 0 && body->position.x + body->radius > wrap ? -1 : 0;
  int last = wrap > 0 && body->position.x - body->radius < 0 ? 1 : 0;
  for (int image = first; image <= last; image++) draw_shifted(L, body, grid, image * wrap);
  return 0;
}

#define CRATE                                                                                      \
  "local world = World.new()\n"                                                                    \
  "local crate = world:piece({ grid = Grid.new(8, 8, 2), x = 60, y = 20 })\n"

static const ApiFunction functions[] = {
    {"World:circle", circle, "(options: CircleOptions): Body",
     "Adds a circle. It rolls down slopes and settles in hollows.",
     "local world = World.new()\n"
     "local ball = world:circle({ x = 64, y = 20, radius = 4, bounce = 0.5 })\n"
     "ball:draw(0)"},
    {"World:box", box, "(options: BoxOptions): Body",
     "Adds a rectangle. It has a piece's defaults.",
     "local world = World.new()\n"
     "local crate = world:box({ x = 64, y = 20, width = 12, height = 8, angle = 30 })\n"
     "crate:draw(3)"},
    {"World:piece", piece, "(options: PieceOptions): Body",
     "Adds a rigid body made of a grid's cells. Its shape, mass and balance follow the grid as it "
     "changes, and resizing or scrolling the grid moves no cell in the world.",
     "local world = World.new()\n"
     "local plank = world:piece({ grid = Grid.new(20, 3, 2), x = 40, y = 20, angle = 15 })\n"
     "local stub = plank.grid:clone(15, 0, 5, 3)\n"
     "plank.grid:fill(0, 15, 0, 5, 3)\n"
     "world:piece({ grid = stub, from = plank, x = 15, y = 0 })"},
    {"Body:toLocal", to_local, "(x: number, y: number): number, number",
     "Where a point of the world is in a piece's grid. It is in cells, and not floored. For a "
     "circle or a box it is in pixels from the centre.",
     CRATE "local x, y = crate:toLocal(62, 21)\n"
           "crate.grid:set(x, y, 0)"},
    {"Body:toWorld", to_world, "(x: number, y: number): number, number",
     "Where a point of a piece's grid is in the world. The middle of cell `x, y` is `x + 0.5, y + "
     "0.5`.",
     CRATE "local x, y = crate:toWorld(4, 4)\n"
           "circFill(x, y, 1, 0)"},
    {"Body:push", push, "(dx: number, dy: number, x?: number, y?: number)",
     "Adds `dx, dy`, divided by the mass, to the velocity. Given the point of the world that it "
     "pushes at, it also spins any body but a plain circle.",
     CRATE "crate:push(0, -2, crate.x, crate.y)"},
    {"Body:wake", wake, "()",
     "Wakes the body and all that it rests against. Any change to it does so too.",
     CRATE "crate:wake()"},
    {"Body:draw", draw, "(options?: GridDrawOptions|number)",
     "Draws it where it is, at the size that it collides, turned and without holes, and on both "
     "sides of the seam. A box or a circle takes a colour, or is drawn as a piece whose cells are "
     "all 1.",
     CRATE "crate:draw({ lit = 0, shaded = 4 })"},
    {0},
};

const ApiTopic api_physics_body = {
    .title = "Bodies",
    .order = 37,
    .summary =
        "A world keeps its bodies until they are removed. A cart can store fields of its own on "
        "them, and queries hand back the same objects.",
    .functions = functions,
    .types =
        (const ApiType *const[]){&BODY_TYPE, &CIRCLE_OPTIONS, &BOX_OPTIONS, &PIECE_OPTIONS, NULL},
};
