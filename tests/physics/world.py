"""The makers' SO-101 at a table of free pieces, in MuJoCo. Lengths are metres in its frame."""

import sys
from pathlib import Path

import mujoco
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "robot/fingers"))
import make_fingers

JOINTS = ["shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"]
SET = "KQRRBBNNPPPPPPPPQ"  # With the spare queen.
PAN_AXIS = np.array([0.0388353, 0, 0])
STEP_SECONDS = 0.002
BACKLASH = np.radians(0.5)
BEARING_NM = 0.01  # Friction within the backlash, which the makers leave at 0. Our estimate.
FRICTION = 0.35  # Plastic on plastic, for the fingers and the board alike.
DENSITY = 1600  # A weighted plastic piece.
GEOM = mujoco.mjtGeom


def from_profile(point_mm) -> np.ndarray:
    """A profile's x is to the arm's right and its y forward, from the foot of the pan axis."""
    x, y, z = np.asarray(point_mm, float) / 1000
    return np.array([y, -x, z]) + PAN_AXIS


def slab(vertices: np.ndarray, faces: np.ndarray, low: float, high: float) -> np.ndarray:
    """Return the corners of the part of a mesh between two heights."""
    starts, ends = vertices[faces.ravel()], vertices[np.roll(faces, 1, axis=1).ravel()]
    points = [vertices[(vertices[:, 2] >= low) & (vertices[:, 2] <= high)]]
    for z in (low, high):
        cut = (starts[:, 2] - z) * (ends[:, 2] - z) < 0
        a, b = starts[cut], ends[cut]
        points.append(a + (b - a) * ((z - a[:, 2]) / (b[:, 2] - a[:, 2]))[:, None])
    return np.unique(np.concatenate(points).round(5), axis=0)


def add_jaws(spec: mujoco.MjSpec, has_fingers: bool) -> None:
    """MuJoCo collides a mesh as its convex hull, so each jaw is cut into slabs."""
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    origin, turn = data.body("gripper").xpos, data.body("gripper").xmat.reshape(3, 3)
    for finger, body_name, mesh_name in [
        ("fixed", "gripper", "wrist_roll_follower_so101_v1"),
        ("moving", "moving_jaw_so101_v1", "moving_jaw_so101_v1"),
    ]:
        mesh, body = model.mesh(mesh_name), spec.body(body_name)
        geom = data.geom(int(np.flatnonzero(model.geom_dataid == mesh.id)[0]))
        vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
        vertices = (vertices @ geom.xmat.reshape(3, 3).T + geom.xpos - origin) @ turn
        faces = model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]]
        cuts = [-0.11, -0.1, -0.092, -0.084, -0.072, -0.06, -0.045, 0.01]
        parts = [slab(vertices, faces, *pair) for pair in zip(cuts, cuts[1:], strict=False)]
        for prism in make_fingers.prisms(finger) if has_fingers else []:
            parts.append(
                np.unique(np.reshape(make_fingers.triangles(prism), (-1, 3)), axis=0) / 1000
            )
        for old in [g for g in body.geoms if g.meshname == mesh_name and g.group == 3]:
            spec.delete(old)
        own = data.body(body_name)
        for number, part in enumerate(parts):
            local = (part @ turn.T + origin - own.xpos) @ own.xmat.reshape(3, 3)
            name = f"{finger}{number}"
            spec.add_mesh(name=name, uservert=local.ravel(), maxhullvert=32)
            body.add_geom(
                type=GEOM.mjGEOM_MESH, meshname=name, group=3 if number < len(cuts) - 1 else 1
            )


