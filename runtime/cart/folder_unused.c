// Files that their author may expect the cart to use, and what to do about each.
#include "runtime/base/list.h"
#include "runtime/cart/folder.h"
#include "runtime/os/path.h"

#define PAINTINGS "ase aseprite bmp gif jpeg jpg kra ora piskel psd pxo pyxel svg tga webp xcf"
#define LEVELS "ldtk ogmo oel stm"

// `folder` is "" for the top of the cart. Stems and endings are parted by spaces; no stem is any.
static const struct {
  const char *folder, *stems, *endings, *advice;
} HINTS[] = {
    {"", "sprites", PAINTINGS, "export it as sprites.png, and keep it in a folder such as art/"},
    {"", "sprite spritesheet sprite_sheet sprite-sheet sheet tiles tileset", "png",
     "a cart's sheet is named sprites.png, and other pictures go in images/"},
    {"", "sprites.png sprites.txt map.txt map.csv map.tmx map.tmj sound.txt", "png txt csv tmx tmj",
     "it has two endings, of which your file manager may hide one"},
    {"", "map", "png", "move it to images/, for Grid.image(\"map\")"},
    {"", "map", "json xml", "if it is from Tiled, save it as map.tmj or map.tmx"},
    {"", NULL, LEVELS, "export it for Tiled as map.tmx, and keep it in a folder such as art/"},
    {"", NULL, "tmx tmj", "rename it to map.tmx or map.tmj, or move it to maps/ for loadMap"},
    {"", NULL, "hex", "to use it, name it in the header of main.lua, as in -- palette: NAME.hex"},
    {"", "sound music", "wav mp3 ogg mid", "a cart's sound is the notes in sound.txt"},
    {"images/", NULL, PAINTINGS, "export it as a PNG, and keep it in a folder such as art/"},
    {"images/", NULL, "png txt", "give it a plain name, with its folder and ending in lower case"},
    {"maps/", NULL, LEVELS " json", "save it for Tiled, as .tmx or .tmj"},
    {"maps/", NULL, "tmx tmj csv txt",
     "give it a plain name, with its folder and ending in lower case"},
};

static bool is_among(Span word, const char *words) {
  for (Span rest = span_of(words); rest.size > 0;) {
    Span other = span_take_word(&rest);
    if (other.size == word.size && text_start_same_letters(other.text, word.text, word.size))
      return true;
  }
  return false;
}

static const char *advice_for(const char *file) {
  const char *name = path_name(file), *dot = strrchr(name, '.');
  if (!dot || name[0] == '.') return NULL;
  if (name == file && text_starts_with(file, "map_") && strcmp(dot, ".csv") == 0)
    return "Tiled writes a CSV file for each layer: save the map itself as map.tmx instead";

  for (size_t i = 0; i < COUNT_OF(HINTS); i++) {
    const char *folder = HINTS[i].folder;
    bool is_there = *folder ? text_start_same_letters(file, folder, strlen(folder)) : name == file;
    if (is_there && is_among(span_of(dot + 1), HINTS[i].endings) &&
        (!HINTS[i].stems || is_among((Span){name, (size_t)(dot - name)}, HINTS[i].stems)))
      return HINTS[i].advice;
  }
  return NULL;
}

static bool was_read(Folder *folder, const char *file) {
  AUTO_FREE char *path = cart_files_path(folder->files, file);
  return shgeti(folder->paths, path) >= 0;
}

static void warn_of(Folder *folder, const char *file) {
  for (size_t i = 0; i < COUNT_OF(CART_ASSET_FILES); i++) {
    if (!text_same_letters(file, CART_ASSET_FILES[i])) continue;
    loader_warn(&folder->loader, "%s: rename it to %s, in lower case, for it to be read",
                folder_path(folder, file), CART_ASSET_FILES[i]);
    return;
  }

  const char *advice = advice_for(file);
  if (advice) loader_warn(&folder->loader, "%s: left out: %s", folder_path(folder, file), advice);
  if (!text_ends_with(file, "/")) return;
  const char *path = folder_path(folder, file);
  loader_warn(&folder->loader, "%.*s: left out: it is a symbolic link to a folder",
              (int)strlen(path) - 1, path);
}

void folder_warn_of_unused(Folder *folder) {
  for (ptrdiff_t i = 0; i < arrlen(folder->names); i++)
    if (!was_read(folder, folder->names[i])) warn_of(folder, folder->names[i]);
}
