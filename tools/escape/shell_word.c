#include "tools/escape/shell_word.h"

#include <string.h>

void write_shell_word(Bytes *out, const char *word) {
  static const char SAFE[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
  if (word[strspn(word, SAFE)] == '\0') {
    text_add_format(out, " %s", word);
    return;
  }
  text_add(out, " '");
  for (; *word; word++) text_add_format(out, *word == '\'' ? "'\\'%c" : "%c", *word);
  text_add_char(out, '\'');
}
