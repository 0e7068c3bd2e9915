// Lines, rectangles, circles and polygons. The time that each takes depends only on the part that
// is in sight, and clipping changes none of that part's pixels.
#pragma once

#include "runtime/gfx/canvas.h"

typedef struct Vertex {
  double x, y;
  bool ends_outline; // it joins back to the first vertex of its outline
} Vertex;

// Both ends are drawn. The pixels are Bresenham's while the longer span is under 2^17.
void gfx_line(Canvas *canvas, int64_t x1, int64_t y1, int64_t x2, int64_t y2, uint8_t value);

// The same for any numbers, which are floored. Draws nothing unless all are finite.
void gfx_line_between(Canvas *canvas, Vertex from, Vertex to, uint8_t value);

// The right and bottom edges are left out.
ALWAYS_INLINE void gfx_rect_fill(Canvas *canvas, int64_t left, int64_t top, int64_t right,
                                 int64_t bottom, uint8_t value) {
  canvas_fill(canvas, canvas_cells(canvas, left, top, right, bottom), value);
}

void gfx_rect_stroke(Canvas *canvas, int64_t left, int64_t top, int64_t right, int64_t bottom,
                     uint8_t value);

// A circle is 2 * radius - 1 pixels across.
void gfx_circle_fill(Canvas *canvas, int64_t x, int64_t y, int64_t radius, uint8_t value);
void gfx_circle_stroke(Canvas *canvas, int64_t x, int64_t y, int64_t radius, uint8_t value);

// For numbers beyond COORDINATE_LIMIT, whose last digit is coarser than a pixel: the disc covers
// all that is in sight or none of it.
void gfx_circle_fill_vast(Canvas *canvas, double x, double y, double radius, uint8_t value);

// One or more outlines, one after another. The last vertex ends an outline.
typedef struct Polygon {
  Vertex *vertices;
  size_t count;
} Polygon;

// The middle of the bounding box.
Vertex polygon_centre(Polygon polygon);

// Turns the vertices clockwise.
void polygon_turn(Polygon polygon, double degrees, Vertex centre);

// These two draw nothing unless every vertex is finite.

// Vertices round half up.
void gfx_polygon_stroke(Canvas *canvas, Polygon polygon, uint8_t value);

// Draws pixel x, y if that point is inside by the even-odd rule. A point on a left or top edge is
// inside and one on a right or bottom edge is not, so neighbours meet without a seam.
void gfx_polygon_fill(Canvas *canvas, Polygon polygon, uint8_t value);
