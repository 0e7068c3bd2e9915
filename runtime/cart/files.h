// A cart's files, wherever they are kept: in a folder, in a .cart file or in memory.
//
// A file's name is its path inside the cart, such as "enemies/bat.lua". A cart that is one file has
// only "main.lua", which is its whole text.
#pragma once

#include "runtime/cart/cart.h"

typedef struct CartFiles CartFiles;

struct CartFiles {
  char *name; // of the folder or the .cart file, for messages
  bool is_one_file;

  // Adds the names in no order. That of a link to a folder, which is not followed, ends with "/".
  bool (*list)(CartFiles *files, char ***names, Error *error);
  // The bytes as they were saved. The errors are those of file_read.
  bool (*read)(CartFiles *files, const char *file, size_t limit, Bytes *content, Error *error);
  // Replaces or creates the file in one step.
  bool (*write)(CartFiles *files, const char *file, Bytes content, Error *error);
  // A number that changes when the file does. It is 0 if there is no such file.
  uint64_t (*stamp)(CartFiles *files, const char *file);
  bool (*remove)(CartFiles *files, const char *file, Error *error);
  void (*close)(CartFiles *files); // for cart_files_free; may be NULL
};

// `path` is a folder or a .cart file. Nothing outside a folder is read, however its links point.
CartFiles *cart_files_on_disk(const char *path);

// A folder that has no files yet.
CartFiles *cart_files_in_memory(const char *name);

// `files` may be NULL.
void cart_files_free(CartFiles *files);
DEFINE_AUTO(CartFiles, CartFiles **files, cart_files_free(*files))

// The names in order, as a list for texts_free. Hidden folders and test/ may be left out.
bool cart_files_list(CartFiles *files, char ***names, Error *error);

// What messages call the file. The caller frees it.
char *cart_files_path(const CartFiles *files, const char *file);

// A number that changes when any file that the cart may be made from does.
uint64_t cart_files_stamp(CartFiles *files);

Cart *cart_read(CartFiles *files, Error *error);
