#include "engine/analysis/game_files.h"

#include <inttypes.h>
#include <stdio.h>

#include "board/base/interrupt.h"

enum { GAMES_BETWEEN_UPDATES = 1024 };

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
        files->reader = pgn_reader_create(files->call->arguments[files->next_file++], &error);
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
    return files->faulty ? STATUS_FAILED : STATUS_OK;
}

void game_files_protect(const Call *call, const char *option, const char *output)
{
    for (int i = 0; i < call->count; i++) {
        if (strcmp(call->arguments[i], output) == 0 && strcmp(output, "-") != 0)
            command_usage_error(call, "%s would replace the games in %.200s", option, output);
    }
}
