#include "engine/analysis/game_files.h"

#include <inttypes.h>
#include <stdio.h>

#include "board/base/interrupt.h"

enum { GAMES_BETWEEN_UPDATES = 1024 };

void game_files_start(GameFiles *files)
{
    const GameFilter *filter = &files->filter;

    game_filter_finish(&files->filter, files->call);
    if (filter->color && !files->uses_sides && !filter->player && !filter->result &&
        !filter->min_rating && !filter->max_rating)
        command_usage_error(files->call, "--color needs --player, a rating or --result");
}

static void report(GameFiles *files, const Error *error)
{
    progress_clear(&files->progress);
    command_fail(files->call, error);
    files->faulty = true;
}

static bool has_reader(GameFiles *files)
{
    Error error;

    while (!files->reader && files->next_file < files->call->count) {
        files->reader = pgn_reader_create_with(files->call->arguments[files->next_file++],
                                               files->options, &error);
        files->lacks_file |= !files->reader;
        if (!files->reader)
            report(files, &error);
    }
    return files->reader != NULL;
}

const PgnGame *game_files_next(GameFiles *files)
{
    Error error;

    while (has_reader(files)) {
        if (interrupt_requested()) {
            error_set(&error, "interrupted after %" PRId64 " games", files->games);
            report(files, &error);
            break;
        }

        PgnStatus status = pgn_reader_next(files->reader, &error);
        const char *warning = pgn_reader_warning(files->reader);

        if (warning && status != PGN_BROKEN) {
            progress_clear(&files->progress);
            fprintf(stderr, "%s: warning: %s\n", files->call->program, warning);
        }
        if (status == PGN_GAME &&
            !game_filter_takes(&files->filter, pgn_reader_game(files->reader), files->sides)) {
            if (++files->filtered % GAMES_BETWEEN_UPDATES == 0 && !files->quiet)
                progress_show(&files->progress, "%" PRId64 " games, and %" PRId64 " left out",
                              files->games, files->filtered);
            continue;
        }
        if (status == PGN_GAME) {
            if (++files->games % GAMES_BETWEEN_UPDATES == 0 && !files->quiet)
                progress_show(&files->progress, "%" PRId64 " games", files->games);
            return pgn_reader_game(files->reader);
        }
        if (status == PGN_BROKEN) {
            report(files, &error);
        } else {
            pgn_reader_destroy(files->reader);
            files->reader = NULL;
        }
    }
    progress_clear(&files->progress);
    return NULL;
}

int game_files_close(GameFiles *files)
{
    progress_clear(&files->progress);
    pgn_reader_destroy(files->reader);
    files->reader = NULL;
    if (files->games == 0 && files->filtered > 0)
        command_warn(files->call, "warning: none of the %" PRId64 " games passes the filters",
                     files->filtered);
    return files->faulty ? STATUS_FAILED : STATUS_OK;
}

bool game_files_had_games(const GameFiles *files, Error *error)
{
    return files->games > 0 || files->filtered > 0 || files->faulty ||
           error_set(error, "%s: there is no game in it", file_name(files->call->arguments[0]));
}

bool game_files_allow_output(const GameFiles *files, const char *path, const FileKind *kind,
                             Error *error)
{
    return file_may_replace(path, kind, (const char *const *)files->call->arguments,
                            files->call->count, error);
}
