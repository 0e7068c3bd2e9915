// Phrases, chains and songs as text: the whole of sound.txt, or the inside of a --[[sound block.
//
//   phrase 0 tempo=3 synth=triangle name=tune
//   C4 - . . | E4:5 - . . | G4 . Bb4:3 .     # note[:volume], "-" sustains, "." rests
//   C4+4+7 . E4/ -~ | ->                     # a chord; then "/" slides, "~" wavers and ">" fades
//
//   chain 0 bpm=120 steps=12
//   0 . 1 2                                  # a line a position, a phrase for each channel
//
//   song 0 tempo=3
//   0 0 1
#pragma once

#include "runtime/base/error.h"
#include "runtime/base/score.h"
#include "runtime/base/text.h"

// Adds to `score`. Errors are "FILE:LINE: message", where the text begins on line `first_line`.
bool score_parse(Score *score, const char *file, int first_line, const char *text, size_t size,
                 Error *error);

// Writes whole lines that parse to the same score, with no "]" in them; nothing for an empty score.
void score_write(const Score *score, Bytes *out);