def add_piece(spec: mujoco.MjSpec, name: str, height: float, radius: float) -> None:
    """A Staunton shape: a base, a stem, and a head that is widest for a knight."""
    kind = name[0].upper()
    body = spec.worldbody.add_body(name=name)
    body.add_freejoint()
    stem, base = radius * (0.58 if kind == "P" else 0.67), radius / 4
    head = radius * {"P": 0.65, "B": 0.7, "N": 0.42}.get(kind, 0.78)
    top = [0, 0, height - head]
    shapes = [
        {"type": GEOM.mjGEOM_CYLINDER, "size": [radius, base, 0], "pos": [0, 0, base]},
        {
            "type": GEOM.mjGEOM_CAPSULE,
            "size": [stem, 0, 0],
            "fromto": [0, 0, stem + base, 0, 0, height - 2 * stem],
        },
        {"type": GEOM.mjGEOM_SPHERE, "size": [head, 0, 0], "pos": top},
    ]
    if kind == "N":
        shapes[2] = {
            "type": GEOM.mjGEOM_CAPSULE,
            "size": [head, 0, 0],
            "fromto": [-radius / 2, 0, top[2], radius / 2, 0, top[2]],
        }
    for shape in shapes:
        body.add_geom(density=DENSITY, **shape)


def build(
    folder: Path,
    heights: dict[str, float],
    radius: float,
    surface: float,
    tip: list[float],
    has_fingers: bool,
) -> mujoco.MjModel:
    """`tip` is the point of the gripper's frame that a person touches the board with."""
    spec = mujoco.MjSpec.from_file(str(folder / "so101_new_calib.xml"))
    add_jaws(spec, has_fingers)
    spec.body("gripper").add_site(name="tip", pos=tip)
    for body, joint in [(link, joint) for link in spec.bodies for joint in link.joints]:
        body.add_joint(
            name=joint.name + "_play",
            axis=joint.axis,
            type=mujoco.mjtJoint.mjJNT_HINGE,
            range=[-BACKLASH, BACKLASH],
            limited=True,
            damping=0.01,
            frictionloss=BEARING_NM,
            armature=0.01,
            solref_limit=[2 * STEP_SECONDS, 1],
            solimp_limit=[0.99, 0.999, 0.001, 0.5, 2],
        )
    arm = [geom for geom in spec.geoms if geom.group != 2]
    spec.worldbody.add_geom(
        name="table", type=GEOM.mjGEOM_PLANE, size=[1, 1, 1], pos=[0, 0, surface]
    )
    for number, letter in enumerate(SET + SET.lower()):
        add_piece(spec, f"{letter}{number}", heights[letter.upper()], radius)
    for geom in spec.geoms:
        geom.friction = [FRICTION, 0.0002, 0.0001]
        geom.solref, geom.solimp = [2.5 * STEP_SECONDS, 1], [0.98, 0.998, 0.0005, 0.5, 2]
    for geom in arm:  # With the pieces and the table, but not with each other.
        geom.contype, geom.conaffinity = 1, 0
    option = spec.option
    option.timestep, option.impratio = STEP_SECONDS, 10
    option.cone = mujoco.mjtCone.mjCONE_ELLIPTIC
    option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP
    option.sleep_tolerance = 1e-3
    option.jacobian = mujoco.mjtJacobian.mjJAC_DENSE  # Quicker, as only small islands are awake.
    return spec.compile()


def guide(model: mujoco.MjModel, data: mujoco.MjData, target: np.ndarray) -> None:
    """A hand brings the tip to the target, with the gripper about upright."""
    joints = [model.joint(name) for name in JOINTS[:4]]
    places, columns = [j.qposadr[0] for j in joints], [j.dofadr[0] for j in joints]
    linear, angular = np.zeros((3, model.nv)), np.zeros((3, model.nv))
    data.qpos[: 2 * len(JOINTS)] = 0
    data.qpos[places] = [0, 0, 0.3, 1.2]
    for step in range(300):
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)
        mujoco.mj_jacSite(model, data, linear, angular, model.site("tip").id)
        weight = 0.1 if step < 200 else 0.001
        lean = np.cross(data.body("gripper").xmat.reshape(3, 3)[:, 2], [0, 0, 1])
        error = np.concatenate([target - data.site("tip").xpos, weight * lean])
        jacobian = np.vstack([linear, weight * angular * [[1], [1], [0]]])[:, columns]
        change = np.linalg.solve(jacobian.T @ jacobian + 1e-4 * np.eye(4), jacobian.T @ error)
        data.qpos[places] = np.clip(
            data.qpos[places] + change.clip(-0.1, 0.1),
            *0.97 * np.transpose([j.range for j in joints]),
        )
