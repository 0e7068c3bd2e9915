#include "tools/testing/markup.h"

#include <stdlib.h>
#include <string.h>

void markup_write(FILE *stream, const char *text) {
  Bytes plain;
  FILE *buffer = or_abort(open_memstream(&plain.data, &plain.size));
  text_write_plain(buffer, text, strlen(text));
  fclose(buffer);
  for (const char *at = plain.data; *at; at++) {
    if (strchr("<>&\"'", *at)) {
      fprintf(stream, "&#%d;", *at);
    } else if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0) {
      fputs("&#xfffd;", stream); // XML forbids these two characters, even as references
      at += 2;
    } else {
      fputc(*at, stream);
    }
  }
  free(plain.data);
}

char *png_data_url(Bytes png) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  Bytes url;
  FILE *stream = or_abort(open_memstream(&url.data, &url.size));
  fputs("data:image/png;base64,", stream);
  for (size_t at = 0; at < png.size; at += 3) {
    uint8_t three[3] = {0};
    size_t count = MIN(png.size - at, 3);
    memcpy(three, png.data + at, count);
    unsigned bits = (unsigned)(three[0] << 16 | three[1] << 8 | three[2]);
    for (size_t i = 0; i < 4; i++)
      fputc(i <= count ? DIGITS[bits >> (18 - 6 * i) & 63] : '=', stream);
  }
  fclose(stream);
  free(png.data);
  return url.data;
}
