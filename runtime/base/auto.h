// Locals on the host's heap that are freed when their block ends: AUTO(Type), and AUTO_FREE for
// what came from malloc. Give each a value at once. A Lua error would skip the freeing, so use none
// around a call into Lua.
#pragma once

#include <stdlib.h>

#define AUTO(Type) __attribute__((cleanup(auto_##Type))) Type
#define AUTO_FREE __attribute__((cleanup(auto_free)))

// The parameter is the local's address.
#define DEFINE_AUTO(name, parameter, release)                                                      \
  static inline void auto_##name(parameter) {                                                      \
    release;                                                                                       \
  }

DEFINE_AUTO(free, void *local, free(*(void **)local))
