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

// The first place from `start` on that has a character which the pattern must open with; or `start`
// if there is no such rule. Call it only after a failed try, which has raised any error up to
// there.
static const char *quick_next_try(MatchState *state, const char *start, const char *pattern) {
  const char *item = pattern;
  while (*item == '(') item++;
  if (item == state->p_end || *item == ')' || *item == '$') return start;
  if (*item == L_ESC && (item[1] == 'b' || item[1] == 'f' || isdigit(uchar(item[1])))) return start;
  const char *item_end = classend(state, item);
  if (*item_end == '*' || *item_end == '?' || *item_end == '-') return start;

  const char *at = start;
  if (item_end == item + 1 && *item != '.')
    while (at < state->src_end && *at != *item) at++;
  else
    while (at < state->src_end && !singlematch(state, at, item, item_end)) at++;
  vm_spend(at - start);
  return at;
}
