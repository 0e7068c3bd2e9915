#include "runtime/physics/solver/sparse.h"

enum { WORK_PER_PRODUCT = 25, WORK_PER_LINK = 3, WORK_PER_NODE = 15 };

void sparse_free(World *world, Sparse *matrix) {
  LIST_FREE(world, matrix->nodes);
  LIST_FREE(world, matrix->links);
  LIST_FREE(world, matrix->order);
  LIST_FREE(world, matrix->left);
  LIST_FREE(world, matrix->columns);
  LIST_FREE(world, matrix->updates);
  LIST_FREE(world, matrix->x);
}

bool sparse_begin(World *world, Sparse *matrix, int count) {
  if (!LIST_RESERVE(world, matrix->nodes, count + 1) || !LIST_RESERVE(world, matrix->links, 1) ||
      !LIST_RESERVE(world, matrix->order, count) || !LIST_RESERVE(world, matrix->left, count) ||
      !LIST_RESERVE(world, matrix->x, count + 1))
    return false;

  matrix->nodes.count = count + 1;
  matrix->links.count = 1;
  matrix->order.count = matrix->columns.count = matrix->updates.count = 0;
  for (int i = 0; i <= count; i++) {
    SparseNode *node = &matrix->nodes.items[i];
    node->links = node->degree = node->mark = 0;
    node->eliminated = false;
  }
  work_charge(WORK_PER_NODE * (int64_t)count);
  return true;
}

static int next_link(const SparseLink *link, int node) {
  return link->next[link->nodes[0] != node];
}

static int far_node(const SparseLink *link, int node) {
  return link->nodes[link->nodes[0] == node];
}

static int add_link(World *world, Sparse *matrix, int a, int b) {
  SparseLink *link = LIST_ADD(world, matrix->links);
  if (!link) return -1;

  link->later = 0;
  link->nodes[0] = a;
  link->nodes[1] = b;
  for (int side = 0; side < 2; side++) {
    SparseNode *node = &matrix->nodes.items[link->nodes[side]];
    link->next[side] = node->links;
    node->links = matrix->links.count - 1;
    node->degree++;
  }
  return matrix->links.count - 1;
}

int sparse_link(World *world, Sparse *matrix, int a, int b) {
  if (a == 0 || b == 0) return 0;

  const SparseLink *links = matrix->links.items;
  int node = matrix->nodes.items[a].degree < matrix->nodes.items[b].degree ? a : b;
  for (int i = matrix->nodes.items[node].links; i; i = next_link(&links[i], node)) {
    if (far_node(&links[i], node) == a + b - node) return i;
    work_charge(WORK_PER_LINK);
  }
  return add_link(world, matrix, a, b);
}

// Links the far end of item `entry` of a column to those of the items before it.
static bool link_neighbours(World *world, Sparse *matrix, int column, int entry) {
  SparseNode *nodes = matrix->nodes.items;
  int node = matrix->links.items[matrix->columns.items[entry]].later;
  for (int i = nodes[node].links; i; i = next_link(&matrix->links.items[i], node)) {
    SparseNode *neighbour = &nodes[far_node(&matrix->links.items[i], node)];
    neighbour->mark = node;
    neighbour->marked_link = i;
    work_charge(WORK_PER_LINK);
  }

  for (int i = column; i < entry; i++) {
    int other = matrix->links.items[matrix->columns.items[i]].later;
    int link =
        nodes[other].mark == node ? nodes[other].marked_link : add_link(world, matrix, node, other);
    int *update = link < 0 ? NULL : LIST_ADD(world, matrix->updates);
    if (!update) return false;
    *update = link;
  }
  return true;
}

