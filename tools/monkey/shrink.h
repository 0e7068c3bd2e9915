// Cuts failing input down to what the failure needs.
#pragma once

#include "tools/monkey/move.h"
#include "tools/testing/trial.h"

// `moves` is a list from base/list.h, which fails with `failure` from `start`'s seed. Afterwards it
// fails at the same line with fewer moves, buttons and frames. The effort has a cap, in counted
// work.
void shrink(Subject *subject, const Recording *start, const Error *failure, Move **moves);
