#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "engine/analysis/game_files.h"
#include "engine/analysis/openings_report.h"
#include "engine/analysis/root_options.h"

enum {
    TREE_DEPTH = 4,
    TRAP_DEPTH = 24,
    TRAP_MIN_GAMES = 2,
    SPARE_PLIES = 8 /* A game may lose time on its way to a position that is shown. */
};

typedef struct Study {
    RootOptions root;
    const char *eco;
    bool wants_traps, wants_json;
    Analysts analysts;
    GameFiles files;
    OpeningNames names;
    OpeningTree tree;
    Outline outline;
} Study;

static bool load_names(Study *study, Error *error)
{
    if (!study->eco && !file_exists(DEBIAN_ECO_PATH))
        return true;
    return opening_names_load(&study->names, study->eco ? study->eco : DEBIAN_ECO_PATH, error);
}

static bool count_games(Study *study, Error *error)
{
    const Position *root = game_position(study->outline.root);
    int depth = study->outline.depth + SPARE_PLIES;
    int plies = game_plies(study->outline.root) + depth;

    for (const PgnGame *game; (game = game_files_next(&study->files));) {
        if (!opening_tree_add_game(&study->tree, game, plies, root, depth, error))
            return false;
    }
    return true;
}

static bool show_traps(Study *study, Error *error)
{
    Traps traps;
    bool searched = traps_find(&traps, &study->outline, &study->analysts, error);

    if (searched && study->wants_json)
        openings_write_traps_json(stdout, &study->outline, &traps);
    else if (searched)
        openings_write_traps_text(stdout, &study->outline, &traps);
    traps_release(&traps);
    if (searched && interrupt_requested())
        return error_set(error, "interrupted, so there may be more traps");
    return searched;
}

static bool show(Study *study, Error *error)
{
    interrupt_catch();
    if (!load_names(study, error) || !count_games(study, error))
        return false;
    if (study->files.games == 0 && study->files.faulty)
        return true;
    if (!outline_build(&study->outline, error))
        return false;
    if (study->wants_traps)
        return show_traps(study, error);
    if (study->wants_json)
        openings_write_tree_json(stdout, &study->outline);
    else
        openings_write_tree_text(stdout, &study->outline);
    return true;
}

static void read_options(Study *study, Call *call)
{
    Outline *outline = &study->outline;
    const Option options[] = {
        ROOT_OPTIONS(&study->root),
        OPTION_INT("depth", "N", &outline->depth, 1, MAX_OUTLINE_DEPTH,
                   "plies from there (default 4, or 24 for traps)"),
        OPTION_INT("min-games", "N", &outline->min_games, 1, INT32_MAX,
                   "leave out rarer moves (default 1, or 2 for traps)"),
        OPTION_TEXT("eco", "FILE", &study->eco,
                    "opening names, as PGN (default: Debian's eco.pgn)"),
        OPTION_FLAG("json", &study->wants_json, "print JSON"),
        OPTION_FLAG("traps", &study->wants_traps, "list the blunders that several games repeat"),
        ANALYSTS_OPTIONS(&study->analysts),
        OPTIONS_END};

    command_parse(call, options);
    if (!study->wants_traps && limits_are_bounded(&study->analysts.limits))
        command_usage_error(call, "--nodes and --movetime are for --traps");
    analysts_settle_options(&study->analysts, call);
    if (outline->depth == 0)
        outline->depth = study->wants_traps ? TRAP_DEPTH : TREE_DEPTH;
    if (outline->min_games == 0)
        outline->min_games = study->wants_traps ? TRAP_MIN_GAMES : 1;
}

static int run_openings(Call *call)
{
    Study study = {.files = {.call = call},
                   .outline = {.tree = &study.tree, .names = &study.names}};
    Error error;

    read_options(&study, call);

    Game *root = root_options_game(&study.root, &error);

    study.outline.root = root;

    bool shown = root && show(&study, &error);
    int status = game_files_close(&study.files);

    analysts_release(&study.analysts);
    outline_release(&study.outline);
    opening_tree_release(&study.tree);
    opening_names_release(&study.names);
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
