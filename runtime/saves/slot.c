#include "runtime/saves/slot.h"

#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include <stdlib.h>
#include <string.h>
#include <time.h>

uint64_t save_digest(const char *text, size_t size) {
  return text ? digest_add(0, text, size) : 0;
}

static uint64_t digest_of(Bytes text) {
  return save_digest(text.data, text.size);
}

static void set_text(SaveSlot *slot, const char *text, size_t size) {
  free(slot->text.data);
  slot->text = text ? bytes_copy(text, size) : (Bytes){0};
}

// Returns whether any was better.
static bool merge_records(Records *into, const Records *from) {
  bool has_improved = false;
  for (int i = 0; i < from->count; i++)
    if (record_beats(&from->items[i], records_find(into, &from->items[i], i)))
      has_improved |= records_offer(into, &from->items[i], NULL) != NULL;
  return has_improved;
}

// Leaves the slot with the best of both, and knowing whether the file lacks any.
static Found meet_stored_records(SaveSlot *slot, Error *trouble) {
  Records stored = {0};
  Found found = record_file_read(&stored, slot->storage, slot->records_name, trouble);
  if (found != FOUND_UNUSABLE) {
    merge_records(&slot->records, &stored);
    slot->ledger.records_are_new = merge_records(&stored, &slot->records) || found == FOUND_DAMAGED;
  }
  records_free(&stored, NULL);
  return found;
}

static void settle_access(SaveSlot *slot, const SaveFile *stored, CartLoader *load) {
  const SaveOwner *last = &stored->owners[0];
  slot->is_unclaimed = !stored->text.data && (slot->records.count == 0 || stored->owner_count == 0);
  bool is_admitted = slot->is_unclaimed || save_file_admits(stored, &slot->claimant, load);
  slot->access = is_admitted ? SAVE_OPEN : SAVE_CONTESTED;
  memcpy(slot->last_owner, last->title, sizeof slot->last_owner);

  // Noted now, even if the cart never saves, so that an edit and then a move is still no stranger.
  slot->ledger.owner_is_new =
      !slot->is_unclaimed &&
      (last->cart != slot->claimant.cart || strcmp(last->place, slot->claimant.place) != 0);
}

bool save_slot_open(SaveSlot *slot, const Storage *storage, const Cart *cart, const char *location,
                    CartLoader *load, Error *trouble) {
  *slot = (SaveSlot){.storage = storage};
  if (!cart->id) return true;
  slot->save_name = text_format("saves/%s.save", cart->id);
  slot->records_name = text_format("saves/%s.records", cart->id);
  slot->kept_name = text_format("saves/%s.kept", cart->id);
  slot->claimant = save_owner_of(cart, location);

  SaveFile stored;
  Found save = save_file_read(&stored, storage, slot->save_name, trouble);
  Found records = save == FOUND_UNUSABLE ? save : meet_stored_records(slot, trouble);
  slot->text = stored.text;
  slot->ledger.seen = digest_of(stored.text);

  if (records == FOUND_UNUSABLE)
    save_slot_free(slot);
  else
    settle_access(slot, &stored, load);
  return save == FOUND_WHOLE && records == FOUND_WHOLE;
}

void save_slot_decide(SaveSlot *slot, bool share) {
  if (share)
    slot->access = SAVE_OPEN;
  else
    save_slot_free(slot);
}

static void displace(SaveSlot *slot, Bytes text, KeptReason reason) {
  bool is_on_its_way = arrlenu(slot->displaced) > slot->ledger.displaced_written &&
                       digest_of(arrlast(slot->displaced).text) == digest_of(text);
  if (!text.data || is_on_its_way) return;

  KeptSave save = {(int64_t)time(NULL), reason, bytes_copy(text.data, text.size)};
  arrput(slot->displaced, save);
}

void save_slot_put(SaveSlot *slot, uint64_t before, const char *text, size_t size) {
  uint64_t latest = digest_of(slot->text);
  if (slot->access != SAVE_OPEN) return;

  // Even a repeat counts, since another window may have replaced it.
  if (before != latest && save_digest(text, size) != latest)
    displace(slot, slot->text, KEPT_REWIND);
  set_text(slot, text, size);
  slot->ledger.text_is_new = true;
}

void save_slot_put_records(SaveSlot *slot, const Records *records) {
  if (!merge_records(&slot->records, records)) return;

  slot->ledger.records_are_new = true;
  slot->ledger.owner_is_new |= slot->is_unclaimed;
}

void save_slot_bring_back(SaveSlot *slot, size_t index) {
  displace(slot, slot->text, KEPT_SWAP);
  set_text(slot, slot->kept[index].text.data, slot->kept[index].text.size);
  slot->ledger.text_is_new = true;
}

bool save_slot_is_unwritten(const SaveSlot *slot) {
  const SaveLedger *ledger = &slot->ledger;
  return slot->access == SAVE_OPEN &&
         (ledger->text_is_new || ledger->owner_is_new || ledger->records_are_new);
}

// Trouble is noted, but only an unusable file stops a write.
static bool can_go_on(Found found, bool *is_clean) {
  *is_clean &= found == FOUND_WHOLE;
  return found != FOUND_UNUSABLE;
}

static bool write_displaced(SaveSlot *slot, bool *is_clean, Error *trouble) {
  if (!can_go_on(kept_read(&slot->kept, slot->storage, slot->kept_name, trouble), is_clean))
    return false;

  for (size_t i = slot->ledger.displaced_written; i < arrlenu(slot->displaced); i++) {
    kept_add(&slot->kept, &slot->displaced[i]);
    slot->has_kept |= slot->displaced[i].reason != KEPT_SWAP;
  }
  if (!kept_write(slot->kept, slot->storage, slot->kept_name, trouble)) return false;
  slot->ledger.displaced_written = arrlenu(slot->displaced);
  return true;
}

