"""Every include follows the arrows of docs/architecture.md."""

import re
import unittest
from pathlib import Path

# What each folder may include directly; what those may include is allowed too. A folder that is
# not listed belongs to its parent.
ARROWS = {
    "board/base": [],
    "board": ["board/base"],
    "board/notation": ["board"],
    "board/game": ["board/notation"],
    "board/pgn": ["board/game"],
    "board/book": ["board/pgn"],
    "board/fairy": ["board/notation"],
    "eval/simd": ["board/base"],
    "eval": ["board/game", "eval/simd"],
    "eval/train": ["eval"],
    "search": ["eval"],
    "bench": ["search"],
    "uci": ["search", "board/book"],
    "engine/play": ["uci"],
    "engine/selfplay": ["engine/play"],
    "engine/learn": ["engine/selfplay", "eval/train"],
    "engine/analysis": ["uci"],
    "engine/compose": ["engine/play", "board/fairy"],
    "engine/web": ["engine/play"],
    "engine": ["bench", "engine/selfplay", "engine/analysis", "engine/compose"],
    "robot/math": [],
    "robot/wire": ["robot/math", "board/base"],
    "robot/profile": ["robot/wire", "board/notation"],
    "robot/motion": ["robot/profile"],
    "robot/firmware": ["robot/motion"],
    "robot/link": ["robot/motion"],
    "robot/plan": ["robot/motion"],
    "robot/control": ["robot/link", "robot/plan"],
    "robot/vision": ["board/notation"],
    "robot/camera": ["robot/vision"],
    "robot/bridge": ["robot/control", "uci"],
    "robot/game": ["robot/control", "robot/camera", "engine/play"],
    "robot/sim": ["robot/game", "robot/firmware"],
    "robot/commands": ["robot/sim", "robot/bridge"],
    "robot": ["robot/commands"],
}


def folder_of(path):
    return max((name for name in ARROWS if path.startswith(name + "/")), key=len, default=None)


def reachable(folder):
    return {folder}.union(*(reachable(target) for target in ARROWS[folder]))


def faults(path, text):
    for header in re.findall(r'^\s*#\s*include\s+"([^"]+)"', text, re.MULTILINE):
        if ".." in header or folder_of(header) not in reachable(folder_of(path)):
            yield f"{path} includes {header}"


class IncludeTest(unittest.TestCase):
    def test_the_source_follows_the_arrows(self):
        paths = [
            path
            for top in {name.split("/")[0] for name in ARROWS}
            for path in Path(top).rglob("*.[ch]")
            if "node_modules" not in path.parts
        ]
        self.assertGreater(len(paths), 50)
        found = [fault for path in paths for fault in faults(path.as_posix(), path.read_text())]
        self.assertEqual(found, [])

    def test_an_include_against_the_arrows_is_found(self):
        for path, header in [
            ("board/position.c", "eval/network.h"),
            ("board/base/text.c", "board/piece.h"),
            ("search/root.c", "uci/output.h"),
            ("engine/main.c", "robot/plan/plan.h"),
            ("eval/network.c", "network.h"),
            ("board/make.c", "board/../eval/score.h"),
        ]:
            self.assertEqual(len(list(faults(path, f'#include "{header}"\n'))), 1, header)


if __name__ == "__main__":
    unittest.main()
