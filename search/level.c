#include "search/level.h"

#include <assert.h>
#include <math.h>

#include "board/movegen.h"
#include "search/move_salience.h"

enum {
    LINES_COMPARED = 4,
    HARD_NODES_FACTOR = 4,
    MOPPING_UP_NODES = 1000,
    MATE_CP = 100000,
    CP_PER_MOVE_TO_MATE = 400
};

typedef struct Skill {
    int elo;
    int nodes;          /* No new iteration is begun beyond them. */
    int blur_cp;        /* The standard deviation of its judgement of each move. */
    int lapse_permille; /* How often it considers only the moves that catch its eye, */
    int noticed;        /* and how many those are. */
} Skill;

/* One for each level, then those that only a rating selects; bench/levels.py measures them. */
static const Skill skills[] = {
    {LEVEL_MIN_ELO, 20, 225, 850, 1}, /* 1 */
    {850, 60, 180, 750, 2},           /* 2 */
    {1100, 90, 150, 580, 3},          /* 3 */
    {1350, 140, 112, 340, 4},         /* 4 */
    {1550, 250, 78, 160, 5},          /* 5 */
    {1700, 800, 42, 45, 7},           /* 6 */
    {1900, 1700, 22, 0, 8},           /* 7 */
    {2400, 12000, 7, 0, 8},           {LEVEL_MAX_ELO, 80000, 0, 0, 8},
};

int level_elo(int level)
{
    assert(level >= 1 && level < LEVELS);
    return skills[level - 1].elo;
}

int skill_level_elo(int skill_level)
{
    return LEVEL_MIN_ELO + (LEVEL_MAX_ELO - LEVEL_MIN_ELO) * skill_level / (MAX_SKILL_LEVEL - 1);
}

static int between(int low, int high, double share)
{
    return low + (int)lround((high - low) * share);
}

static Skill skill_at(int elo)
{
    const Skill *low = skills;

    elo = int_clamp(elo, LEVEL_MIN_ELO, LEVEL_MAX_ELO);
    while (low[1].elo < elo)
        low++;

    const Skill *high = low + 1;
    double share = (double)(elo - low->elo) / (high->elo - low->elo);

    return (Skill){elo, (int)lround(low->nodes * pow((double)high->nodes / low->nodes, share)),
                   between(low->blur_cp, high->blur_cp, share),
                   between(low->lapse_permille, high->lapse_permille, share),
                   between(low->noticed, high->noticed, share)};
}

/* Nobody enjoys being chased round the board for fifty moves by a player who cannot mate. */
static Skill skill_for(const Position *position, int elo)
{
    Skill skill = skill_at(elo);

    if (!bitboard_has_several(position->by_color[opponent_of(position->side)]))
        return (Skill){.elo = elo, .nodes = int_max(skill.nodes, MOPPING_UP_NODES)};
    return skill;
}

/* A mate that it has seen is beyond any blur, and a shorter one is plainly shorter. */
static int worth_cp(const WdlModel *model, Score score)
{
    if (!score_is_mate(score))
        return wdl_centipawns(model, score);
    return (score > 0 ? MATE_CP : -MATE_CP) - CP_PER_MOVE_TO_MATE * score_mate_moves(score);
}

static const PvLine *seemingly_best(const SearchReport *report, int blur_cp, Random *random)
{
    const PvLine *best = report->lines;
    double best_cp = -INFINITY;

    for (const PvLine *line = report->lines; line < report->lines + report->line_count; line++) {
        double seems_cp =
            worth_cp(report->wdl_model, line->score) + blur_cp * random_normal(random);

        if (seems_cp > best_cp) {
            best = line;
            best_cp = seems_cp;
        }
    }
    return best;
}

static int64_t tighter(int64_t given, int64_t own)
{
    return given > 0 ? int64_min(given, own) : own;
}

SearchReport level_search(Searcher *searcher, const SearchRequest *request, int elo, Random *random)
{
    Skill skill = skill_for(request->position, elo);
    SearchRequest limited = *request;
    MoveList considered;

    if (request->search_moves && request->search_moves->count > 0)
        considered = *request->search_moves;
    else
        movegen_all(request->position, &considered);
    if (random_below(random, 1000) < skill.lapse_permille)
        move_salience_keep_most(&considered, request->position, skill.noticed, random);

    limited.search_moves = &considered;
    limited.lines = skill.blur_cp > 0 ? LINES_COMPARED : 1;
    limited.limits.soft_nodes = tighter(request->limits.soft_nodes, skill.nodes);
    limited.limits.nodes = tighter(request->limits.nodes, HARD_NODES_FACTOR * skill.nodes);
    limited.observer = (SearchObserver){0};

    SearchReport report = searcher_run(searcher, &limited);

    if (report.line_count > 0) {
        report.lines = seemingly_best(&report, skill.blur_cp, random);
        report.line_count = 1;
        report.best_move = report.lines->moves[0];
        report.score = report.lines->score;
    }
    if (request->observer.on_report)
        request->observer.on_report(request->observer.context, &report);
    return report;
}
