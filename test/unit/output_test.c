#include "runtime/audio/audio.h"
#include "runtime/base/palette.h"
#include "runtime/base/random.h"
#include "runtime/os/file.h"
#include "runtime/output/gif.h"
#include "runtime/output/png.h"
#include "runtime/output/rgba.h"
#include "runtime/output/wav.h"
#include "test/unit/scratch.h"
#include "test/unit/unit.h"
#include <gif_lib.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { FILM_FRAMES = 120 };

static char *folder, *path;
static Error error;
static uint8_t film[FILM_FRAMES][SCREEN_PIXELS];

// Noise, then in turn: scattered changes, a still, one small change, and a still.
static int set_up(__attribute__((unused)) void **state) {
  Random random = {1};
  for (int i = 0; i < SCREEN_PIXELS; i++) film[0][i] = (uint8_t)random_up_to(&random, 7);
  for (int frame = 1; frame < FILM_FRAMES; frame++) {
    memcpy(film[frame], film[frame - 1], SCREEN_PIXELS);
    const int changes[] = {20, 0, 1, 0};
    for (int i = 0; i < changes[frame / 30]; i++)
      film[frame][random_up_to(&random, SCREEN_PIXELS - 1)] ^= 5;
  }
  folder = scratch_create();
  path = text_format("%s/output", folder);
  return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
  free(path);
  return scratch_remove(folder);
}

static Bytes read_back(void) {
  Bytes bytes;
  assert_true(file_read(path, 1 << 24, &bytes, &error));
  return bytes;
}

static void assert_color(const uint8_t *rgba, int color) {
  assert_int_equal(rgba[0] << 16 | rgba[1] << 8 | rgba[2], PALETTE[color]);
  assert_int_equal(rgba[3], 255);
}

static void assert_image(const uint8_t *rgba, const uint8_t *pixels, int scale) {
  for (int y = 0; y < SCREEN_SIZE * scale; y++)
    for (int x = 0; x < SCREEN_SIZE * scale; x++, rgba += 4)
      assert_color(rgba, pixels[y / scale * SCREEN_SIZE + x / scale]);
}

TEST(colors_become_rgba_at_any_length_and_alignment) {
  for (size_t count = 0; count < 40; count++) {
    uint8_t rgba[200] = {0};
    rgba_from_colors(rgba + 1, film[0] + count, count, PALETTE);
    for (size_t i = 0; i < count; i++) assert_color(rgba + 1 + 4 * i, film[0][count + i]);
    assert_int_equal(rgba[1 + 4 * count], 0);
  }
}

TEST(a_png_reads_back) {
  uint8_t pixels[SCREEN_PIXELS];
  assert_true(png_write(path, film[0], PALETTE, 1, &error));
  assert_true(png_read(path, pixels, PALETTE, &error));
  assert_memory_equal(pixels, film[0], SCREEN_PIXELS);
}

TEST(a_png_scales) {
  Bytes png = png_encode(film[0], PALETTE, 3);
  int width, height, channels;
  uint8_t *rgba =
      stbi_load_from_memory((uint8_t *)png.data, (int)png.size, &width, &height, &channels, 4);
  assert_true(rgba && width == 3 * SCREEN_SIZE && height == width);
  assert_image(rgba, film[0], 3);
  stbi_image_free(rgba);
  free(png.data);
}

static void assert_refused(const char *cause) {
  uint8_t pixels[SCREEN_PIXELS];
  assert_false(png_read(path, pixels, PALETTE, &error));
  assert_int_equal(error.kind, ERROR_CART);
  assert_contains(error.message, cause);
}

static void save_bytes(__attribute__((unused)) void *context, void *data, int size) {
  assert_true(file_write(path, data, (size_t)size, &error));
}

TEST(what_is_not_a_screen_is_refused) {
  save_bytes(NULL, "text", 4);
  assert_refused("not a PNG");
  assert_true(png_write(path, film[0], PALETTE, 2, &error));
  assert_refused("256x256");
  stbi_write_png_to_func(save_bytes, NULL, SCREEN_SIZE, SCREEN_SIZE, 1, film[0], 0);
  assert_refused("off the palette");
  Bytes png = png_encode(film[0], PALETTE, 1);
  save_bytes(NULL, png.data, (int)png.size / 2);
  assert_refused("damaged");
  free(png.data);
}

TEST(a_wav_has_its_header_and_samples) {
  int16_t samples[AUDIO_FRAME_SAMPLES] = {0x0102, [AUDIO_FRAME_SAMPLES - 1] = -2};
  AUTO(Bytes) wav = wav_begin();
  wav_add(&wav, samples);
  wav_add(&wav, samples);
  assert_true(wav_write(path, wav, &error));
  Bytes file = read_back();
  assert_int_equal(file.size, 44 + 2 * sizeof samples);
  assert_memory_equal(file.data,
                      "RIFF\xa0\x0b\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x88\x58\1\0\2\0\x10\0"
                      "data\x7c\x0b\0\0\2\1",
                      46);
  assert_memory_equal(file.data + 44 + sizeof samples, samples, sizeof samples);
  free(file.data);
}