static bool eliminate(World *world, Sparse *matrix, int index) {
  SparseNode *node = &matrix->nodes.items[index];
  if (!LIST_RESERVE(world, matrix->columns, matrix->columns.count + node->degree)) return false;
  node->eliminated = true;
  node->column = matrix->columns.count;
  node->column_size = node->degree;
  matrix->order.items[matrix->order.count++] = index;

  for (int i = node->links; i; i = next_link(&matrix->links.items[i], index)) {
    SparseLink *link = &matrix->links.items[i];
    if (link->later) continue;
    link->later = far_node(link, index);
    matrix->nodes.items[link->later].degree--;
    matrix->columns.items[matrix->columns.count++] = i;
  }
  assert(matrix->columns.count == node->column + node->column_size);

  for (int entry = node->column + 1; entry < matrix->columns.count; entry++)
    if (!link_neighbours(world, matrix, node->column, entry)) return false;
  return true;
}

bool sparse_order(World *world, Sparse *matrix, int budget, bool *fits) {
  const SparseNode *nodes = matrix->nodes.items;
  int *left = matrix->left.items, count = matrix->nodes.count - 1;
  for (int i = 0; i < count; i++) left[i] = i + 1;

  // Each round takes the nodes with up to `most` links.
  *fits = false;
  for (int most = 1; count > 0;) {
    int kept = 0, fewest = INT32_MAX;
    for (int i = 0; i < count; i++) {
      // The end of a chain leaves the next link as its end.
      for (int index = left[i]; !nodes[index].eliminated && nodes[index].degree <= most;) {
        if (!eliminate(world, matrix, index)) return false;
        if (matrix->updates.count > budget) return true;
        if (nodes[index].column_size == 1)
          index = matrix->links.items[matrix->columns.items[nodes[index].column]].later;
      }
      if (!nodes[left[i]].eliminated) left[kept++] = left[i];
    }

    work_charge(WORK_PER_LINK * (int64_t)count);
    count = kept;
    for (int i = 0; i < count; i++) fewest = MIN(fewest, nodes[left[i]].degree);
    most = MAX(fewest, 2);
  }
  *fits = true;
  return true;
}

void sparse_clear(Sparse *matrix) {
  for (int i = 0; i < matrix->nodes.count; i++)
    memset(matrix->nodes.items[i].block, 0, sizeof matrix->nodes.items[i].block);
  for (int i = 0; i < matrix->links.count; i++)
    memset(matrix->links.items[i].block, 0, sizeof matrix->links.items[i].block);
}

// block += weight * left' right
ALWAYS_INLINE void add_outer(double block[3][3], const double left[3], const double right[3],
                             double weight, bool lower_half) {
  const double items[3] = {left[0], left[1], left[2]};
  const double scaled[3] = {right[0] * weight, right[1] * weight, right[2] * weight};
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) {
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++)
      if (j <= i || !lower_half) block[i][j] += items[i] * scaled[j];
  }
}

void sparse_add(Sparse *matrix, int a, int b, int link, const double jacobians[2][3],
                double weight) {
  if (a) add_outer(matrix->nodes.items[a].block, jacobians[0], jacobians[0], weight, true);
  if (b) add_outer(matrix->nodes.items[b].block, jacobians[1], jacobians[1], weight, true);
  if (!link) return;

  SparseLink *between = &matrix->links.items[link];
  int later = between->later == b;
  add_outer(between->block, jacobians[later], jacobians[!later], weight, false);
}

// A node's block as L D L', with ones on the diagonal of L. An inverse would lose the bodies'
// masses, which are millions of times less than the rows' stiffness.
typedef struct Pivot {
  double l10, l20, l21;
  double inverse[3]; // of D
} Pivot;

// Rounding can leave nothing of a pivot that is small beside its diagonal.
ALWAYS_INLINE double inverse_of(double pivot, double diagonal) {
  return 1 / MAX(pivot, fabs(diagonal) * 1e-15 + 1e-100);
}

