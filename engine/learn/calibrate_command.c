/* torres-train calibrate PGN...: a network's win/draw/loss curve against the results of games. */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/analysis/game_files.h"
#include "engine/learn/scored_games.h"
#include "eval/network_file.h"
#include "eval/train/wdl_fit.h"

/* Positions with scores of about one size, each seen from the side that is ahead. */
typedef struct Band {
    int64_t positions;
    int64_t foretold[3], happened[3]; /* In thousandths, by half points. */
} Band;

static const int band_starts_cp[] = {0, 25, 50, 75, 100, 150, 200, 300};

static void count_in(Band *bands, const WdlModel *model, const Example *example)
{
    Score lead = abs(example->score);
    Wdl wdl = wdl_of(model, lead, example->material);
    int index = LENGTH(band_starts_cp) - 1;

    while (wdl_centipawns(model, lead) < band_starts_cp[index])
        index--;

    Band *band = &bands[index];

    band->positions++;
    band->foretold[0] += wdl.loss;
    band->foretold[1] += wdl.draw;
    band->foretold[2] += wdl.win;
    band->happened[example->score < 0 ? 2 - example->half_points : example->half_points] += 1000;
}

static void print_shares(const char *name, const int64_t sums[3], int64_t positions)
{
    printf(" %s", name);
    for (int half_points = 2; half_points >= 0; half_points--)
        printf(" %4" PRId64, (sums[half_points] + positions / 2) / positions);
}

static void print_comparison(const WdlModel *model, const ScoredGames *scored)
{
    Band bands[LENGTH(band_starts_cp)] = {0};

    printf("games %" PRId64 " positions %zu\n", scored->games, scored->examples.count);
    printf("wdl midpoint %d %d spread %d %d\n", model->midpoint[0], model->midpoint[1],
           model->spread[0], model->spread[1]);
    for (size_t i = 0; i < scored->examples.count; i++)
        count_in(bands, model, &scored->examples.items[i]);
    for (int i = 0; i < LENGTH(bands); i++) {
        if (bands[i].positions == 0)
            continue;
        printf("from-cp %3d positions %7" PRId64, band_starts_cp[i], bands[i].positions);
        print_shares("wdl", bands[i].foretold, bands[i].positions);
        print_shares("results", bands[i].happened, bands[i].positions);
        putchar('\n');
    }
}

static bool read_scores(GameFiles *files, const WdlModel *model, ScoredGames *scored, Error *error)
{
    bool has_memory = true;

    for (const PgnGame *game; has_memory && (game = game_files_next(files));)
        has_memory = scored_games_add(scored, game, files->sides, model);
    if (game_files_close(files) != STATUS_OK)
        return error_set(error, "not all the games could be read, so nothing was done");
    return has_memory ? scored_games_check(scored, error) : error_set(error, "out of memory");
}

static bool calibrate(GameFiles *files, Network network, const char *output, Error *error)
{
    ScoredGames scored = {0};
    bool read = read_scores(files, &network.wdl, &scored, error);

    if (read && output)
        network.wdl = wdl_fit(&scored.examples);
    if (read)
        print_comparison(&network.wdl, &scored);
    free(scored.examples.items);
    return read && (!output || network_save(&network, output, error));
}

static int run_calibrate(CommandCall *call)
{
    static const FileKind kind = {.name = "a network", .start = NETWORK_FORMAT_NAME};
    GameFiles files = {.call = call, .uses_sides = true};
    const char *path = NULL, *output = NULL;
    const Option options[] = {
        OPTION_TEXT("network", "FILE", &path,
                    "the network that played (default: the embedded one)"),
        OPTION_TEXT("output", "FILE", &output, "a copy of it with the curve that fits the games"),
        GAME_FILES_OPTIONS(&files), OPTIONS_END};
    Error error;

    command_parse(call, options);
    game_files_start(&files);
    if (!path && !network_embedded())
        command_usage_error(call, "missing --network FILE");

    /* The games' scores can only be read with the curve that they were played with. */
    if (output && !file_may_replace(output, &kind, &path, 1, &error))
        return command_fail(call, &error);

    Network *loaded = path ? network_load(path, &error) : NULL;
    const Network *network = path ? loaded : network_embedded();
    bool done = network && calibrate(&files, *network, output, &error);

    network_destroy(loaded);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command calibrate_command = {
    .name = "calibrate",
    .summary = "Compare a network's win/draw/loss curve with the results of its games, or fit it",
    .operands = "PGN...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details = "The games need the scores that cutechess-cli notes, such as {+0.25/12 0.10s}.\n"
               "If another network or engine took part, pick this one's scores with --player.",
    .example = "torres-train calibrate games.pgn --network run/best.net --output calibrated.net",
    .run = run_calibrate,
};