// Records `frames` frames, of which each `stride`th moves on through the film.
static GifFileType *record_gif(int frames, int stride, int scale) {
  Gif *gif = gif_begin(PALETTE, scale);
  for (int frame = 0; frame < frames; frame++) gif_add(gif, film[frame / stride]);
  assert_true(gif_finish(gif, path, &error));
  GifFileType *file = or_abort(DGifOpenFileName(path, NULL));
  assert_int_equal(DGifSlurp(file), GIF_OK);
  assert_true(file->SWidth == SCREEN_SIZE * scale && file->SHeight == file->SWidth);
  return file;
}

// Draws an image as a viewer does, and returns its delay.
static int show(GifFileType *file, int index, uint8_t *rgba) {
  GraphicsControlBlock control;
  assert_int_equal(DGifSavedExtensionToGCB(file, index, &control), GIF_OK);
  assert_int_equal(control.DisposalMode, DISPOSE_DO_NOT);
  assert_true(control.DelayTime >= 2);
  GifImageDesc area = file->SavedImages[index].ImageDesc;
  for (int i = 0; i < area.Width * area.Height; i++) {
    int entry = file->SavedImages[index].RasterBits[i];
    GifColorType color = file->SColorMap->Colors[entry];
    size_t at = (size_t)(area.Top + i / area.Width) * file->SWidth + area.Left + i % area.Width;
    if (entry != control.TransparentColor)
      memcpy(rgba + 4 * at, (uint8_t[]){color.Red, color.Green, color.Blue, 255}, 4);
  }
  return control.DelayTime;
}

TEST(a_gif_shows_the_right_frame_at_the_right_time) {
  for (int scale = 1; scale <= 2; scale++) {
    GifFileType *file = record_gif(FILM_FRAMES, 1, scale);
    static uint8_t rgba[SCREEN_PIXELS * 2 * 2 * 4];
    memset(rgba, 0, sizeof rgba);
    int time = 0;
    for (int i = 0; i < file->ImageCount; i++) {
      int delay = show(file, i, rgba);
      assert_image(rgba, film[((time + 2) * FRAME_RATE - 1) / 100], scale);
      time += delay;
    }
    assert_int_equal(time, FILM_FRAMES * 100 / FRAME_RATE);
    assert_int_equal(file->ImageCount, 50);
    assert_memory_equal(file->SavedImages[0].ExtensionBlocks[0].Bytes, "NETSCAPE2.0", 11);
    DGifCloseFile(file, NULL);
  }
}

TEST(a_gif_stores_only_changes) {
  DGifCloseFile(record_gif(FILM_FRAMES, 1, 1), NULL);
  Bytes file = read_back();
  assert_true(file.size <
              SCREEN_PIXELS); // each whole frame of this noise would take over 6,000 bytes
  free(file.data);
}

TEST(a_gif_of_any_length_keeps_its_time) {
  const int lengths[][2] = {{0, 2}, {1, 2}, {6, 10}, {720 * FRAME_RATE, 72000}};
  for (size_t i = 0; i < COUNT_OF(lengths); i++) {
    GifFileType *file = record_gif(lengths[i][0], INT32_MAX, 1);
    static uint8_t rgba[SCREEN_PIXELS * 4];
    int time = 0;
    for (int image = 0; image < file->ImageCount; image++) time += show(file, image, rgba);
    assert_int_equal(time, lengths[i][1]);
    DGifCloseFile(file, NULL);
  }
}

TEST(a_bad_path_is_reported) {
  char *inside_a_file = text_format("%s/x", path);
  assert_false(gif_finish(gif_begin(PALETTE, 1), inside_a_file, &error));
  AUTO(Bytes) wav = wav_begin();
  assert_false(wav_write(inside_a_file, wav, &error));
  assert_false(png_write(inside_a_file, film[0], PALETTE, 1, &error));
  assert_int_equal(error.kind, ERROR_USAGE);

  free(inside_a_file);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(colors_become_rgba_at_any_length_and_alignment),
      cmocka_unit_test(a_png_reads_back),
      cmocka_unit_test(a_png_scales),
      cmocka_unit_test(what_is_not_a_screen_is_refused),
      cmocka_unit_test(a_wav_has_its_header_and_samples),
      cmocka_unit_test(a_gif_shows_the_right_frame_at_the_right_time),
      cmocka_unit_test(a_gif_stores_only_changes),
      cmocka_unit_test(a_gif_of_any_length_keeps_its_time),
      cmocka_unit_test(a_bad_path_is_reported),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
