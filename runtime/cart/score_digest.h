#pragma once

#include "runtime/base/score.h"

// Adds the score to a cart's digest.
uint64_t score_digest(uint64_t digest, const Score *score);
