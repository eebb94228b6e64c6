#include "engine/analysis/openings_report.h"

#include "board/notation/fen.h"
#include "board/notation/san.h"

/* Names are UTF-8 without control characters, so only two characters need care. Empty text is null.
 */
static void write_string(FILE *file, const char *key, const char *text)
{
    fprintf(file, ",\"%s\":%s", key, *text ? "\"" : "null");
    for (const char *at = text; *at; at++)
        fprintf(file, "%s%c%s", *at == '"' || *at == '\\' ? "\\" : "", *at, at[1] ? "" : "\"");
}

static void write_line(FILE *file, const char *key, const Explorer *explorer,
                       const ExplorerRow *row)
{
    fprintf(file, ",\"%s\":\"", key);
    explorer_write_line(file, explorer, row);
    fputs("\"", file);
}

static void write_move_fields(FILE *file, const Explorer *explorer, const Position *position,
                              Move move)
{
    fprintf(file, "\"san\":\"%s\",\"uci\":\"%s\"", san_format(position, move).text,
            coordinates_format(move, game_variant(explorer->root) == VARIANT_CHESS960).text);
}

static void write_move(FILE *file, const char *key, const Explorer *explorer,
                       const Position *position, Move move)
{
    fprintf(file, ",\"%s\":%s", key, move == NO_MOVE ? "null" : "{");
    if (move != NO_MOVE) {
        write_move_fields(file, explorer, position, move);
        fputs("}", file);
    }
}

static void write_results(FILE *file, ResultCounts results)
{
    fprintf(file, ",\"games\":%d,\"white_wins\":%d,\"draws\":%d,\"black_wins\":%d,\"score\":",
            results_games(results), results.by_result[RESULT_WHITE_WINS],
            results.by_result[RESULT_DRAW], results.by_result[RESULT_BLACK_WINS]);
    if (results_finished(results) > 0)
        fprintf(file, "%.1f", results_percent(results, WHITE));
    else
        fputs("null", file);
}

static void write_position(FILE *file, const ExplorerRow *row)
{
    write_string(file, "fen", fen_format(&row->position).text);
    write_string(file, "eco", row->name.code);
    write_string(file, "name", row->name.name);
    fprintf(file, ",\"reached\":%d", results_games(row->reached));
}

static void open_document(FILE *file, const char *format, const Explorer *explorer)
{
    fprintf(file, "{\"format\":\"%s\",\"version\":1", format);
    write_line(file, "line", explorer, explorer->rows);
    write_results(file, explorer->rows[0].played);
    write_position(file, explorer->rows);
}

/* Writes the continuations of a row, and returns the index of the row after them. */
static int write_moves(FILE *file, const Explorer *explorer, int parent)
{
    int index = parent + 1;

    fputs(",\"moves\":[", file);
    while (index < explorer->count && explorer->rows[index].parent == parent) {
        const ExplorerRow *row = &explorer->rows[index];

        fprintf(file, "%s\n%*s{", index > parent + 1 ? "," : "", row->level, "");
        write_move_fields(file, explorer, explorer_position_before(explorer, row), row->move);
        write_results(file, row->played);
        write_position(file, row);
        if (row->transposes_to != NO_INDEX)
            write_line(file, "transposes_to", explorer, &explorer->rows[row->transposes_to]);
        index = write_moves(file, explorer, index);
        fputs("}", file);
    }
    fputs("]", file);
    return index;
}

void openings_write_tree_json(FILE *file, const Explorer *explorer)
{
    open_document(file, "torres-openings", explorer);
    write_moves(file, explorer, 0);
    fputs("}\n", file);
}

static void write_evaluation(FILE *file, const char *key, Evaluation evaluation)
{
    fprintf(file, ",\"%s\":{\"%s\":%d}", key, evaluation.is_mate ? "mate" : "cp", evaluation.value);
}

static void write_refutation(FILE *file, const Explorer *explorer, const Trap *trap)
{
    Position position = trap->row->position;

    fputs(",\"refutation\":[", file);
    for (int i = 0; i < trap->after.length; i++) {
        fputs(i > 0 ? ",{" : "{", file);
        write_move_fields(file, explorer, &position, trap->after.line[i]);
        fputs("}", file);
        position_play(&position, trap->after.line[i]);
    }
    fprintf(file, "],\"found\":%d,\"found_of\":%d", trap->found, results_games(trap->row->reached));
}

static void write_trap(FILE *file, const Explorer *explorer, const Trap *trap)
{
    const ExplorerRow *set = &explorer->rows[trap->row->parent];
    const Position *before_bait = NULL;
    Move bait = explorer_last_move(explorer, set, &before_bait);

    fprintf(file, "\n {\"victim\":\"%s\"", set->position.side == WHITE ? "white" : "black");
    write_line(file, "line", explorer, set);
    write_position(file, set);
    write_move(file, "bait", explorer, before_bait, bait);
    write_move(file, "blunder", explorer, &set->position, trap->row->move);
    write_results(file, trap->row->played);
    write_move(file, "better", explorer, &set->position, trap->before.line[0]);
    write_evaluation(file, "eval_before", trap->before.evaluation);
    write_evaluation(file, "eval_after", trap->after.evaluation);
    write_string(file, "verdict", verdict_noun(trap->verdict, 1));
    write_string(file, "why", trap->reason.text);
    write_refutation(file, explorer, trap);
    fputs("}", file);
}

void openings_write_traps_json(FILE *file, const Explorer *explorer, const Traps *traps)
{
    open_document(file, "torres-traps", explorer);
    fputs(",\"traps\":[", file);
    for (int i = 0; i < traps->count; i++) {
        fputs(i > 0 ? "," : "", file);
        write_trap(file, explorer, &traps->items[i]);
    }
    fputs("]}\n", file);
}
