/*
 * What the policy sees of a position and of its quiet moves. The features carry no values, which
 * are all learnt. A stored policy depends on their numbering.
 */
#pragma once

#include "board/position.h"

enum {
    CONTROLS = 256, /* A square's control has a bit for each kind of attack on it. */
    STANDINGS =
        PIECE_TYPES * 16 + 1,      /* A piece's type and the first four of those bits, or none. */
    MOVER_KINDS = PIECE_TYPES * 2, /* Its type, and whether it goes to a safe square. */
    STAKES = 4,

    POLICY_INPUTS = PIECES * SQUARES * 4, /* By whether each side attacks the piece's square. */
    POLICY_ORIGINS = PIECE_TYPES * SQUARES,
    POLICY_TARGETS = MOVER_KINDS * SQUARES
};

/* A move has one pattern from each group. */
enum {
    PATTERN_ENTERS = 0,
    PATTERN_LEAVES = PATTERN_ENTERS + PIECE_TYPES * CONTROLS,
    PATTERN_ATTACKS = PATTERN_LEAVES + MOVER_KINDS * CONTROLS,
    PATTERN_ALSO_ATTACKS = PATTERN_ATTACKS + STAKES * MOVER_KINDS * STANDINGS,
    PATTERN_DEFENDS = PATTERN_ALSO_ATTACKS + MOVER_KINDS * STANDINGS,
    PATTERN_ABANDONS = PATTERN_DEFENDS + MOVER_KINDS * STANDINGS,
    POLICY_PATTERNS = PATTERN_ABANDONS + MOVER_KINDS * STANDINGS,
    PATTERNS_PER_MOVE = 6
};

/* The board as the side to move sees it. */
typedef struct PolicyView {
    const Position *position;
    Bitboard occupied;
    int orientation;
    int input_count;
    uint16_t inputs[SQUARES]; /* One for each piece. */
    Bitboard reach[SQUARES];  /* Of our piece that stands there. */
    uint8_t control[SQUARES];
    uint8_t standing[SQUARES + 1]; /* Of the piece there. The last is that of no piece. */

    Bitboard safe[PIECE_TYPES];    /* Where a piece of each type may go. */
    Bitboard targets[PIECE_TYPES]; /* Their pieces that one of each type has reason to attack. */
    Bitboard outnumbered;          /* Ours that have more attackers than defenders. */
    Bitboard guarded_once;         /* Ours that are attacked, and have at most one defender. */
    Bitboard most_at_stake;        /* Our dearest piece that they threaten to win. */
    int stake, other_stake;        /* Its worth, and that of the next. */
} PolicyView;

typedef struct MoveFeatures {
    int origin, target;
    int patterns[PATTERNS_PER_MOVE];
} MoveFeatures;

void policy_look_at(PolicyView *view, const Position *position);

/* Of the first piece in the set, if there is one. */
static ALWAYS_INLINE int policy_standing(const PolicyView *view, Bitboard pieces)
{
    return view->standing[pieces ? bitboard_first(pieces) : SQUARES];
}

/* For a quiet move of a piece of this type. */
static ALWAYS_INLINE MoveFeatures policy_features_of(const PolicyView *view, PieceType type,
                                                     Move move)
{
    Square from = move_from(move);
    Square to =
        type == KING && move_kind(move) == MOVE_CASTLE ? castle_king_target(move) : move_to(move);
    Bitboard others = view->occupied ^ square_bit(from);
    Bitboard reach =
        type == PAWN ? pawn_attacks(view->position->side, to) : piece_attacks(type, to, others);
    Bitboard gained = reach & ~view->reach[from] & others, lost = view->reach[from] & ~reach;
    Bitboard hit = gained & view->targets[type];
    int kind = 2 * type + bitboard_has(view->safe[type], to);
    int stake = square_bit(from) == view->most_at_stake ? view->other_stake : view->stake;
    int row = kind * STANDINGS;

    return (MoveFeatures){
        .origin = type * SQUARES + (from ^ view->orientation),
        .target = kind * SQUARES + (to ^ view->orientation),
        .patterns = {PATTERN_ENTERS + type * CONTROLS + view->control[to],
                     PATTERN_LEAVES + kind * CONTROLS + view->control[from],
                     PATTERN_ATTACKS + stake * MOVER_KINDS * STANDINGS + row +
                         policy_standing(view, hit),
                     PATTERN_ALSO_ATTACKS + row + policy_standing(view, hit & (hit - 1)),
                     PATTERN_DEFENDS + row + policy_standing(view, gained & view->outnumbered),
                     PATTERN_ABANDONS + row + policy_standing(view, lost & view->guarded_once)}};
}
