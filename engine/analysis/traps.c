#include "engine/analysis/traps.h"

#include <stdlib.h>

enum {
    SCREENING_SPEEDUP = 50,
    SECOND_LOOK_SPEEDUP = 8,
    SUSPECT_MOST_CHANCES = 47,
    VICTIM_MOST_CHANCES = 42, /* Merely letting a win slip is no trap. */

    /* Results this bad make a move suspect, whatever the short search says. */
    TELLING_GAMES = 3,
    TELLING_PERCENT = 10
};

typedef struct TrapSearch {
    const Explorer *explorer;
    Analysis *screened; /* One for each row. */
    Traps *traps;
} TrapSearch;

static double lost_chances(const Analysis *before, const Analysis *after, Color mover)
{
    return evaluation_chances(before->evaluation, mover) -
           evaluation_chances(after->evaluation, mover);
}

static Color victim_of(const ExplorerRow *row)
{
    return opponent_of(row->position.side);
}

static void screen_row(const Analyzer *analyzer, void *context, int index)
{
    TrapSearch *search = context;
    Analyzer fast = analyzer_faster(analyzer, SCREENING_SPEEDUP);

    search->screened[index] = analyzer_search(&fast, &search->explorer->rows[index].position, 0);
}

static bool has_telling_results(const ExplorerRow *row)
{
    return results_finished(row->played) >= TELLING_GAMES &&
           results_percent(row->played, victim_of(row)) <= TELLING_PERCENT;
}

static bool is_suspect(const TrapSearch *search, int index)
{
    const ExplorerRow *row = &search->explorer->rows[index];

    return verdict_of(lost_chances(&search->screened[row->parent], &search->screened[index],
                                   victim_of(row))) != MOVE_SOUND ||
           has_telling_results(row);
}

/* The explorer may open a position twice; its moves are listed once. */
static void list_suspects(TrapSearch *search)
{
    const Explorer *explorer = search->explorer;

    for (int i = 1; i < explorer->count; i++) {
        const ExplorerRow *row = &explorer->rows[i];
        Key key = explorer_position_before(explorer, row)->key;

        if (key_map_get(&explorer->opened, key) == row->parent && is_suspect(search, i))
            search->traps->items[search->traps->count++] = (Trap){.row = row};
    }
}

/* Any reply that keeps the advantage counts, and not only the search's own choice. */
static bool count_refutations(const Analyzer *analyzer, const OpeningTree *tree, Trap *trap)
{
    const Position *position = &trap->row->position;
    MoveList replies;

    opening_tree_moves(tree, position, 1, &replies);
    for (int i = 0; i < replies.count; i++) {
        Analysis reply = replies.moves[i] == trap->after.line[0]
                             ? trap->after
                             : analyzer_search_after(analyzer, position, 0, replies.moves[i]);

        if (!reply.done)
            return false;
        if (verdict_of(lost_chances(&trap->after, &reply, position->side)) == MOVE_SOUND)
            trap->found += results_games(opening_tree_results(tree, position, replies.moves[i]));
    }
    return true;
}

static MoveVerdict verdict_against(const Analysis *other, const Trap *trap)
{
    return other->done ? verdict_of(lost_chances(other, &trap->after, victim_of(trap->row)))
                       : MOVE_SOUND;
}

/* Most suspects are cleared by a search of middling length. */
static bool may_be_worse(const Analyzer *analyzer, const ExplorerRow *row)
{
    Analyzer fast = analyzer_faster(analyzer, SECOND_LOOK_SPEEDUP);
    Analysis look = analyzer_search(&fast, &row->position, 0);

    return evaluation_chances(look.evaluation, victim_of(row)) <= SUSPECT_MOST_CHANCES;
}

/* As in a review, the better move must also stand a search of the position that it leads to. */
static void confirm(const Analyzer *analyzer, void *context, int index)
{
    TrapSearch *search = context;
    Trap *trap = &search->traps->items[index];
    const Position *before = explorer_position_before(search->explorer, trap->row);

    if (!has_telling_results(trap->row) && !may_be_worse(analyzer, trap->row))
        return;
    trap->after = analyzer_search(analyzer, &trap->row->position, 0);
    if (trap->after.length == 0 ||
        evaluation_chances(trap->after.evaluation, before->side) > VICTIM_MOST_CHANCES)
        return;
    trap->before = analyzer_search(analyzer, before, 0);
    if (verdict_against(&trap->before, trap) == MOVE_SOUND ||
        trap->before.line[0] == trap->row->move)
        return;

    Analysis better = analyzer_search_after(analyzer, before, 0, trap->before.line[0]);

    trap->verdict = (MoveVerdict)int_min((int)verdict_against(&trap->before, trap),
                                         (int)verdict_against(&better, trap));
    if (trap->verdict == MOVE_SOUND)
        return;
    analyzer_complete_line(analyzer, &trap->row->position, &trap->after);
    trap->reason = reason_for(before, trap->row->move, &trap->before, &trap->after);
    trap->confirmed = (trap->verdict == MOVE_BLUNDER || trap->reason.costs_a_piece) &&
                      count_refutations(analyzer, search->explorer->tree, trap);
}

/* Whether all the games of one trap went on to the other, with the same victim. */
static bool leads_to(const Explorer *explorer, const Trap *first, const Trap *second)
{
    const ExplorerRow *row = second->row;

    while (row->level > first->row->level)
        row = &explorer->rows[row->parent];
    return row == first->row && victim_of(first->row) == victim_of(second->row) &&
           results_games(first->row->played) == results_games(second->row->played);
}

/* A victim who goes from bad to worse has fallen into one trap, which is shown at its first move.
 */
static void drop_sequels(const Explorer *explorer, Traps *traps)
{
    for (int i = 0; i < traps->count; i++) {
        Trap *trap = &traps->items[i];

        for (int earlier = 0; trap->confirmed && earlier < i; earlier++)
            trap->confirmed = !traps->items[earlier].confirmed ||
                              !leads_to(explorer, &traps->items[earlier], trap);
    }
}

static int compare_traps(const void *first, const void *second)
{
    const Trap *a = first;
    const Trap *b = second;

    if (a->confirmed != b->confirmed)
        return a->confirmed ? -1 : 1;
    if (results_games(a->row->played) != results_games(b->row->played))
        return results_games(b->row->played) - results_games(a->row->played);
    return (int)(a->row - b->row);
}

bool traps_find(Traps *traps, const Explorer *explorer, AnalysisPool *pool, Error *error)
{
    TrapSearch search = {explorer, calloc((size_t)explorer->count, sizeof *search.screened), traps};

    *traps = (Traps){.items = calloc((size_t)explorer->count, sizeof *traps->items)};
    if (!search.screened || !traps->items) {
        free(search.screened);
        return error_set(error, "out of memory");
    }

    analysis_pool_run(pool, "screening move", explorer->count, screen_row, &search);
    list_suspects(&search);
    analysis_pool_run(pool, "checking suspect", traps->count, confirm, &search);
    drop_sequels(explorer, traps);
    qsort(traps->items, (size_t)traps->count, sizeof *traps->items, compare_traps);
    while (traps->count > 0 && !traps->items[traps->count - 1].confirmed)
        traps->count--;
    free(search.screened);
    return true;
}

void traps_release(Traps *traps)
{
    free(traps->items);
    *traps = (Traps){0};
}
