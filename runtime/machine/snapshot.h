// Copies of an arena's pages in use. Pages that did not change are shared between snapshots.
#pragma once

#include "runtime/base/arena.h"
#include "runtime/base/auto.h"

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

// Packs its pages, where it can as changes to those of `earlier`, which is packed or NULL. They are
// then slower to restore, and snapshots taken later cannot share them. Returns the host memory
// released, which may be negative: a shared page is kept both ways until all who share it are
// packed.
ptrdiff_t snapshot_compact(Snapshot *snapshot, const Snapshot *earlier);

// Returns the host memory released, which leaves out pages that other snapshots still share.
size_t snapshot_free(Snapshot *snapshot);
DEFINE_AUTO(Snapshot, Snapshot **snapshot, snapshot_free(*snapshot))
