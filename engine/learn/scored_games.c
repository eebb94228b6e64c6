#include "engine/learn/scored_games.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "board/base/memory.h"

enum { LEAST_GAMES = 100, LARGEST_PAWNS = 50 /* Beyond that it is a tablebase's verdict. */ };

static bool result_is_earned(const PgnGame *game)
{
    const char *termination = pgn_known_tag(game, "Termination");

    return game->result != RESULT_NONE &&
           (!termination || word_is_any_case(word_of(termination), "normal") ||
            word_is_any_case(word_of(termination), "adjudication"));
}

/* As in "+0.25/12 0.10s". A mate, such as "+M5/20", is no estimate and does not count. */
static bool read_pawns(const char *comment, double *pawns)
{
    char *end = NULL;

    *pawns = strtod(comment, &end);
    return end > comment && *end == '/' && fabs(*pawns) <= LARGEST_PAWNS;
}

static bool add_score(ScoredGames *scored, const Position *position, Score score, Result result)
{
    Examples *examples = &scored->examples;
    Example *items =
        memory_grow(examples->items, &examples->capacity, examples->count + 1, sizeof *items);
    int half_points = example_half_points(result, position->side);

    if (!items)
        return false;
    examples->items = items;
    items[examples->count++] =
        (Example){.score = (int16_t)score,
                  .half_points = (uint8_t)half_points,
                  .material = (uint8_t)int_min(position_material(position), UINT8_MAX)};
    scored->foresight[position->side] += (int64_t)((score > 0) - (score < 0)) * (half_points - 1);
    return true;
}

bool scored_games_add(ScoredGames *scored, const PgnGame *game, const bool sides[COLORS],
                      const WdlModel *model)
{
    Position position = game->start, before = position;
    size_t count_before = scored->examples.count;
    bool wants_score = false;

    if (!result_is_earned(game) || !geometry_is_standard(position.geometry))
        return true;
    for (const PgnItem *item = game->items; item < game->items + game->item_count; item++) {
        double pawns = 0;

        if (pgn_item_is_main_move(item)) {
            if (item->move == NO_MOVE)
                break;
            before = position;
            position_play(&position, item->move);
            wants_score = sides[before.side];
        } else if (wants_score && item->kind == PGN_COMMENT && item->depth == 0 &&
                   read_pawns(pgn_comment(game, item), &pawns)) {
            wants_score = false;
            if (!add_score(scored, &before, wdl_score_of_pawns(model, pawns), game->result))
                return false;
        }
    }
    scored->games += scored->examples.count > count_before;
    return true;
}

bool scored_games_check(const ScoredGames *scored, Error *error)
{
    if (scored->games < LEAST_GAMES)
        return error_set(error,
                         "it takes %d finished games with scores such as {+0.25/12}, and there "
                         "are %" PRId64,
                         LEAST_GAMES, scored->games);
    if (scored->foresight[WHITE] < 0 || scored->foresight[BLACK] < 0)
        return error_set(error, "the scores contradict the results: each must be for the side "
                                "that moved, as cutechess-cli writes them");
    if (scored->foresight[WHITE] + scored->foresight[BLACK] == 0)
        return error_set(error, "no score foretells a win or a loss, so there is nothing to fit");
    return true;
}
