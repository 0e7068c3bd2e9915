#include "tools/starter.h"

#include "runtime/base/digest.h"
#include "runtime/base/palette.h"
#include "runtime/cart/files.h"
#include "runtime/cart/lines.h"
#include "runtime/cart/pack.h"
#include "runtime/os/file.h"
#include "tools/builtin_carts.h"
#include "tools/reference/writers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ID_WORDS_SIZE = 48 };

#define TEMPLATE_FILE(name, ...)                                                                   \
  {name, {(char *)(unsigned char[]){__VA_ARGS__}, sizeof(unsigned char[]){__VA_ARGS__} - 1}},

// The files of tools/template/.
static const struct {
  const char *name;
  Bytes content;
} template_files[] = {
#include "template.inc"
};

static void write_palette(Bytes *out) {
  text_add_format(out, "GIMP Palette\nName: dusk8\nColumns: %d\n# nyx8, by Javier Guerrero\n",
                  COLOR_COUNT);
  for (int i = 0; i < COLOR_COUNT; i++)
    text_add_format(out, "%3u %3u %3u\tcolour %d\n", PALETTE[i] >> 16, PALETTE[i] >> 8 & 255,
                    PALETTE[i] & 255, i);
}

static const struct {
  const char *name;
  void (*write)(Bytes *out);
} generated_files[] = {
    {"palette.gpl", write_palette},
    {".luarc.json", write_luals_settings},
    {LUALS_STUBS_FOLDER "/api.lua", write_luals_stubs},
    {".luacheckrc", write_luacheck_settings},
};

// One line of UTF-8, whatever the folder is called.
static void write_title(Bytes *out, const char *name) {
  for (size_t size; *name; name += MAX(size, 1)) {
    size = text_character_size(name, strlen(name));
    if (size == 0 || iscntrl((unsigned char)*name))
      text_add_char(out, '?');
    else
      text_add_bytes(out, name, size);
  }
}

// The name's words, with hyphens between. Where they cannot stand for the whole name, a digest
// follows, so that two carts do not come to share a save.
static void write_id(Bytes *out, const char *name) {
  int size = 0;
  bool after_gap = false, is_whole = true;
  for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
    if (*at >= 0x80 || size >= ID_WORDS_SIZE) {
      is_whole = false;
    } else if (isalnum(*at) || *at == '_') {
      size += text_add_format(out, "%s%c", after_gap ? "-" : "", tolower(*at));
      after_gap = false;
    } else if (*at != '\'') {
      after_gap = size > 0;
    }
  }
  if (is_whole && size > 0) return;
  text_add_format(out, "%s%08x", size > 0 ? "-" : "", (unsigned)digest_add(0, name, strlen(name)));
}

// The template's header, which ends at a blank line, gives way to the new cart's own.
static void write_main(Bytes *out, const char *source, const char *name) {
  text_add(out, "-- title: ");
  write_title(out, name);
  text_add(out, "\n-- id: ");
  write_id(out, name);
  text_add(out, strstr(source, "\n\n"));
}

static bool write_files(NewFolder *folder, const char *name, Error *error) {
  bool written = true;
  for (size_t i = 0; written && i < COUNT_OF(generated_files); i++) {
    AUTO(Bytes) text = text_begin();
    generated_files[i].write(&text);
    written = new_folder_add(folder, generated_files[i].name, text, error);
  }

  for (size_t i = 0; written && i < COUNT_OF(template_files); i++) {
    Bytes content = template_files[i].content;
    AUTO(Bytes) own = {0};
    if (strcmp(template_files[i].name, "main.lua") == 0) write_main(&own, content.data, name);
    written = new_folder_add(folder, template_files[i].name, own.data ? own : content, error);
  }
  return written;
}

bool starter_write_new(const char *folder, Error *error) {
  NewFolder made;
  bool has_begun = new_folder_begin(&made, folder, error);
  AUTO_FREE char *path = path_real(folder); // "." and "games/snake/" have names too
  return new_folder_end(&made,
                        has_begun && write_files(&made, path_name(path ? path : folder), error));
}

Cart *starter_load_template(Error *error) {
  AUTO(CartFiles) *files = cart_files_in_memory("template");
  for (size_t i = 0; i < COUNT_OF(template_files); i++)
    files->write(files, template_files[i].name, template_files[i].content, error);
  return cart_read(files, error);
}

// Its own id keeps the remix from the original's saves.
static void rename_cart(Bytes *source, const char *name) {
  Bytes renamed = text_begin();
  const char *rest = source->data;
  for (Span line; line_next(&rest, &line);) {
    if (text_starts_with(line.text, "-- title:")) {
      text_add_format(&renamed, "%.*s remix", SPAN_WHOLE(line));
    } else if (text_starts_with(line.text, "-- id:")) {
      text_add(&renamed, "-- id: ");
      write_id(&renamed, name);
    } else {
      text_add_bytes(&renamed, line.text, line.size);
    }
    text_add_char(&renamed, '\n');
  }

  free(source->data);
  *source = renamed;
}

static bool write_remix(const char *builtin, const char *folder, Error *error) {
  AUTO(Cart) *cart = builtin_cart_load(builtin_cart_find(builtin, false), error);
  if (!cart) return false;
  rename_cart(&cart->modules[0].source, folder);
  return cart_write_folder(cart, folder, error);
}

char *starter_make(const char *builtin, Error *error) {
  const char *stem = *builtin ? builtin : "game";
  char *folder = text_format("my-%s", stem);
  for (int number = 2; path_exists(folder); number++) {
    free(folder);
    folder = text_format("my-%s-%d", stem, number);
  }

  if (*builtin ? write_remix(builtin, folder, error) : starter_write_new(folder, error))
    return folder;
  free(folder);
  return NULL;
}
