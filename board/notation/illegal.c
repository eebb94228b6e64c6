#include "board/notation/illegal.h"

#include <stdio.h>
#include <stdlib.h>

/* Such as "the knight on f3"; returned by value, to be used in place. */
typedef struct ManName {
    char text[24];
} ManName;

static ManName man_on(const Position *position, Square square)
{
    ManName name;

    snprintf(name.text, sizeof name.text, "the %s on %s",
             piece_type_name(piece_type(piece_at(position, square))), square_name(square).text);
    return name;
}

static Bitboard enemies_attacking(const Position *position, Square square, Bitboard occupied)
{
    return attackers_of(position, square, occupied) & occupied &
           position->by_color[opponent_of(position->side)];
}

Bitboard empty_board_targets(const Position *position, Square from)
{
    Piece piece = piece_at(position, from);
    Color color = piece_color(piece);
    Bitboard once = advance(color, square_bit(from));

    if (piece_type(piece) != PAWN)
        return piece_attacks(piece_type(piece), from, 0);
    return once | advance(color, once & position->geometry->double_step_via[color]) |
           pawn_attacks(color, from);
}

bool illegal_explain_castling(const Position *position, bool kingside, Error *error)
{
    Color us = position->side;
    Square king = king_square(position, us);
    Bitboard below_king = square_bit(king) - 1;
    Bitboard rook =
        position->castling_rooks & position->by_color[us] & (kingside ? ~below_king : below_king);

    if (!rook)
        return error_set(error, "%s has no right to castle %s: the king or that rook has moved",
                         color_name(us), kingside ? "kingside" : "queenside");

    Move move = move_of(king, bitboard_first(rook), MOVE_CASTLE);
    Bitboard others = occupied_squares(position) ^ square_bit(king) ^ rook;
    Bitboard walk =
        squares_between(king, castle_king_target(move)) | square_bit(castle_king_target(move));
    Bitboard blockers = others & (walk | squares_between(king, move_to(move)) |
                                  square_bit(castle_rook_target(move)));

    if (blockers)
        return error_set(error, "%s is in the way",
                         man_on(position, bitboard_first(blockers)).text);
    if (position->checkers)
        return error_set(error, "the king may not castle out of check");
    while (walk) {
        Square square = bitboard_pop(&walk);
        Bitboard attackers = enemies_attacking(position, square, others);

        if (attackers)
            return error_set(error, "the king may not castle over or onto %s, which %s attacks",
                             square_name(square).text,
                             man_on(position, bitboard_first(attackers)).text);
    }
    return error_set(error, "castling is written O-O or O-O-O");
}

static bool means_castling(const Position *position, Square from, Square to)
{
    return piece_type(piece_at(position, from)) == KING &&
           bitboard_has(position->geometry->back_rank[position->side], from) &&
           square_rank(from) == square_rank(to) &&
           (bitboard_has(position->castling_rooks, to) ||
            (square_file(from) == FILE_E && abs(to - from) == 2));
}

static bool explain_exposed_king(const Position *position, Square from, Square to, Error *error)
{
    Square king = king_square(position, position->side);
    bool en_passant = piece_type(piece_at(position, from)) == PAWN && to == position->skipped;
    Bitboard taken = en_passant ? square_bit(to - pawn_step(position->side)) : 0;
    Bitboard occupied = (occupied_squares(position) ^ square_bit(from) ^ taken) | square_bit(to);
    Bitboard attackers =
        enemies_attacking(position, from == king ? to : king, occupied) & ~square_bit(to);

    if (!attackers)
        return error_set(error, "that move is not possible here");

    Bitboard checking = attackers & position->checkers;
    ManName attacker = man_on(position, bitboard_first(checking ? checking : attackers));

    if (from == king)
        return error_set(error, "on %s the king would be attacked by %s", square_name(to).text,
                         attacker.text);
    if (checking)
        return error_set(error, "the king would still be in check from %s", attacker.text);
    return error_set(error, "%s is pinned to its king by %s", man_on(position, from).text,
                     attacker.text);
}

bool illegal_explain(const Position *position, Square from, Square to, Error *error)
{
    static const char *const ways[PIECE_TYPES] = {
        "one square forward, or two from its start, and captures one square diagonally forward",
        "two squares one way and one square across",
        "along diagonals",
        "along ranks and files",
        "along ranks, files and diagonals",
        "one square in any direction"};
    Bitboard area = position->geometry->area;
    Piece mover = piece_at(position, from);

    if (!bitboard_has(area, from) || !bitboard_has(area, to))
        return error_set(error, "this board has no square %s",
                         square_name(bitboard_has(area, from) ? to : from).text);
    if (mover == NO_PIECE)
        return error_set(error, "there is no piece on %s", square_name(from).text);
    if (piece_color(mover) != position->side)
        return error_set(error, "%s is %s's, and it is %s's move", man_on(position, from).text,
                         color_name(piece_color(mover)), color_name(position->side));
    if (from == to)
        return error_set(error, "%s must leave its square", man_on(position, from).text);
    if (means_castling(position, from, to))
        return illegal_explain_castling(position, to > from, error);
    if (!bitboard_has(empty_board_targets(position, from), to))
        return error_set(error, "%s cannot reach %s: a %s moves %s", man_on(position, from).text,
                         square_name(to).text, piece_type_name(piece_type(mover)),
                         ways[piece_type(mover)]);

    Bitboard blockers = squares_between(from, to) & occupied_squares(position);
    bool is_pawn = piece_type(mover) == PAWN;
    bool straight = square_file(from) == square_file(to);
    bool vacant = piece_at(position, to) == NO_PIECE;

    if (blockers)
        return error_set(
            error, "%s is in the way",
            man_on(position, to > from ? bitboard_first(blockers) : bitboard_last(blockers)).text);
    if (bitboard_has(position->by_color[position->side], to))
        return error_set(error, "%s is %s's own", man_on(position, to).text,
                         color_name(position->side));
    if (is_pawn && straight && !vacant)
        return error_set(error, "%s is in the way, and a pawn captures only diagonally",
                         man_on(position, to).text);
    if (is_pawn && !straight && vacant && to != position->skipped)
        return error_set(error, "a pawn moves diagonally only to capture, and %s is empty",
                         square_name(to).text);
    return explain_exposed_king(position, from, to, error);
}
