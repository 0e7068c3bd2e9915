// Everything that `dusk8 test` does with one cart.
#pragma once

#include "tools/testing/plan.h"

// Sends the results to `notes`: see report.h.
void check_cart(const Plan *plan, const Target *target, FILE *notes);
