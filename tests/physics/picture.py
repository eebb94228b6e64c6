"""Draws the bench without OpenGL, by painting its triangles from the back to the front."""

from pathlib import Path

import mujoco
import numpy as np
from PIL import Image, ImageDraw
from world import GEOM

SIZE, OVERSAMPLING, PIXELS_PER_METRE = np.array([800, 600]), 2, 1500
TOWARDS = np.array([0.55, -0.68, 0.48]) / np.linalg.norm([0.55, -0.68, 0.48])
RIGHT = np.cross([0, 0, 1], TOWARDS) / np.linalg.norm(np.cross([0, 0, 1], TOWARDS))
UP = np.cross(TOWARDS, RIGHT)
CENTRE = np.array([0.17, 0, 0.055])


def lathe(kind: int, radius: float, half: float) -> np.ndarray:
    """Return the triangles of a cylinder, a capsule or a sphere."""
    if kind == GEOM.mjGEOM_CYLINDER:
        outline = [(0, -half), (radius, -half), (radius, half), (0, half)]
    else:
        angles = np.linspace(-np.pi / 2, np.pi / 2, 8)
        outline = [(radius * np.cos(a), radius * np.sin(a) + half * np.sign(a)) for a in angles]
    turns = np.linspace(0, 2 * np.pi, 17)
    rings = np.array([[(r * np.cos(t), r * np.sin(t), z) for t in turns] for r, z in outline])
    a, b, c, d = rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]
    return np.concatenate([np.stack(corners, 2) for corners in ((a, b, c), (a, c, d))]).reshape(
        -1, 3, 3
    )


def triangles_of(model: mujoco.MjModel, index: int) -> tuple[np.ndarray, tuple[int, int, int]]:
    geom = model.geom(index)
    if geom.type[0] != GEOM.mjGEOM_MESH:
        is_white = model.body(geom.bodyid[0]).name[0].isupper()
        return lathe(geom.type[0], *geom.size[:2]), (250, 245, 230) if is_white else (70, 60, 60)
    mesh = model.mesh(geom.dataid[0])
    faces = model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]]
    color = (
        (220, 50, 40)
        if geom.group[0] == 1
        else (60, 60, 65)
        if "sts" in mesh.name
        else (255, 205, 50)
    )
    return model.mesh_vert[mesh.vertadr[0] + faces], color


def project(points: np.ndarray) -> list[float]:
    flat = np.stack([(points - CENTRE) @ RIGHT, -(points - CENTRE) @ UP], -1)
    return ((flat * PIXELS_PER_METRE + SIZE / 2) * OVERSAMPLING).reshape(len(points), -1).tolist()


def save(
    path: Path, model: mujoco.MjModel, data: mujoco.MjData, squares: dict[str, np.ndarray]
) -> None:
    image = Image.new("RGB", tuple(SIZE * OVERSAMPLING), (236, 238, 240))
    draw = ImageDraw.Draw(image)
    file, rank = (squares["b1"] - squares["a1"]) / 2, (squares["a2"] - squares["a1"]) / 2
    for name, centre in squares.items():
        corners = centre + np.array([[-file - rank, file - rank, file + rank, rank - file]])
        is_dark = (ord(name[0]) + int(name[1])) % 2 == 0
        draw.polygon(project(corners)[0], (150, 115, 85) if is_dark else (220, 200, 165))
    faces, colors = [], []
    for index in np.flatnonzero((model.geom_group < 3) & (model.geom_bodyid > 0)):
        local, color = triangles_of(model, index)
        faces.append(local @ data.geom_xmat[index].reshape(3, 3).T + data.geom_xpos[index])
        colors.append(np.tile(color, (len(local), 1)))
    faces, colors = np.concatenate(faces), np.concatenate(colors)
    normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-18
    colors = (colors * (0.7 + 0.3 * normals @ [0.3, -0.5, 0.8])[:, None]).astype(int)
    order = [i for i in np.argsort(faces.mean(1) @ TOWARDS) if normals[i] @ TOWARDS > 0]
    for corners, color in zip(project(faces[order]), colors[order].tolist(), strict=True):
        draw.polygon(corners, tuple(color))
    image.resize(tuple(SIZE), Image.LANCZOS).quantize(128).save(path, optimize=True)
