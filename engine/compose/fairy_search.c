#include "engine/compose/fairy_search.h"

#include "engine/compose/ordering.h"
#include "eval/score.h"

enum { CAPTURE_PLIES = 4, PER_STEP_TO_KING = 6, PER_PAWN_STEP = 8, PER_STEP_FROM_EDGE = 6 };
enum { MAX_NOISE = 12 }; /* The most that chance adds to a move's score. */

static int steps_from_edge(const Geometry *geometry, Square square)
{
    return int_min(square_file(square), geometry->files - 1 - square_file(square)) +
           int_min(square_rank(square), geometry->ranks - 1 - square_rank(square));
}

/* Material, with pawns drawn forward and pieces toward the centre and the other king. */
static Score evaluate_side(const FairyPosition *position, Color color)
{
    Score worth = 0;

    for (Bitboard pieces = position->by_color[color]; pieces;) {
        Square square = bitboard_pop(&pieces);

        worth += fairy_rules_at(position, square)->value;
        if (type_is_pawn(fairy_type_at(position, square)))
            worth += PER_PAWN_STEP * geometry_relative_rank(position->geometry, color, square);
        else
            worth += PER_STEP_FROM_EDGE * steps_from_edge(position->geometry, square) -
                     PER_STEP_TO_KING * square_distance(square, position->king[opponent_of(color)]);
    }
    return worth;
}

/* The biggest victim first, taken by the smallest piece. */
static int rate_capture(const FairyPosition *position, Move move)
{
    if (!fairy_is_capture(position, move))
        return -SCORE_INFINITE;
    return 16 * fairy_rules_at(position, move_to(move))->value -
           fairy_rules_at(position, move_from(move))->value;
}

static Score alpha_beta(const FairyPosition *position, int depth, Score alpha, Score beta)
{
    bool captures_only = depth <= 0 && !position->checkers;
    RatedMoves moves;

    if (captures_only || depth <= -CAPTURE_PLIES) {
        alpha = int_max(alpha, evaluate_side(position, position->side) -
                                   evaluate_side(position, opponent_of(position->side)));
        if (alpha >= beta || depth <= -CAPTURE_PLIES)
            return alpha;
    }
    fairy_list_moves(position, &moves.list);
    if (moves.list.count == 0)
        return position->checkers ? -SCORE_MATE_BOUND - depth : SCORE_DRAW;

    ordering_rate(&moves, position, rate_capture);
    while (moves.list.count > 0 && alpha < beta) {
        Move move = ordering_take_best(&moves);
        FairyPosition child;

        if (captures_only && !fairy_is_capture(position, move))
            break;
        fairy_make(&child, position, move);
        alpha = int_max(alpha, -alpha_beta(&child, depth - 1, -beta, -alpha));
    }
    return alpha;
}

Move fairy_search_move(const FairyPosition *position, int depth, Random *random)
{
    Score best_score = -SCORE_INFINITE;
    Move best = NO_MOVE;
    RatedMoves moves;

    fairy_list_moves(position, &moves.list);
    ordering_rate(&moves, position, rate_capture);
    while (moves.list.count > 0) {
        Move move = ordering_take_best(&moves);
        Score noise = random_below(random, MAX_NOISE + 1);
        FairyPosition child;

        fairy_make(&child, position, move);

        Score score = noise - alpha_beta(&child, depth - 1, -SCORE_INFINITE, noise - best_score);

        if (score > best_score || best == NO_MOVE) {
            best_score = score;
            best = move;
        }
    }
    return best;
}
