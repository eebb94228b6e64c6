#include "engine/analysis/puzzles.h"

#include <stdlib.h>

#include "board/movegen.h"

/* The solver's chances after the solution, and after the next best move. */
enum { WINS_FROM = 76, NO_WIN_UP_TO = 57, SAVES_FROM = 44, LOST_UP_TO = 23 };
enum { SCREENING_SPEEDUP = 16, SCREENING_SLACK = 6, LINE_SPEEDUP = 2, MAX_PLIES_WITHOUT_MATE = 5 };

typedef struct PuzzleSearch {
    const Game *game;
    const bool *solvers;
    Puzzle *by_ply; /* One without a line is none. */
} PuzzleSearch;

/* Whether one move alone wins or saves, give or take `slack` chances. Fills in all but the ply. */
static bool has_only_move(const Analyzer *analyzer, const Position *position, int earlier_count,
                          int slack, Puzzle *puzzle)
{
    if (movegen_count(position) < 2)
        return false;
    puzzle->solution = analyzer_search(analyzer, position, earlier_count);

    double best = evaluation_chances(puzzle->solution.evaluation, position->side) + slack;

    if (!puzzle->solution.done || best < SAVES_FROM)
        return false;

    Analysis other =
        analyzer_search_others(analyzer, position, earlier_count, puzzle->solution.line[0]);

    puzzle->wins = best >= WINS_FROM;
    return other.done && evaluation_chances(other.evaluation, position->side) - slack <=
                             (puzzle->wins ? NO_WIN_UP_TO : LOST_UP_TO);
}

/* Taking back what was just taken, or stepping out of check, is no puzzle. */
static bool is_obvious(const Game *game, int ply, Move move)
{
    const Position *position = game_position_at(game, ply);
    Move last = ply > 0 ? game_move_at(game, ply - 1) : NO_MOVE;

    return (last != NO_MOVE && move_is_capture(position - 1, last) &&
            move_to(move) == move_to(last)) ||
           (position->checkers && movegen_count(position) <= 2);
}

/* Goes on from the first move for as long as the solver's next one is unique too. */
static void find_line(const Analyzer *analyzer, const Position *start, Puzzle *puzzle)
{
    Analyzer fast = analyzer_faster(analyzer, LINE_SPEEDUP);
    Analysis *solution = &puzzle->solution;
    Analysis latest = *solution;
    Position line[MAX_SHOWN_PLIES] = {*start};
    int longest = solution->evaluation.is_mate ? MAX_SHOWN_PLIES : MAX_PLIES_WITHOUT_MATE;

    for (solution->length = 1; solution->length + 2 <= longest && latest.length >= 2;) {
        int ply = solution->length + 1;
        Move reply = latest.line[1];
        Puzzle next = {0};

        position_make(&line[ply - 1], &line[ply - 2], latest.line[0]);
        position_make(&line[ply], &line[ply - 1], reply);
        if (!(has_only_move(&fast, &line[ply], ply, 0, &next) && next.wins == puzzle->wins) &&
            evaluation_mate_moves(next.solution.evaluation, start->side) != 1)
            return;
        latest = next.solution;
        solution->line[solution->length++] = reply;
        solution->line[solution->length++] = latest.line[0];
    }
}

static void examine_position(const Analyzer *analyzer, void *context, int ply)
{
    const PuzzleSearch *search = context;
    const Game *game = search->game;
    const Position *position = game_position_at(game, ply);
    Analyzer fast = analyzer_faster(analyzer, SCREENING_SPEEDUP);
    Puzzle puzzle = {.ply = ply};

    if (!search->solvers[position->side] ||
        !has_only_move(&fast, position, ply, SCREENING_SLACK, &puzzle) ||
        is_obvious(game, ply, puzzle.solution.line[0]))
        return;

    /* The solver sees only the position, so the answer may not rest on earlier repetitions. */
    if (!has_only_move(analyzer, position, 0, 0, &puzzle) ||
        is_obvious(game, ply, puzzle.solution.line[0]))
        return;
    find_line(analyzer, position, &puzzle);
    puzzle.found = ply < game_plies(game) && game_move_at(game, ply) == puzzle.solution.line[0];
    search->by_ply[ply] = puzzle;
}

/* A later step of the same line, or the same chance once more. */
static bool repeats(const Game *game, const Puzzle *earlier, const Puzzle *puzzle)
{
    int gap = puzzle->ply - earlier->ply;

    if (gap == 2 && puzzle->solution.line[0] == earlier->solution.line[0])
        return true;
    if (game_position_at(game, puzzle->ply)->key == game_position_at(game, earlier->ply)->key)
        return true;
    for (int i = 0; i < gap; i++) {
        if (gap >= earlier->solution.length ||
            game_move_at(game, earlier->ply + i) != earlier->solution.line[i])
            return false;
    }
    return gap % 2 == 0;
}

bool puzzles_find(Puzzles *puzzles, const Game *game, const bool solvers[COLORS],
                  AnalysisPool *pool, Error *error)
{
    int positions = game_plies(game) + 1;
    Puzzle *items = calloc((size_t)positions, sizeof *items);

    *puzzles = (Puzzles){.items = items};
    if (!items)
        return error_set(error, "out of memory");
    analysis_pool_run(pool, "puzzle", positions, examine_position,
                      &(PuzzleSearch){game, solvers, items});
    for (int ply = 0; ply < positions; ply++) {
        bool is_new = items[ply].solution.length > 0;

        for (int i = 0; is_new && i < puzzles->count; i++)
            is_new = !repeats(game, &items[i], &items[ply]);
        if (is_new)
            items[puzzles->count++] = items[ply];
    }
    return true;
}

void puzzles_release(Puzzles *puzzles)
{
    free(puzzles->items);
    *puzzles = (Puzzles){0};
}
