#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/cart/files.h"
#include <stdlib.h>

typedef struct MemoryFile {
  char *key; // its name
  Bytes content;
  uint64_t stamp;
} MemoryFile;

typedef struct Memory {
  CartFiles files;
  MemoryFile *by_name;
} Memory;

static MemoryFile *find(CartFiles *files, const char *file) {
  return shgetp_null(((Memory *)files)->by_name, file);
}

static bool list_files(CartFiles *files, char ***names, Error *error) {
  (void)error;
  const MemoryFile *all = ((Memory *)files)->by_name;
  for (ptrdiff_t i = 0; i < shlen(all); i++) arrput(*names, text_clone(all[i].key));
  return true;
}

static bool read_file(CartFiles *files, const char *file, size_t limit, Bytes *content,
                      Error *error) {
  const MemoryFile *found = find(files, file);
  if (found && found->content.size <= limit) {
    *content = bytes_copy(found->content.data, found->content.size);
    return true;
  }

  AUTO_FREE char *path = cart_files_path(files, file);
  return found ? fail_at(error, ERROR_CART, path, 0, "too large: the limit is %zu MiB", limit >> 20)
               : fail_at(error, ERROR_USAGE, path, 0, "cannot open: there is no such file");
}

static bool remove_file(CartFiles *files, const char *file, Error *error) {
  (void)error;
  MemoryFile *found = find(files, file);
  if (found) free(found->content.data);
  (void)shdel(((Memory *)files)->by_name, file);
  return true;
}

static bool write_file(CartFiles *files, const char *file, Bytes content, Error *error) {
  Bytes copy = bytes_copy(content.data, content.size);
  MemoryFile fresh = {(char *)file, copy, digest_add(0, copy.data, copy.size)};
  remove_file(files, file, error);
  shputs(((Memory *)files)->by_name, fresh);
  return true;
}

static uint64_t stamp_file(CartFiles *files, const char *file) {
  const MemoryFile *found = find(files, file);
  return found ? found->stamp : 0;
}

static void close_files(CartFiles *files) {
  MemoryFile *all = ((Memory *)files)->by_name;
  for (ptrdiff_t i = 0; i < shlen(all); i++) free(all[i].content.data);
  shfree(all);
}

CartFiles *cart_files_in_memory(const char *name) {
  Memory *memory = or_abort(calloc(1, sizeof *memory));
  memory->files = (CartFiles){text_clone(name), false,      list_files,  read_file,
                              write_file,       stamp_file, remove_file, close_files};
  sh_new_strdup(memory->by_name);
  return &memory->files;
}
