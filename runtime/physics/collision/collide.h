// Where two shapes touch, or nearly do. This is geometry alone: it knows nothing of time or mass.
#pragma once

#include "runtime/physics/step.h"

typedef struct Shape {
  ShapeKind kind;
  Vec turn;
  double radius;
  Vec half;           // of a box
  const Piece *piece; // of cells, with `solid`
  const Solid *solid;
  bool is_wall; // it is fixed and solid
  bool smooth;  // steps of one cell stand for a slope
} Shape;

// A point of shape `a` that is near shape `b`.
typedef struct Touch {
  Vec normal;  // from `b` to `a`
  Vec arm;     // from a's centre to the point
  Vec arm_b;   // from b's centre to the point of `b` that it faces
  double gap;  // negative for an overlap
  bool corner; // it faces a corner or a curve, so the normal changes as soon as it moves
  bool ghost;  // the shapes only graze corners here, and must not hold each other up
  bool buried; // it is deep inside `b`, and the normal is the nearest way out
  bool needed; // by the solver
  // For sorting touches into manifolds: those that face one way, and its place among them.
  int group;
  double along;
} Touch;

// One question to collide_shapes.
typedef struct Collision {
  World *world; // the touches are appended to World.touches
  const Shape *a, *b;
  Vec offset;    // from b's centre to a's
  double reach;  // wider gaps may be left out
  bool settling; // they hardly move
  bool failed;   // out of memory
} Collision;

static inline Shape shape_of(const Body *body) {
  const Piece *piece = body->piece;
  return (Shape){body->shape,
                 body->turn,
                 body->radius,
                 body->half,
                 piece,
                 piece ? &piece->solid : NULL,
                 body->fixed && !body->sensor,
                 piece && piece->cell < 2};
}

// Sliding along a slope can take a shape into one of its steps. Pushing it out again would keep a
// heap rocking for ever, so one that is settling meets the step itself once it is this deep.
static inline bool collision_follows_slope(const Collision *collision, double gap) {
  return !collision->settling || gap > -0.05;
}

void collide_shapes(Collision *collision);

// For the collide functions. `arm` and `gap` give the rest. NULL if out of memory.
Touch *collision_add(Collision *collision, Vec normal, Vec arm, double gap);

// collide_boxes.c

void collide_circle_box(Collision *collision);
void collide_box_box(Collision *collision);
void collide_box_cells(Collision *collision);

// No more than the gap between the rectangles that hold two bodies.
double boxes_separation(const Body *a, const Body *b, Vec offset);

// Where a line enters an upright box at the origin. One that starts inside never does.
bool box_ray(Vec half, Vec from, Vec move, SolidStop *stop);
