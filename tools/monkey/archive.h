// What the monkey has seen, how often, and a place where each thing can be seen again.
//
// A sight is one value of a gauge. Each of the cart's variables is a gauge, and so are the code
// that has run, the screen, and two mixes of all the variables. Bursts start from the sights that
// the fewest bursts have passed, so the search spends its frames at the edge of what it knows.
#pragma once

#include "runtime/script/coverage.h"
#include "tools/monkey/place.h"

typedef struct Archive Archive;

Archive *archive_create(Position *position, Random *random);
void archive_free(Archive *archive);

// Looks at the machine. Returns whether a variable or the code showed anything new.
// `was_idle` says that no button has been down since the last look.
bool archive_look(Archive *archive, CoverageNews news, Habit habit, bool was_idle);

// Begins a burst, and says where to start it. NULL if no place is left.
Place *archive_choose(Archive *archive);
