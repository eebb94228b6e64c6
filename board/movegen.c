#include "board/movegen.h"

#include "board/generator.h"

static ALWAYS_INLINE void list_for_mover(const Position *position, MoveFilter filter,
                                         const Bitboard *danger, MoveList *list)
{
    if (position->side == WHITE)
        list_moves(position, WHITE, filter, danger, list);
    else
        list_moves(position, BLACK, filter, danger, list);
}

void movegen_all(const Position *position, MoveList *list)
{
    list_for_mover(position, ALL_MOVES, NULL, list);
}

void movegen_noisy(const Position *position, MoveList *list)
{
    list_for_mover(position, NOISY_MOVES, NULL, list);
}

void movegen_quiet(const Position *position, Bitboard danger, MoveList *list)
{
    list_for_mover(position, QUIET_MOVES, &danger, list);
}

int movegen_count(const Position *position)
{
    return count_moves(position, position->side);
}

/* Where the pawn could go by a move of this kind, were its king of no concern. */
static Bitboard pawn_reach(const Position *position, Move move)
{
    const Geometry *geometry = position->geometry;
    Color us = position->side;
    Bitboard vacant = ~occupied_squares(position);
    Bitboard once = advance(us, square_bit(move_from(move))) & vacant;
    Bitboard captures = pawn_attacks(us, move_from(move)) & position->by_color[opponent_of(us)];

    if (move_kind(move) == MOVE_DOUBLE_STEP)
        return advance(us, once & geometry->double_step_via[us]) & vacant;
    return (once | captures) &
           (move_is_promotion(move) ? geometry->end_ranks : ~geometry->end_ranks);
}

static bool rare_move_is_legal(const Position *position, Move move)
{
    MoveList list;

    movegen_all(position, &list);
    return move_list_has(&list, move);
}

bool move_is_legal(const Position *position, Move move)
{
    Color us = position->side;
    Square from = move_from(move);
    Square to = move_to(move);
    Square king = king_square(position, us);
    PieceType type = piece_type(piece_at(position, from));
    Bitboard occupied = occupied_squares(position);
    Bitboard reach = position->geometry->area & ~position->by_color[us];

    if (!bitboard_has(position->by_color[us], from) || move_kind(move) > MOVE_TO_QUEEN)
        return false;
    if (move_kind(move) == MOVE_CASTLE || move_kind(move) == MOVE_EN_PASSANT)
        return rare_move_is_legal(position, move);

    if (type == PAWN)
        reach &= pawn_reach(position, move);
    else
        reach &= move_kind(move) == MOVE_NORMAL ? piece_attacks(type, from, occupied) : 0;

    if (type == KING)
        return bitboard_has(reach, to) &&
               !(attackers_of(position, to, occupied ^ square_bit(from)) &
                 position->by_color[opponent_of(us)]);
    if (bitboard_has(position->pinned, from))
        reach &= line_through(king, from);
    return bitboard_has(reach & evasion_squares(position, king), to);
}
