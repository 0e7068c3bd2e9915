// Flood fill and labelling.
#include "runtime/fill/flood.h"
#include "api/support/drawing.h"
#include "api/support/grid_arguments.h"
#include "runtime/base/digest.h"

static int flood(lua_State *L) {
  Grid *grid = check_grid(L, 1);
  int64_t x = check_floor(L, 2), y = check_floor(L, 3);
  uint8_t value = check_cell_value(L, 4, grid);
  Flood how = {grid_bounds(grid), value, opt_flag(L, 5), FLOOD_EVERY_CELL};
  lua_pushinteger(L, grid_flood(grid, x, y, how));
  return 1;
}

static int flood_fill(lua_State *L) {
  Canvas *canvas = canvas_of(L);
  int64_t x = check_floor(L, 1) - canvas->camera_x, y = check_floor(L, 2) - canvas->camera_y;
  uint8_t value = opt_ink(L, 3);
  Flood how = {canvas_window(canvas), value, opt_flag(L, 4), canvas->dither};
  lua_pushinteger(L, grid_flood(canvas->target, x, y, how));
  return 1;
}

static void get_count(lua_State *L, void *labels) {
  lua_pushinteger(L, ((Labels *)labels)->count);
}

static void destroy_labels(void *labels) {
  labels_free(labels);
}

static uint64_t digest_labels(const void *object) {
  const Labels *labels = object;
  size_t words = (size_t)labels->columns * (size_t)labels->height;
  uint64_t digest = digest_add(0, labels->solid, words * sizeof *labels->solid);
  return digest_add(digest, labels->numbers, (size_t)labels->run_count * sizeof *labels->numbers);
}

static const ApiType labels_type = {
    .name = "Labels",
    .summary = "The pieces of a grid, as they were when `Grid:label` was called.",
    .fields = (const ApiField[]){{"count", "integer", "The number of pieces.", get_count}, {0}},
    .object = API_OBJECT(Labels, destroy_labels, digest_labels, NULL),
};

static const ApiType label_options = {"LabelOptions", "The options of `Grid:label`.",
                                      (const ApiField[]){CONNECTION_FIELDS, {0}}};

enum { LABELLED_GRID = 1 };

static int label(lua_State *L) {
  const Grid *grid = check_grid(L, 1);
  Connection connection = {.solid = NOT_EMPTY};
  if (lua_istable(L, 2)) {
    check_options(L, 2, &label_options);
    connection = option_connection(L, 2);
  } else {
    connection.diagonal = opt_flag(L, 2);
  }
  Labels *labels = push_object(L, &labels_type);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, LABELLED_GRID);
  if (!labels_find(labels, grid, connection)) out_of_memory(L);
  lua_pushinteger(L, labels->count);
  lua_insert(L, -2);
  return 2;
}

static int get_label(lua_State *L) {
  const Labels *labels = check_object(L, 1, &labels_type);
  int64_t x = check_floor(L, 2), y = check_floor(L, 3);
  lua_pushinteger(L, labels_get(labels, x, y));
  return 1;
}

// The piece that arguments 1 and 2 name.
static const PieceMeasures *check_piece(lua_State *L) {
  Labels *labels = check_object(L, 1, &labels_type);
  if (labels->count == 0) call_error(L, "the grid had no pieces");
  int number = check_range(L, 2, 1, labels->count);
  if (!labels_measure(labels)) out_of_memory(L);
  return &labels->measures[number - 1];
}

static int piece_size(lua_State *L) {
  lua_pushinteger(L, check_piece(L)->size);
  return 1;
}

static int piece_bounds(lua_State *L) {
  const PieceMeasures *piece = check_piece(L);
  return push_rect(L, (Rect){piece->left, piece->top, piece->right, piece->bottom});
}

static int copy_piece(lua_State *L) {
  const PieceMeasures *piece = check_piece(L);
  const Labels *labels = check_object(L, 1, &labels_type);
  lua_getiuservalue(L, 1, LABELLED_GRID);
  const Grid *source = to_grid(L, -1);
  if (source->width != labels->width || source->height != labels->height)
    call_error(L, "the grid has been resized since it was labelled");
  Rect bounds = {piece->left, piece->top, piece->right, piece->bottom};
  Grid *copy = push_grid_piece(L, bounds, piece->size);
  labels_copy_piece(labels, (int)(piece - labels->measures) + 1, source, copy);
  return 1;
}

#define THREE_PIECES "local _, labels = Grid.parse(\"##.#..###\"):label()\n"

static const ApiFunction functions[] = {
    {"floodFill", flood_fill, "(x: number, y: number, color?: number, diagonal?: boolean): integer",
     "The paint bucket: recolours the connected pixels that match the one at `x, y`. It follows "
     "the camera, the clip, the colour swaps and the dither, and returns how many pixels changed.",
     "circStroke(64, 64, 30, 0)\n"
     "floodFill(64, 64, 3)"},
    {"Grid:flood", flood, "(x: number, y: number, value: number, diagonal?: boolean): integer",
     "Repaints the connected cells that equal the one at `x, y`, and returns how many changed.",
     "local rooms = Grid.parse(\"..#...\")\n"
     "log(rooms:flood(5, 0, 9))"},
    {"Grid:label", label,
     "(diagonal?: boolean): integer, Labels\n(options: LabelOptions): integer, Labels",
     "Finds the connected pieces of cells that are not empty. Returns how many there are, and "
     "their labels. Pieces are numbered from 1, in the reading order of their first cells.",
     "local count, labels = Grid.parse(\"##.#..###\"):label()\n"
     "log(count, labels:get(7, 0))"},
    {"Labels:get", get_label, "(x: number, y: number): integer",
     "The number of the piece that holds a cell, or 0.", THREE_PIECES "log(labels:get(3, 0))"},
    {"Labels:size", piece_size, "(piece: number): integer", "How many cells a piece has.",
     THREE_PIECES "log(labels:size(3))"},
    {"Labels:bounds", piece_bounds, "(piece: number): integer, integer, integer, integer",
     "The x, y, width and height of the smallest rectangle around a piece.",
     THREE_PIECES "log(labels:bounds(3))"},
    {"Labels:piece", copy_piece, "(piece: number): GridPiece",
     "Copies a piece's cells into a grid of their own. The labelled grid is left as it is.",
     THREE_PIECES "local piece = labels:piece(3)\n"
                  "piece.grid:draw(piece.x, piece.y)"},
    {0},
};

const ApiTopic api_flood = {
    .title = "Flood fill",
    .order = 33,
    .summary = "Cells connect by their four sides, or by all eight neighbours when `diagonal` is "
               "true. No shape is too winding or too large to fill.",
    .functions = functions,
    .types = (const ApiType *const[]){&label_options, &labels_type, &GRID_PIECE_TYPE, NULL},
};
