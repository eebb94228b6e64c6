#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "engine/analysis/analysis_options.h"
#include "engine/analysis/game_files.h"
#include "engine/analysis/openings_report.h"
#include "engine/analysis/position_options.h"

enum {
    TREE_DEPTH = 4,
    TRAP_DEPTH = 24,
    TRAP_MIN_GAMES = 2,
    SPARE_PLIES = 8 /* A game may lose time on its way to a position that is shown. */
};

typedef struct OpeningsRun {
    PositionOptions root;
    const char *eco;
    bool wants_traps, wants_json;
    AnalysisOptions analysis;
    GameFiles files;
    OpeningNames names;
    OpeningTree tree;
    Explorer explorer;
} OpeningsRun;

static bool load_names(OpeningsRun *run, Error *error)
{
    PgnOptions options = run->eco ? run->files.options : (PgnOptions){0};

    options.letters = NULL;
    options.needs_utf8 = run->wants_json;
    if (!run->eco && !file_exists(DEBIAN_ECO_PATH))
        return true;
    return opening_names_load(&run->names, run->eco ? run->eco : DEBIAN_ECO_PATH, options, error);
}

static bool count_games(OpeningsRun *run, Error *error)
{
    const Position *root = game_position(run->explorer.root);
    int depth = run->explorer.depth + SPARE_PLIES;
    int plies = game_plies(run->explorer.root) + depth;

    for (const PgnGame *game; (game = game_files_next(&run->files));) {
        if (!opening_tree_add_game(&run->tree, game, plies, root, depth, error))
            return false;
    }
    return true;
}

static bool show_traps(OpeningsRun *run, Error *error)
{
    Traps traps = {0};
    bool searched = analysis_pool_prepare(&run->analysis.pool, error) &&
                    traps_find(&traps, &run->explorer, &run->analysis.pool, error);

    progress_clear(&run->analysis.progress);
    if (searched && run->wants_json)
        openings_write_traps_json(stdout, &run->explorer, &traps);
    else if (searched)
        openings_write_traps_text(stdout, &run->explorer, &traps);
    traps_release(&traps);
    if (searched && interrupt_requested())
        return error_set(error, "interrupted, so there may be more traps");
    return searched;
}

static bool show(OpeningsRun *run, Error *error)
{
    interrupt_catch();
    if (!load_names(run, error) || !count_games(run, error))
        return false;
    if (run->files.games == 0 && run->files.faulty)
        return true;
    if (!explorer_build(&run->explorer, error))
        return false;
    if (run->wants_traps)
        return show_traps(run, error);
    if (run->wants_json)
        openings_write_tree_json(stdout, &run->explorer);
    else
        openings_write_tree_text(stdout, &run->explorer);
    return true;
}

static void read_options(OpeningsRun *run, CommandCall *call)
{
    Explorer *explorer = &run->explorer;
    const Option options[] = {
        POSITION_OPTIONS(&run->root),
        OPTION_INT("depth", "N", &explorer->depth, 1, MAX_EXPLORER_DEPTH,
                   "plies from there (default 4, or 24 for traps)"),
        OPTION_INT("min-games", "N", &explorer->min_games, 1, INT32_MAX,
                   "leave out rarer moves (default 1, or 2 for traps)"),
        OPTION_TEXT("eco", "FILE", &run->eco, "opening names, as PGN (default: Debian's eco.pgn)"),
        OPTION_FLAG("json", &run->wants_json, "print JSON"),
        OPTION_FLAG("traps", &run->wants_traps, "list the blunders that several games repeat"),
        ANALYSIS_OPTIONS(&run->analysis),
        GAME_FILES_OPTIONS(&run->files),
        OPTIONS_END};

    command_parse(call, options);
    game_files_start(&run->files);
    if (!run->wants_traps && limits_are_bounded(&run->analysis.pool.limits))
        command_usage_error(call, "--nodes and --movetime are for --traps");
    analysis_options_finish(&run->analysis, call);
    if (explorer->depth == 0)
        explorer->depth = run->wants_traps ? TRAP_DEPTH : TREE_DEPTH;
    if (explorer->min_games == 0)
        explorer->min_games = run->wants_traps ? TRAP_MIN_GAMES : 1;
}

static int run_openings(CommandCall *call)
{
    OpeningsRun run = {.files = {.call = call},
                       .explorer = {.tree = &run.tree, .names = &run.names}};
    Error error;

    read_options(&run, call);

    Game *root = position_options_game(&run.root, &error);

    run.explorer.root = root;

    bool shown = root && show(&run, &error);
    int status = game_files_close(&run.files);

    analysis_pool_release(&run.analysis.pool);
    explorer_release(&run.explorer);
    opening_tree_release(&run.tree);
    opening_names_release(&run.names);
    game_destroy(root);
    return shown ? status : command_fail(call, &error);
}

const Command openings_command = {
    .name = "openings",
    .summary = "Show the opening tree of PGN files, or the traps in it",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details = "Transpositions are merged. The score is White's, over the finished games.",
    .example = "torres openings games.pgn --moves \"e4 e5\" --depth 6 --min-games 10",
    .run = run_openings,
};
