/* The inside of a PgnReader: pgn_reader.c finds the games, and pgn_movetext.c reads their moves. */
#pragma once

#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_scanner.h"

typedef enum PgnStage { BEFORE_GAME, IN_TAGS, IN_MOVES, AFTER_RESULT } PgnStage;

/* How far the game in hand has been read. A broken one is still followed, to find its end. */
typedef struct PgnParseState {
    PgnStage stage;
    bool broken, warned, skipped_text;
    bool after_number;
    int64_t moves_seen;
    int depth;
    int number_offset; /* What the file's move numbers have been found to be off by. */
    int64_t first_line, setup_line, variation_line;
} PgnParseState;

struct PgnReader {
    PgnScanner scanner;
    bool token_waits; /* The scanner's token belongs to the next game. */
    bool found_game;
    PgnGame game;
    PgnParseState state;
    TextBuffer preface;
    Error error, warning;
};

/* Only a game's first failure and first warning are kept. They name the token's line unless told.
 */
void pgn_parser_fail(PgnReader *reader, const char *cause);
void pgn_parser_fail_at(PgnReader *reader, int64_t line, const char *cause);
void pgn_parser_warn(PgnReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* Takes any token but a tag, a comment or the end, once the tags are over. */
void pgn_movetext_take(PgnReader *reader, const PgnToken *token);

/* Keeps text that had no braces as a comment. */
void pgn_movetext_add_remark(PgnReader *reader, Word word);
