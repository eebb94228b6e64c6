#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/notation/fen.h"
#include "board/pgn/pgn_file.h"
#include "robot/vision/ground_truth.h"
#include "robot/vision/move_detector.h"
#include "robot/vision/overlay.h"
#include "robot/vision/pending_moves.h"

typedef struct SeeRun {
    const CommandCall *call;
    const char *overlay_folder;
    const GroundTruth *truth; /* Or NULL. */
    MoveDetector *detector;
    Game *game;
    PendingMoves pending;
    int right, unsure, wrong, unreadable;
} SeeRun;

static PRINTF_LIKE(3, 4) void remark(const SeeRun *viewing, int frame, const char *format, ...)
{
    char text[ERROR_SIZE];
    Error note;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_set(&note, "%s: %s", file_name(viewing->call->arguments[frame]), text);
    command_fail(viewing->call, &note);
}

static bool uses_chess960(const SeeRun *viewing)
{
    return game_variant(viewing->game) == VARIANT_CHESS960;
}

/* The frame's number starts the name, so frames from different folders stay apart and in order. */
static bool save_overlay(const SeeRun *viewing, int frame, Image *image, const MoveReading *reading,
                         Error *error)
{
    const char *name = basename(viewing->call->arguments[frame]);
    const char *extension = strrchr(name, '.');
    char path[PATH_SIZE];
    char caption[sizeof(ReadingText) + 80];

    if (!viewing->overlay_folder)
        return true;
    overlay_grid(image, move_detector_grid(viewing->detector));
    if (reading) {
        snprintf(caption, sizeof caption, "%s%s%s",
                 reading_format(reading, uses_chess960(viewing)).text, reading->reason ? ": " : "",
                 reading->reason ? verdict_reason_text(reading->reason) : "");
        overlay_reading(image, move_detector_grid(viewing->detector), reading, caption);
    }
    if (snprintf(path, sizeof path, "%s/%03d-%.*s.jpg", viewing->overlay_folder, frame,
                 (int)(extension ? (size_t)(extension - name) : strlen(name)), name) >= PATH_SIZE)
        return error_set(error, "the overlay folder's name is too long");
    return file_may_replace(path, &saved_image_kind, (const char *const *)viewing->call->arguments,
                            viewing->call->count, error) &&
           image_save(image, path, error);
}

/* With a truth to follow, every frame is judged alone. */
static bool read_frame(SeeRun *viewing, int frame, MoveReading *reading, Error *error)
{
    MoveLine earlier;

    if (viewing->truth)
        viewing->pending = (PendingMoves){0};
    *reading = pending_moves_read(&viewing->pending, move_detector_evidence(viewing->detector),
                                  game_position(viewing->game), &earlier);
    for (int i = 0; i < earlier.count; i++) {
        remark(viewing, frame, "this also shows the earlier move %s%s",
               coordinates_format(earlier.moves[i], uses_chess960(viewing)).text,
               move_is_promotion(earlier.moves[i]) ? ", taking the new piece to be a queen" : "");
        if (!game_play(viewing->game, earlier.moves[i], error))
            return false;
    }
    return true;
}

/* Returns the true move. Frames beyond the end of the truth are taken to show none. */
static Move score(SeeRun *viewing, int frame, const MoveReading *reading)
{
    Move truth = frame <= viewing->truth->count ? viewing->truth->moves[frame - 1] : NO_MOVE;
    Move read = reading->verdict == VERDICT_MOVE ? reading->candidates[0] : NO_MOVE;

    if (read == truth && reading->verdict != VERDICT_UNSURE) {
        viewing->right++;
        return truth;
    }
    viewing->wrong += read != NO_MOVE;
    viewing->unsure += read == NO_MOVE;
    remark(viewing, frame, "the truth is %s",
           truth ? coordinates_format(truth, uses_chess960(viewing)).text : "none");
    return truth;
}

static void report(const SeeRun *viewing, int frame, const MoveReading *reading)
{
    puts(reading_format(reading, uses_chess960(viewing)).text);
    fflush(stdout);
    if (reading->reason > REASON_UNCHANGED)
        remark(viewing, frame, "%s%s%s", verdict_reason_text(reading->reason),
               reading->strays ? ": " : "", squares_format(reading->strays).text);
}

static bool advance_game(SeeRun *viewing, int frame, const MoveReading *reading, bool seen,
                         Error *error)
{
    Move read = reading->verdict == VERDICT_MOVE ? reading->candidates[0] : NO_MOVE;
    Move move = viewing->truth ? score(viewing, frame, reading) : read;

    if (move && !game_play(viewing->game, move, error))
        return false;
    if (seen && (move || reading->reason == REASON_RELIT))
        move_detector_accept(viewing->detector, game_position(viewing->game));
    return true;
}

