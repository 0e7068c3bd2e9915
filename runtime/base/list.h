// Growing arrays and hash maps on the host's heap, from stb_ds: arrput, arrlen, arrfree, hmput...
// Machine state never uses them: it lives in the arena.
#pragma once

// stb_ds spells the extension the GNU way, which -std=c11 hides.
#define typeof __typeof__
#include <stb_ds.h>
