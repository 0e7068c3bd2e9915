// A folder's PNG images, and the bound on the work of reading its art.
#include "runtime/base/list.h"
#include "runtime/cart/folder.h"
#include <inttypes.h>
#include <stdlib.h>

enum { ART_FILE_LIMIT = 32 << 20, EFFORT_LIMIT = 256 << 20, EFFORT_PER_PIXEL = 16 };

bool folder_spend(Folder *folder, const char *path, int64_t effort) {
  if (effort > EFFORT_LIMIT - folder->effort)
    return fail_at(folder->loader.error, ERROR_CART, path, 0,
                   "too large: the cart's images and maps take over %d MiB to unpack",
                   EFFORT_LIMIT >> 20);
  folder->effort += effort;
  return true;
}

bool folder_read_art(Folder *folder, const char *file, Bytes *content) {
  return folder->files->read(folder->files, file, ART_FILE_LIMIT, content, folder->loader.error) &&
         folder_spend(folder, folder_path(folder, file), (int64_t)content->size);
}

bool folder_read_bitmap(Folder *folder, const char *file, SizeCheck *check, Bitmap *bitmap) {
  const char *path = folder_path(folder, file);
  Error *error = folder->loader.error;
  bitmap->palette = folder->loader.cart->palette;
  AUTO(Bytes) png = {0};
  return folder_read_art(folder, file, &png) &&
         bitmap_measure(path, span_of_bytes(png), bitmap, error) &&
         (!check || check(folder, path, bitmap)) &&
         folder_spend(folder, path, (int64_t)EFFORT_PER_PIXEL * bitmap->width * bitmap->height) &&
         bitmap_decode(path, span_of_bytes(png), bitmap, error);
}

// Warns if any of the pixels that were taken were off the palette, and frees them.
static void finish_bitmap(Folder *folder, const char *file, Bitmap *bitmap) {
  if (bitmap->off_palette > 0)
    loader_warn(&folder->loader,
                "%s: %d pixels are off the palette and got the nearest colours; the first is "
                "#%06" PRIx32 " at %d,%d",
                folder_path(folder, file), bitmap->off_palette, bitmap->first_rgb, bitmap->first_x,
                bitmap->first_y);
  free(bitmap->rgba);
}

// How many sprites start along a side. The last may be cut short, and the far margin may be
// missing.
static int sprites_along(int side, SheetCut cut) {
  int pitch = SPRITE_SIZE + cut.spacing;
  return MAX((side - 2 * cut.margin + pitch - 1) / pitch,
             (side - cut.margin + cut.spacing) / pitch);
}

static bool is_cut_short(int side, SheetCut cut) {
  return cut.margin + sprites_along(side, cut) * (SPRITE_SIZE + cut.spacing) - cut.spacing > side;
}

static bool check_sheet_size(Folder *folder, const char *path, const Bitmap *bitmap) {
  SheetCut cut = folder->loader.sprite_notes.cut;
  int columns = sprites_along(bitmap->width, cut), rows = sprites_along(bitmap->height, cut);
  if (columns <= 0 || rows <= 0)
    return fail_at(folder->loader.error, ERROR_CART, path, 0,
                   "the image is %dx%d, which leaves nothing inside a margin of %d", bitmap->width,
                   bitmap->height, cut.margin);
  return columns * rows <= SPRITE_COUNT ||
         fail_at(folder->loader.error, ERROR_CART, path, 0,
                 "the image is %dx%d, which is %d sprites: the limit is %d, such as 512x512; crop "
                 "it, or move pictures to images/",
                 bitmap->width, bitmap->height, columns * rows, SPRITE_COUNT);
}

// Text may add sprites where the image has none, and give types to those that it has.
static bool check_headings(const Folder *folder, const bool *in_image, int columns) {
  const SpriteNotes *notes = &folder->loader.sprite_notes;
  EACH(const SpriteHeading, heading, notes->headings) {
    if (heading->has_rows && in_image[heading->number])
      return lines_fail(&heading->where, "sprite %d is defined twice: it is also in sprites.png",
                        heading->number);
    if (!heading->has_rows && heading->number >= folder->image_sprites)
      return lines_fail(&heading->where,
                        "sprite %d has no rows, and sprites.png ends with sprite %d",
                        heading->number, folder->image_sprites - 1);
  }
  return !notes->columns_line.file || folder->loader.cart->sprites.columns == columns ||
         lines_fail(&notes->columns_line,
                    "sprites.png has %d columns: say so, or leave columns out", columns);
}

