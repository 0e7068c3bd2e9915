#include "tools/escape/shell_word.h"

#include <string.h>

void write_shell_word(FILE *stream, const char *word) {
  static const char SAFE[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
  if (word[strspn(word, SAFE)] == '\0') {
    fprintf(stream, " %s", word);
    return;
  }
  fputs(" '", stream);
  for (; *word; word++) fprintf(stream, *word == '\'' ? "'\\'%c" : "%c", *word);
  fputc('\'', stream);
}
