/* A position: a plain value that may be copied. A move makes a new one; nothing is unmade. */
#pragma once

#include "board/attacks.h"
#include "board/base/error.h"
#include "board/geometry.h"
#include "board/move.h"
#include "board/zobrist.h"

enum {
    FIFTY_MOVE_PLIES = 100,
    MAX_SIDE_PIECES = 16,
    MAX_EXTRA_PAWNS = 8, /* Beyond a side's eight, in a set-up position; they count apart. */
    MAX_COUNTER = 1000000
};

typedef struct Position {
    /* Move generation reads only this first part. */
    Bitboard by_type[PIECE_TYPES];
    Bitboard by_color[COLORS];
    Bitboard castling_rooks; /* The rooks that may still castle. */
    const Geometry *geometry;
    Bitboard checkers; /* Pieces that attack the king of the side to move. */
    Bitboard pinned;   /* Pieces of the side to move that shield their king. */
    Color side;
    Square en_passant; /* NO_SQUARE unless the capture is legal. */

    uint8_t pieces[SQUARES];
    Key key;
    Key pawn_key;
    Key non_pawn_key[COLORS]; /* Everything but pawns. */
    Square skipped; /* What a pawn has just stepped over, whether or not it can be taken. */
    int halfmove_clock;
    int fullmove_number;
} Position;

typedef struct Placement {
    uint8_t piece, square;
} Placement;

/* What a move did to the board. The mover is first in both lists. */
typedef struct PieceChanges {
    Placement removed[2], added[2];
    int removed_count, added_count;
} PieceChanges;

/* ---- Setting up: clear, put pieces, set the other fields, then finish. */

void position_clear(Position *position, const Geometry *geometry);
void position_put(Position *position, Piece piece, Square square);

/*
 * Refuses a position that cannot be played from, silently drops castling rights and a `skipped`
 * square that the board does not support, and computes keys, checks, pins and `en_passant`.
 */
bool position_finish(Position *position, Error *error);

/* One of the 960 starting positions, by Scharnagl's numbering; 518 is ordinary chess. */
void position_start_chess960(Position *position, int number);
void position_start(Position *position);

/* The same position with the colours exchanged and the board turned over. */
void position_flip_colors(Position *out, const Position *position);

/* ---- Moving. The move must be legal, and `child` must not be `parent`. */

void position_make(Position *child, const Position *parent, Move move);
void position_make_with_changes(Position *child, const Position *parent, Move move,
                                PieceChanges *changes);

/* The same, in place. */
void position_play(Position *position, Move move);

/* A null move. The side to move must not be in check. */
void position_make_null(Position *child, const Position *parent);

/* ---- Questions. */

static inline Piece piece_at(const Position *position, Square square)
{
    return position->pieces[square];
}

static inline Bitboard occupied_squares(const Position *position)
{
    return position->by_color[WHITE] | position->by_color[BLACK];
}

static inline Bitboard pieces_of(const Position *position, Color color, PieceType type)
{
    return position->by_color[color] & position->by_type[type];
}

static inline Square king_square(const Position *position, Color color)
{
    return bitboard_first(pieces_of(position, color, KING));
}

static inline Bitboard diagonal_sliders(const Position *position)
{
    return position->by_type[BISHOP] | position->by_type[QUEEN];
}

static inline Bitboard orthogonal_sliders(const Position *position)
{
    return position->by_type[ROOK] | position->by_type[QUEEN];
}

/* Pieces of both colours that would attack the square, were `occupied` the occupied squares. */
static inline Bitboard attackers_of(const Position *position, Square square, Bitboard occupied)
{
    return (pawn_attacks(BLACK, square) & pieces_of(position, WHITE, PAWN)) |
           (pawn_attacks(WHITE, square) & pieces_of(position, BLACK, PAWN)) |
           (knight_attacks(square) & position->by_type[KNIGHT]) |
           (bishop_attacks(square, occupied) & diagonal_sliders(position)) |
           (rook_attacks(square, occupied) & orthogonal_sliders(position)) |
           (king_attacks(square) & position->by_type[KING]);
}

/* The type that a legal move takes, or NO_TYPE. */
static inline PieceType captured_type(const Position *position, Move move)
{
    if (move_kind(move) == MOVE_EN_PASSANT)
        return PAWN;
    return move_kind(move) == MOVE_CASTLE ? NO_TYPE : piece_type(piece_at(position, move_to(move)));
}

static inline bool move_is_capture(const Position *position, Move move)
{
    return captured_type(position, move) != NO_TYPE;
}

/* A capture, or a promotion to a queen. */
static inline bool move_is_noisy(const Position *position, Move move)
{
    return move_is_capture(position, move) || move_kind(move) == MOVE_TO_QUEEN;
}

/* Neither side can ever mate: at most one knight, or only bishops on one colour of square. */
static inline bool position_lacks_mating_material(const Position *position)
{
    Bitboard bishops = position->by_type[BISHOP];
    Bitboard knights = position->by_type[KNIGHT];

    if (position->by_type[PAWN] | orthogonal_sliders(position))
        return false;
    if (knights)
        return !bitboard_has_several(knights | bishops);
    return !(bishops & DARK_SQUARES) || !(bishops & ~DARK_SQUARES);
}

/* Whether this side has the material to mate with the opponent's help; a flag fall asks. */
bool position_could_mate(const Position *position, Color color);

/* Both sides together, counting 1, 3, 3, 5 and 9; 78 at the start. */
int position_material(const Position *position);

/* Whether a castling right has its king or rook off the squares of ordinary chess. */
bool position_needs_chess960(const Position *position);
