"""Every include follows the arrows of docs/architecture.md."""

import re
import unittest
from pathlib import Path

# What each folder may include directly; what those may include is allowed too. Every folder with
# C in it must be listed.
ARROWS = {
    "board/base": [],
    "board": ["board/base"],
    "board/notation": ["board"],
    "board/game": ["board/notation"],
    "board/pgn": ["board/game"],
    "board/book": ["board/pgn"],
    "board/fairy": ["board/notation"],
    "board/perft": ["board"],
    "board/magic_finder": ["board"],
    "eval/simd": ["board/base"],
    "eval": ["board/game", "eval/simd"],
    "eval/train": ["eval"],
    "search/syzygy": ["eval"],
    "search": ["search/syzygy"],
    "bench": ["search", "board/perft"],
    "bench/profile": ["bench"],
    "uci": ["search", "board/book", "board/perft"],
    "engine/perft": ["bench", "uci", "board/fairy"],
    "engine/play": ["uci"],
    "engine/selfplay": ["engine/play"],
    "engine/learn": ["engine/selfplay", "eval/train", "engine/analysis"],
    "engine/analysis": ["uci"],
    "engine/compose": ["engine/play", "board/fairy"],
    "engine/http": ["board/base"],
    "engine/web": ["engine/http", "engine/play", "engine/analysis"],
    "engine": ["bench", "engine/selfplay", "engine/analysis", "engine/compose"],
    "robot/math": [],
    "robot/wire": ["robot/math", "board/base"],
    "robot/profile": ["robot/wire", "board/notation"],
    "robot/motion": ["robot/profile"],
    "robot/firmware": ["robot/motion"],
    "robot/firmware/avr": ["robot/firmware"],
    "robot/link": ["robot/motion"],
    "robot/plan": ["robot/motion"],
    "robot/control": ["robot/link", "robot/plan"],
    "robot/vision": ["board/notation"],
    "robot/camera": ["robot/vision"],
    "robot/bridge": ["robot/control", "uci"],
    "robot/game": ["robot/control", "robot/camera", "engine/play"],
    "robot/sim": ["robot/game", "robot/firmware"],
    "robot/page": ["robot/game", "engine/http"],
    "robot/commands": ["robot/sim", "robot/page", "robot/bridge"],
    "robot": ["robot/commands"],
}


def folder_of(path):
    return path.rpartition("/")[0]


def reachable(folder):
    return {folder}.union(*(reachable(target) for target in ARROWS[folder]))


def faults(path, text):
    if folder_of(path) not in ARROWS:
        yield f"{path} is in a folder that has no arrows"
        return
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
            ("engine/http/server.c", "board/game/game.h"),
            ("eval/simd/avx2.c", "eval/network.h"),
            ("robot/game/any.c", "robot/sim/any.h"),
            ("board/unlisted/any.c", "board/piece.h"),
            ("eval/network.c", "network.h"),
            ("board/make.c", "board/../eval/score.h"),
        ]:
            self.assertEqual(len(list(faults(path, f'#include "{header}"\n'))), 1, header)


if __name__ == "__main__":
    unittest.main()
