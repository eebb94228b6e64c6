#include "engine/analysis/review.h"

#include <math.h>
#include <stdlib.h>

#include "board/movegen.h"

/* A move's accuracy halves with each blunder's worth of chances, down to a floor. */
enum { HALVING_LOSS = 15, LEAST_ACCURACY = 10 };
enum { SHORT_MATE_MOVES = 3, PLAYOUT_MAX_PIECES = 7, PLAYOUT_SPEEDUP = 32 };

/* What the threads find is kept apart from the analyses that they all read. */
typedef struct Judging {
    Review *review;
    struct {
        Analysis better;
        bool is_dead_draw; /* Before the move and after it. */
    } * findings;
} Judging;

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

/*
 * An evaluation may count material that cannot win, such as a rook's pawn with the wrong bishop.
 * In a small ending that shows when the engine plays it out.
 */
static bool plays_out_to_a_draw(const Analyzer *analyzer, const Game *source, int ply)
{
    Analyzer fast = analyzer_faster(analyzer, PLAYOUT_SPEEDUP);
    Game *game = game_create(game_position_at(source, ply), game_variant(source));
    bool going = game != NULL;

    while (going && !ends_in_a_draw_by_rule(game)) {
        Analysis best = analyzer_search(&fast, game_position(game), game_plies(game));

        going = best.done && !best.evaluation.is_mate && game_play(game, best.line[0], NULL);
    }
    game_destroy(game);
    return going;
}

static bool is_dead_draw(const Analyzer *analyzer, const Review *review, int ply)
{
    return bitboard_count(occupied_squares(game_position_at(review->game, ply))) <=
               PLAYOUT_MAX_PIECES &&
           !review->plies[ply].analysis.evaluation.is_mate &&
           !review->plies[ply + 1].analysis.evaluation.is_mate &&
           plays_out_to_a_draw(analyzer, review->game, ply) &&
           plays_out_to_a_draw(analyzer, review->game, ply + 1);
}

/* The chances may hardly fall when a short mate is missed, but a player wants to know. */
static MoveVerdict verdict_for_missed_mate(const ReviewedPly *reviewed, Color mover)
{
    int moves = evaluation_mate_moves(reviewed->analysis.evaluation, mover);
    Evaluation after = reviewed[1].analysis.evaluation;

    if (moves == 0 || moves > SHORT_MATE_MOVES)
        return MOVE_SOUND;
    if (!after.is_mate || evaluation_chances(after, mover) == 0)
        return MOVE_MISTAKE;
    return evaluation_mate_moves(after, mover) < moves ? MOVE_SOUND : MOVE_INACCURACY;
}

/*
 * The search after a move sees further than the one before it, and may find trouble that no move
 * avoids. So before a move is blamed, the better one has to pass the same test.
 */
static double confirmed_loss(const Analyzer *analyzer, const Review *review, int ply,
                             Analysis *better)
{
    const Position *position = game_position_at(review->game, ply);
    double kept = evaluation_chances(review->plies[ply + 1].analysis.evaluation, position->side);
    double lost = evaluation_chances(better->evaluation, position->side) - kept;

    if (verdict_of(lost) == MOVE_SOUND)
        return fmax(lost, 0);

    Analysis after = analyzer_search_after(analyzer, position, ply, better->line[0]);

    if (!better->evaluation.is_mate) {
        better->length = int_min(after.length + 1, MAX_SHOWN_PLIES);
        for (int i = 1; i < better->length; i++)
            better->line[i] = after.line[i - 1];
    }
    return fmax(fmin(lost, evaluation_chances(after.evaluation, position->side) - kept), 0);
}

/*
 * The first search's choice may fall into the same trouble as the move played, or be that move.
 * After a large drop that it does not explain, the next best gets its turn.
 */
static double find_loss(const Analyzer *analyzer, const Review *review, int ply, Analysis *better)
{
    const Position *position = game_position_at(review->game, ply);
    Move move = game_move_at(review->game, ply);
    double drop = evaluation_chances(better->evaluation, position->side) -
                  evaluation_chances(review->plies[ply + 1].analysis.evaluation, position->side);
    double lost = move == better->line[0] ? 0 : confirmed_loss(analyzer, review, ply, better);

    if (verdict_of(drop) != MOVE_BLUNDER || verdict_of(lost) == MOVE_BLUNDER)
        return lost;

    Analysis other = analyzer_search_others(analyzer, position, ply, better->line[0]);
    double lost_to_other =
        other.line[0] == move ? 0 : confirmed_loss(analyzer, review, ply, &other);

    if (lost_to_other > lost)
        *better = other;
    return fmax(lost, lost_to_other);
}

static void judge_move(const Analyzer *analyzer, void *context, int ply)
{
    Judging *judging = context;
    Review *review = judging->review;
    ReviewedPly *reviewed = &review->plies[ply];
    const Position *position = game_position_at(review->game, ply);
    Move move = game_move_at(review->game, ply);
    Analysis better = reviewed->analysis;

    if (move == NO_MOVE || movegen_count(position) == 1)
        return;
    if (better.length == 0) {
        reviewed->judged = true;
        return;
    }

    double lost = find_loss(analyzer, review, ply, &better);
    bool is_drawn = verdict_of(lost) != MOVE_SOUND && is_dead_draw(analyzer, review, ply);
    MoveVerdict verdict = is_drawn ? MOVE_SOUND : verdict_of(lost);
    MoveVerdict least = verdict_for_missed_mate(reviewed, position->side);

    if (least > verdict && move != better.line[0])
        verdict = least;
    if (verdict != MOVE_SOUND) {
        reviewed->refutation = reviewed[1].analysis;
        analyzer_complete_line(analyzer, position, &better);
        analyzer_complete_line(analyzer, position + 1, &reviewed->refutation);
        reviewed->reason = reason_for(position, move, &better, &reviewed->refutation);
    }
    if (analysis_pool_is_stopped(analyzer->pool))
        return;
    judging->findings[ply].better = better;
    judging->findings[ply].is_dead_draw = is_drawn;
    reviewed->lost_chances = is_drawn ? 0 : lost;
    reviewed->verdict = verdict;
    reviewed->judged = true;
}

static void apply_findings(const Judging *judging)
{
    ReviewedPly *plies = judging->review->plies;

    for (int ply = 0; ply < game_plies(judging->review->game); ply++) {
        if (plies[ply].verdict != MOVE_SOUND)
            plies[ply].analysis = judging->findings[ply].better;
        if (judging->findings[ply].is_dead_draw)
            plies[ply].analysis.evaluation = plies[ply + 1].analysis.evaluation =
                evaluation_of_centipawns(0);
    }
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

bool review_game(Review *review, Game *game, AnalysisPool *pool, Error *error)
{
    int plies = game_plies(game);
    Judging judging = {review, calloc((size_t)plies + 1, sizeof *judging.findings)};

    *review = (Review){.game = game, .plies = calloc((size_t)plies + 1, sizeof *review->plies)};
    if (!review->plies || !judging.findings) {
        free(judging.findings);
        return error_set(error, "out of memory");
    }
    analysis_pool_run(pool, "position", plies + 1, analyze_position, review);
    analysis_pool_run(pool, "move", plies, judge_move, &judging);
    apply_findings(&judging);
    free(judging.findings);
    review->complete = !analysis_pool_is_stopped(pool);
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
