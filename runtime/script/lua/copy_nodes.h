// A table's keys can be copied whole, which costs far less than adding them one by one.
#pragma once

#include <lstate.h>
#include <ltable.h>

// Gives a white table that has no nodes the keys of `model`, which has some, and perhaps its
// values.
ALWAYS_INLINE void copy_nodes(lua_State *L, Table *table, const Table *model, bool with_values) {
  int size = sizenode(model);
  Node *nodes = luaM_newvector(L, size, Node);
  for (int n = 0; n < size; n++) {
    nodes[n] = model->node[n];
    if (!with_values) setempty(gval(&nodes[n]));
  }

  table->node = nodes;
  table->lastfree = nodes + (model->lastfree - model->node);
  table->nodemask = model->nodemask;
}
