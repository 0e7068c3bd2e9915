#include "tools/escape/base64.h"

#include <stdlib.h>
#include <string.h>

void base64_write(Bytes *out, Bytes bytes) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < bytes.size; at += 3) {
    uint8_t three[3] = {0};
    size_t count = MIN(bytes.size - at, 3);
    memcpy(three, bytes.data + at, count);
    unsigned bits = (unsigned)(three[0] << 16 | three[1] << 8 | three[2]);
    for (size_t i = 0; i < 4; i++)
      text_add_char(out, i <= count ? DIGITS[bits >> (18 - 6 * i) & 63] : '=');
  }
}

char *png_data_url(Bytes png) {
  Bytes url = text_begin();
  text_add(&url, "data:image/png;base64,");
  base64_write(&url, png);
  free(png.data);
  return url.data;
}
