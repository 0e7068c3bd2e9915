// "saves/ID.records": a cart's records, each spelt as in an input file.
//
//   dusk8 records 1
//   record="best",37
#pragma once

#include "runtime/machine/records.h"
#include "runtime/saves/storage.h"

// Adds to `records`, which are on the host's heap. A damaged file still gives its good lines.
Found record_file_read(Records *records, const Storage *storage, const char *name, Error *trouble);

bool record_file_write(const Records *records, const Storage *storage, const char *name,
                       Error *error);
