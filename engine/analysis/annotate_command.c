#include "board/base/bsd.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/pgn/pgn_writer.h"
#include "engine/analysis/analysis_options.h"
#include "engine/analysis/game_files.h"
#include "engine/analysis/review_page.h"
#include "engine/analysis/review_pgn.h"

typedef struct AnnotateRun {
    AnalysisOptions analysis;
    GameFiles files;
    FILE *page; /* NULL without --html. */
    int64_t games_on_page;
} AnnotateRun;

static bool annotate_game(AnnotateRun *run, const PgnGame *source, Error *error)
{
    Game *game = pgn_to_game(source, error);
    Review review = {0};
    PgnGame annotated = {0};

    run->analysis.game_number = run->files.games;

    bool done = game && review_game(&review, game, &run->analysis.pool, error);

    progress_clear(&run->analysis.progress);
    if (done) {
        review_to_pgn(&annotated, source, &review);
        done = pgn_write(stdout, &annotated, error);
        fflush(stdout);
    }
    if (done && review.complete && run->page)
        review_page_add(run->page, source, &review, ++run->games_on_page);
    pgn_release(&annotated);
    review_release(&review);
    return done;
}

static bool annotate_all(AnnotateRun *run, Error *error)
{
    GameFiles *files = &run->files;

    interrupt_catch();
    for (const PgnGame *game; !ferror(stdout) && (game = game_files_next(files));) {
        if (!annotate_game(run, game, error))
            return false;
    }
    return game_files_had_games(files, error);
}

/* A page may be passed on, so its title has the file's name without the folders. */
static void begin_page(FILE *page, const char *input)
{
    const char *name = file_name(input);
    char title[256];

    while (strpbrk(name, "/\\"))
        name = strpbrk(name, "/\\") + 1;
    strlcpy(title, name, sizeof title);
    text_make_printable(title);
    review_page_begin(page, title);
}

/* A page without a game would only replace a better one. */
static bool annotate_with_page(AnnotateRun *run, const char *path, Error *error)
{
    NewFile page;

    run->files.options.needs_utf8 = true;
    if (!game_files_allow_output(&run->files, path, &review_page_kind, error) ||
        !new_file_open(&page, path, error))
        return false;
    run->page = page.stream;
    begin_page(page.stream, run->files.call->arguments[0]);

    bool done = annotate_all(run, error);

    review_page_end(page.stream);
    if (run->games_on_page > 0)
        return new_file_commit(&page, done ? error : NULL) && done;
    new_file_abandon(&page);
    return done;
}

static int run_annotate(CommandCall *call)
{
    AnnotateRun run = {.files = {.call = call, .quiet = true}};
    const char *html = NULL;
    const Option options[] = {
        ANALYSIS_OPTIONS(&run.analysis),
        OPTION_TEXT("html", "FILE", &html, "also write a page with graphs and diagrams"),
        GAME_FILES_OPTIONS(&run.files), OPTIONS_END};
    Error error;

    command_parse(call, options);
    analysis_options_finish(&run.analysis, call);
    if (html && strcmp(html, "-") == 0)
        command_usage_error(call, "--html needs a file, as the PGN goes to standard output");
    game_files_start(&run.files);

    bool done = analysis_pool_prepare(&run.analysis.pool, &error) &&
                (html ? annotate_with_page(&run, html, &error) : annotate_all(&run, &error));
    int status = game_files_close(&run.files);

    analysis_pool_release(&run.analysis.pool);
    return done ? status : command_fail(call, &error);
}

const Command annotate_command = {
    .name = "annotate",
    .summary = "Review games: evaluations, mistakes, better lines and accuracy",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details = "Prints the games as PGN, with their own notes kept and [%eval] from White's side.\n"
               "A move that gives away 5, 10 or 15 points of 100 in winning chances is an\n"
               "inaccuracy, a mistake or a blunder.",
    .example = "torres annotate game.pgn --html review.html > reviewed.pgn",
    .run = run_annotate,
};
