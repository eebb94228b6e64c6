#include "eval/train/example.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/memory.h"
#include "eval/bare_king.h"
#include "eval/network.h"

enum { LARGEST_SCORE = 3000, STALLED_PLIES = 16 };

#define STALLED_LAMBDA 0.97F

Example example_of(const Position *position)
{
    Color mover = position->side;
    int turn = mover == BLACK ? 56 : 0;
    Bitboard occupied = occupied_squares(position);
    Example example = {.occupied = turn ? __builtin_bswap64(occupied) : occupied,
                       .material = (uint8_t)int_min(position_material(position), UINT8_MAX),
                       .king = {(uint8_t)(king_square(position, mover) ^ turn),
                                (uint8_t)(king_square(position, opponent_of(mover)) ^ turn)}};
    int index = 0;

    for (Bitboard set = example.occupied; set; index++) {
        Piece piece = piece_at(position, bitboard_pop(&set) ^ turn) ^ mover;

        example.pieces[index / 2] |= (uint8_t)(piece << 4 * (index % 2));
    }
    return example;
}

float example_target(const Example *example, float result_share)
{
    float share = example->half_points == NO_HALF_POINTS ? 0 : result_share;

    return share * (float)example->half_points / 2 +
           (1 - share) * (float)example->td_return / UINT16_MAX;
}

void example_place_pieces(const Example *example, Position *position)
{
    int index = 0;

    memset(position->by_type, 0, sizeof position->by_type);
    memset(position->by_color, 0, sizeof position->by_color);
    memset(position->pieces, NO_PIECE, sizeof position->pieces);
    for (Bitboard set = example->occupied; set; index++) {
        Square square = bitboard_pop(&set);
        Piece piece = example->pieces[index / 2] >> 4 * (index % 2) & 15;

        position->pieces[square] = (uint8_t)piece;
        position->by_type[piece_type(piece)] |= square_bit(square);
        position->by_color[piece_color(piece)] |= square_bit(square);
    }
}

/* A tablebase win counts as the largest score, so that won endings are kept as drawn ones are. */
static Score bounded_score(Score score)
{
    return score_is_decisive(score) && !score_is_mate(score)
               ? int_clamp(score, -LARGEST_SCORE, LARGEST_SCORE)
               : score;
}

static bool is_instructive(const Position *position, Move best, Score score)
{
    return !position->checkers && !move_is_capture(position, best) && !move_is_promotion(best) &&
           abs(score) <= LARGEST_SCORE && geometry_is_standard(position->geometry) &&
           bitboard_count(occupied_squares(position)) <= 2 * MAX_SIDE_PIECES &&
           bare_king_evaluate(position) == NO_SCORE;
}

int example_half_points(Result result, Color mover)
{
    if (result == RESULT_NONE)
        return NO_HALF_POINTS;
    return result == RESULT_DRAW ? 1 : 2 * (result == result_win_for(mover));
}

static int half_points_at(const SampleGame *game, int ply)
{
    return example_half_points(game->result, game->start.side ^ ply % 2);
}

/*
 * Nothing that follows can better a tablebase's verdict. A search that makes no progress repeats
 * one opinion, so there the outcome reaches further back: that is how fortresses are learnt.
 */
static float lambda_at(const Position *position, bool exact, float td_lambda)
{
    if (exact)
        return 0;
    return td_lambda > 0 && position->halfmove_clock >= STALLED_PLIES
               ? fmaxf(td_lambda, STALLED_LAMBDA)
               : td_lambda;
}

int examples_from_game(Example *out, const SampleGame *game, double td_lambda)
{
    Position position = game->start;
    float lambdas[SAMPLE_MAX_PLIES];
    bool kept[SAMPLE_MAX_PLIES];
    int plies = game->plies;
    int count = 0;

    for (int ply = 0; ply < plies; ply++) {
        Score score = bounded_score(game->scores[ply]);

        lambdas[ply] = lambda_at(&position, game->exact[ply], (float)td_lambda);
        kept[ply] = is_instructive(&position, game->moves[ply], score);
        if (kept[ply]) {
            out[count] = example_of(&position);
            out[count].score = (int16_t)score;
            out[count++].half_points = (uint8_t)half_points_at(game, ply);
        }
        position_play(&position, game->moves[ply]);
    }

    if (game->result == RESULT_NONE && plies > 0)
        lambdas[plies - 1] = 0; /* Nothing follows the last score. */

    float td_return = (float)half_points_at(game, plies) / 2;

    for (int ply = plies - 1, index = count; ply >= 0 && index > 0; ply--) {
        float own = 1 / (1 + expf((float)-game->scores[ply] / SCORE_PER_LOGIT));

        td_return = lambdas[ply] * (1 - td_return) + (1 - lambdas[ply]) * own;
        if (kept[ply])
            out[--index].td_return = (uint16_t)lrintf(td_return * UINT16_MAX);
    }
    return count;
}

bool examples_add_game(Examples *examples, const SampleGame *game, double td_lambda)
{
    Example *items = memory_grow(examples->items, &examples->capacity,
                                 examples->count + (size_t)game->plies, sizeof *items);

    if (!items)
        return false;
    examples->items = items;
    examples->count += (size_t)examples_from_game(items + examples->count, game, td_lambda);
    return true;
}

void examples_shuffle(Example *items, size_t count, Random *random)
{
    for (size_t left = count; left > 1; left--) {
        size_t chosen = scale_to_range(random_next(random), left);
        Example example = items[chosen];

        items[chosen] = items[left - 1];
        items[left - 1] = example;
    }
}
