// Reads a cart's variables, so that the monkey can tell when it has got somewhere new.
#pragma once

#include "runtime/machine/machine.h"

// Numbers are counted in these parts of a whole.
enum { SURVEY_PARTS = 16 };

typedef struct Variable {
  uint64_t name; // a digest of the way to it, such as state.player.x; tables in a list share one
  int64_t value; // a number, 0 or 1, a table's length, or the digest of a string
  bool is_number;
} Variable;

typedef void SurveyVisitor(void *context, Variable variable);

// Visits `state`, the globals, the modules, upvalues and the locals of coroutines: the nearest
// first, up to a fixed number. It changes nothing that the cart can observe.
void survey_variables(Machine *machine, SurveyVisitor *visit, void *context);
