#include "tools/web/browser_storage.h"

#include <stdlib.h>
#include <string.h>

// These are in imports.js. All that a session stores is text.
char *page_read(const char *name);                   // from malloc; or NULL if there is none
bool page_write(const char *name, const char *text); // NULL removes it

static bool refused(Error *error) {
  return fail(error, ERROR_USAGE, "this browser is not keeping saves or settings");
}

static bool read_item(void *context, const char *name, Bytes *bytes, Error *error) {
  (void)context, (void)error;
  char *text = page_read(name);
  *bytes = (Bytes){text, text ? strlen(text) : 0};
  return true;
}

static bool write_item(void *context, const char *name, const void *data, size_t size,
                       Error *error) {
  (void)context;
  char *text = text_copy(data, size);
  bool written = page_write(name, text) || refused(error);
  free(text);
  return written;
}

static bool rename_item(void *context, const char *name, const char *new_name, Error *error) {
  (void)context;
  char *text = page_read(name);
  bool renamed = (page_write(new_name, text) && page_write(name, NULL)) || refused(error);
  free(text);
  return renamed;
}

const Storage BROWSER_STORAGE = {NULL, read_item, write_item, rename_item};
