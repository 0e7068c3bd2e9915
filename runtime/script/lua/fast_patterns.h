// Part of Lua's lstrlib.c.
#pragma once

// How many characters from `start` on match the item from `item` to `item_end`. The item's kind is
// asked once, and not for each of them.
ALWAYS_INLINE ptrdiff_t quick_run(const char *start, const char *end, const char *item,
                                  const char *item_end) {
  const char *at = start;
  if (*item == '.') {
    at = end;
  } else if (*item == L_ESC) {
    while (at < end && match_class(uchar(*at), uchar(item[1]))) at++;
  } else if (*item == '[') {
    for (; at < end && matchbracketclass(uchar(*at), item, item_end - 1); at++)
      vm_spend(item_end - item);
  } else {
    while (at < end && *at == *item) at++;
  }
  vm_spend(2 * (int64_t)(at - start));
  return at - start;
}
