#include "engine/analysis/review.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/interrupt.h"
#include "board/movegen.h"

/* A move's accuracy halves with each blunder's worth of chances, down to a floor. */
enum { HALVING_LOSS = 15, LEAST_ACCURACY = 10 };

static bool ends_in_a_draw_by_rule(const Game *game)
{
    return game_result(game) == RESULT_DRAW || game_claimable_draw(game) != ENDING_NONE;
}

static void analyze_position(const Analyzer *analyzer, void *context, int ply)
{
    Review *review = context;
    Analysis drawn = {.done = true, .evaluation = evaluation_of_centipawns(0)};

    review->plies[ply].analysis =
        ply == game_plies(review->game) && ends_in_a_draw_by_rule(review->game)
            ? drawn
            : analyzer_search(analyzer, game_position_at(review->game, ply), ply);
}

/* The position after a move that was not played, with as much history as can repeat. */
static Analysis analyze_instead(const Analyzer *analyzer, const Game *game, int ply, Move move)
{
    Position history[FIFTY_MOVE_PLIES + 1];
    int count = int_min(ply + 1, FIFTY_MOVE_PLIES);

    memcpy(history, game_position_at(game, ply + 1 - count), (size_t)count * sizeof *history);
    position_make(&history[count], &history[count - 1], move);
    return analyzer_search(analyzer, &history[count], count);
}

/*
 * The search after a move sees further than the one before it, and may find trouble that no move
 * avoids. So before a move is blamed, the better one has to pass the same test.
 */
static void judge_move(const Analyzer *analyzer, void *context, int ply)
{
    Review *review = context;
    ReviewedPly *reviewed = &review->plies[ply];
    Analysis *before = &reviewed->analysis;
    const Position *position = game_position_at(review->game, ply);
    Move move = game_move_at(review->game, ply);

    if (move == NO_MOVE || movegen_count(position) == 1)
        return;

    double kept = evaluation_chances(reviewed[1].analysis.evaluation, position->side);
    double lost = before->length == 0 || move == before->line[0]
                      ? 0
                      : evaluation_chances(before->evaluation, position->side) - kept;

    if (verdict_of(lost) != MOVE_SOUND) {
        Analysis better = analyze_instead(analyzer, review->game, ply, before->line[0]);

        if (!better.done)
            return;
        analysis_extend(before, &better);
        lost = fmin(lost, evaluation_chances(better.evaluation, position->side) - kept);
    }
    reviewed->lost_chances = fmax(lost, 0);
    reviewed->verdict = verdict_of(lost);
    reviewed->judged = true;
}

/* Midway between the plain and the harmonic mean, so that one blunder shows in a long game. */
static SideReview sum_up(const Review *review, Color color)
{
    SideReview side = {0};
    double sum = 0;
    double sum_of_inverses = 0;

    for (int ply = 0; ply < game_plies(review->game); ply++) {
        const ReviewedPly *reviewed = &review->plies[ply];
        double accuracy = fmax(100 * exp2(-reviewed->lost_chances / HALVING_LOSS), LEAST_ACCURACY);

        if (!reviewed->judged || game_position_at(review->game, ply)->side != color)
            continue;
        side.judged_moves++;
        side.verdicts[reviewed->verdict]++;
        sum += accuracy;
        sum_of_inverses += 1 / accuracy;
    }
    if (side.judged_moves > 0)
        side.accuracy = (sum / side.judged_moves + side.judged_moves / sum_of_inverses) / 2;
    return side;
}

bool review_game(Review *review, Game *game, const AnalysisPool *pool, const char *label,
                 Error *error)
{
    int plies = game_plies(game);

    *review = (Review){.game = game, .plies = calloc((size_t)plies + 1, sizeof *review->plies)};
    if (!review->plies)
        return error_set(error, "out of memory");
    analysis_pool_run(pool, label, plies + 1, analyze_position, review);
    analysis_pool_run(pool, label, plies, judge_move, review);
    review->complete = !interrupt_requested();
    for (Color color = WHITE; color < COLORS; color++)
        review->sides[color] = sum_up(review, color);
    return true;
}

void review_release(Review *review)
{
    game_destroy(review->game);
    free(review->plies);
    *review = (Review){0};
}
