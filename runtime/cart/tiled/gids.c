// The numbers of a layer's tiles, from CSV or base64, deflated or not.
#include "runtime/cart/tiled/reader.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GID_SIZE = 4, GID_LIMIT = LAYER_LIMIT * MAP_MAX_SIDE * MAP_MAX_SIDE };

static bool is_blank(char character) {
  return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

static bool read_csv(const char *text, uint32_t *gids, size_t count) {
  for (size_t i = 0; i < count; i++) {
    while (is_blank(*text)) text++;
    const char *start = text;
    uint64_t gid = 0;
    while (*text >= '0' && *text <= '9' && gid <= UINT32_MAX) gid = gid * 10 + (*text++ - '0');
    if (text == start || gid > UINT32_MAX) return false;
    gids[i] = (uint32_t)gid;
    while (is_blank(*text)) text++;
    text += *text == ',';
  }
  while (is_blank(*text)) text++;
  return *text == '\0';
}

static bool read_base64(const char *text, Bytes *bytes) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  int8_t values[256];
  memset(values, -1, sizeof values);
  for (int i = 0; DIGITS[i]; i++) values[(uint8_t)DIGITS[i]] = (int8_t)i;

  *bytes = (Bytes){or_abort(malloc(strlen(text) + 1))};
  for (uint32_t bits = 0, count = 0; *text && *text != '='; text++) {
    if (is_blank(*text)) continue;
    if (values[(uint8_t)*text] < 0) return false;
    bits = bits << 6 | (uint32_t)values[(uint8_t)*text];
    if ((count += 6) < 8) continue;
    count -= 8;
    bytes->data[bytes->size++] = (char)(bits >> count);
  }
  return true;
}

// It stops at the size that the layer should have, however much more there is.
static bool inflate_exactly(Bytes deflated, uint8_t *bytes, size_t size) {
  enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
  z_stream stream = {.next_in = (const Bytef *)deflated.data, .avail_in = (uInt)deflated.size};
  stream.next_out = bytes;
  stream.avail_out = (uInt)size;
  bool is_whole = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
                  inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return is_whole;
}

static bool read_binary(const char *text, bool is_deflated, uint32_t *gids, size_t count) {
  uint8_t *bytes = (uint8_t *)gids;
  AUTO(Bytes) decoded = {0};
  bool ok = read_base64(text, &decoded) &&
            (is_deflated ? inflate_exactly(decoded, bytes, count * GID_SIZE)
                         : decoded.size == count * GID_SIZE);
  if (ok && !is_deflated) memcpy(bytes, decoded.data, decoded.size);

  for (size_t i = 0; ok && i < count; i++, bytes += GID_SIZE)
    gids[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
  return ok;
}

bool gids_decode(Reader *reader, const json_t *layer, const json_t *holder, Patch *patch) {
  const char *name = node_text(layer, "name"), *compression = node_text(layer, "compression");
  bool is_base64 = strcmp(node_text(layer, "encoding"), "base64") == 0;
  if (is_base64 && *compression && strcmp(compression, "zlib") != 0 &&
      strcmp(compression, "gzip") != 0)
    return tiled_fail(reader,
                      "layer '%.60s' is compressed with %.20s, which cannot be read: in Map "
                      "Properties, set Tile Layer Format to CSV or zlib",
                      name, compression);

  int64_t count = (int64_t)patch->width * patch->height;
  if (patch->width < 1 || patch->height < 1 || MAX(patch->width, patch->height) > MAP_MAX_SIDE ||
      (reader->gid_count += count) > GID_LIMIT)
    return tiled_fail(reader, "layer '%.60s' is %dx%d, but a map has from 1 to %d cells a side",
                      name, patch->width, patch->height, MAP_MAX_SIDE);
  if (!folder_spend(reader->folder, reader->path, GID_SIZE * count)) return false;

  const char *text = node_text(holder, "data");
  patch->gids = or_abort(calloc((size_t)count, GID_SIZE));
  return (is_base64 ? read_binary(text, *compression, patch->gids, (size_t)count)
                    : read_csv(text, patch->gids, (size_t)count)) ||
         tiled_fail(reader, "the data of layer '%.60s' is damaged, or is not %dx%d tiles", name,
                    patch->width, patch->height);
}
