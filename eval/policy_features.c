#include "eval/policy_features.h"

#include <string.h>

#include "board/base/cpu.h"
#include "eval/network.h"

/* The bits of a square's control. */
enum {
    BY_US,
    BY_THEM,
    TWICE_BY_US,
    TWICE_BY_THEM,
    BY_THEIR_PAWN,
    BY_THEIR_MINOR,
    BY_THEIR_ROOK,
    BY_OUR_PAWN,
    CONTROL_BITS
};

typedef struct Attacks {
    Bitboard by[PIECE_TYPES], any, twice;
} Attacks;

static ALWAYS_INLINE Attacks find_attacks(PolicyView *view, Color color, bool keeps_reach)
{
    Bitboard pawns = pieces_of(view->position, color, PAWN);
    Bitboard pushed = advance(color, pawns);
    Attacks attacks = {.twice = toward_file_a(pushed) & toward_file_h(pushed)};

    attacks.any = attacks.by[PAWN] = pawn_attacks_of_all(color, pawns);
    while (keeps_reach && pawns) {
        Square square = bitboard_pop(&pawns);

        view->reach[square] = pawn_attacks(color, square);
    }
    UNROLL
    for (PieceType type = KNIGHT; type <= KING; type++) {
        for (Bitboard set = pieces_of(view->position, color, type); set;) {
            Square square = bitboard_pop(&set);
            Bitboard reach = piece_attacks(type, square, view->occupied);

            if (keeps_reach)
                view->reach[square] = reach;
            attacks.twice |= attacks.any & reach;
            attacks.any |= reach;
            attacks.by[type] |= reach;
        }
    }
    return attacks;
}

/* Exchanges the bits of `mask` with those that lie `distance` above them. */
static ALWAYS_INLINE uint64_t delta_swap(uint64_t bits, uint64_t mask, int distance)
{
    uint64_t differ = (bits ^ bits >> distance) & mask;

    return bits ^ differ ^ differ << distance;
}

/* From eight sets of squares to a byte for each square. Each rank is 8 by 8 bits to transpose. */
static ALWAYS_INLINE void transpose(uint8_t out[SQUARES], const Bitboard sets[CONTROL_BITS])
{
    uint8_t by_set[CONTROL_BITS][RANKS], by_rank[RANKS][CONTROL_BITS];
    uint64_t ranks[RANKS];

    memcpy(by_set, sets, sizeof by_set);
    for (int bit = 0; bit < CONTROL_BITS; bit++) {
        for (int rank = 0; rank < RANKS; rank++)
            by_rank[rank][bit] = by_set[bit][rank];
    }
    memcpy(ranks, by_rank, sizeof ranks);
    for (int rank = 0; rank < RANKS; rank++) {
        ranks[rank] = delta_swap(ranks[rank], 0x00AA00AA00AA00AA, 7);
        ranks[rank] = delta_swap(ranks[rank], 0x0000CCCC0000CCCC, 14);
        ranks[rank] = delta_swap(ranks[rank], 0x00000000F0F0F0F0, 28);
    }
    memcpy(out, ranks, sizeof ranks);
}

static ALWAYS_INLINE void find_targets(PolicyView *view, const Attacks *ours, const Attacks *theirs)
{
    const Bitboard *all = view->position->by_type;
    Bitboard pieces = view->position->by_color[opponent_of(view->position->side)];
    Bitboard barely_held = ours->any & ~theirs->twice & ~theirs->by[PAWN];
    Bitboard weak = all[KING] | ~theirs->any | barely_held;

    view->targets[PAWN] = pieces;
    view->targets[KNIGHT] = view->targets[BISHOP] = pieces & (weak | all[ROOK] | all[QUEEN]);
    view->targets[ROOK] = pieces & (weak | all[QUEEN]);
    view->targets[QUEEN] = view->targets[KING] = pieces & weak;
}

