#include "engine/play/textbook.h"

#include "board/movegen.h"

enum { NODES_BETWEEN_POLLS = 4096, ENDGAME_MATERIAL = 30 };

Score textbook_material(const Position *position)
{
    static const Score values[KING] = {100, 300, 300, 500, 900};
    Color us = position->side;
    Score score = 0;

    for (PieceType type = PAWN; type < KING; type++)
        score += values[type] * (bitboard_count(pieces_of(position, us, type)) -
                                 bitboard_count(pieces_of(position, opponent_of(us), type)));
    return score;
}

/* A formula rather than a table, so that it serves boards of every size. Never negative. */
static Score piece_square_value(const Geometry *geometry, Piece piece, Square square, bool endgame)
{
    int centrality = geometry_centrality(geometry, square);
    int rank = geometry_relative_rank(geometry, piece_color(piece), square);

    switch (piece_type(piece)) {
    case PAWN:
        return rank * rank + 3 * centrality;
    case KNIGHT:
        return 10 * centrality;
    case BISHOP:
        return 6 * centrality;
    case ROOK:
        return 3 * centrality + (rank == geometry->ranks - 2 ? 25 : 0);
    case QUEEN:
        return 50 + 2 * centrality; /* More than any pawn, or none would ever promote. */
    default:
        return endgame ? 8 * centrality : 12 * (RANKS - rank) + 4 * (6 - centrality);
    }
}

Score textbook_location(const Position *position)
{
    bool endgame = position_material(position) <= ENDGAME_MATERIAL;
    Score score = 0;

    for (Bitboard pieces = occupied_squares(position); pieces;) {
        Square square = bitboard_pop(&pieces);
        Piece piece = piece_at(position, square);
        Score value = piece_square_value(position->geometry, piece, square, endgame);

        score += piece_color(piece) == position->side ? value : -value;
    }
    return score;
}

Score textbook_combined(const Position *position)
{
    return textbook_material(position) + textbook_location(position);
}

/* Lists the moves, and says whether the search ends here instead, and with what value. */
static bool is_leaf(TextbookSearch *search, const Position *position, int depth, int ply,
                    MoveList *list, Score *value)
{
    if (++search->nodes % NODES_BETWEEN_POLLS == 0 && search->must_stop)
        search->stopped = search->stopped || search->must_stop(search->context);
    movegen_all(position, list);
    if (list->count == 0)
        *value = position->checkers ? score_mated_in(ply) : SCORE_DRAW;
    else if (depth == 0 || search->stopped)
        *value = search->evaluate(search->context, position);
    else
        return false;
    return true;
}

/* What is good for one side is as bad for the other, so both can maximise ("negamax"). */
Score textbook_minimax(TextbookSearch *search, const Position *position, int depth, int ply)
{
    Score best = -SCORE_INFINITE;
    MoveList list;

    if (is_leaf(search, position, depth, ply, &list, &best))
        return best;
    for (int i = 0; i < list.count; i++) {
        Position child;

        position_make(&child, position, list.moves[i]);
        best = int_max(best, -textbook_minimax(search, &child, depth - 1, ply + 1));
    }
    return best;
}

/* We are sure of alpha and they of beta, by other routes; a move that reaches beta is avoided. */
Score textbook_alpha_beta(TextbookSearch *search, const Position *position, int depth, int ply,
                          Score alpha, Score beta)
{
    Score value = SCORE_DRAW;
    MoveList list;

    if (is_leaf(search, position, depth, ply, &list, &value))
        return int_clamp(value, alpha, beta);
    for (int i = 0; i < list.count && alpha < beta; i++) {
        Position child;

        position_make(&child, position, list.moves[i]);
        alpha =
            int_max(alpha, -textbook_alpha_beta(search, &child, depth - 1, ply + 1, -beta, -alpha));
    }
    return alpha;
}
