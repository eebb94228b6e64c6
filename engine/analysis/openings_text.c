#include "engine/analysis/openings_report.h"

#include "board/game/move_line.h"
#include "board/notation/fen.h"

enum { INDENT = 2, MOVE_COLUMNS = 12 };

static void write_name(FILE *file, const char *before, OpeningName name)
{
    if (*name.code || *name.name)
        fprintf(file, "%s%s%s%s", before, name.code, *name.code && *name.name ? " " : "",
                name.name);
}

static void write_line_or_start(FILE *file, const Explorer *explorer, const ExplorerRow *row)
{
    if (row->level + game_plies(explorer->root) == 0)
        fputs("the start", file);
    explorer_write_line(file, explorer, row);
}

static void write_results(FILE *file, ResultCounts results)
{
    fprintf(file, " %7d", results_games(results));
    if (results_finished(results) > 0)
        fprintf(file, " %5.1f%%", results_percent(results, WHITE));
    else
        fprintf(file, " %6s", "-");
    fprintf(file, " %6d %6d %6d", results.by_result[RESULT_WHITE_WINS],
            results.by_result[RESULT_DRAW], results.by_result[RESULT_BLACK_WINS]);
}

static void write_row(FILE *file, const Explorer *explorer, const ExplorerRow *row, int columns)
{
    int indent = INDENT * int_max(row->level - 1, 0);
    int by_other_orders = results_games(row->reached) - results_games(row->played);

    fprintf(file, "%*s%-*s", indent, "", columns - indent,
            row->level ? move_line_numbered(explorer_position_before(explorer, row), row->move).text
                       : "all");
    write_results(file, row->played);
    if (row->has_own_name || row->level == 0)
        write_name(file, "  ", row->name);
    if (row->transposes_to != NO_INDEX) {
        fputs("  (transposes to ", file);
        write_line_or_start(file, explorer, &explorer->rows[row->transposes_to]);
        fputs(")", file);
    } else if (by_other_orders > 0) {
        fprintf(file, "  (+%d by transposition)", by_other_orders);
    }
    fputs("\n", file);
}

void openings_write_tree_text(FILE *file, const Explorer *explorer)
{
    int columns = MOVE_COLUMNS;

    for (int i = 0; i < explorer->count; i++)
        columns = int_max(columns, INDENT * (explorer->rows[i].level - 1) + MOVE_COLUMNS);
    if (game_plies(explorer->root) > 0) {
        fputs("After ", file);
        explorer_write_line(file, explorer, explorer->rows);
        fputs("\n", file);
    }
    fprintf(file, "%-*s %7s %6s %6s %6s %6s  %s\n", columns, "move", "games", "score", "1-0",
            "draw", "0-1", "opening");
    for (int i = 0; i < explorer->count; i++)
        write_row(file, explorer, &explorer->rows[i], columns);
}

static void write_bait(FILE *file, const Explorer *explorer, const ExplorerRow *set)
{
    const Position *before = NULL;
    Move bait = explorer_last_move(explorer, set, &before);

    if (bait != NO_MOVE)
        fprintf(file, "  bait        %s\n", move_line_numbered(before, bait).text);
}

static void write_trap(FILE *file, const Explorer *explorer, const Trap *trap)
{
    const ExplorerRow *row = trap->row;
    const ExplorerRow *set = &explorer->rows[row->parent];

    write_name(file, ": ", row->name);
    fputs("\n  line        ", file);
    write_line_or_start(file, explorer, set);
    fputs("\n", file);
    write_bait(file, explorer, set);
    fprintf(file, "  blunder     %s%s (%s), played in %d of %d games",
            move_line_numbered(&set->position, row->move).text, verdict_sign(trap->verdict),
            evaluation_format_signed(trap->after.evaluation).text, results_games(row->played),
            results_games(set->reached));
    if (results_finished(row->played) > 0)
        fprintf(file, ", scoring %.0f%%", results_percent(row->played, set->position.side));
    fprintf(file, "\n  why         it %s", trap->reason.text);
    fprintf(file, "\n  better      %s (%s)\n  refutation  ",
            move_line_numbered(&set->position, trap->before.line[0]).text,
            evaluation_format_signed(trap->before.evaluation).text);
    move_line_write(file, &row->position, trap->after.line, trap->after.length);
    fprintf(file, "\n  found       in %d of %d games\n  fen         %s\n\n", trap->found,
            results_games(row->reached), fen_format(&set->position).text);
}

void openings_write_traps_text(FILE *file, const Explorer *explorer, const Traps *traps)
{
    for (int i = 0; i < traps->count; i++) {
        fprintf(file, "Trap %d", i + 1);
        write_trap(file, explorer, &traps->items[i]);
    }
    fprintf(file, "traps %d games %d\n", traps->count, results_games(explorer->rows[0].reached));
}
