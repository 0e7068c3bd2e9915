#include "runtime/dev/png_patch.h"

#include "runtime/cart/art/bitmap.h"
#include "runtime/output/png.h"
#include <assert.h>
#include <stb_image.h>
#include <stdlib.h>

enum { DEPTH_AT = 24, TYPE_AT = 25, ENTRY_LIMIT = 256 };
enum { TYPE_RGB = 2, TYPE_INDEXED = 3, TYPE_RGBA = 6, DEFLATE_QUALITY = 8 };

// A colour with 16 bits each of red, green, blue and alpha, from the top down.
typedef uint64_t Color;

typedef struct Picture {
  int width, height, depth, type;
  Color *colors;
  uint8_t *indexes; // NULL unless it is indexed
  Color entries[ENTRY_LIMIT];
  int entry_count;
} Picture;

static void add_big_endian(Bytes *out, uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) text_add_char(out, (uint8_t)(value >> shift));
}

static void add_chunk(Bytes *out, const char *type, const void *data, size_t size) {
  add_big_endian(out, (uint32_t)size);
  size_t start = out->size;
  text_add(out, type);
  text_add_bytes(out, data, size);

  uint32_t crc = UINT32_MAX;
  for (size_t i = start; i < out->size; i++) {
    crc ^= (uint8_t)out->data[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  }
  add_big_endian(out, ~crc);
}

static Color color_of(uint32_t rgb, uint8_t alpha) {
  uint64_t red = rgb >> 16, green = rgb >> 8 & 0xff, blue = rgb & 0xff;
  return (red << 48 | green << 32 | blue << 16 | alpha) * 0x101;
}

static uint8_t channel_of(Color color, int channel) {
  return (uint8_t)(color >> (56 - 16 * channel));
}

static uint32_t rgb_of(Color color) {
  return (uint32_t)(channel_of(color, 0) << 16 | channel_of(color, 1) << 8 | channel_of(color, 2));
}

static void read_entries(Span png, Picture *picture) {
  for (int i = 0; i < ENTRY_LIMIT; i++) picture->entries[i] = color_of(0, 255);
  Span rest = span_after(png, PNG_SIGNATURE_SIZE);
  for (Chunk chunk; png_next_chunk(&rest, &chunk);) {
    const uint8_t *data = (const uint8_t *)chunk.data.text;
    if (span_is(chunk.type, "PLTE")) {
      picture->entry_count = (int)MIN(chunk.data.size / 3, ENTRY_LIMIT);
      for (int i = 0; i < picture->entry_count; i++, data += 3)
        picture->entries[i] = color_of((uint32_t)(data[0] << 16 | data[1] << 8 | data[2]), 255);
    } else if (span_is(chunk.type, "tRNS")) {
      for (size_t i = 0; i < MIN(chunk.data.size, ENTRY_LIMIT); i++)
        picture->entries[i] = color_of(rgb_of(picture->entries[i]), data[i]);
    }
  }
}

// stb_image gives colours and no indexes, so each entry's red is made its own index.
static void number_entries(Bytes png) {
  Span rest = span_after(span_of_bytes(png), PNG_SIGNATURE_SIZE);
  for (Chunk chunk; png_next_chunk(&rest, &chunk);) {
    for (size_t i = 0; span_is(chunk.type, "PLTE") && i < chunk.data.size / 3; i++)
      png.data[chunk.data.text + 3 * i - png.data] = (char)i;
  }
}

// The picture keeps its own size: what lies outside the PNG is left as it is.
static bool decode(Span png, Picture *picture, int *width, int *height) {
  AUTO(Bytes) copy = png_with_full_palette(png);
  if (picture->indexes) {
    read_entries(png, picture);
    number_entries(copy);
  }
  AUTO_FREE uint16_t *samples = stbi_load_16_from_memory((const uint8_t *)copy.data, (int)copy.size,
                                                         width, height, NULL, STBI_rgb_alpha);
  if (!samples) return false;

  for (int y = 0; y < MIN(*height, picture->height); y++) {
    for (int x = 0; x < MIN(*width, picture->width); x++) {
      const uint16_t *from = samples + 4 * ((ptrdiff_t)y * *width + x);
      int to = y * picture->width + x;
      picture->colors[to] =
          (Color)from[0] << 48 | (Color)from[1] << 32 | (Color)from[2] << 16 | from[3];
      if (!picture->indexes) continue;

      uint8_t index = picture->indexes[to] = (uint8_t)from[0];
      picture->colors[to] = picture->entries[index];
      picture->entry_count = MAX(picture->entry_count, index + 1);
    }
  }
  return true;
}

static bool is_same_color(Color a, Color b) {
  return a == b || (channel_of(a, 3) == 0 && channel_of(b, 3) == 0);
}

// Adds an entry if need be. With no room for one, the picture is no longer indexed.
static void put(Picture *picture, int at, Color color) {
  picture->colors[at] = color;
  if (!picture->indexes) return;

  int entry = 0;
  while (entry < picture->entry_count && !is_same_color(picture->entries[entry], color)) entry++;
  if (entry == ENTRY_LIMIT) {
    free(picture->indexes);
    picture->indexes = NULL;
    return;
  }
  if (entry == picture->entry_count) picture->entries[picture->entry_count++] = color;
  picture->indexes[at] = (uint8_t)entry;
}

// A pixel that has one of the old colours exactly follows it. Any other stays as it was painted.
static Color under_new_palette(Color color, const Painting *before, const Painting *after) {
  for (int i = 0; i < COLOR_COUNT; i++) {
    if (rgb_of(color) != before->palette[i]) continue;
    return before->palette[i] == after->palette[i] ? color : color_of(after->palette[i], 255);
  }
  return color;
}

// Returns whether anything has changed. The PNG had `width` by `height` pixels.
static bool paint(Picture *picture, int width, int height, const Painting *before,
                  const Painting *after, uint32_t transparent) {
  bool has_changed = picture->width != width || picture->height != height;
  Color blank = transparent == NO_RGB ? 0 : color_of(transparent, 255);
  for (int y = 0, at = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++, at++) {
      int pixel = after->pixels[at];
      bool is_kept = x < width && y < height && pixel == before->pixels[y * before->width + x];
      Color old = picture->colors[at], color = blank;
      if (pixel > 0)
        color = is_kept ? under_new_palette(old, before, after)
                        : color_of(after->palette[pixel - 1], 255);
      if (is_kept && (pixel == 0 || color == old)) continue;
      put(picture, at, color);
      has_changed = true;
    }
  }
  return has_changed;
}

