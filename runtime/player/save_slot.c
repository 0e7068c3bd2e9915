#include "runtime/player/save_slot.h"

#include "runtime/base/digest.h"
#include "runtime/cart/save.h"
#include <inttypes.h>
#include <stdlib.h>

static const char OWNER[] = "owner ";

// Only printable ASCII, so that the file stays text wherever the title is cut.
static void set_title(SaveOwner *owner, Span title) {
  size_t size = MIN(title.size, sizeof owner->title - 1);
  for (size_t i = 0; i < size; i++)
    owner->title[i] = (char)(title.text[i] >= ' ' && title.text[i] <= '~' ? title.text[i] : '?');
  owner->title[size] = '\0';
}

static void parse_owner(SaveSlot *slot, Span line) {
  SaveOwner owner = {0};
  if (slot->owner_count == SAVE_OWNER_LIMIT ||
      !span_whole(span_take_word(&line), 16, UINT64_MAX, &owner.cart) ||
      !span_whole(span_take_word(&line), 16, UINT64_MAX, &owner.location))
    return;
  set_title(&owner, span_trim(line));
  slot->owners[slot->owner_count++] = owner;
}

static bool parse(SaveSlot *slot, Bytes stored, Error *error) {
  Bytes clean = {0}, text = text_begin();
  if (!text_clean(slot->name, span_of_bytes(stored), &clean, error)) return false;
  Lines lines = {.file = slot->name, .rest = span_of_bytes(clean), .error = error};
  for (Span line; lines_next(&lines, &line);) {
    if (span_take_prefix(&line, OWNER))
      parse_owner(slot, line);
    else if (line.size > 0)
      text_add_format(&text, "%.*s\n", (int)line.size, line.text);
  }
  free(clean.data);
  // Owners alone are what saveData(nil) leaves.
  bool whole = (text.size == 0 && slot->owner_count > 0) || save_check(text.data, text.size, error);
  if (whole && text.size > 0)
    slot->text = text;
  else
    free(text.data);
  return whole;
}

static bool is_from_a_later_version(Bytes stored) {
  Span rest = span_of_bytes(stored);
  uint64_t version = 0;
  return span_take_prefix(&rest, "dusk8 save ") &&
         span_whole(span_take_word(&rest), 10, UINT32_MAX, &version) && version > SAVE_VERSION;
}

static bool is_taken(const Storage *storage, const char *name) {
  Bytes bytes = {0};
  Error error;
  bool taken = storage->read(storage->context, name, &bytes, &error) ? bytes.data != NULL
                                                                     : error.kind == ERROR_CART;
  free(bytes.data);
  return taken;
}

static bool set_aside(SaveSlot *slot, Error *trouble) {
  char *aside = NULL;
  for (int number = 1; !aside || is_taken(slot->storage, aside); number++) {
    free(aside);
    aside = text_format("%s.damaged-%d", slot->name, number);
  }
  if (slot->storage->rename(slot->storage->context, slot->name, aside, trouble)) {
    slot->owner_count = 0;
    save_slot_decide(slot, true);
    fail(trouble, ERROR_CART, "the save was damaged, and is set aside as %s", aside);
  }
  free(aside);
  return false;
}

static bool is_owned(const SaveSlot *slot) {
  for (int i = 0; i < slot->owner_count; i++)
    if (slot->owners[i].cart == slot->claimant.cart ||
        slot->owners[i].location == slot->claimant.location)
      return true;
  return !slot->text.data;
}

bool save_slot_open(SaveSlot *slot, const Storage *storage, const Cart *cart, const char *location,
                    Error *trouble) {
  *slot = (SaveSlot){.storage = storage};
  if (!cart->id) return true;
  slot->name = text_format("saves/%s.save", cart->id);
  slot->claimant = (SaveOwner){cart_digest(cart), digest_add(0, location, strlen(location))};
  set_title(&slot->claimant, span_of(cart->title ? cart->title : cart->id));

  Bytes stored = {0};
  if (!storage->read(storage->context, slot->name, &stored, trouble))
    return trouble->kind == ERROR_CART && set_aside(slot, trouble);
  bool later = stored.data && is_from_a_later_version(stored);
  bool whole = !stored.data || (!later && parse(slot, stored, trouble));
  free(stored.data);
  if (later)
    return fail(trouble, ERROR_CART, "%s is from a newer dusk8: playing without it", slot->name);
  if (!whole) return set_aside(slot, trouble);
  slot->access = SAVE_CONTESTED;
  if (is_owned(slot)) save_slot_decide(slot, true);
  return true;
}

void save_slot_decide(SaveSlot *slot, bool share) {
  if (!share) {
    save_slot_free(slot);
    return;
  }
  slot->access = SAVE_OPEN;
  // Noted now, even if the cart never saves, so that an edit and then a move is still no stranger.
  slot->unwritten = slot->text.data && (slot->owners[0].cart != slot->claimant.cart ||
                                        slot->owners[0].location != slot->claimant.location);
  SaveOwner owners[SAVE_OWNER_LIMIT] = {slot->claimant};
  int count = 1;
  for (int i = 0; i < slot->owner_count && count < SAVE_OWNER_LIMIT && slot->text.data; i++)
    if (slot->owners[i].location != slot->claimant.location) owners[count++] = slot->owners[i];
  memcpy(slot->owners, owners, sizeof owners);
  slot->owner_count = count;
}

void save_slot_put(SaveSlot *slot, const char *text, size_t size) {
  if (slot->access != SAVE_OPEN) return;
  if (size == slot->text.size && (size == 0 || memcmp(text, slot->text.data, size) == 0)) return;
  free(slot->text.data);
  slot->text = (Bytes){text ? text_copy(text, size) : NULL, size};
  slot->unwritten = true;
}

bool save_slot_flush(SaveSlot *slot, Error *error) {
  if (!slot->unwritten) return true;
  Bytes file = text_begin();
  text_add(&file, slot->text.data ? slot->text.data : "");
  for (const SaveOwner *owner = slot->owners; owner < slot->owners + slot->owner_count; owner++)
    text_add_format(&file, "%s%016" PRIx64 " %016" PRIx64 " %s\n", OWNER, owner->cart,
                    owner->location, owner->title);
  const Storage *storage = slot->storage;
  slot->unwritten = !storage->write(storage->context, slot->name, file.data, file.size, error);
  free(file.data);
  return !slot->unwritten;
}

void save_slot_free(SaveSlot *slot) {
  free(slot->name);
  free(slot->text.data);
  *slot = (SaveSlot){0};
}
