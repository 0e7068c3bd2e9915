#include "runtime/machine/word_pack.h"

// The format: the stride; then for every eight words, a byte with a bit for each that differs; and
// for each of those, a byte with a bit for each of its bytes that does, and those differences.

enum { LONGEST_STRIDE = 16, SAMPLE_EVERY = 17 };

static int packed_size_of(uint64_t difference) {
  const uint64_t ones = 0x0101010101010101, low_bits = 0x7f * ones;
  uint64_t flags = (((difference & low_bits) + low_bits) | difference) >> 7 & ones;
  return (int)(flags * ones >> 56) + (difference != 0);
}

// Most often the size of the page's objects.
static size_t best_stride(const uint64_t *words, size_t count) {
  size_t best = 1;
  int smallest = INT32_MAX;
  for (size_t stride = 1; stride <= LONGEST_STRIDE; stride++) {
    int size = 0;
    for (size_t i = LONGEST_STRIDE; i < count; i += SAMPLE_EVERY)
      size += packed_size_of(words[i] ^ words[i - stride]);
    if (size < smallest) best = stride;
    smallest = MIN(smallest, size);
  }
  return best;
}

static uint8_t *pack_difference(uint8_t *out, uint64_t difference) {
  uint8_t *mask = out++;
  unsigned bits = 0;
  for (unsigned byte = 0; difference; byte++, difference >>= 8) {
    bool differs = (uint8_t)difference != 0;
    *out = (uint8_t)difference;
    out += differs;
    bits |= (unsigned)differs << byte;
  }
  *mask = (uint8_t)bits;
  return out;
}

size_t word_pack(uint8_t *packed, const uint64_t *words, size_t count) {
  size_t stride = best_stride(words, count);
  uint8_t *out = packed, *group = NULL;
  *out++ = (uint8_t)stride;
  for (size_t i = 0; i < count; i++) {
    if (i % 8 == 0) *(group = out++) = 0;
    uint64_t difference = words[i] ^ (i >= stride ? words[i - stride] : 0);
    if (!difference) continue;
    *group |= (uint8_t)(1 << i % 8);
    out = pack_difference(out, difference);
  }
  return (size_t)(out - packed);
}

void word_unpack(uint64_t *words, const uint8_t *packed, size_t count) {
  size_t stride = *packed++;
  unsigned group = 0;
  for (size_t i = 0; i < count; i++, group >>= 1) {
    if (i % 8 == 0) group = *packed++;
    uint64_t word = i >= stride ? words[i - stride] : 0;
    for (unsigned bits = group & 1 ? *packed++ : 0; bits; bits &= bits - 1)
      word ^= (uint64_t)*packed++ << 8 * __builtin_ctz(bits);
    words[i] = word;
  }
}
