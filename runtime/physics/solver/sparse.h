// Solves A x = b, where A is symmetric and positive definite, and made of 3 by 3 blocks that are
// mostly zero: one for each node, and one for each link between two nodes.
//
// Nodes are eliminated one by one, those with the fewest links first, which links their neighbours
// to each other. A chain or a tree gains no links, so it takes linear time.
#pragma once

#include "runtime/physics/step.h"

typedef struct Triple {
  double at[3];
} Triple;

typedef struct SparseNode {
  double block[3][3];      // only the lower half is used
  int links, degree;       // the first of its list, and how many lead to nodes that are left
  int column, column_size; // its links when it was eliminated, as a run of Sparse.columns
  int mark, marked_link;
  bool eliminated;
} SparseNode;

typedef struct SparseLink {
  double block[3][3]; // the rows are those of `later`
  int nodes[2], next[2];
  int later; // the node that outlasts the other, or 0 until one goes
} SparseLink;

// Node 0 and link 0 are no part of A: what is added to them is lost.
typedef struct Sparse {
  WORLD_LIST(SparseNode) nodes;
  WORLD_LIST(SparseLink) links;
  IndexList order, left, columns;
  IndexList updates; // the link between each two of a column's
  WORLD_LIST(Triple) x;
} Sparse;

void sparse_free(World *world, Sparse *matrix);

// Nodes are 1 to `count`.
bool sparse_begin(World *world, Sparse *matrix, int count);
// The link between two nodes, which is 0 if either is; or -1 if out of memory.
int sparse_link(World *world, Sparse *matrix, int a, int b);
// Chooses the order. `fits` is false if factoring would take over `budget` products of blocks.
bool sparse_order(World *world, Sparse *matrix, int budget, bool *fits);

// Zeroes A.
void sparse_clear(Sparse *matrix);
// Adds weight * J' J, where J is zero but for these parts at two nodes.
void sparse_add(Sparse *matrix, int a, int b, int link, const double jacobians[2][3],
                double weight);
// Replaces `x`, which holds b, with the solution. It uses A up.
void sparse_solve(Sparse *matrix);

// The products of blocks that each solution takes.
static inline int sparse_cost(const Sparse *matrix) {
  return matrix->order.count + matrix->columns.count + matrix->updates.count;
}
