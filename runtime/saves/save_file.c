#include "runtime/saves/save_file.h"

#include "runtime/base/digest.h"
#include "runtime/cart/save.h"
#include "runtime/machine/events.h"
#include <inttypes.h>

// Only printable ASCII, so that the file stays text wherever the title is cut.
static void set_title(SaveOwner *owner, Span title) {
  size_t size = MIN(title.size, sizeof owner->title - 1);
  for (size_t i = 0; i < size; i++)
    owner->title[i] = (char)(title.text[i] >= ' ' && title.text[i] <= '~' ? title.text[i] : '?');
  owner->title[size] = '\0';
}

static void parse_owner(SaveFile *file, Span line) {
  Span word = span_take_word(&line);
  SaveOwner owner = {0}, *above = file->owner_count ? &file->owners[file->owner_count - 1] : &owner;
  line = span_trim(line);

  if (span_is(word, "copy")) {
    above->is_copy = true;
  } else if (span_is(word, "at")) {
    if (!quoted_take(&line, above->place, SAVE_PLACE_LIMIT, &(size_t){0})) above->place[0] = '\0';
  } else if (file->owner_count < SAVE_OWNER_LIMIT &&
             span_whole(word, 16, UINT64_MAX, &owner.cart) &&
             span_whole(span_take_word(&line), 16, UINT64_MAX, &owner.location)) {
    set_title(&owner, span_trim(line));
    file->owners[file->owner_count++] = owner;
  }
}

// A file from 0.1.0 does not say which of two equal carts is the copy, so either may be.
static void mark_unplaced_twins(SaveFile *file) {
  SaveOwner *end = file->owners + file->owner_count;
  for (SaveOwner *owner = file->owners; owner < end; owner++)
    for (SaveOwner *twin = owner + 1; twin < end; twin++)
      if (owner->cart == twin->cart && !owner->place[0] && !twin->place[0])
        owner->is_copy = twin->is_copy = true;
}

static bool parse(Span clean, void *context) {
  SaveFile *file = context;
  AUTO(Bytes) text = text_begin();
  Lines lines = {.rest = clean};
  for (Span line; lines_next(&lines, &line);) {
    if (span_take_prefix(&line, "owner "))
      parse_owner(file, line);
    else if (line.size > 0)
      text_add_format(&text, "%.*s\n", SPAN_WHOLE(line));
  }
  mark_unplaced_twins(file);

  // Owners alone are what saveData(nil) leaves, and what a cart with only records has.
  if (text.size == 0) return file->owner_count > 0;
  if (!save_check(text.data, text.size, &(Error){0})) return false;
  file->text = bytes_copy(text.data, text.size);
  return true;
}

Found save_file_read(SaveFile *file, const Storage *storage, const char *name, Error *trouble) {
  static const StoredFormat FORMAT = {"save", SAVE_VERSION, parse};
  *file = (SaveFile){0};
  return storage_load(storage, name, &FORMAT, file, trouble);
}

bool save_file_write(const SaveFile *file, const Storage *storage, const char *name, Error *error) {
  Bytes out = text_begin();
  if (file->text.data) text_add(&out, file->text.data);

  for (const SaveOwner *owner = file->owners; owner < file->owners + file->owner_count; owner++) {
    text_add_format(&out, "owner %016" PRIx64 " %016" PRIx64 " %s\n", owner->cart, owner->location,
                    owner->title);
    if (owner->place[0]) {
      text_add(&out, "owner at ");
      quoted_add(&out, span_of(owner->place));
      text_add_char(&out, '\n');
    }
    if (owner->is_copy) text_add(&out, "owner copy\n");
  }
  return storage_put(storage, name, out, error);
}

SaveOwner save_owner_of(const Cart *cart, const char *location) {
  SaveOwner owner = {cart_digest(cart), digest_add(0, location, strlen(location))};
  set_title(&owner, span_of(cart->title ? cart->title : cart->id));
  if (strlen(location) <= SAVE_PLACE_LIMIT) memcpy(owner.place, location, strlen(location));
  return owner;
}

static bool is_gone(const SaveOwner *owner, CartLoader *load) {
  if (!load || !owner->place[0]) return false;

  AUTO(Cart) *cart = load(owner->place, &(Error){0});
  return !cart;
}

bool save_file_admits(const SaveFile *file, SaveOwner *claimant, CartLoader *load) {
  const SaveOwner *end = file->owners + file->owner_count;
  for (const SaveOwner *owner = file->owners; owner < end; owner++) {
    bool is_edited_copy = owner->is_copy && owner->cart != claimant->cart;
    if (owner->location != claimant->location || is_edited_copy) continue;
    claimant->is_copy = owner->is_copy;
    return true;
  }

  bool has_twin = false, has_original = false, original_stays = false;
  for (const SaveOwner *owner = file->owners; owner < end; owner++) {
    if (owner->cart != claimant->cart) continue;
    has_twin = true;
    has_original |= !owner->is_copy;
    original_stays |= !owner->is_copy && !is_gone(owner, load);
  }
  claimant->is_copy = has_twin && (original_stays || !has_original);
  return has_twin;
}

void save_file_add_owner(SaveFile *file, const SaveOwner *owner) {
  // It takes the entry of the same location, or else a new one, or else the oldest.
  int index = 0;
  while (index < file->owner_count && file->owners[index].location != owner->location) index++;
  index = MIN(index, SAVE_OWNER_LIMIT - 1);
  file->owner_count = MAX(file->owner_count, index + 1);

  memmove(file->owners + 1, file->owners, (size_t)index * sizeof *owner);
  file->owners[0] = *owner;
}