// Once the new save is safe, there is no need to keep it too, nor the one that it follows from and
// that another window kept for us. So two windows that save in turn keep one between them.
static bool drop_outdated(SaveSlot *slot, uint64_t followed, Error *trouble) {
  size_t count = arrlenu(slot->kept);
  for (size_t i = count; i-- > 0;) {
    uint64_t digest = digest_of(slot->kept[i].text);
    if (digest == slot->ledger.seen || (digest == followed && slot->kept[i].reason == KEPT_WINDOW))
      kept_remove(&slot->kept, i);
  }
  return arrlenu(slot->kept) == count ||
         kept_write(slot->kept, slot->storage, slot->kept_name, trouble);
}

static bool replace_save(SaveSlot *slot, SaveFile file, bool *is_clean, Error *trouble) {
  SaveLedger *ledger = &slot->ledger;
  uint64_t stored = digest_of(file.text), followed = ledger->seen;
  bool is_there = stored == followed && stored == digest_of(slot->text);
  if (is_there && !ledger->owner_is_new && arrlenu(slot->displaced) == ledger->displaced_written) {
    ledger->text_is_new = false;
    return true;
  }

  if (slot->is_unclaimed && !file.text.data) file.owner_count = 0;
  save_file_add_owner(&file, &slot->claimant);

  if (ledger->text_is_new) {
    bool is_unseen = stored != followed && stored != digest_of(slot->text);
    if (is_unseen) displace(slot, file.text, KEPT_WINDOW);
    file.text = slot->text;
  }

  bool keeps = ledger->displaced_written < arrlenu(slot->displaced);
  if (keeps && !write_displaced(slot, is_clean, trouble)) return false;
  if (!save_file_write(&file, slot->storage, slot->save_name, trouble)) return false;

  if (ledger->text_is_new) ledger->seen = digest_of(slot->text);
  ledger->text_is_new = ledger->owner_is_new = slot->is_unclaimed = false;
  return !keeps || drop_outdated(slot, followed, trouble);
}

static bool flush_save(SaveSlot *slot, bool *is_clean, Error *trouble) {
  if (!slot->ledger.text_is_new && !slot->ledger.owner_is_new) return true;

  SaveFile stored;
  Found found = save_file_read(&stored, slot->storage, slot->save_name, trouble);
  bool written = can_go_on(found, is_clean) && replace_save(slot, stored, is_clean, trouble);
  free(stored.text.data);
  return written;
}

static bool flush_records(SaveSlot *slot, bool *is_clean, Error *trouble) {
  bool *are_new = &slot->ledger.records_are_new;
  if (*are_new && !can_go_on(meet_stored_records(slot, trouble), is_clean)) return false;

  if (*are_new)
    *are_new = !record_file_write(&slot->records, slot->storage, slot->records_name, trouble);
  return !*are_new;
}

bool save_slot_flush(SaveSlot *slot, Error *trouble) {
  if (!save_slot_is_unwritten(slot)) return true;
  if (!slot->has_unconfirmed) slot->unconfirmed = slot->ledger;
  slot->unconfirmed.text_is_new |= slot->ledger.text_is_new;
  slot->has_unconfirmed = true;

  bool is_clean = true;
  FileLock *lock = storage_lock(slot->storage);
  bool save_is_written = flush_save(slot, &is_clean, trouble);
  bool records_are_written = flush_records(slot, &is_clean, trouble);
  file_unlock(lock);
  return save_is_written && records_are_written && is_clean;
}

void save_slot_confirm(SaveSlot *slot) {
  for (; slot->ledger.displaced_written > 0; slot->ledger.displaced_written--)
    kept_remove(&slot->displaced, 0);
  slot->has_unconfirmed = false;
}

void save_slot_take_back(SaveSlot *slot) {
  if (!slot->has_unconfirmed) return;

  bool text_is_new = slot->ledger.text_is_new || slot->unconfirmed.text_is_new;
  slot->ledger = slot->unconfirmed;
  slot->ledger.text_is_new = text_is_new;
  slot->ledger.owner_is_new = slot->ledger.records_are_new = true;
}

bool save_slot_refresh_records(SaveSlot *slot, Error *trouble) {
  return slot->access != SAVE_OPEN || meet_stored_records(slot, trouble) == FOUND_WHOLE;
}

bool save_slot_refresh_kept(SaveSlot *slot, Error *trouble) {
  if (slot->access != SAVE_OPEN) return true;

  Found found = kept_read(&slot->kept, slot->storage, slot->kept_name, trouble);
  for (size_t i = arrlenu(slot->kept); i-- > 0;)
    if (digest_of(slot->kept[i].text) == digest_of(slot->text)) kept_remove(&slot->kept, i);
  return found == FOUND_WHOLE;
}

bool save_slot_refresh_save(SaveSlot *slot, Error *trouble) {
  if (slot->access != SAVE_OPEN || slot->ledger.text_is_new) return true;

  SaveFile stored;
  SaveOwner claimant = slot->claimant;
  Found found = save_file_read(&stored, slot->storage, slot->save_name, trouble);
  if (found == FOUND_WHOLE && save_file_admits(&stored, &claimant, NULL)) {
    set_text(slot, stored.text.data, stored.text.size);
    slot->ledger.seen = digest_of(stored.text);
  }
  free(stored.text.data);
  return found == FOUND_WHOLE;
}

void save_slot_free(SaveSlot *slot) {
  free(slot->save_name);
  free(slot->records_name);
  free(slot->kept_name);
  free(slot->text.data);
  records_free(&slot->records, NULL);
  kept_free(&slot->kept);
  kept_free(&slot->displaced);
  *slot = (SaveSlot){0};
}
