"""torres-robot find and see, as a user runs them."""

import unittest

from pictures import picture
from programs import ProgramTest

HAND = [file + rank for file in "def" for rank in "1234"]


class SeeTest(ProgramTest):
    def robot(self, *arguments, **options):
        return self.run_program("torres-robot", *arguments, **options)

    def frames(self, *pictures):
        names = [f"{number}.pgm" for number in range(len(pictures))]
        for name, content in zip(names, pictures, strict=True):
            (self.folder / name).write_bytes(content)
        return names

    def test_find_prints_the_corners_of_either_board(self):
        small = picture(placement="rnbqkbnr/pppppppp/8/8/PPPPPPPP/RNBQKBNR", ranks=6)
        for name, top in zip(self.frames(picture(), small), (19.5, 71.5), strict=True):
            found = self.robot("find", name, "--overlay", "grid.png").stdout
            numbers = [int(number) for number in found.replace(",", " ").split()]
            expected = [19.5, 227.5, 227.5, 227.5, 227.5, top, 19.5, top]
            for number, truth in zip(numbers, expected, strict=True):
                self.assertAlmostEqual(number, truth, delta=1)
        self.assertEqual((self.folder / "grid.png").read_bytes()[:4], b"\x89PNG")

    def test_find_tells_whites_side_without_the_position(self):
        (name,) = self.frames(picture(placement="8/1PK2PP1/P2RN2P/8/8/p2rn2p/1pk2pp1/8"))
        done = self.robot("find", name)
        x, y = map(int, done.stdout.split()[0].split(","))
        self.assertEqual((x > 200, y < 40, done.stderr), (True, True, ""))

    def test_find_says_why_not(self):
        (name,) = self.frames(b"P5 64 64 255\n" + bytes(64 * 64))
        self.assertIn("no chequered pattern", self.robot("find", name, status=1).stderr)

    def test_each_frame_gets_a_line_and_the_game_is_recorded(self):
        shifts = ["", "", "e2e4", "e2e4 e7e4", "e2e4 d7d5", "e2e4 d7d5 e4d5"]
        names = self.frames(*map(picture, shifts))
        done = self.robot("see", "--pgn", "game.pgn", "--overlay", "out", *names)
        self.assertEqual(done.stdout.split(), ["none", "e2e4", "none", "d7d5", "e4d5"])
        self.assertIn("1. e4 d5 2. exd5 *", (self.folder / "game.pgn").read_text())
        self.assertEqual(len(list((self.folder / "out").glob("00?-?.jpg"))), len(names))

    def test_a_move_hidden_by_a_hand_is_caught_up(self):
        names = self.frames(picture(), picture("e2e4", covered=HAND), picture("e2e4 c7c5"))
        done = self.robot("see", "--pgn", "game.pgn", *names)
        self.assertEqual(done.stdout.split(), ["none", "c7c5"])
        self.assertIn("1. e4 c5 *", (self.folder / "game.pgn").read_text())

    def test_two_moves_at_once_are_not_read_without_such_a_frame(self):
        names = self.frames(picture(), picture("e2e4 c7c5"))
        self.assertEqual(self.robot("see", *names).stdout, "unsure e2e4\n")

    def test_truth_scores_each_ply_and_goes_on_from_the_true_move(self):
        names = self.frames(
            picture(),
            picture("e2e4", covered=HAND),
            picture("e2e4 c7c5"),
            picture("e2e4 c7c5 a2a3"),
        )
        (self.folder / "moves.txt").write_bytes(
            "startpos\r\ne2e4\r\nc5\r\nh2h3\r\n".encode("utf-16")
        )
        done = self.robot("see", "--truth", "moves.txt", *names, status=1)
        self.assertEqual(done.stdout.splitlines()[-1], "1 right, 1 unsure, 1 wrong")
        (self.folder / "moves.txt").write_text("e2e4\ne2e4\n")
        self.assertIn(
            "moves.txt:2", self.robot("see", "--truth", "moves.txt", *names, status=1).stderr
        )

    def test_bad_pictures_are_reported_and_lose_no_game(self):
        other_size = b"P5 64 64 255\n" + bytes(64 * 64)
        names = self.frames(picture(), picture()[:-9], other_size, picture("e2e4"))
        done = self.robot("see", "--pgn", "game.pgn", *names, "absent.jpg", status=1)
        self.assertEqual(done.stdout.split(), ["none", "none", "e2e4", "none"])
        for message in ("1.pgm: the picture is cut short", "2.pgm: the picture is 64x64", "absent"):
            self.assertIn(message, done.stderr)
        self.assertIn("1. e4 *", (self.folder / "game.pgn").read_text())

    def test_corners_override_the_orientation(self):
        names = self.frames(picture(), picture("e7e5"))
        upside_down = ["228,20", "20,20", "20,228", "228,228"]
        for corners in (upside_down, [" ".join(upside_down)]):
            self.assertEqual(self.robot("see", "--corners", *corners, *names).stdout, "d2d4\n")
        self.robot("see", "--corners", "1,2", *names, status=2)

    def test_an_empty_board_may_have_moved_since(self):
        empty = picture(placement="/".join("8" * 8), slide=9)
        names = self.frames(empty, picture(), picture("g1f3"))
        self.assertEqual(self.robot("see", "--empty", *names).stdout, "g1f3\n")
        self.assertIn("a1 cannot be told", self.robot("see", *names, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
