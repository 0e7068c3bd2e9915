// A cart folder while it is being read.
#pragma once

#include "runtime/cart/art/bitmap.h"
#include "runtime/cart/files.h"
#include "runtime/cart/loader.h"

// An image that Tiled's maps take tiles from.
typedef struct TileImage {
  char *file;
  Bitmap bitmap;
  struct {
    int key, value; // a square's corner, y * width + x; and its sprite's number plus 1
  } * squares;
} TileImage;

typedef struct Folder {
  Loader loader;
  CartFiles *files;
  char **names;
  struct {
    char *key;
    bool value;
  } * paths;        // those that folder_path has given
  size_t text_size; // of the code and text that has been read
  int64_t effort;   // see folder_spend

  int image_sprites;       // sprites.png holds the numbers below this
  int next_sprite;         // the first that a tileset may take
  TileImage **tile_images; // a list
} Folder;

// What messages call the file. It lasts until the cart is loaded.
const char *folder_path(Folder *folder, const char *file);

// A file whose name has other capitals than this one, or ".txt" after it; or NULL.
const char *folder_near_name(const Folder *folder, const char *file);

// A small file can stand for much: it may inflate, or name another file a thousand times. So its
// readers count what they do, at about a unit a byte, and this fails once a folder has had its
// share.
bool folder_spend(Folder *folder, const char *path, int64_t effort);

// Reads a file of another program's, which the packed cart will not hold as it is.
bool folder_read_art(Folder *folder, const char *file, Bytes *content);

// Decodes a PNG for the cart's palette. `check` sees its size first, and may be NULL.
typedef bool SizeCheck(Folder *folder, const char *path, const Bitmap *bitmap);
bool folder_read_bitmap(Folder *folder, const char *file, SizeCheck *check, Bitmap *bitmap);

// sprites.png, after all text about sprites.
bool folder_read_sheet(Folder *folder);

// A PNG in images/.
bool folder_read_image(Folder *folder, const char *file, Image *image);

// After a map has been left out: `next_sprite` is as it was before that map.
void folder_give_back_sprites(Folder *folder, int next_sprite);

// After the last map.
void folder_finish_tile_images(Folder *folder);

// Warns of the files that look like assets, and that nothing has read.
void folder_warn_of_unused(Folder *folder);
