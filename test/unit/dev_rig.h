// Starts the rig's session under `dusk8 dev`.
#pragma once

#include "test/unit/rig.h"

#include "runtime/dev/dev.h"

// What `dusk8 dev` gives a cart that it read from `files`. The caller frees `overlay`.
DevOptions rig_dev_options(const Cart *cart, CartFiles *files, Cart **overlay);

// The caller destroys the result, once the session has stopped.
Dev *rig_develop(const DevOptions *tools, const char *location);
