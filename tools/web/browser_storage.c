#include "tools/web/browser_storage.h"

#include <stdlib.h>
#include <string.h>

// These are in imports.js. All that a session stores is text. If the browser refuses it, the page
// holds on to it and tells the player.
char *page_get_item(const char *name);                  // from malloc; or NULL if there is none
void page_set_item(const char *name, const char *text); // NULL removes it

static bool read_item(void *context, const char *name, Bytes *bytes, Error *error) {
  (void)context, (void)error;
  char *text = page_get_item(name);
  *bytes = (Bytes){text, text ? strlen(text) : 0};
  return true;
}

static bool write_item(void *context, const char *name, const void *data, size_t size,
                       Error *error) {
  (void)context, (void)error;
  AUTO_FREE char *text = text_copy(data, size);
  page_set_item(name, text);
  return true;
}

static bool rename_item(void *context, const char *name, const char *new_name, Error *error) {
  (void)context, (void)error;
  AUTO_FREE char *text = page_get_item(name);
  page_set_item(new_name, text);
  page_set_item(name, NULL);
  return true;
}

const Storage BROWSER_STORAGE = {.read = read_item, .write = write_item, .rename = rename_item};
