// What lasts of a cart between runs: its save, its records and its kept saves.
//
// Other windows may use the same files, so every write reads, merges and writes under the storage's
// lock. Records merge by keeping the best. A save cannot merge, so one that the game has not seen
// is kept before it is replaced.
#pragma once

#include "runtime/saves/kept.h"
#include "runtime/saves/record_file.h"
#include "runtime/saves/save_file.h"

typedef enum SaveAccess {
  SAVE_CLOSED,    // nothing is read or written
  SAVE_CONTESTED, // the files are another cart's, and the player must be asked
  SAVE_OPEN,
} SaveAccess;

// How the slot stands to the files.
typedef struct SaveLedger {
  uint64_t seen; // the digest of the stored text that the slot's own follows from
  bool text_is_new, owner_is_new, records_are_new;
  size_t displaced_written;
} SaveLedger;

// All zeros is a closed slot.
typedef struct SaveSlot {
  SaveAccess access;
  const Storage *storage;
  char *save_name, *records_name, *kept_name;
  SaveOwner claimant;
  char last_owner[SAVE_TITLE_SIZE]; // its title
  bool is_unclaimed;                // the files held nothing, so their owners no longer count

  Bytes text;      // the latest save; its data is NULL for none
  Records records; // even a closed slot has those of the run, so that they outlast a rewind
  KeptSave *kept;  // a list, as last read
  bool has_kept;   // one that the player has yet to be told of

  KeptSave *displaced; // a list, on its way to `kept`
  SaveLedger ledger;
  SaveLedger unconfirmed; // what the writes since save_slot_confirm took off the ledger
  bool has_unconfirmed;
} SaveSlot;

// On false, `trouble` is for the player, and the slot can still be used: it lacks what was damaged
// and set aside, or else is closed. `load` is for save_file_admits.
bool save_slot_open(SaveSlot *slot, const Storage *storage, const Cart *cart, const char *location,
                    CartLoader *load, Error *trouble);

// The player's answer for a contested slot: to open it, or to play without.
void save_slot_decide(SaveSlot *slot, bool share);

// Tells saves apart. `text` is NULL for no save.
uint64_t save_digest(const char *text, size_t size);

// Takes a new save from a game whose own, until then, had the digest `before`.
void save_slot_put(SaveSlot *slot, uint64_t before, const char *text, size_t size);

void save_slot_put_records(SaveSlot *slot, const Records *records);

// Makes `kept[index]` the save, and keeps the present one in its place.
void save_slot_bring_back(SaveSlot *slot, size_t index);

bool save_slot_is_unwritten(const SaveSlot *slot);

// Writes what is unwritten. After a failure it still is. False also if a file had to be set aside.
bool save_slot_flush(SaveSlot *slot, Error *trouble);

// For storage that may drop writes after all: one or the other follows each round of them.
void save_slot_confirm(SaveSlot *slot);
void save_slot_take_back(SaveSlot *slot);

// These take in what other windows have written. The save's is for a game that is about to start.
bool save_slot_refresh_records(SaveSlot *slot, Error *trouble);
bool save_slot_refresh_kept(SaveSlot *slot, Error *trouble);
bool save_slot_refresh_save(SaveSlot *slot, Error *trouble);

void save_slot_free(SaveSlot *slot);
