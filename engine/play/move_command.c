#include <string.h>

#include "board/base/command.h"
#include "board/base/file.h"
#include "board/movegen.h"
#include "board/notation/coordinates.h"
#include "board/notation/forsyth.h"
#include "search/searcher.h"

/* This leaves half a second of the promised two for starting up and for the disk. */
enum { DEFAULT_THINKING_MS = 1500 };

static bool check_unfinished(const Position *position, Error *error)
{
    Game *game = game_create(position, VARIANT_CHESS);

    if (!game)
        return error_set(error, "out of memory");

    Ending ending = game_ending(game);

    game_destroy(game);
    if (ending == ENDING_CHECKMATE)
        return error_set(error, "the game is over: %s is checkmated", color_name(position->side));
    return ending == ENDING_NONE ||
           error_set(error, "the game is over: it is drawn by %s", ending_text(ending));
}

static bool read_position(Position *position, const char *path, Error *error)
{
    TextReader *reader = text_reader_create(path, error);
    bool readable = reader && forsyth_read(position, reader, error);

    text_reader_destroy(reader);
    return readable &&
           (check_unfinished(position, error) || error_prefix(error, "%s", file_name(path)));
}

static bool choose_move(Move *move, const Position *position, int64_t movetime_ms, Error *error)
{
    SearchRequest request = {
        .position = position,
        .limits = {.movetime_ms = movetime_ms, .depth = movegen_count(position) == 1}};
    Searcher *searcher = searcher_create(DEFAULT_HASH_MB, error);

    if (!searcher)
        return false;
    *move = searcher_run(searcher, &request).best_move;
    searcher_destroy(searcher);
    return true;
}

/* Like b2-b3, e1-g1 or e7-e8=Q, with a line end. */
static MoveText action_line(Move move)
{
    MoveText squares = coordinates_format(move, false);
    char promotion[3] = "";
    MoveText line;

    if (move_is_promotion(move))
        snprintf(promotion, sizeof promotion, "=%c",
                 piece_letter(piece_of(WHITE, move_promotion(move))));
    snprintf(line.text, sizeof line.text, "%.2s-%.2s%s\n", squares.text, squares.text + 2,
             promotion);
    return line;
}

/* An earlier answer, also one that a person has typed. */
static bool holds_one_move(FILE *file)
{
    char text[16] = "";
    size_t length = fread(text, 1, sizeof text - 1, file);
    const char *rest = text;
    Word move = word_next(&rest);

    return length < sizeof text - 1 && !*text_skip_spaces(rest) &&
           (move.length == 0 ||
            (square_from_name(move.start) != NO_SQUARE && move.start[2] == '-' &&
             square_from_name(move.start + 3) != NO_SQUARE));
}

static const FileKind answer_kind = {.name = "a file of one move", .recognizes = holds_one_move};

static int run_move(CommandCall *call)
{
    const char *output = "white_action.txt";
    int64_t movetime_ms = DEFAULT_THINKING_MS;
    const Option options[] = {
        OPTION_TEXT("output", "FILE", &output, "where the move goes (default white_action.txt)"),
        OPTION_INT64("movetime", "MS", &movetime_ms, 1, INT32_MAX, "time to think (default 1500)"),
        OPTIONS_END};
    Position position;
    Move move = NO_MOVE;
    Error error;

    command_parse(call, options);

    const char *input = call->count ? call->arguments[0] : "position.txt";

    if (!read_position(&position, input, &error) ||
        !file_may_replace(output, &answer_kind, &input, 1, &error) ||
        !choose_move(&move, &position, movetime_ms, &error))
        return command_fail(call, &error);

    MoveText line = action_line(move);

    if (strcmp(output, "-") != 0 && !file_write_all(output, line.text, strlen(line.text), &error))
        return command_fail(call, &error);
    fputs(line.text, stdout);
    return STATUS_OK;
}

const Command move_command = {
    .name = "move",
    .summary = "Read a position from a file, and write White's move to another",
    .operands = "[FILE]",
    .max_operands = 1,
    .details = "FILE (default position.txt) holds a FEN, or Forsyth notation with rank 8 first:\n"
               "  r1bq1rk1; pp3ppp; 3n4; 2p1N3; 2B5; 7P; PPP2PP1; R1BQR1K1.\n"
               "The move is written, and printed, like b2-b3, e1-g1 or e7-e8=Q.",
    .example = "torres move position.txt --output white_action.txt",
    .run = run_move,
};
