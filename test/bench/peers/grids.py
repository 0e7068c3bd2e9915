"""Times OpenCV or contourpy: grids.py flood|label|contours < the output of grids.cart's `print`.

Prints the results as grids.cart does, and then the best time in microseconds.
"""

import sys
import time

NOT_INSTALLED = 77
LEVEL = 127.5

try:
    import contourpy
    import cv2
    import numpy
except ImportError:
    sys.exit(NOT_INSTALLED)


def flood(grid):
    def job(turn):
        return cv2.floodFill(grid, None, (0, 0), 2 + turn % 2, flags=4)

    return job, lambda result: [result[0]]


def label(grid):
    numbers = numpy.zeros(grid.shape, numpy.int32)

    def job(_):
        return cv2.connectedComponents(grid, numbers, connectivity=4)

    return job, lambda result: [result[0] - 1, numpy.bincount(result[1].ravel())[1:].max()]


def contours(grid):
    # Everything outside the grid is 0, so every outline closes.
    generator = contourpy.contour_generator(z=numpy.pad(grid, 1).astype(float))

    def summary(lines):
        points = numpy.concatenate([line[:-1] for line in lines]) - 1
        return [len(points), round(points.sum())]

    return lambda _: generator.lines(LEVEL), summary


def main():
    cv2.setNumThreads(1)
    rows = [list(bytes.fromhex(line)) for line in sys.stdin.read().split()[:-1]]
    jobs = {"flood": flood, "label": label, "contours": contours}
    job, summary = jobs[sys.argv[1]](numpy.array(rows, numpy.uint8))
    print(*summary(job(0)))
    best = float("inf")
    for turn in range(1, 300 if len(rows) <= 128 else 20):
        start = time.perf_counter()
        job(turn)
        best = min(best, time.perf_counter() - start)
    print(best * 1e6)


main()
