#include "runtime/saves/storage.h"

#include <stdlib.h>

enum { STORED_SIZE_LIMIT = 1 << 20 };

static bool read_file(void *folder, const char *name, Bytes *bytes, Error *error) {
  *bytes = (Bytes){0};
  if (!folder) return true;
  AUTO_FREE char *path = path_join(folder, name);
  bool absent = file_info(path).kind == FILE_ABSENT;
  return absent || file_read(path, STORED_SIZE_LIMIT, bytes, error);
}

static bool write_file(void *folder, const char *name, const void *data, size_t size,
                       Error *error) {
  if (!folder) return fail_at(error, ERROR_USAGE, name, 0, "cannot write: there is no data folder");
  AUTO_FREE char *path = path_join(folder, name);
  return folder_create_for(path, error) && file_write(path, data, size, error);
}

static bool rename_file(void *folder, const char *name, const char *new_name, Error *error) {
  AUTO_FREE char *path = path_join(folder, name), *new_path = path_join(folder, new_name);
  return file_rename(path, new_path, error);
}

Storage storage_in_folder(const char *folder) {
  return (Storage){(void *)folder, read_file, write_file, rename_file, folder};
}

FileLock *storage_lock(const Storage *storage) {
  // The write that follows meets any error too.
  if (!storage->folder || !folder_create(storage->folder, &(Error){0})) return NULL;

  AUTO_FREE char *path = path_join(storage->folder, "lock");
  return file_lock(path);
}

static bool is_taken(const Storage *storage, const char *name) {
  AUTO(Bytes) bytes = {0};
  Error error;
  return storage->read(storage->context, name, &bytes, &error) ? bytes.data != NULL
                                                               : error.kind == ERROR_CART;
}

static Found set_aside(const Storage *storage, const char *name, Error *trouble) {
  for (int number = 1;; number++) {
    AUTO_FREE char *aside = text_format("%s.damaged-%d", name, number);
    if (is_taken(storage, aside)) continue;
    if (!storage->rename(storage->context, name, aside, trouble)) return FOUND_UNUSABLE;
    fail(trouble, ERROR_CART, "a damaged file is set aside as %s", aside);
    return FOUND_DAMAGED;
  }
}

static bool is_from_a_later_version(Span text, const StoredFormat *format) {
  uint64_t version = 0;
  text = span_take_until(&text, '\n');
  return span_is(span_take_word(&text), "dusk8") && span_is(span_take_word(&text), format->kind) &&
         span_whole(span_take_word(&text), 10, UINT32_MAX, &version) &&
         version > (uint64_t)format->version;
}

Found storage_load(const Storage *storage, const char *name, const StoredFormat *format,
                   void *context, Error *trouble) {
  AUTO(Bytes) stored = {0}, clean = {0};
  if (!storage->read(storage->context, name, &stored, trouble))
    return trouble->kind == ERROR_CART ? set_aside(storage, name, trouble) : FOUND_UNUSABLE;
  if (!stored.data) return FOUND_WHOLE;

  bool is_text = text_clean(name, span_of_bytes(stored), &clean, trouble);
  bool is_later = is_from_a_later_version(span_of_bytes(is_text ? clean : stored), format);
  bool is_whole = is_text && !is_later && format->parse(span_of_bytes(clean), context);

  if (!is_later) return is_whole ? FOUND_WHOLE : set_aside(storage, name, trouble);
  fail(trouble, ERROR_CART, "%s is from a newer dusk8: playing without it", name);
  return FOUND_UNUSABLE;
}

bool storage_put(const Storage *storage, const char *name, Bytes text, Error *error) {
  bool written = storage->write(storage->context, name, text.data, text.size, error);
  free(text.data);
  return written;
}
