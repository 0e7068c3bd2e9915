// What test files see. It is not among api_topics, because carts must not.
#pragma once

#include "runtime/script/api_table.h"

extern const ApiTopic api_test;