// As near to the PNG's own as will hold the pixels.
static void choose_format(Picture *picture) {
  if (picture->indexes) {
    while (picture->entry_count > 1 << picture->depth) picture->depth *= 2;
    return;
  }

  bool is_opaque = picture->type == TYPE_RGB;
  for (int i = 0; is_opaque && i < picture->width * picture->height; i++)
    is_opaque = (uint16_t)picture->colors[i] == UINT16_MAX;
  picture->type = is_opaque ? TYPE_RGB : TYPE_RGBA;
  picture->depth = MAX(picture->depth, 8);
}

static void add_header(Bytes *out, const Picture *picture) {
  AUTO(Bytes) data = text_begin();
  add_big_endian(&data, (uint32_t)picture->width);
  add_big_endian(&data, (uint32_t)picture->height);
  text_add_bytes(&data, (uint8_t[]){(uint8_t)picture->depth, (uint8_t)picture->type, 0, 0, 0}, 5);
  add_chunk(out, "IHDR", data.data, data.size);
}

static void add_entries(Bytes *out, const Picture *picture) {
  uint8_t rgb[ENTRY_LIMIT][3], alphas[ENTRY_LIMIT];
  size_t alpha_count = 0, count = (size_t)picture->entry_count;
  for (size_t i = 0; i < count; i++) {
    for (int channel = 0; channel < 3; channel++)
      rgb[i][channel] = channel_of(picture->entries[i], channel);
    alphas[i] = channel_of(picture->entries[i], 3);
    if (alphas[i] < UINT8_MAX) alpha_count = i + 1;
  }

  add_chunk(out, "PLTE", rgb, 3 * count);
  if (alpha_count > 0) add_chunk(out, "tRNS", alphas, alpha_count);
}

