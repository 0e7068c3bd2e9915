// The carts that the launcher offers. Each is read, and run for its preview, only once it is shown.
#pragma once

#include "runtime/console/console.h"

typedef enum ShelfRow { ROW_BUILT_IN, ROW_FOLDER, ROW_RECENT, ROW_STARTERS, ROW_COUNT } ShelfRow;

typedef enum PreviewState { PREVIEW_PENDING, PREVIEW_READY, PREVIEW_NONE } PreviewState;

typedef struct ShelfCart {
  char *location, *title, *author; // the title is the file's name until the cart has been read
  PreviewState state;
  uint8_t *preview; // a screen, once it is ready
} ShelfCart;

// Where carts come from.
typedef struct Catalog {
  const char *const *built_in; // names; ends with NULL
  const char *folder;
  Cart *(*load)(const char *location, Error *error);
  // Makes a cart to edit from a built-in one, or from the template, whose location is "". Returns
  // its path, from malloc; or NULL. May be NULL.
  char *(*make)(const char *location, Error *error);
} Catalog;

// All zeros is an empty shelf.
typedef struct Shelf {
  ShelfCart *rows[ROW_COUNT]; // lists
  ShelfCart *wanted, *previewing;
  Cart *cart;
  Console *console;
  int64_t work; // spent on the preview under way
} Shelf;

// `recent` is a list of locations.
void shelf_fill(Shelf *shelf, const Catalog *catalog, char *const *recent);
void shelf_free(Shelf *shelf);

// Asks for a preview. The first cart asked for since the last shelf_work goes next.
void shelf_want(Shelf *shelf, ShelfCart *cart);

// Spends a part of one tick on previews, which have no sound, log or save.
void shelf_work(Shelf *shelf, const Catalog *catalog, const ApiTopic *const *api);

// The cart's own title, or else the name of its file. From malloc.
char *cart_title(const Cart *cart, const char *location);