/* 0 for none, 1 for pawns alone, 3 with a queen, and otherwise 2. */
static ALWAYS_INLINE int worth_of(const Position *position, Bitboard pieces)
{
    return (pieces != 0) + ((pieces & ~position->by_type[PAWN]) != 0) +
           ((pieces & position->by_type[QUEEN]) != 0);
}

static ALWAYS_INLINE void find_dangers(PolicyView *view, const Attacks *ours, const Attacks *theirs)
{
    const Position *position = view->position;
    const Bitboard *all = position->by_type;
    Bitboard attacked = position->by_color[position->side] & ~all[KING] & theirs->any;
    Bitboard by_cheaper[PIECE_TYPES] = {0, theirs->by[PAWN], theirs->by[PAWN]};

    by_cheaper[ROOK] = by_cheaper[BISHOP] | theirs->by[KNIGHT] | theirs->by[BISHOP];
    by_cheaper[QUEEN] = by_cheaper[ROOK] | theirs->by[ROOK];
    view->outnumbered = attacked & (~ours->any | (theirs->twice & ~ours->twice));
    view->guarded_once = attacked & ~ours->twice;

    Bitboard hanging = view->outnumbered;

    /* A piece attacks the square that it goes to, but does not defend itself there. */
    view->safe[PAWN] = ~theirs->any | ours->any;
    UNROLL
    for (PieceType type = KNIGHT; type <= KING; type++) {
        view->safe[type] = (~theirs->any | ours->twice) & ~by_cheaper[type];
        hanging |= attacked & all[type] & by_cheaper[type];
    }

    Bitboard officers = hanging & ~all[PAWN], queens = hanging & all[QUEEN];
    Bitboard dearest = queens ? queens : officers ? officers : hanging;

    view->most_at_stake = dearest & -dearest;
    view->stake = worth_of(position, hanging);
    view->other_stake = worth_of(position, hanging & ~view->most_at_stake);
}

static ALWAYS_INLINE void list_inputs(PolicyView *view)
{
    const Position *position = view->position;
    int count = 0;

    for (Bitboard set = view->occupied; set;) {
        Square square = bitboard_pop(&set);
        int input =
            network_input(position->side, view->orientation, piece_at(position, square), square);

        view->inputs[count++] = (uint16_t)(4 * input + view->control[square] % 4);
    }
    view->input_count = count;
}

static ALWAYS_INLINE void look_at(PolicyView *view, const Position *position)
{
    Color us = position->side;

    view->position = position;
    view->occupied = occupied_squares(position);
    view->orientation = network_orientation(king_square(position, us), us);

    Attacks ours = find_attacks(view, us, true);
    Attacks theirs = find_attacks(view, opponent_of(us), false);

    transpose(view->control,
              (const Bitboard[]){[BY_US] = ours.any,
                                 [BY_THEM] = theirs.any,
                                 [TWICE_BY_US] = ours.twice,
                                 [TWICE_BY_THEM] = theirs.twice,
                                 [BY_THEIR_PAWN] = theirs.by[PAWN],
                                 [BY_THEIR_MINOR] = theirs.by[KNIGHT] | theirs.by[BISHOP],
                                 [BY_THEIR_ROOK] = theirs.by[ROOK],
                                 [BY_OUR_PAWN] = ours.by[PAWN]});
    for (Square square = 0; square < SQUARES; square++)
        view->standing[square] =
            (uint8_t)(piece_type(piece_at(position, square)) * 16 + view->control[square] % 16);
    view->standing[SQUARES] = STANDINGS - 1;
    list_inputs(view);
    find_targets(view, &ours, &theirs);
    find_dangers(view, &ours, &theirs);
}

TARGET_AVX2 static void look_with_avx2(PolicyView *view, const Position *position)
{
    look_at(view, position);
}

static NEVER_INLINE void look_plainly(PolicyView *view, const Position *position)
{
    look_at(view, position);
}

void policy_look_at(PolicyView *view, const Position *position)
{
    (cpu_has_avx2() ? look_with_avx2 : look_plainly)(view, position);
}
