"""Games of chance moves that favour the special ones. The engine supplies only the rules."""

import random
import re
import subprocess
from pathlib import Path


class Rules:
    def __init__(self, engine: Path) -> None:
        self.process = subprocess.Popen(
            [engine], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )

    def look(self, moves: list[str]) -> tuple[dict[str, str], list[str]]:
        """Return the piece on each square, and the legal moves."""
        print(f"position startpos moves {' '.join(moves)}\nd\ngo perft 1", file=self.process.stdin)
        said = ""
        while "nodes" not in said.lower():
            said += self.process.stdout.readline()
        rows = re.search(r"(\w+/){7}\w+", said)[0].split("/")
        board = {}
        for rank, row in zip("87654321", rows, strict=True):
            letters = re.sub(r"\d", lambda digit: "." * int(digit[0]), row)
            board |= {f + rank: c for f, c in zip("abcdefgh", letters, strict=True) if c != "."}
        return board, sorted(re.findall(r"^([a-h][1-8][a-h][1-8][qrbn]?):", said, re.MULTILINE))


def kind_of(board: dict[str, str], move: str) -> str:
    piece, files = board[move[:2]].upper(), abs(ord(move[0]) - ord(move[2]))
    if len(move) == 5:
        return "promotions"
    if piece == "K" and files == 2:
        return "castlings"
    if piece == "P" and files and move[2:4] not in board:
        return "en-passant"
    return "captures" if move[2:4] in board else "quiet"


def weight_of(board: dict[str, str], move: str) -> int:
    """A promotion must find its piece beside the board, since nobody is there to bring one."""
    piece, kind = board[move[:2]], kind_of(board, move)
    if kind == "promotions":
        wanted = move[4].upper() if piece.isupper() else move[4]
        return 300 * (list(board.values()).count(wanted) < 2)
    if kind != "quiet":
        return 25 if kind == "captures" else 3000
    if piece in "Pp":
        return 10 + 8 * abs(int(move[1]) - (2 if piece == "P" else 7)) ** 2
    return 1 if piece in "KkRr" else 30 if move[1] in "18" else 6


def make_game(rules: Rules, seed: int, most_plies: int) -> tuple[list[str], list[dict[str, str]]]:
    """Return the moves, and the board before each and after the last."""
    chance, moves, boards = random.Random(seed), [], []
    while True:
        board, legal = rules.look(moves)
        boards.append(board)
        weights = [weight_of(board, move) for move in legal]
        if len(moves) == most_plies or not any(weights):
            return moves, boards
        moves.append(chance.choices(legal, weights)[0])
