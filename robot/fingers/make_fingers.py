#!/usr/bin/env python3
"""Write the SO-101's two slim fingers as STL files for printing: make_fingers.py FOLDER.

Lengths are millimetres in the frame of the URDF's gripper_link, with the gripper's joint at zero:
the tool points along -z, and the moving jaw is on the +x side. Each finger is a union of convex
prisms. Their V-shaped teeth pass between each other, and draw a piece to the roll axis.
"""

import sys
from pathlib import Path

Point = tuple[float, float, float]
Outline = list[tuple[float, float]]
Prism = tuple[Outline, float, float]

TIP = -138.5
JAW_FACE = 7.9  # Where the inner face of each stock jaw is.
TOOTH: Outline = [(4.9, 0), (9.4, 0), (9.4, 4), (1.6, 7.9), (0.2, 7.5)]
TEETH = {"fixed": [(0.0, 2.0), (6.2, 8.2)], "moving": [(2.6, 4.8)]}  # Heights above the tip.


def rectangle(inner: float, outer: float, half_width: float) -> Outline:
    return [(inner, -half_width), (outer, -half_width), (outer, half_width), (inner, half_width)]


def prisms(finger: str) -> list[Prism]:
    """Return the tab that is glued to the jaw, the shank, and the two wings of each tooth."""
    parts = [(rectangle(6.4, JAW_FACE, 3.2), -108.0, -92.0), (rectangle(6.4, 9.4, 4), TIP, -105.6)]
    for low, high in TEETH[finger]:
        for wing in (TOOTH, [(x, -y) for x, y in reversed(TOOTH)]):
            parts.append((wing, TIP + low, TIP + high))
    if finger == "moving":
        return parts
    return [([(-x, -y) for x, y in outline], low, high) for outline, low, high in parts]


def triangles(prism: Prism) -> list[tuple[Point, Point, Point]]:
    """Return its faces, anticlockwise as seen from outside."""
    outline, low, high = prism
    bottom = [(x, y, low) for x, y in outline]
    top = [(x, y, high) for x, y in outline]
    faces = []
    for i in range(len(outline)):
        faces += [(bottom[i - 1], bottom[i], top[i]), (bottom[i - 1], top[i], top[i - 1])]
        if i >= 2:
            faces += [(top[0], top[i - 1], top[i]), (bottom[0], bottom[i], bottom[i - 1])]
    return faces


def stl(finger: str) -> str:
    lines = [f"solid {finger}"]
    for prism in prisms(finger):
        for face in triangles(prism):
            vertices = [f"vertex {x:g} {y:g} {z - TIP:g}" for x, y, z in face]
            lines += ["facet normal 0 0 0", "outer loop", *vertices, "endloop", "endfacet"]
    return "\n".join([*lines, f"endsolid {finger}", ""])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for finger in TEETH:
        (Path(sys.argv[1]) / f"so101-{finger}-finger.stl").write_text(stl(finger))


if __name__ == "__main__":
    main()
