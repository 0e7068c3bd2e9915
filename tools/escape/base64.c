#include "tools/escape/base64.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/base/error.h"

void base64_write(FILE *stream, Bytes bytes) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < bytes.size; at += 3) {
    uint8_t three[3] = {0};
    size_t count = MIN(bytes.size - at, 3);
    memcpy(three, bytes.data + at, count);
    unsigned bits = (unsigned)(three[0] << 16 | three[1] << 8 | three[2]);
    for (size_t i = 0; i < 4; i++)
      fputc(i <= count ? DIGITS[bits >> (18 - 6 * i) & 63] : '=', stream);
  }
}

char *png_data_url(Bytes png) {
  Bytes url;
  FILE *stream = or_abort(open_memstream(&url.data, &url.size));
  fputs("data:image/png;base64,", stream);
  base64_write(stream, png);
  fclose(stream);
  free(png.data);
  return url.data;
}