/* A picture that cannot be used is reported and counts as `none`; the game goes on. */
static bool see_frame(SeeRun *viewing, int frame, Error *error)
{
    const char *path = viewing->call->arguments[frame];
    MoveReading reading = {.verdict = VERDICT_NONE};
    Image image = {0};
    bool seen = image_load(&image, path, error) &&
                (move_detector_analyze(viewing->detector, &image, error) ||
                 error_prefix(error, "%s", file_name(path)));

    if (!seen) {
        viewing->pending.gap = true;
        viewing->unreadable++;
        command_fail(viewing->call, error);
    }

    bool done = !seen || (read_frame(viewing, frame, &reading, error) &&
                          save_overlay(viewing, frame, &image, &reading, error));

    image_free(&image);
    report(viewing, frame, &reading);
    return done && advance_game(viewing, frame, &reading, seen, error);
}

static bool see_first_frame(SeeRun *viewing, const BoardHints *hints, Error *error)
{
    const char *path = viewing->call->arguments[0];
    const Position *position = game_position(viewing->game);
    Image image;

    if (!image_load(&image, path, error))
        return false;
    viewing->detector = move_detector_create(&image, position, hints, error);

    bool done = viewing->detector ? save_overlay(viewing, 0, &image, NULL, error)
                                  : error_prefix(error, "%s", file_name(path));
    Bitboard mismatches = done ? move_detector_mismatches(viewing->detector, position) : 0;

    if (mismatches)
        remark(viewing, 0, "this seems to differ from the position on %s",
               squares_format(mismatches).text);
    image_free(&image);
    return done;
}

static bool see_all(SeeRun *viewing, const BoardHints *hints, const char *pgn, Error *error)
{
    const char *folder = viewing->overlay_folder;
    bool going = true;

    if (pgn && !pgn_file_check(pgn, error))
        return false;
    if (folder && mkdir(folder, 0777) != 0 && errno != EEXIST)
        return error_from_errno(error, folder);
    if (!see_first_frame(viewing, hints, error))
        return false;
    interrupt_catch();
    for (int frame = 1; going && frame < viewing->call->count && !interrupt_requested(); frame++)
        going = see_frame(viewing, frame, error);
    if (viewing->truth)
        printf("%d right, %d unsure, %d wrong\n", viewing->right, viewing->unsure, viewing->wrong);
    return (!pgn || pgn_file_append_game(pgn, viewing->game, NULL, NULL, error)) && going;
}

static bool load_truth(GroundTruth *truth, const char *path, Position *start, Variant variant,
                       Error *error)
{
    TextReader *reader = text_reader_create(path, error);
    bool read = reader && ground_truth_read(truth, reader, start, variant, error);

    text_reader_destroy(reader);
    if (read)
        *start = truth->start;
    return read;
}

static int run_see(CommandCall *call)
{
    SeeRun viewing = {.call = call};
    HintOptions hint_options = {0};
    const char *fen = NULL, *variant_name = NULL, *pgn = NULL, *truth_path = NULL;
    const Option options[] = {
        OPTION_TEXT("fen", "FEN", &fen, "the position in the first image (default: the start)"),
        OPTION_TEXT("variant", "V", &variant_name, "chess (default), chess960 or small"),
        HINT_OPTIONS(&hint_options),
        OPTION_TEXT("pgn", "FILE", &pgn, "add the game to this file"),
        OPTION_TEXT("overlay", "DIR", &viewing.overlay_folder,
                    "draw the grid and the verdict on each image"),
        OPTION_TEXT("truth", "FILE", &truth_path, "score against these moves, and go on from each"),
        OPTIONS_END};
    BoardHints hints = {0};
    Position start;
    Variant variant;
    GroundTruth truth;
    Error error;

    hints_join_corners(&hint_options, call);
    command_parse(call, options);
    if (!fen_parse_options(&start, &variant, variant_name, fen, &error) ||
        (truth_path && !load_truth(&truth, truth_path, &start, variant, &error)) ||
        !hints_load(&hints, &hint_options, start.geometry, call, &error))
        return command_fail(call, &error);
    viewing.truth = truth_path ? &truth : NULL;
    viewing.game = game_create(&start, variant);

    bool done = viewing.game ? see_all(&viewing, &hints, pgn, &error)
                             : error_set(&error, "there is no memory for the game");

    move_detector_destroy(viewing.detector);
    game_destroy(viewing.game);
    image_free(&hints.empty);
    if (!done)
        return command_fail(call, &error);
    return viewing.unreadable || viewing.wrong ? STATUS_FAILED : STATUS_OK;
}

const Command see_command = {
    .name = "see",
    .summary = "Read the moves of a game from pictures of the board",
    .operands = "IMAGE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details =
        "The first image shows the position. Each later one gets a line: the move, `none`, or\n"
        "`unsure` with the candidates. The exit status is 1 if an image could not be used, or\n"
        "if --truth finds a wrong move.",
    .example = "torres-robot see --pgn game.pgn --overlay checked frames/*.jpg",
    .run = run_see,
};
