#include "tools/escape/shell_word.h"

#include "runtime/os/process.h"
#include <string.h>

void write_shell_word(Bytes *out, const char *word) {
  static const char SAFE[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
  text_add_char(out, ' ');
  if (word[strspn(word, SAFE)] == '\0')
    text_add(out, word);
  else
    shell_add_quoted(out, word);
}
