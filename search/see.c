#include "search/see.h"

static PieceType cheapest_of(const Position *position, Bitboard pieces)
{
    PieceType type = PAWN;

    while (!(pieces & position->by_type[type]))
        type++;
    return type;
}

/* `balance` is how far the side that took last is above its goal, if its piece is lost too. */
static bool swap_off_favours_mover(const Position *position, Square square, Bitboard occupied,
                                   int balance)
{
    Bitboard attackers = attackers_of(position, square, occupied) & occupied;
    Color side = opponent_of(position->side);

    while (attackers & position->by_color[side]) {
        Bitboard ours = attackers & position->by_color[side];
        PieceType type = cheapest_of(position, ours);

        if (type == KING && attackers != ours)
            break;

        occupied ^= square_bit(bitboard_first(ours & position->by_type[type]));
        if (type == PAWN || type == BISHOP || type == QUEEN)
            attackers |= bishop_attacks(square, occupied) & diagonal_sliders(position);
        if (type == ROOK || type == QUEEN)
            attackers |= rook_attacks(square, occupied) & orthogonal_sliders(position);
        attackers &= occupied;

        side = opponent_of(side);
        balance = -balance - 1 - see_value(type);
        if (balance >= 0)
            break;
    }
    return side != position->side; /* The side that has no good capture left loses. */
}

bool see_at_least(const Position *position, Move move, int threshold)
{
    if (move_kind(move) == MOVE_CASTLE)
        return threshold <= 0;

    PieceType at_risk = piece_type(piece_at(position, move_from(move)));
    Bitboard occupied =
        occupied_squares(position) & ~square_bit(move_from(move)) & ~square_bit(move_to(move));
    int balance = see_value(captured_type(position, move)) - threshold;

    if (move_is_promotion(move)) {
        at_risk = move_promotion(move);
        balance += see_value(at_risk) - see_value(PAWN);
    } else if (move_kind(move) == MOVE_EN_PASSANT) {
        occupied ^= square_bit(en_passant_victim(move));
    }
    if (balance < 0)
        return false;
    balance -= see_value(at_risk);
    return balance >= 0 || swap_off_favours_mover(position, move_to(move), occupied, balance);
}
