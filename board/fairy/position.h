/*
 * A position with fairy pieces: one bitboard for each movement, so a compound is in several.
 * It can hold any position of the main core too, and then its moves are the same 16 bits. It keeps
 * no move counters.
 */
#pragma once

#include "board/fairy/piece_set.h"
#include "board/position.h"

typedef struct FairyPosition {
    Bitboard by_movement[MOVEMENTS];
    Bitboard by_color[COLORS];
    Bitboard castling_rooks;
    Bitboard checkers;
    Key key; /* Tells board sizes apart too, but not piece sets. */
    const PieceSet *piece_set;
    const Geometry *geometry;
    uint8_t pieces[SQUARES];
    uint8_t king[COLORS];
    uint8_t en_passant;        /* NO_SQUARE unless the capture is legal. */
    uint8_t en_passant_victim; /* A Berolina pawn is not on the file of the square it skipped. */
    Color side;
} FairyPosition;

/* ---- Setting up: clear, put pieces, set the side, castling and en passant, then finish. */

void fairy_clear(FairyPosition *position, const PieceSet *piece_set, const Geometry *geometry);
void fairy_put(FairyPosition *position, Piece piece, Square square);

/*
 * Refuses a position that cannot be played from, and drops the castling rights and the en-passant
 * square that the board does not support. It finds the en-passant victim if none is named, and
 * fails if there could be two.
 */
bool fairy_finish(FairyPosition *position, Error *error);

void fairy_from_position(FairyPosition *out, const Position *position, const PieceSet *piece_set);

/* ---- Moving. The move must be legal, and `child` must not be `parent`. */

void fairy_make(FairyPosition *child, const FairyPosition *parent, Move move);

/* The same, in place. */
void fairy_play(FairyPosition *position, Move move);

/* The child's key; usually much cheaper than making the move. */
Key fairy_key_after(const FairyPosition *position, Move move);

/* ---- Questions. */

static inline Bitboard fairy_occupied(const FairyPosition *position)
{
    return position->by_color[WHITE] | position->by_color[BLACK];
}

static inline PieceType fairy_type_at(const FairyPosition *position, Square square)
{
    return piece_type(position->pieces[square]);
}

/* An empty square has no movements and no value. */
static inline const FairyType *fairy_rules_at(const FairyPosition *position, Square square)
{
    return &position->piece_set->types[fairy_type_at(position, square)];
}

static inline bool fairy_is_capture(const FairyPosition *position, Move move)
{
    return move_kind(move) == MOVE_EN_PASSANT ||
           bitboard_has(position->by_color[opponent_of(position->side)], move_to(move));
}

/* The pieces of `them` that would attack the square, were `occupied` the occupied squares. */
static ALWAYS_INLINE Bitboard fairy_attackers(const FairyPosition *position, Color them,
                                              Square square, Bitboard occupied)
{
    Bitboard attackers = 0;

    UNROLLED
    for (Movement movement = 0; movement < MOVEMENTS; movement++) {
        if (movement <= MOVEMENT_KING || position->by_movement[movement])
            attackers |= position->by_movement[movement] &
                         movement_attacks(movement, opponent_of(them), square, occupied);
    }
    return attackers & position->by_color[them];
}

/* What `them` would attack, were `occupied` the occupied squares. */
static ALWAYS_INLINE Bitboard fairy_attacks_by(const FairyPosition *position, Color them,
                                               Bitboard occupied)
{
    Bitboard theirs = position->by_color[them];
    Bitboard attacked = pawn_attacks_of_all(them, theirs & position->by_movement[MOVEMENT_PAWN]);

    UNROLLED
    for (Movement movement = MOVEMENT_PAWN + 1; movement < MOVEMENTS; movement++) {
        for (Bitboard set = theirs & position->by_movement[movement]; set;)
            attacked |= movement_attacks(movement, them, bitboard_pop(&set), occupied);
    }
    return attacked;
}

/* Whether the mover's king is out of check after this step. `taken` is `to` unless en passant. */
static inline bool fairy_step_is_safe(const FairyPosition *position, Square from, Square to,
                                      Square taken)
{
    Square king = position->king[position->side];
    Bitboard occupied =
        (fairy_occupied(position) & ~square_bit(from) & ~square_bit(taken)) | square_bit(to);

    return !(
        fairy_attackers(position, opponent_of(position->side), from == king ? to : king, occupied) &
        ~square_bit(taken));
}

/* The pawns of the side to move that may take en passant, given that there is such a square. */
Bitboard fairy_en_passant_captors(const FairyPosition *position);
