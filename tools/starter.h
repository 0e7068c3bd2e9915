// Cart folders to start from: the template, or a remix of a built-in cart.
#pragma once

#include "runtime/cart/cart.h"

// `folder` is new or empty, and gives the cart its title and id.
bool starter_write_new(const char *folder, Error *error);

Cart *starter_load_template(Error *error);

// Makes a folder in the current one, under a name that is free. `builtin` is "" for the template.
// Returns that name, from malloc; or NULL.
char *starter_make(const char *builtin, Error *error);