// The factors replace the block's lower half.
ALWAYS_INLINE Pivot factor_block(double block[3][3]) {
  Pivot pivot;
  pivot.inverse[0] = inverse_of(block[0][0], block[0][0]);
  pivot.l10 = block[1][0] * pivot.inverse[0];
  pivot.l20 = block[2][0] * pivot.inverse[0];
  pivot.inverse[1] = inverse_of(block[1][1] - pivot.l10 * block[1][0], block[1][1]);
  double rest = block[2][1] - pivot.l20 * block[1][0];
  pivot.l21 = rest * pivot.inverse[1];
  pivot.inverse[2] =
      inverse_of(block[2][2] - pivot.l20 * block[2][0] - pivot.l21 * rest, block[2][2]);

  block[1][0] = pivot.l10;
  block[2][0] = pivot.l20;
  block[2][1] = pivot.l21;
  for (int i = 0; i < 3; i++) block[i][i] = pivot.inverse[i];
  return pivot;
}

// Solves L y = row, in place.
ALWAYS_INLINE void forward(const Pivot *pivot, double row[3]) {
  row[1] -= pivot->l10 * row[0];
  row[2] -= pivot->l20 * row[0] + pivot->l21 * row[1];
}

ALWAYS_INLINE double dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// block -= left * inverse(D) * right'
ALWAYS_INLINE void subtract_product(double block[3][3], double left[3][3], const Pivot *pivot,
                                    double right[3][3], bool lower_half) {
#pragma GCC unroll 3
  for (int i = 0; i < 3; i++) {
    const double scaled[3] = {left[i][0] * pivot->inverse[0], left[i][1] * pivot->inverse[1],
                              left[i][2] * pivot->inverse[2]};
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++)
      if (j <= i || !lower_half) block[i][j] -= dot(scaled, right[j]);
  }
}

// Takes a node out of the equations of those that outlast it. Returns the updates that are left.
static const int *reduce(Sparse *matrix, int index, const int *update) {
  SparseNode *nodes = matrix->nodes.items, *node = &nodes[index];
  SparseLink *links = matrix->links.items;
  const int *columns = matrix->columns.items;
  double *x = matrix->x.items[index].at;
  Pivot pivot = factor_block(node->block);
  forward(&pivot, x);
  const double scaled[3] = {x[0] * pivot.inverse[0], x[1] * pivot.inverse[1],
                            x[2] * pivot.inverse[2]};

  for (int i = 0; i < node->column_size; i++) {
    SparseLink *link = &links[columns[node->column + i]];
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
      forward(&pivot, link->block[row]);
      matrix->x.items[link->later].at[row] -= dot(link->block[row], scaled);
    }
    subtract_product(nodes[link->later].block, link->block, &pivot, link->block, true);

    for (int j = 0; j < i; j++) {
      SparseLink *other = &links[columns[node->column + j]], *between = &links[*update++];
      bool is_later = between->later == link->later;
      subtract_product(between->block, is_later ? link->block : other->block, &pivot,
                       is_later ? other->block : link->block, false);
    }
  }
  return update;
}

// Those that outlast the node have been solved.
static void substitute(Sparse *matrix, int index) {
  const SparseNode *node = &matrix->nodes.items[index];
  Triple x = matrix->x.items[index];
  for (int i = 0; i < node->column_size; i++) {
    const SparseLink *link = &matrix->links.items[matrix->columns.items[node->column + i]];
    const double *later = matrix->x.items[link->later].at;
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++)
      x.at[j] -= link->block[0][j] * later[0] + link->block[1][j] * later[1] +
                 link->block[2][j] * later[2];
  }

  x.at[2] *= node->block[2][2];
  x.at[1] = x.at[1] * node->block[1][1] - node->block[2][1] * x.at[2];
  x.at[0] = x.at[0] * node->block[0][0] - node->block[2][0] * x.at[2] - node->block[1][0] * x.at[1];
  matrix->x.items[index] = x;
}

void sparse_solve(Sparse *matrix) {
  const int *update = matrix->updates.items;
  for (int i = 0; i < matrix->order.count; i++)
    update = reduce(matrix, matrix->order.items[i], update);

  for (int i = matrix->order.count - 1; i >= 0; i--) substitute(matrix, matrix->order.items[i]);
  matrix->x.items[0] = (Triple){{0}};
  work_charge(WORK_PER_PRODUCT * (int64_t)sparse_cost(matrix));
}
