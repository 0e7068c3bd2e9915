#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/cart/files.h"
#include "runtime/os/file.h"
#include <stdlib.h>
#include <string.h>

static bool may_hold_modules(const char *folder) {
  AUTO_FREE char *module = text_format("%sx.lua", folder);
  return cart_is_module_file(module);
}

// `prefix` is empty, or a folder with its slash. The limit on a module's name limits the depth.
static bool list_folder(CartFiles *files, const char *prefix, char ***names, Error *error) {
  AUTO_FREE char *folder = cart_files_path(files, prefix);
  AUTO_TEXTS char **entries = NULL;
  bool ok = folder_list(folder, &entries, error);
  for (ptrdiff_t i = 0; ok && i < arrlen(entries); i++) {
    AUTO_FREE char *inner = text_format("%s%s/", prefix, entries[i]);
    AUTO_FREE char *path = text_format("%s%s", folder, entries[i]);
    bool may_enter = may_hold_modules(inner);
    // A library's repository is often named like its module.
    FileInfo info = may_enter || text_ends_with(path, ".lua") ? file_info(path) : (FileInfo){0};
    if (info.kind == FILE_FOLDER && !info.is_link)
      ok = !may_enter || list_folder(files, inner, names, error);
    else
      arrput(*names, text_copy(inner, strlen(inner) - (info.kind != FILE_FOLDER)));
  }
  return ok;
}

static bool list_files(CartFiles *files, char ***names, Error *error) {
  if (!files->is_one_file) return list_folder(files, "", names, error);
  arrput(*names, text_format("main.lua"));
  return true;
}

static bool check_file(const CartFiles *files, const char *path, Error *error) {
  if (files->is_one_file) return true;
  AUTO_FREE char *folder = path_real(files->name);
  if (!folder || !path_is_inside(path, folder))
    return fail_at(error, ERROR_CART, path, 0,
                   "refused: it is a symbolic link to outside the cart's folder");

  // Opening a pipe or a device could wait for ever.
  return !path_exists(path) || path_is_file(path) ||
         fail_at(error, ERROR_CART, path, 0, "not an ordinary file");
}

static bool read_file(CartFiles *files, const char *file, size_t limit, Bytes *content,
                      Error *error) {
  AUTO_FREE char *path = cart_files_path(files, file);
  return check_file(files, path, error) && file_read(path, limit, content, error);
}

static bool write_file(CartFiles *files, const char *file, Bytes content, Error *error) {
  AUTO_FREE char *path = cart_files_path(files, file);
  return check_file(files, path, error) && folder_create_for(path, error) &&
         file_write(path, content.data, content.size, error);
}

static bool remove_file(CartFiles *files, const char *file, Error *error) {
  AUTO_FREE char *path = cart_files_path(files, file);
  return check_file(files, path, error) &&
         (file_remove(path) || fail_at(error, ERROR_USAGE, path, 0, "cannot remove it"));
}

static uint64_t stamp_file(CartFiles *files, const char *file) {
  AUTO_FREE char *path = cart_files_path(files, file);
  FileInfo info = file_info(path);
  const uint64_t facts[] = {info.number, info.size, (uint64_t)info.written, (uint64_t)info.changed};
  return info.kind == FILE_PLAIN ? digest_add(0, facts, sizeof facts) : 0;
}

CartFiles *cart_files_on_disk(const char *path) {
  CartFiles *files = or_abort(malloc(sizeof *files));
  *files = (CartFiles){
      text_clone(path), !path_is_folder(path), list_files, read_file, write_file, stamp_file,
      remove_file};
  return files;
}

Cart *cart_load(const char *path, Error *error) {
  AUTO(CartFiles) *files = cart_files_on_disk(path);
  return cart_read(files, error);
}
