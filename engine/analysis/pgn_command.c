#include <inttypes.h>

#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/notation/fen.h"
#include "board/notation/opcode.h"
#include "board/pgn/pgn_writer.h"
#include "engine/analysis/game_files.h"

typedef enum OutputFormat {
    FORM_PGN,
    FORM_UCI,
    FORM_FEN,
    FORM_OPCODE,
    FORM_SUMMARY,
    FORMS
} OutputFormat;

static OutputFormat form_named(const CommandCall *call, const char *name)
{
    static const char *const names[FORMS] = {"pgn", "uci", "fen", "opcode", "summary"};

    for (OutputFormat form = 0; form < FORMS; form++) {
        if (word_is_any_case(word_of(name), names[form]))
            return form;
    }
    command_usage_error(call, "--to is pgn, uci, fen, opcode or summary, not '%.40s'", name);
}

static void format_main_line(TextBuffer *out, const PgnGame *game, OutputFormat form)
{
    Position position = game->start;

    for (int ply = 0, cursor = 0; ply < pgn_plies(game); ply++) {
        Move move = pgn_next_main_move(game, &cursor);
        Position before = position;
        MoveText word = form == FORM_OPCODE
                            ? opcode_format(&before, move)
                            : coordinates_format(move, game->variant == VARIANT_CHESS960);

        text_buffer_add(out, out->length ? " " : "");
        text_buffer_add(out, word.text);
        if (move == NO_MOVE)
            position_make_null(&position, &before);
        else
            position_make(&position, &before, move);
    }
    text_buffer_add_char(out, '\n');
}

static bool print_game(TextBuffer *text, const PgnGame *game, OutputFormat form, Error *error)
{
    text_buffer_clear(text);
    if (form == FORM_PGN && !pgn_format(text, game, error))
        return false;
    if (form == FORM_UCI || form == FORM_OPCODE)
        format_main_line(text, game, form);
    if (form == FORM_FEN)
        puts(fen_format(pgn_position(game)).text);
    fwrite(text_buffer_text(text), 1, text->length, stdout);
    return !text->failed || error_set(error, "out of memory");
}

static int run_pgn(CommandCall *call)
{
    static char output_buffer[1 << 16]; /* It must outlive the last flush. */
    const char *to = "pgn";
    GameFiles files = {.call = call};
    const Option options[] = {
        OPTION_TEXT("to", "FORM", &to, "pgn (default), uci, fen, opcode or summary"),
        GAME_FILES_OPTIONS(&files), OPTIONS_END};

    command_parse(call, options);
    game_files_start(&files);

    OutputFormat form = form_named(call, to);
    TextBuffer text = {0};
    int64_t plies = 0;
    bool printed = true;
    Error error;

    files.quiet = form != FORM_SUMMARY && file_is_terminal(stdout);
    if (!file_is_terminal(stdout))
        setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
    interrupt_catch();
    for (const PgnGame *game; printed && !ferror(stdout) && (game = game_files_next(&files));) {
        plies += pgn_plies(game);
        printed = print_game(&text, game, form, &error);
    }
    text_buffer_release(&text);

    int status = game_files_close(&files);

    if (form == FORM_SUMMARY)
        printf("games %" PRId64 " plies %" PRId64 "\n", files.games, plies);
    return printed ? status : command_fail(call, &error);
}

const Command pgn_command = {
    .name = "pgn",
    .summary = "Check PGN files and rewrite them as clean PGN, moves, positions or a count",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details =
        "uci and opcode print each game's main line on one line, and fen its last position.\n"
        "A broken game is reported and skipped, and the exit status is then 1.",
    .example = "torres pgn games.pgn --to fen",
    .run = run_pgn,
};
