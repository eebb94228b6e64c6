/* The games of the PGN files on a command line, one after another. */
#pragma once

#include "board/base/command.h"
#include "board/base/progress.h"
#include "board/pgn/pgn_reader.h"

/* Start from {.call = call}, whose operands are the files. */
typedef struct GameFiles {
    const Call *call;
    bool quiet;    /* Shows no count of games on the terminal. */
    bool faulty;   /* A file or a game could not be read, or Ctrl-C cut the reading short. */
    int64_t games; /* Read so far. */
    int next_file;
    PgnReader *reader;
    Progress progress;
} GameFiles;

/* NULL at the end, or after Ctrl-C. Faults and warnings go to standard error on the way. */
const PgnGame *game_files_next(GameFiles *files);

/* Returns the exit status that the reading calls for. */
int game_files_close(GameFiles *files);

/* Exits with a usage error if an option's output file is named among the inputs. */
void game_files_protect(const Call *call, const char *option, const char *output);
