// StateMachine{...}, which the helpers' topic declares.
#pragma once

#include "runtime/script/api_table.h"

extern const ApiType state_machine_options, state_machine_transition;

int state_machine_new(lua_State *L);
