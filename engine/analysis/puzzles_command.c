#include "board/base/interrupt.h"
#include "board/game/move_line.h"
#include "board/key_map.h"
#include "board/pgn/pgn_writer.h"
#include "engine/analysis/analysis_options.h"
#include "engine/analysis/game_files.h"
#include "engine/analysis/puzzles.h"

typedef struct PuzzlesRun {
    AnalysisOptions analysis;
    GameFiles files;
    bool missed_only;
    KeyMap written; /* The positions, so that an opening trap comes once. */
} PuzzlesRun;

static void add_task(PgnGame *pgn, const Puzzle *puzzle)
{
    Color solver = pgn->start.side;
    int mate = evaluation_mate_moves(puzzle->solution.evaluation, solver);
    char text[64];

    if (2 * mate - 1 == puzzle->solution.length)
        snprintf(text, sizeof text, "%s to play and mate in %d.", color_name(solver), mate);
    else
        snprintf(text, sizeof text, "%s to play and %s.", color_name(solver),
                 puzzle->wins ? "win" : "save the game");
    pgn_add_comment(pgn, text);
}

static void add_what_happened(PgnGame *pgn, const Game *game, const Puzzle *puzzle)
{
    char text[64] = "The game ended here.";

    if (puzzle->ply < game_plies(game))
        snprintf(
            text, sizeof text,
            puzzle->found ? "%s was played in the game." : "The game went %s instead.",
            move_line_numbered(game_position_at(game, puzzle->ply), game_move_at(game, puzzle->ply))
                .text);
    pgn_add_comment(pgn, text);
}

static bool write_puzzle(const PgnGame *source, const Game *game, const Puzzle *puzzle,
                         Error *error)
{
    static const char *const tags[] = {"Event", "Site", "Date", "Round", "White", "Black"};
    PgnGame pgn = {0};

    pgn_clear(&pgn);
    for (int i = 0; i < LENGTH(tags); i++) {
        if (pgn_tag(source, tags[i]))
            pgn_set_tag(&pgn, tags[i], pgn_tag(source, tags[i]));
    }
    pgn_set_start(&pgn, game_position_at(game, puzzle->ply), source->variant);
    add_task(&pgn, puzzle);
    for (int i = 0; i < puzzle->solution.length; i++)
        pgn_add_move(&pgn, puzzle->solution.line[i]);
    add_what_happened(&pgn, game, puzzle);

    bool written = pgn_write(stdout, &pgn, error);

    pgn_release(&pgn);
    return written;
}

static bool write_puzzles_of(PuzzlesRun *run, const PgnGame *source, Error *error)
{
    Game *game = pgn_to_game(source, error);
    Puzzles puzzles = {0};

    run->analysis.game_number = run->files.games;

    bool done = game && puzzles_find(&puzzles, game, run->files.sides, &run->analysis.pool, error);

    progress_clear(&run->analysis.progress);
    for (int i = 0; done && i < puzzles.count; i++) {
        const Puzzle *puzzle = &puzzles.items[i];
        Key key = game_position_at(game, puzzle->ply)->key;

        if ((run->missed_only && puzzle->found) || key_map_get(&run->written, key) != NO_INDEX)
            continue;
        done = (key_map_put(&run->written, key, 0) || error_set(error, "out of memory")) &&
               write_puzzle(source, game, puzzle, error);
    }
    fflush(stdout);
    puzzles_release(&puzzles);
    game_destroy(game);
    return done;
}

static int run_puzzles(CommandCall *call)
{
    PuzzlesRun run = {.files = {.call = call, .quiet = true, .uses_sides = true}};
    const Option options[] = {
        OPTION_FLAG("missed", &run.missed_only, "only those that the player did not solve"),
        ANALYSIS_OPTIONS(&run.analysis), GAME_FILES_OPTIONS(&run.files), OPTIONS_END};
    Error error;

    command_parse(call, options);
    analysis_options_finish(&run.analysis, call);
    game_files_start(&run.files);
    interrupt_catch();

    bool done = analysis_pool_prepare(&run.analysis.pool, &error);

    for (const PgnGame *game; done && !ferror(stdout) && (game = game_files_next(&run.files));)
        done = write_puzzles_of(&run, game, &error);
    done = done && game_files_had_games(&run.files, &error);
    if (done && run.files.games > 0 && run.written.count == 0)
        command_warn(call, "no puzzle was found");

    int status = game_files_close(&run.files);

    key_map_release(&run.written);
    analysis_pool_release(&run.analysis.pool);
    return done ? status : command_fail(call, &error);
}

const Command puzzles_command = {
    .name = "puzzles",
    .summary = "Find the positions in games where one move alone wins or saves",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details =
        "Prints each as a PGN game, whose moves are the solution. With --player or --color,\n"
        "only that side's turns are looked at.",
    .example = "torres puzzles games.pgn --player Morphy > puzzles.pgn",
    .run = run_puzzles,
};
