#include "engine/compose/problem.h"

#include "board/fairy/fen.h"
#include "board/fairy/san.h"
#include "engine/compose/solution.h"

static bool is_quiet(const FairyPosition *position, Move move)
{
    FairyPosition child;

    fairy_make(&child, position, move);
    return !fairy_is_capture(position, move) && !move_is_promotion(move) && !child.checkers;
}

bool problem_prove(Problem *problem, ProofTable *table)
{
    MateSolver solver = {.table = table, .threads = 1, .shortest_only = true};
    Solution solution;
    Prover prover;

    proof_table_clear(table);
    solution_find(&solution, &solver, &problem->position, problem->length);
    if (solution.gave_up || solution.count != 1 || solution.keys[0].length != problem->length ||
        !is_quiet(&problem->position, solution.keys[0].move))
        return false;
    prover_init(&prover, table, 0);
    return lines_find_main(&problem->line, &prover, &problem->position, problem->length);
}

void problem_print_epd(FILE *out, const Problem *problem)
{
    fprintf(out, "%s bm %s; dm %d;", fairy_fen_format(&problem->position).text,
            fairy_san_format(&problem->position, problem->line.moves[0]).text, problem->length);
    if (*problem->source) {
        /* EPD has no escapes, and many readers split at every semicolon. */
        fputs(" id \"", out);
        for (const char *c = problem->source; *c; c++)
            fputc(*c == '"' ? '\'' : *c == ';' ? ',' : *c == '\\' ? '/' : *c, out);
        fputs("\";", out);
    }
    fputc('\n', out);
}
