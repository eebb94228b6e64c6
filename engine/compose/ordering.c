#include "engine/compose/ordering.h"

/* Weights for each reply, flight square and pawn won. Guesses are in centipawns. */
enum { PER_REPLY = 8, PER_FLIGHT = 16, ATTACK_PER_PAWN = 3, DEFENCE_PER_PAWN = 12 };
enum { CHECK_GUESS = 1000, KING_MOVE_GUESS = 200 };

static int material_won(const FairyPosition *position, Move move)
{
    int promoted =
        move_is_promotion(move) ? position->piece_set->types[move_promotion(move)].value : 0;

    return promoted +
           (fairy_is_capture(position, move) ? fairy_rules_at(position, move_to(move))->value : 0);
}

static int count_flights(const FairyPosition *position, Color color)
{
    Square king = position->king[color];
    Bitboard danger =
        fairy_attacks_by(position, opponent_of(color), fairy_occupied(position) ^ square_bit(king));

    return bitboard_count(king_attacks(king) & position->geometry->area &
                          ~position->by_color[color] & ~danger);
}

int ordering_weigh_attack(const FairyPosition *position, Move move)
{
    FairyPosition child;

    fairy_make(&child, position, move);
    return ATTACK_PER_PAWN * material_won(position, move) / 100 -
           PER_REPLY * fairy_count_moves(&child) - PER_FLIGHT * count_flights(&child, child.side);
}

int ordering_weigh_defence(const FairyPosition *position, Move move)
{
    FairyPosition child;

    fairy_make(&child, position, move);
    return DEFENCE_PER_PAWN * material_won(position, move) / 100 -
           PER_REPLY * fairy_count_moves(&child) +
           PER_FLIGHT * count_flights(&child, position->side);
}

int ordering_guess_defence(const FairyPosition *position, Move move)
{
    Color us = position->side;
    const FairyType *mover = fairy_rules_at(position, move_from(move));
    bool checks = bitboard_has(type_attacks(mover, us, move_to(move), fairy_occupied(position)),
                               position->king[opponent_of(us)]);

    return material_won(position, move) + (checks ? CHECK_GUESS : 0) +
           (move_from(move) == position->king[us] ? KING_MOVE_GUESS : 0);
}

Move ordering_take_best(RatedMoves *moves)
{
    int last = --moves->list.count;
    int best = 0;

    for (int i = 1; i <= last; i++)
        best = moves->ratings[i] > moves->ratings[best] ? i : best;

    Move move = moves->list.moves[best];

    moves->list.moves[best] = moves->list.moves[last];
    moves->ratings[best] = moves->ratings[last];
    return move;
}
