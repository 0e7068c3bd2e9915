// Growing arrays and hash maps on the host's heap, from stb_ds: arrput, arrlen, arrfree, hmput...
// Machine state never uses them: it lives in the arena.
#pragma once

#include "runtime/base/auto.h"

// stb_ds spells the extension the GNU way, which -std=c11 hides.
#define typeof __typeof__
#include <stb_ds.h>

// The list must not change its length meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable
#define EACH(Type, item, list)                                                                     \
  for (Type *item = (list); item && item < (list) + arrlen(list); item++)
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_AUTO(list, void *local, arrfree(*(void **)local))
#define AUTO_LIST __attribute__((cleanup(auto_list)))
