// "saves/ID.kept": saves that were replaced by a game that had never seen them, the oldest first.
//
//   dusk8 kept 1
//   1798908366 rewind {best=37}
#pragma once

#include "runtime/saves/storage.h"

enum { KEPT_LIMIT = 12 };

typedef enum KeptReason {
  KEPT_REWIND, // a future that the player went back from had written it
  KEPT_WINDOW, // another window had
  KEPT_SWAP,   // the player brought another back
} KeptReason;

// As the file spells them.
extern const char *const KEPT_REASONS[];

typedef struct KeptSave {
  int64_t time; // when it was replaced, in seconds since 1970
  KeptReason reason;
  Bytes text; // as cart/save.h has it
} KeptSave;

// Each of these takes a list from base/list.h.

Found kept_read(KeptSave **kept, const Storage *storage, const char *name, Error *trouble);
bool kept_write(const KeptSave *kept, const Storage *storage, const char *name, Error *error);

// Adds a copy, in place of any equal save. Past the limit, one from a crowded moment goes.
void kept_add(KeptSave **kept, const KeptSave *save);

void kept_remove(KeptSave **kept, size_t index);
void kept_free(KeptSave **kept);
