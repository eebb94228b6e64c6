#include "uci/output.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "board/notation/coordinates.h"
#include "board/notation/fen.h"

enum { LINE_SIZE = 2048 }; /* An info line with a PV of MAX_PLY moves fits. */

typedef struct Text {
    char text[LINE_SIZE];
    size_t length;
} Text;

PRINTF_LIKE(2, 0) static void append_arguments(Text *line, const char *format, va_list arguments)
{
    vsnprintf(line->text + line->length, LINE_SIZE - 1 - line->length, format, arguments);
    line->length += strlen(line->text + line->length);
}

PRINTF_LIKE(2, 3) static void append(Text *line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    append_arguments(line, format, arguments);
    va_end(arguments);
}

/* One call of fwrite() holds the stream's lock throughout, so threads cannot tear a line. */
static void send(const UciOutput *output, Text *line)
{
    debug_log_output(output->log, line->text);
    line->text[line->length] = '\n';
    fwrite(line->text, 1, line->length + 1, output->stream);
    fflush(output->stream);
}

void output_line(const UciOutput *output, const char *format, ...)
{
    Text line = {.length = 0};
    va_list arguments;

    va_start(arguments, format);
    append_arguments(&line, format, arguments);
    va_end(arguments);
    send(output, &line);
}

void output_error(const UciOutput *output, const Error *error)
{
    output_line(output, "info string error %s", error->message);
}

static void append_score(Text *text, const UciOutput *output, const Position *root,
                         const WdlModel *model, const PvLine *line)
{
    if (score_is_mate(line->score))
        append(text, " score mate %d", score_mate_moves(line->score));
    else
        append(text, " score cp %d", wdl_centipawns(model, line->score));
    if (line->bound == BOUND_LOWER)
        append(text, " lowerbound");
    if (output->show_wdl) {
        Wdl wdl = line->is_tablebase_draw ? (Wdl){.draw = 1000}
                                          : wdl_of(model, line->score, position_material(root));

        append(text, " wdl %d %d %d", wdl.win, wdl.draw, wdl.loss);
    }
}

void output_report(const UciOutput *output, const Position *root, const SearchReport *report)
{
    if (report->line_count == 0)
        output_line(output, "info depth 0 score %s 0", root->checkers ? "mate" : "cp");

    for (int i = 0; i < report->line_count; i++) {
        const PvLine *line = &report->lines[i];
        Text text = {.length = 0};

        append(&text, "info depth %d seldepth %d multipv %d", line->depth, line->selective_depth,
               i + 1);
        append_score(&text, output, root, report->wdl_model, line);
        append(&text,
               " nodes %" PRId64 " nps %" PRId64 " hashfull %d tbhits %" PRId64 " time %" PRId64
               " pv",
               report->nodes, report->nodes * 1000 / int64_max(report->elapsed_ms, 1),
               report->hashfull, report->tablebase_hits, report->elapsed_ms);
        for (int ply = 0; ply < line->length; ply++)
            append(&text, " %s", coordinates_format(line->moves[ply], output->chess960).text);
        send(output, &text);
    }
}

void output_best_move(const UciOutput *output, const SearchReport *report)
{
    Text text = {.length = 0};

    append(&text, "bestmove %s", coordinates_format(report->best_move, output->chess960).text);
    if (report->line_count > 0 && report->lines[0].length > 1)
        append(&text, " ponder %s",
               coordinates_format(report->lines[0].moves[1], output->chess960).text);
    send(output, &text);
}

void output_position(const UciOutput *output, const Position *position)
{
    Text text = {.length = 0};

    for (int rank = position->geometry->ranks - 1; rank >= 0; rank--) {
        append(&text, "%d ", rank + 1);
        for (int file = 0; file < position->geometry->files; file++)
            append(&text, " %c", piece_letter(piece_at(position, square_at(file, rank))));
        append(&text, "\n");
    }
    append(&text, "  %.*s\n\n", 2 * position->geometry->files, " a b c d e f g h");
    append(&text, "Fen: %s\nKey: %016" PRIX64 "\nCheckers:", fen_format(position).text,
           position->key);
    for (Bitboard set = position->checkers; set;)
        append(&text, " %s", square_name(bitboard_pop(&set)).text);
    send(output, &text);
}
