#include "uci/go.h"

#include "board/notation/coordinates.h"
#include "board/perft/perft.h"
#include "search/level.h"

static void on_report(void *context, const SearchReport *report)
{
    const GoContext *call = context;

    output_report(&call->settings->output, game_position(call->game), report);
}

static void on_root_move(void *context, int depth, Move move, int number)
{
    const UciOutput *output = &((const GoContext *)context)->settings->output;

    output_line(output, "info depth %d currmove %s currmovenumber %d", depth,
                coordinates_format(move, output->chess960).text, number);
}

static bool repeats_a_position(const Game *game, Move move)
{
    Position child;

    position_make(&child, game_position(game), move);
    for (int ply = int_max(game_plies(game) - child.halfmove_clock, 0); ply < game_plies(game);
         ply++) {
        if (game_position_at(game, ply)->key == child.key)
            return true;
    }
    return false;
}

/* Analysis wants a search, and so does a client that has narrowed the question. */
static Move book_move(const GoContext *call)
{
    const GoParams *params = call->params;

    if (!call->settings->own_book || !call->settings->book || params->infinite ||
        params->limits.mate || params->search_moves.count > 0)
        return NO_MOVE;
    return book_pick(call->settings->book, game_position(call->game), call->random);
}

SearchReport go_search(GoContext *call)
{
    enum { BOOK_REPETITION_PENALTY = 60 }; /* An opening is played on unless it is clearly worse. */
    const UciSettings *settings = call->settings;
    Move from_book = book_move(call);
    Error error;

    /* The search says whether to repeat: a book knows nothing of how the game came here. */
    if (from_book != NO_MOVE && game_repetitions(call->game) <= 1 &&
        !repeats_a_position(call->game, from_book)) {
        output_line(&settings->output, "info string book move");
        return (SearchReport){.best_move = from_book};
    }

    SearchRequest request = search_request_for(call->game, call->params->limits);

    request.limits.overhead_ms = settings->overhead_ms;
    request.limits.will_ponder = settings->may_ponder;
    request.repetition_penalty = from_book != NO_MOVE ? BOOK_REPETITION_PENALTY : 0;
    request.lines = settings->lines;
    request.search_moves = &call->params->search_moves;
    request.asked_at_us = request.limits.on_clock ? call->asked_at_us : 0;
    request.signals = call->signals;
    request.observer = (SearchObserver){on_report, on_root_move, call};
    if (settings->limits_strength)
        return level_search(settings->searcher, &request, settings->elo, call->random);
    if (settings->skill_level < MAX_SKILL_LEVEL)
        return level_search(settings->searcher, &request, skill_level_elo(settings->skill_level),
                            call->random);

    if (!tablebase_check_files(&error)) {
        error_prefix(&error, "the tablebases are closed");
        output_error(&settings->output, &error);
    }
    request.tablebases = (TablebaseOptions){settings->probe_limit, settings->probe_depth,
                                            !settings->heeds_fifty_move_rule};
    return searcher_run(settings->searcher, &request);
}

void go_perft(const GoContext *call)
{
    const UciOutput *output = &call->settings->output;
    PerftResult result;
    Error error;

    if (!perft_divide(&result, game_position(call->game), call->params->perft_depth,
                      (PerftSettings){.stop = &call->signals->stop}, &error)) {
        output_line(output, "info string %s", error.message);
        return;
    }
    for (int i = 0; i < result.moves.count; i++)
        output_line(output, "%s: %s",
                    coordinates_format(result.moves.moves[i], output->chess960).text,
                    leaf_count_format(result.leaves_after[i]).text);
    output_line(output, "\nNodes searched: %s", leaf_count_format(result.leaves).text);
}
