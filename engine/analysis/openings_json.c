#include "engine/analysis/openings_report.h"

#include "board/notation/fen.h"
#include "board/notation/san.h"

/* Names are printable UTF-8 already, so only two characters need care. Empty text is null. */
static void write_string(FILE *file, const char *key, const char *text)
{
    fprintf(file, ",\"%s\":%s", key, *text ? "\"" : "null");
    for (const char *at = text; *at; at++)
        fprintf(file, "%s%c%s", *at == '"' || *at == '\\' ? "\\" : "", *at, at[1] ? "" : "\"");
}

static void write_line(FILE *file, const char *key, const Outline *outline, const Row *row)
{
    fprintf(file, ",\"%s\":\"", key);
    outline_write_line(file, outline, row);
    fputs("\"", file);
}

static void write_move_fields(FILE *file, const Outline *outline, const Position *position,
                              Move move)
{
    fprintf(file, "\"san\":\"%s\",\"uci\":\"%s\"", san_format(position, move).text,
            coordinates_format(move, game_variant(outline->root) == VARIANT_CHESS960).text);
}

static void write_move(FILE *file, const char *key, const Outline *outline,
                       const Position *position, Move move)
{
    fprintf(file, ",\"%s\":%s", key, move == NO_MOVE ? "null" : "{");
    if (move != NO_MOVE) {
        write_move_fields(file, outline, position, move);
        fputs("}", file);
    }
}

static void write_tally(FILE *file, Tally tally)
{
    fprintf(file, ",\"games\":%d,\"white_wins\":%d,\"draws\":%d,\"black_wins\":%d,\"score\":",
            tally_games(tally), tally.by_result[RESULT_WHITE_WINS], tally.by_result[RESULT_DRAW],
            tally.by_result[RESULT_BLACK_WINS]);
    if (tally_finished(tally) > 0)
        fprintf(file, "%.1f", tally_percent(tally, WHITE));
    else
        fputs("null", file);
}

static void write_position(FILE *file, const Row *row)
{
    write_string(file, "fen", fen_format(&row->position).text);
    write_string(file, "eco", row->name.code);
    write_string(file, "name", row->name.name);
    fprintf(file, ",\"reached\":%d", tally_games(row->reached));
}

static void open_document(FILE *file, const char *format, const Outline *outline)
{
    fprintf(file, "{\"format\":\"%s\",\"version\":1", format);
    write_line(file, "line", outline, outline->rows);
    write_tally(file, outline->rows[0].played);
    write_position(file, outline->rows);
}

/* Writes the continuations of a row, and returns the index of the row after them. */
static int write_moves(FILE *file, const Outline *outline, int parent)
{
    int index = parent + 1;

    fputs(",\"moves\":[", file);
    while (index < outline->count && outline->rows[index].parent == parent) {
        const Row *row = &outline->rows[index];

        fprintf(file, "%s\n%*s{", index > parent + 1 ? "," : "", row->level, "");
        write_move_fields(file, outline, outline_position_before(outline, row), row->move);
        write_tally(file, row->played);
        write_position(file, row);
        if (row->transposes_to != NO_INDEX)
            write_line(file, "transposes_to", outline, &outline->rows[row->transposes_to]);
        index = write_moves(file, outline, index);
        fputs("}", file);
    }
    fputs("]", file);
    return index;
}

void openings_write_tree_json(FILE *file, const Outline *outline)
{
    open_document(file, "torres-openings", outline);
    write_moves(file, outline, 0);
    fputs("}\n", file);
}

static void write_evaluation(FILE *file, const char *key, Evaluation evaluation)
{
    fprintf(file, ",\"%s\":{\"%s\":%d}", key, evaluation.is_mate ? "mate" : "cp", evaluation.value);
}

static void write_refutation(FILE *file, const Outline *outline, const Trap *trap)
{
    Position position = trap->row->position;

    fputs(",\"refutation\":[", file);
    for (int i = 0; i < trap->after.length; i++) {
        fputs(i > 0 ? ",{" : "{", file);
        write_move_fields(file, outline, &position, trap->after.line[i]);
        fputs("}", file);
        position_play(&position, trap->after.line[i]);
    }
    fprintf(file, "],\"found\":%d,\"found_of\":%d", trap->found, tally_games(trap->row->reached));
}

static void write_trap(FILE *file, const Outline *outline, const Trap *trap)
{
    const Row *set = &outline->rows[trap->row->parent];
    const Position *before_bait = NULL;
    Move bait = outline_last_move(outline, set, &before_bait);

    fprintf(file, "\n {\"victim\":\"%s\"", set->position.side == WHITE ? "white" : "black");
    write_line(file, "line", outline, set);
    write_position(file, set);
    write_move(file, "bait", outline, before_bait, bait);
    write_move(file, "blunder", outline, &set->position, trap->row->move);
    write_tally(file, trap->row->played);
    write_move(file, "better", outline, &set->position, trap->before.line[0]);
    write_evaluation(file, "eval_before", trap->before.evaluation);
    write_evaluation(file, "eval_after", trap->after.evaluation);
    write_refutation(file, outline, trap);
    fputs("}", file);
}

void openings_write_traps_json(FILE *file, const Outline *outline, const Traps *traps)
{
    open_document(file, "torres-traps", outline);
    fputs(",\"traps\":[", file);
    for (int i = 0; i < traps->count; i++) {
        fputs(i > 0 ? "," : "", file);
        write_trap(file, outline, &traps->items[i]);
    }
    fputs("]}\n", file);
}
