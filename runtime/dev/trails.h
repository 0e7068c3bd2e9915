// Where things have been and will be, drawn into one picture.
#pragma once

#include "runtime/dev/dev.h"

enum { TRAIL_FRAMES = 2 * FRAME_RATE };

// Draws on the game's picture, from up to TRAIL_FRAMES on either side of the present frame:
// `state.actors` through `drawActors`, or else ghosts of whatever moved.
void trails_draw(Dev *dev);