static bool cut_sheet(Folder *folder, Bitmap *bitmap) {
  SpriteSheet *sheet = &folder->loader.cart->sprites;
  SheetCut cut = folder->loader.sprite_notes.cut;
  int columns = sprites_along(bitmap->width, cut), pitch = SPRITE_SIZE + cut.spacing;
  folder->image_sprites = columns * sprites_along(bitmap->height, cut);

  bool in_image[SPRITE_COUNT] = {0};
  for (int number = 0; number < folder->image_sprites; number++) {
    uint8_t sprite[SPRITE_SIZE][SPRITE_SIZE];
    int x = cut.margin + number % columns * pitch, y = cut.margin + number / columns * pitch;
    if (!bitmap_cut(bitmap, x, y, sprite)) continue;
    memcpy(sheet->pixels[number], sprite, sizeof sprite);
    sheet->defined[number] = in_image[number] = true;
  }
  if (!check_headings(folder, in_image, columns)) return false;
  sheet->columns = columns;

  if (is_cut_short(bitmap->width, cut) || is_cut_short(bitmap->height, cut))
    loader_warn(&folder->loader,
                "%s: the image is %dx%d, so its last sprites are filled out with transparency. If "
                "it has gaps between sprites, put a line such as 'sheet margin=1 spacing=1' in "
                "sprites.txt",
                folder_path(folder, "sprites.png"), bitmap->width, bitmap->height);
  return true;
}

bool folder_read_sheet(Folder *folder) {
  Bitmap bitmap = {.transparent = folder->loader.sprite_notes.cut.transparent};
  bool read = folder_read_bitmap(folder, "sprites.png", check_sheet_size, &bitmap) &&
              cut_sheet(folder, &bitmap);
  finish_bitmap(folder, "sprites.png", &bitmap);
  loader_add_source(&folder->loader, (AssetSource){ASSET_SPRITES, "", "sprites.png"});
  return read;
}

static bool check_image_size(Folder *folder, const char *path, const Bitmap *bitmap) {
  if (MAX(bitmap->width, bitmap->height) > IMAGE_MAX_SIDE)
    return fail_at(folder->loader.error, ERROR_CART, path, 0,
                   "the image is %dx%d, but a grid has at most %d cells a side", bitmap->width,
                   bitmap->height, IMAGE_MAX_SIDE);
  return loader_check_room(&folder->loader, &(Lines){path}, bitmap->width * bitmap->height);
}

bool folder_read_image(Folder *folder, const char *file, Image *image) {
  Bitmap bitmap = {.transparent = NO_RGB};
  if (!folder_read_bitmap(folder, file, check_image_size, &bitmap)) return false;
  image->width = bitmap.width;
  image->height = bitmap.height;
  for (int y = 0; y < bitmap.height; y++)
    for (int x = 0; x < bitmap.width; x++)
      cells_put(&image->cells, x, y, image_value(bitmap_pixel(&bitmap, x, y)));
  finish_bitmap(folder, file, &bitmap);
  return true;
}

void folder_give_back_sprites(Folder *folder, int next_sprite) {
  if (folder->next_sprite == next_sprite) return;
  folder->next_sprite = next_sprite;
  for (ptrdiff_t i = 0; i < arrlen(folder->tile_images); i++) {
    TileImage *image = folder->tile_images[i];
    for (ptrdiff_t at = hmlen(image->squares) - 1; at >= 0; at--) {
      int corner = image->squares[at].key;
      if (image->squares[at].value > next_sprite) (void)hmdel(image->squares, corner);
    }
  }
}

void folder_finish_tile_images(Folder *folder) {
  for (ptrdiff_t i = 0; i < arrlen(folder->tile_images); i++) {
    TileImage *image = folder->tile_images[i];
    finish_bitmap(folder, image->file, &image->bitmap);
    hmfree(image->squares);
    free(image->file);
    free(image);
  }
  arrfree(folder->tile_images);
}