static void add_pixels(Bytes *out, const Picture *picture) {
  int depth = picture->depth, channels = picture->indexes ? 1 : picture->type == TYPE_RGB ? 3 : 4;
  int stride = 1 + (picture->width * channels * depth + 7) / 8; // each row starts with filter 0
  AUTO_FREE uint8_t *rows = or_abort(calloc((size_t)stride, (size_t)picture->height));

  for (int y = 0, at = 0; y < picture->height; y++) {
    uint8_t *row = rows + (ptrdiff_t)y * stride + 1;
    for (int x = 0; x < picture->width; x++, at++) {
      if (picture->indexes)
        row[x * depth / 8] |= (uint8_t)(picture->indexes[at] << (8 - depth - x * depth % 8));
      for (int i = 0; !picture->indexes && i < channels * depth / 8; i++)
        *row++ = (uint8_t)(picture->colors[at] >> (56 - i * 128 / depth));
    }
  }

  AUTO(Bytes) deflated = png_deflate(rows, stride * picture->height, DEFLATE_QUALITY);
  add_chunk(out, "IDAT", deflated.data, deflated.size);
}

static bool is_carried_over(Chunk chunk, bool has_new_type) {
  static const char *const REWRITTEN[] = {"IHDR", "PLTE", "tRNS", "IDAT", "hIST"};
  static const char *const TIED_TO_TYPE[] = {"bKGD", "sBIT", "iCCP"};
  for (size_t i = 0; i < COUNT_OF(REWRITTEN); i++)
    if (span_is(chunk.type, REWRITTEN[i])) return false;
  for (size_t i = 0; has_new_type && i < COUNT_OF(TIED_TO_TYPE); i++)
    if (span_is(chunk.type, TIED_TO_TYPE[i])) return false;
  return true;
}

static void encode(Span png, Picture *picture, Bytes *out) {
  choose_format(picture);
  text_add_bytes(out, png.text, PNG_SIGNATURE_SIZE);
  add_header(out, picture);

  bool has_pixels = false;
  Span rest = span_after(png, PNG_SIGNATURE_SIZE);
  for (Chunk chunk; png_next_chunk(&rest, &chunk);) {
    if (span_is(chunk.type, "PLTE") && picture->indexes) add_entries(out, picture);
    if (span_is(chunk.type, "IDAT") && !has_pixels) add_pixels(out, picture);
    has_pixels |= span_is(chunk.type, "IDAT");
    if (is_carried_over(chunk, picture->type != png.text[TYPE_AT]))
      text_add_bytes(out, chunk.whole.text, chunk.whole.size);
  }
}

bool png_patch(Span png, const Painting *before, const Painting *after, uint32_t transparent,
               Bytes *result, Error *error) {
  Bitmap measured;
  if (!bitmap_measure("the image", png, &measured, error)) return false;
  assert(measured.width <= before->width && measured.height <= before->height);

  size_t count = (size_t)after->width * (size_t)after->height;
  Picture picture = {after->width, after->height, png.text[DEPTH_AT], png.text[TYPE_AT]};
  picture.colors = or_abort(calloc(count, sizeof *picture.colors));
  if (picture.type == TYPE_INDEXED) picture.indexes = or_abort(calloc(count, 1));

  int width, height;
  bool is_decoded = decode(png, &picture, &width, &height);
  if (is_decoded) {
    *result = text_begin();
    if (paint(&picture, width, height, before, after, transparent))
      encode(png, &picture, result);
    else
      text_add_bytes(result, png.text, png.size);
  }

  free(picture.colors);
  free(picture.indexes);
  return is_decoded || fail(error, ERROR_CART, "the PNG image is damaged");
}
