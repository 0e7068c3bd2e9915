// Copies of an arena's pages in use. Pages that did not change are shared between snapshots.
#pragma once

#include "runtime/base/arena.h"

typedef struct Snapshot Snapshot;

// Memory for a snapshot that is yet to be taken. Getting a fresh page from the system takes several
// times as long as copying one, and on a virtual machine twenty times. All zeros is empty.
typedef struct SnapshotRoom {
  struct Page **pages; // a list
} SnapshotRoom;

// Grows or shrinks it to that many of the arena's pages.
void snapshot_room_resize(SnapshotRoom *room, size_t pages);

// `earlier` and `room` may be NULL. It uses `room` as far as that goes. Snapshots can be freed in
// any order.
Snapshot *snapshot_take(const Arena *arena, const Snapshot *earlier, SnapshotRoom *room);

// Only into the arena that it was taken from: it is full of that arena's addresses.
void snapshot_restore(const Snapshot *snapshot, Arena *arena);

// The host memory that taking it added.
size_t snapshot_added_bytes(const Snapshot *snapshot);

// Packs the pages that no other snapshot shares, and returns the host memory released. They are
// then slower to restore, and later snapshots cannot share them.
size_t snapshot_compact(Snapshot *snapshot);

// Returns the host memory released, which leaves out pages that other snapshots still share.
size_t snapshot_free(Snapshot *snapshot);
