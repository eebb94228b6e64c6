"""Plain grey pictures of a board from overhead, drawn without the product's own renderer."""

SIDE = 26
MARGIN = 20
SIZE = 8 * SIDE + 2 * MARGIN
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


def pieces_after(shifts, placement=START):
    """Map squares to letters after shifts such as "e2e4 d5--", which follow no rule."""
    pieces = {}
    for rank, row in enumerate(reversed(placement.split("/")), 1):
        letters = "".join("." * int(letter) if letter.isdigit() else letter for letter in row)
        pieces |= {f"{'abcdefgh'[i]}{rank}": c for i, c in enumerate(letters) if c != "."}
    for shift in shifts.split():
        pieces[shift[2:4]] = pieces.pop(shift[:2])
    return pieces


def picture(shifts="", placement=START, ranks=8, covered=(), slide=0):
    """Return a PGM file with a1 at the bottom left. `covered` squares are under a hand."""
    rows = [bytearray([150] * SIZE) for _ in range(SIZE)]
    pieces = pieces_after(shifts, placement)
    for file in range(8):
        for rank in range(ranks):
            name = f"{'abcdefgh'[file]}{rank + 1}"
            left, top = MARGIN + file * SIDE + slide, SIZE - MARGIN - (rank + 1) * SIDE
            ground = 145 if name in covered else 190 if (file + rank) % 2 else 100
            for y in range(SIDE):
                row = rows[top + y]
                row[left : left + SIDE] = [ground] * SIDE
                if name in pieces and name not in covered and abs(y - SIDE // 2) < 8:
                    half = round((64 - (y - SIDE // 2) ** 2) ** 0.5)
                    middle = left + SIDE // 2
                    row[middle - half : middle + half] = (
                        [240 if pieces[name].isupper() else 30] * 2 * half
                    )
    return f"P5 {SIZE} {SIZE} 255\n".encode() + b"".join(rows)
