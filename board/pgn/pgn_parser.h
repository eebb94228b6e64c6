/* The inside of a PgnReader: pgn_reader.c finds the games, and pgn_movetext.c reads their moves. */
#pragma once

#include "board/notation/piece_letters.h"
#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_scanner.h"

#define PGN_ENCODING_HINT "name the file's encoding with --encoding, such as cp1252"

typedef enum PgnStage { BEFORE_GAME, IN_TAGS, IN_MOVES, AFTER_RESULT } PgnStage;

/* How far the game in hand has been read. A broken one is still followed, to find its end. */
typedef struct PgnParseState {
    PgnStage stage;
    bool broken, warned, skipped_text;
    bool after_number;
    int64_t moves_seen;
    int depth;
    bool has_spaced_tags; /* A blank line has stood between two of them. */
    Result stated_result; /* By the moves, where the tag says otherwise. */
    int number_offset;    /* Between the file's move numbers and those of its FEN tag. */
    int misnumbered_move, misnumbered_by;
    int64_t stray_king_line; /* Of an illegal king's move that may be no move at all, or 0. */
    int64_t first_line, setup_line, variation_line;
    int64_t last_line; /* Of the tag, move or skipped text taken last. */
} PgnParseState;

struct PgnReader {
    PgnScanner scanner;
    bool token_waits; /* The scanner's token belongs to the next game. */
    bool found_game, needs_utf8;
    const PieceLetters *letters; /* NULL unless a language was named. */
    PgnGame game;
    PgnParseState state;
    TextBuffer preface;
    Error error, warning, stray_king;
};

/* Only a game's first failure is kept. It names the token's line unless told. */
void pgn_parser_fail(PgnReader *reader, const char *cause);
void pgn_parser_fail_at(PgnReader *reader, int64_t line, const char *cause);
void pgn_parser_warn(PgnReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* Takes any token but a tag, a comment or the end, once the tags are over. */
void pgn_movetext_take(PgnReader *reader, const PgnToken *token);

/* Once the game has ended: checks its result against its moves. */
void pgn_movetext_finish(PgnReader *reader);

/* Keeps text that had no braces as a comment. */
void pgn_movetext_add_remark(PgnReader *reader, Word word);
