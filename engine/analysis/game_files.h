/* The games of the PGN files on a command line, one after another. */
#pragma once

#include "board/base/file.h"
#include "board/base/progress.h"
#include "board/pgn/pgn_reader.h"
#include "engine/analysis/game_filter.h"

/* Start from {.call = call}, whose operands are the files. */
typedef struct GameFiles {
    const CommandCall *call;
    PgnOptions options;
    GameFilter filter;
    bool quiet;         /* Shows no count of games on the terminal. */
    bool uses_sides;    /* The command looks at `sides`, so --color means something by itself. */
    bool faulty;        /* A file or a game could not be read, or Ctrl-C cut the reading short. */
    bool lacks_file;    /* A file could not even be opened. */
    int64_t games;      /* Given so far. */
    int64_t filtered;   /* Left out so far. */
    bool sides[COLORS]; /* Those that the filter picks in the last game. */
    int next_file;
    PgnReader *reader;
    Progress progress;
} GameFiles;

#define GAME_FILES_OPTIONS(files) \
    GAME_FILTER_OPTIONS(&(files)->filter), PGN_OPTIONS(&(files)->options)

/* After command_parse(). Exits with a usage error if the options cannot be read. */
void game_files_start(GameFiles *files);

/* NULL at the end, or after Ctrl-C. Faults and warnings go to standard error on the way. */
const PgnGame *game_files_next(GameFiles *files);

/* For work that needs a game: fails if there was none, unless a fault has been reported for it. */
bool game_files_had_games(const GameFiles *files, Error *error);

/* Returns the exit status that the reading calls for. */
int game_files_close(GameFiles *files);

/* file_may_replace(), with these files as the inputs. */
bool game_files_allow_output(const GameFiles *files, const char *path, const FileKind *kind,
                             Error *error);
