#include "engine/analysis/traps.h"

#include <stdlib.h>

enum {
    SCREENING_SHARE = 50, /* The short search is this many times shorter. */
    LEAST_SCREENING_NODES = 2000,
    SECOND_LOOK_SHARE = 8,
    SUSPECT_MOST_CHANCES = 47,
    VICTIM_MOST_CHANCES = 42, /* Merely letting a win slip is no trap. */

    /* Results this bad make a move suspect, whatever the short search says. */
    TELLING_GAMES = 3,
    TELLING_PERCENT = 10
};

typedef struct Hunt {
    const Outline *outline;
    Appraisal *glances; /* One for each row. */
    Traps *traps;
} Hunt;

static double lost_chances(const Appraisal *before, const Appraisal *after, Color mover)
{
    return evaluation_chances(before->evaluation, mover) -
           evaluation_chances(after->evaluation, mover);
}

static Color victim_of(const Row *row)
{
    return opponent_of(row->position.side);
}

static void glance_at_row(const Analyst *analyst, void *context, int index)
{
    Hunt *hunt = context;

    hunt->glances[index] = analyst_appraise(analyst, &hunt->outline->rows[index].position, 0);
}

static bool screen(Hunt *hunt, const Analysts *analysts, Error *error)
{
    Analysts quick = {.threads = analysts->threads};

    quick.limits.nodes =
        int64_max(analysts_nodes_in(&analysts->limits) / SCREENING_SHARE, LEAST_SCREENING_NODES);

    bool prepared = analysts_prepare(&quick, error);

    if (prepared)
        analysts_run(&quick, "screening move", hunt->outline->count, glance_at_row, hunt);
    analysts_release(&quick);
    return prepared;
}

static bool is_suspect(const Hunt *hunt, int index)
{
    const Row *row = &hunt->outline->rows[index];

    return verdict_of(lost_chances(&hunt->glances[row->parent], &hunt->glances[index],
                                   victim_of(row))) != SOUND ||
           (tally_finished(row->played) >= TELLING_GAMES &&
            tally_percent(row->played, victim_of(row)) <= TELLING_PERCENT);
}

/* The outline may open a position twice; its moves are listed once. */
static void list_suspects(Hunt *hunt)
{
    const Outline *outline = hunt->outline;

    for (int i = 1; i < outline->count; i++) {
        const Row *row = &outline->rows[i];
        Key key = outline_position_before(outline, row)->key;

        if (key_map_get(&outline->opened, key) == row->parent && is_suspect(hunt, i))
            hunt->traps->items[hunt->traps->count++] = (Trap){.row = row};
    }
}

static Appraisal appraise_after(const Analyst *analyst, const Position *position, Move move)
{
    Position child;

    position_make(&child, position, move);
    return analyst_appraise(analyst, &child, 0);
}

/* Any reply that keeps the advantage counts, and not only the search's own choice. */
static bool count_refutations(const Analyst *analyst, const OpeningTree *tree, Trap *trap)
{
    const Position *position = &trap->row->position;
    MoveList replies;

    opening_tree_moves(tree, position, 1, &replies);
    for (int i = 0; i < replies.count; i++) {
        Appraisal reply = replies.moves[i] == trap->after.line[0]
                              ? trap->after
                              : appraise_after(analyst, position, replies.moves[i]);

        if (!reply.done)
            return false;
        if (verdict_of(lost_chances(&trap->after, &reply, position->side)) == SOUND)
            trap->found += tally_games(opening_tree_tally(tree, position, replies.moves[i]));
    }
    return true;
}

static bool is_better(const Appraisal *other, const Trap *trap)
{
    return other->done &&
           verdict_of(lost_chances(other, &trap->after, victim_of(trap->row))) == BLUNDER;
}

/* Most suspects are cleared by a search of middling length. */
static bool may_be_worse(const Analyst *analyst, const Row *row)
{
    Analyst brisk = {analyst->searcher,
                     {.nodes = 1 + analysts_nodes_in(&analyst->limits) / SECOND_LOOK_SHARE}};
    Appraisal look = analyst_appraise(&brisk, &row->position, 0);

    return evaluation_chances(look.evaluation, victim_of(row)) <= SUSPECT_MOST_CHANCES;
}

/* As in a review, the better move must also stand a search of the position that it leads to. */
static void confirm(const Analyst *analyst, void *context, int index)
{
    Hunt *hunt = context;
    Trap *trap = &hunt->traps->items[index];
    const Position *before = outline_position_before(hunt->outline, trap->row);

    if (!may_be_worse(analyst, trap->row))
        return;
    trap->after = analyst_appraise(analyst, &trap->row->position, 0);
    if (trap->after.length == 0 ||
        evaluation_chances(trap->after.evaluation, before->side) > VICTIM_MOST_CHANCES)
        return;
    trap->before = analyst_appraise(analyst, before, 0);
    if (!is_better(&trap->before, trap) || trap->before.line[0] == trap->row->move)
        return;

    Appraisal better = appraise_after(analyst, before, trap->before.line[0]);

    trap->confirmed =
        is_better(&better, trap) && count_refutations(analyst, hunt->outline->tree, trap);
    if (trap->confirmed && trap->after.length < MAX_SHOWN_PLIES) {
        Appraisal next = appraise_after(analyst, &trap->row->position, trap->after.line[0]);

        appraisal_extend(&trap->after, &next);
    }
}

static int compare_traps(const void *first, const void *second)
{
    const Trap *a = first;
    const Trap *b = second;

    if (a->confirmed != b->confirmed)
        return a->confirmed ? -1 : 1;
    if (tally_games(a->row->played) != tally_games(b->row->played))
        return tally_games(b->row->played) - tally_games(a->row->played);
    return (int)(a->row - b->row);
}

bool traps_find(Traps *traps, const Outline *outline, Analysts *analysts, Error *error)
{
    Hunt hunt = {outline, calloc((size_t)outline->count, sizeof *hunt.glances), traps};

    *traps = (Traps){.items = calloc((size_t)outline->count, sizeof *traps->items)};
    if (!hunt.glances || !traps->items) {
        free(hunt.glances);
        return error_set(error, "out of memory");
    }

    bool searched = screen(&hunt, analysts, error) && analysts_prepare(analysts, error);

    if (searched) {
        list_suspects(&hunt);
        analysts_run(analysts, "checking suspect", traps->count, confirm, &hunt);
        qsort(traps->items, (size_t)traps->count, sizeof *traps->items, compare_traps);
    }
    while (traps->count > 0 && !traps->items[traps->count - 1].confirmed)
        traps->count--;
    free(hunt.glances);
    return searched;
}

void traps_release(Traps *traps)
{
    free(traps->items);
    *traps = (Traps){0};
}
