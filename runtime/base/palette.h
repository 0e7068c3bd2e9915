// nyx8, by Javier Guerrero: eight colours from light to dark.
#pragma once

#include "runtime/base/common.h"

// Each entry is 0xRRGGBB. A cart may have a palette of its own; the console's menus keep this one.
static const uint32_t PALETTE[COLOR_COUNT] = {0xf6d6bd, 0xc3a38a, 0x997577, 0x816271,
                                              0x4e495f, 0x20394f, 0x0f2a3f, 0x08141e};
