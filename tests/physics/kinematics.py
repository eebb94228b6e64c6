"""Checks a URDF profile's kinematics against MuJoCo's: kinematics.py TORRES-ROBOT PROFILE.

Every row of a planned trajectory has the joints that the inverse kinematics found, and the tool's
place. MuJoCo reads the same URDF by itself, and says where those joints really put the tool.
"""

import configparser
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import mujoco
import numpy as np

MOVES = "e4 d5 exd5 Qxd5 a4 h5 Ra3 Rh6 Rh3 Ra6 Rxh5 Rxa4 Rh8 Ra1 Rxg8 Rxb1 setup"
POINTS, TOLERANCE_MM = 10000, 0.1


def load(urdf: Path) -> mujoco.MjModel:
    """Without its shapes, and with a mass for each link, which MuJoCo insists on."""
    robot = ElementTree.parse(urdf).getroot()
    for link in robot.findall("link"):
        link[:] = []
    options = '<mujoco><compiler fusestatic="false" boundmass="1" boundinertia="1"/></mujoco>'
    robot.insert(0, ElementTree.fromstring(options))
    return mujoco.MjModel.from_xml_string(ElementTree.tostring(robot, encoding="unicode"))


def main() -> int:
    program, profile = sys.argv[1], Path(sys.argv[2])
    values = configparser.ConfigParser(strict=False, inline_comment_prefixes=";")
    values.read(profile)
    arm = values["arm"]
    model = load(profile.parent / arm["urdf"])
    data = mujoco.MjData(model)
    with tempfile.NamedTemporaryFile("r") as file:
        command = [program, "plan", "--profile", profile, "--trajectory", file.name, *MOVES.split()]
        plans = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        header = Path(file.name).read_text().split()[0].split(",")
        rows = np.loadtxt(file.name, delimiter=",", skiprows=1)
    names = [column.rsplit("_", 1) for column in header[1:-4]]
    rows = rows[np.any(np.diff(rows[:, 1:-4], axis=0, prepend=np.nan) != 0, axis=1)]
    axis = arm.get("tool_axis", "z")
    along = (
        np.eye(3)["xyz".index(axis[-1])]
        * (-1 if axis[0] == "-" else 1)
        * arm.getfloat("tool_mm", 0)
    )
    places = []
    for row in rows:
        for (name, unit), value in zip(names, row[1:-4], strict=True):
            data.joint(name).qpos = np.radians(value) if unit == "deg" else value / 1000
        mujoco.mj_kinematics(model, data)
        tool, foot = data.body(arm["tool_link"]), data.joint(names[0][0]).xanchor * [1, 1, 0]
        x, y, z = (tool.xpos - foot) * 1000 + tool.xmat.reshape(3, 3) @ along
        places.append([-y, x, z])
    worst = np.linalg.norm(places - rows[:, -3:], axis=1).max()
    targets = 10 * np.array(re.findall(r"c_([-.\d]+)_([-.\d]+)_([-.\d]+)", plans), float)
    missed = max(np.abs(places - target).max(axis=1).min() for target in targets)
    print(
        f"{profile.name}: {len(rows)} points within {worst:.4f} mm,",
        f"{len(targets)} targets within {missed:.3f} mm",
    )
    return int(len(rows) < POINTS or max(worst, missed) > TOLERANCE_MM)


if __name__ == "__main__":
    sys.exit(main())
