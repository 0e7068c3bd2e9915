// Part of Lua's lstrlib.c: the kinds of character. They are ASCII's, whatever the locale.
#pragma once

#include <ctype.h>

#undef isalpha
#undef isdigit
#undef iscntrl
#undef islower
#undef isupper
#undef tolower
#undef toupper
#define IS_FROM(c, first, last) ((unsigned)(c) - (first) <= (last) - (first))
#define islower(c) IS_FROM(c, 'a', 'z')
#define isupper(c) IS_FROM(c, 'A', 'Z')
#define isalpha(c) islower((c) | 0x20)
#define isdigit(c) IS_FROM(c, '0', '9')
#define iscntrl(c) (IS_FROM(c, 0, 31) || (c) == 127)
#define tolower(c) (isupper(c) ? (c) | 0x20 : (c))
#define toupper(c) (islower(c) ? (c) & ~0x20 : (c))

// A set of classes has a bit for each letter that names one, as in %a.
#define CLASS(letter) (1 << ((letter) - 'a'))
#define CLASS_IF(letter, condition) ((condition) ? CLASS(letter) : 0)
#define CLASSES_OF(c)                                                                              \
  (CLASS_IF('a', isalpha(c)) | CLASS_IF('c', iscntrl(c)) | CLASS_IF('d', isdigit(c)) |             \
   CLASS_IF('g', IS_FROM(c, '!', '~')) | CLASS_IF('l', islower(c)) |                               \
   CLASS_IF('p', IS_FROM(c, '!', '~') && !isalpha(c) && !isdigit(c)) |                             \
   CLASS_IF('s', (c) == ' ' || IS_FROM(c, '\t', '\r')) | CLASS_IF('u', isupper(c)) |               \
   CLASS_IF('w', isalpha(c) || isdigit(c)) |                                                       \
   CLASS_IF('x', isdigit(c) || IS_FROM((c) | 0x20, 'a', 'f')) | CLASS_IF('z', (c) == 0))
#define CLASSES_4(c) CLASSES_OF(c), CLASSES_OF((c) + 1), CLASSES_OF((c) + 2), CLASSES_OF((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)
#define CLASSES_64(c)                                                                              \
  CLASSES_16(c), CLASSES_16((c) + 16), CLASSES_16((c) + 32), CLASSES_16((c) + 48)

static const int vm_classes_of[256] = {CLASSES_64(0), CLASSES_64(64)};

// The class that the letter names in either case, or 0.
static inline int vm_class_named(int letter) {
  enum {
    ALL = CLASSES_OF(0) | CLASSES_OF(' ') | CLASSES_OF('!') | CLASSES_OF('0') | CLASSES_OF('A') |
          CLASSES_OF('a')
  };
  return isalpha(letter) ? CLASS(letter | 0x20) & ALL : 0;
}
