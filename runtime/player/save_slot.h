// A cart's real save, "saves/ID.save": its save text, then a line for each cart that may use it.
//
//   owner CART_DIGEST LOCATION_DIGEST TITLE
//
// A cart that matches either digest has only been edited or moved. Any other must ask the player.
#pragma once

#include "runtime/cart/cart.h"
#include "runtime/player/storage.h"

enum { SAVE_OWNER_LIMIT = 8, SAVE_TITLE_SIZE = 48 };

typedef enum SaveAccess {
  SAVE_CLOSED, // nothing is read or written
  SAVE_CONTESTED,
  SAVE_OPEN,
} SaveAccess;

typedef struct SaveOwner {
  uint64_t cart, location;
  char title[SAVE_TITLE_SIZE];
} SaveOwner;

// All zeros is a closed slot.
typedef struct SaveSlot {
  SaveAccess access;
  const Storage *storage;
  char *name;
  Bytes text; // the latest save; its data is NULL for none
  bool unwritten;
  SaveOwner claimant, owners[SAVE_OWNER_LIMIT]; // the latest first
  int owner_count;
} SaveSlot;

// On false, `trouble` is for the player, and the slot can still be used: it is empty if a damaged
// save was set aside, and otherwise closed.
bool save_slot_open(SaveSlot *slot, const Storage *storage, const Cart *cart, const char *location,
                    Error *trouble);

// The player's answer for a contested save: to open it, or to play without.
void save_slot_decide(SaveSlot *slot, bool share);

// `text` is NULL for no save.
void save_slot_put(SaveSlot *slot, const char *text, size_t size);

// Writes what is unwritten. After a failure it still is.
bool save_slot_flush(SaveSlot *slot, Error *error);

void save_slot_free(SaveSlot *slot);
