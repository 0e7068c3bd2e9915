// A GIF's delays are hundredths of a second, and viewers stretch any under 2 to 10. So the picture
// changes at most 50 times a second: one frame in six is left out, and the speed is exact.
#include "runtime/output/gif.h"

#include "runtime/grid/grid.h"
#include "runtime/os/file.h"
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum {
  SHORTEST_DELAY = 2,
  LONGEST_DELAY = 60000,   // the field has 16 bits
  UNCHANGED = COLOR_COUNT, // the transparent entry
  COLOR_BITS = 4,
  SPARSE_RATIO = 4, // transparency pays when under one pixel in this many has changed
};

typedef uint8_t Screen[SCREEN_SIZE][SCREEN_SIZE];

struct Gif {
  GifFileType *encoder;
  Bytes file;
  int scale;
  bool failed;
  int64_t frames;        // added so far
  int64_t pending_since; // in hundredths
  Screen shown;          // what the images written so far leave on view
  Screen pending;        // the next image, whose delay is not known yet
  uint8_t line[];        // one scaled row
};

static int write_bytes(GifFileType *encoder, const GifByteType *bytes, int size) {
  text_add_bytes(encoder->UserData, bytes, (size_t)size);
  return size;
}

static void check(Gif *gif, int status) {
  gif->failed |= status == GIF_ERROR;
}

static void write_header(Gif *gif, const uint32_t *palette) {
  GifColorType colors[1 << COLOR_BITS] = {0};
  for (int i = 0; i < COLOR_COUNT; i++)
    colors[i] = (GifColorType){palette[i] >> 16, palette[i] >> 8 & 0xff, palette[i] & 0xff};
  ColorMapObject map = {
      .ColorCount = COUNT_OF(colors), .BitsPerPixel = COLOR_BITS, .Colors = colors};
  int side = SCREEN_SIZE * gif->scale;
  EGifSetGifVersion(gif->encoder, true);
  check(gif, EGifPutScreenDesc(gif->encoder, side, side, 8, 0, &map));

  static const uint8_t LOOP_FOR_EVER[] = {1, 0, 0};
  check(gif, EGifPutExtensionLeader(gif->encoder, APPLICATION_EXT_FUNC_CODE));
  check(gif, EGifPutExtensionBlock(gif->encoder, 11, "NETSCAPE2.0"));
  check(gif, EGifPutExtensionBlock(gif->encoder, sizeof LOOP_FOR_EVER, LOOP_FOR_EVER));
  check(gif, EGifPutExtensionTrailer(gif->encoder));
}

Gif *gif_begin(const uint32_t *palette, int scale) {
  Gif *gif = or_abort(calloc(1, sizeof *gif + SCREEN_SIZE * (size_t)scale));
  gif->scale = scale;
  gif->encoder = or_abort(EGifOpen(&gif->file, write_bytes, NULL));
  memset(gif->shown, UNCHANGED, sizeof gif->shown); // unlike any pixel
  write_header(gif, palette);
  return gif;
}

// Never empty, since an image needs a pixel.
static Rect find_changes(const Gif *gif, int *count) {
  Rect changed = {0};
  *count = 0;
  for (int y = 0; y < SCREEN_SIZE; y++) {
    const uint8_t *old = gif->shown[y], *new = gif->pending[y];
    if (memcmp(old, new, SCREEN_SIZE) == 0) continue;
    int left = 0, right = SCREEN_SIZE;
    while (old[left] == new[left]) left++;
    while (old[right - 1] == new[right - 1]) right--;
    for (int x = 0; x < SCREEN_SIZE; x++) *count += old[x] != new[x];
    changed = rect_union(changed, (Rect){left, y, right, y + 1});
  }
  return *count ? changed : (Rect){0, 0, 1, 1};
}

static void write_row(Gif *gif, Rect area, int y, bool sparse) {
  int size = 0;
  for (int x = area.left; x < area.right; x++) {
    uint8_t color = gif->pending[y][x];
    if (sparse && color == gif->shown[y][x]) color = UNCHANGED;
    for (int i = 0; i < gif->scale; i++) gif->line[size++] = color;
  }
  for (int i = 0; i < gif->scale; i++) check(gif, EGifPutLine(gif->encoder, gif->line, size));
}

static void write_pending(Gif *gif, int delay) {
  int count, scale = gif->scale;
  Rect area = find_changes(gif, &count);
  int width = area.right - area.left, height = area.bottom - area.top;
  bool sparse = count * SPARSE_RATIO < width * height;

  GraphicsControlBlock control = {
      .DisposalMode = DISPOSE_DO_NOT, .DelayTime = delay, .TransparentColor = UNCHANGED};
  GifByteType extension[4];
  int size = (int)EGifGCBToExtension(&control, extension);
  check(gif, EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, size, extension));
  check(gif, EGifPutImageDesc(gif->encoder, area.left * scale, area.top * scale, width * scale,
                              height * scale, false, NULL));
  for (int y = area.top; y < area.bottom; y++) write_row(gif, area, y, sparse);
  memcpy(gif->shown, gif->pending, sizeof gif->shown);
  gif->pending_since += delay;
}

// From the start of the pending image to the end of the frames added so far.
static int pending_delay(const Gif *gif) {
  int64_t now = gif->frames * 100 / FRAME_RATE;
  return (int)(now - now % SHORTEST_DELAY - gif->pending_since);
}

void gif_add(Gif *gif, const uint8_t *pixels) {
  int delay = pending_delay(gif);
  bool changed = memcmp(gif->pending, pixels, sizeof gif->pending) != 0;
  if (delay >= (changed ? SHORTEST_DELAY : LONGEST_DELAY)) write_pending(gif, delay);
  memcpy(gif->pending, pixels, sizeof gif->pending);
  gif->frames++;
}

bool gif_finish(Gif *gif, const char *path, Error *error) {
  write_pending(gif, MAX(pending_delay(gif), SHORTEST_DELAY));
  check(gif, EGifCloseFile(gif->encoder, NULL));
  bool saved = gif->failed ? fail_at(error, ERROR_USAGE, path, 0, "cannot write: out of memory")
                           : file_write(path, gif->file.data, gif->file.size, error);
  free(gif->file.data);
  free(gif);
  return saved;
}
