/* A game shown at a terminal: the board, the commentary and the prompt. */
#pragma once

#include "board/base/console.h"
#include "board/base/file.h"
#include "board/base/progress.h"
#include "engine/play/board_view.h"
#include "engine/play/game_file.h"
#include "search/searcher.h"

typedef struct Terminal {
    Match *match;
    BoardStyle style;
    bool is_match;           /* No hints, take-backs or changes of game. */
    bool board_is_shown;     /* As it now stands. */
    bool engine_wants_draw;  /* As of its last move. */
    Searcher *hint_searcher; /* For hints; made when first needed. */
    SaveFile autosave;       /* Its path is empty unless every game is to be saved. */
    SaveFile last_save;      /* Any other file, as the command `save` last named it. */
    PgnOptions pgn_options;
    PgnGame loaded;
    bool is_loaded; /* The game goes on from `loaded`. */
    ConsoleLine input;
    Progress thinking;
} Terminal;

/* Also makes the terminal the match's observer. The match's game and players may come later. */
void terminal_init(Terminal *terminal, Match *match, bool plain);
void terminal_release(Terminal *terminal);

bool terminal_is_human(const Terminal *terminal, Color color);

/* Turns the board toward a lone person, and shows it. */
void terminal_begin_game(Terminal *terminal);

/* Shows the last position, and the result if there is one. */
void terminal_end_game(Terminal *terminal);

/* Unless it is shown already. */
void terminal_show_board(Terminal *terminal);

/* Prints the move at a ply as "12. Nf3" or "12... Nf6", or without the number, and no line end. */
void terminal_print_move(const Game *game, int ply, bool numbered);

/*
 * Shows the prompt and gives the answer, trimmed and printable, until the next call. Gives
 * PIPE_TIMED_OUT when the running clock's flag falls, and PIPE_CLOSED at Ctrl-C or end of input.
 */
PipeStatus terminal_ask(Terminal *terminal, const char *prompt, char **answer);

/* Adds the game to a PGN file. */
bool terminal_save(Terminal *terminal, const char *path, Error *error);

/* The same for the file of `autosave`, if there is one and the game is worth its place there. */
bool terminal_autosave(Terminal *terminal, Error *error);

/* Replaces the game with one of a file; `number` is as in a LoadRequest. */
bool terminal_load(Terminal *terminal, const char *path, int number, Error *error);

/* The game has been replaced by a new one, which has no place in any file yet. */
void terminal_forget_files(Terminal *terminal);
