/*
 * A game as Portable Game Notation holds it: tags, then moves among comments, glyphs and
 * variations. pgn_reader.h fills one from text, and pgn_writer.h turns one into text.
 */
#pragma once

#include "board/base/text_buffer.h"
#include "board/game/game.h"
#include "board/notation/coordinates.h"

enum {
    PGN_MAX_TAGS = 256,
    PGN_MAX_NESTING = 1000,
    PGN_MAX_ITEMS = 1000000,
    PGN_MAX_TEXT_BYTES = 16 << 20 /* Of one game's tags and comments together. */
};

/* The glyphs that judge a move; the standard numbers them, and the rest up to 255. */
enum { GLYPH_GOOD = 1, GLYPH_MISTAKE, GLYPH_BRILLIANT, GLYPH_BLUNDER, GLYPH_BOLD, GLYPH_DUBIOUS };

typedef struct PgnTag {
    const char *name, *value;
} PgnTag;

typedef enum PgnItemKind { PGN_MOVE, PGN_GLYPH, PGN_COMMENT, PGN_OPEN, PGN_CLOSE } PgnItemKind;

/* One element of the movetext. A variation, from PGN_OPEN to PGN_CLOSE, replaces the last move. */
typedef struct PgnItem {
    PgnItemKind kind;
    int depth;  /* 0 in the main line. Parentheses have the depth of what they enclose. */
    int number; /* A move's number, a glyph's number, or where a comment's text is kept. */
    Color side; /* This and the rest are for moves. */
    Move move;  /* NO_MOVE is a null move. */
    MoveText san;
} PgnItem;

/* The end of the main line or of an open variation. */
typedef struct PgnLine {
    Position positions[2]; /* After an even and an odd number of the line's moves. */
    int plies;
} PgnLine;

/* Start from {0} and call pgn_clear(). One PgnGame can serve for many games in turn. */
typedef struct PgnGame {
    Position start;
    Variant variant;
    Result result;
    PgnItem *items;
    int item_count, tag_count;
    int depth;           /* Of the variation being added to. */
    const char *failure; /* The limit that an addition ran into, or NULL. It stops all others. */

    /* The rest is for pgn.c and the writer. */
    Position usual_start;
    unsigned tag_hashes[PGN_MAX_TAGS];
    int tag_names[PGN_MAX_TAGS], tag_values[PGN_MAX_TAGS];
    TextBuffer strings;
    PgnLine main_line, *variations;
    size_t item_capacity, variation_capacity;
} PgnGame;

/* Makes it a game of chess with no tags and no moves. */
void pgn_clear(PgnGame *pgn);
void pgn_release(PgnGame *pgn);

/* ---- Tags. Names match in any case. Strings that come out last until the next change. */

static inline bool pgn_names_match(const char *a, const char *b)
{
    enum { CASE_BIT = 'a' ^ 'A' };

    return ((*a ^ *b) & ~CASE_BIT) == 0 && word_is_any_case(word_of(a), b);
}

/* `tag_count` if there is none. */
int pgn_tag_index(const PgnGame *pgn, const char *name);
PgnTag pgn_tag_at(const PgnGame *pgn, int index);

/* NULL if there is none. */
const char *pgn_tag(const PgnGame *pgn, const char *name);

/* NULL also if it says nothing, as "?" does. */
const char *pgn_known_tag(const PgnGame *pgn, const char *name);

void pgn_remove_tag(PgnGame *pgn, const char *name);

/* False if it replaced a different value. Neither string may point into this game. */
bool pgn_set_tag(PgnGame *pgn, const char *name, const char *value);

/* ---- Building. Check `failure` once, at the end. */

/* Clears `pgn`, and gives it the tags, the start and the result of another game. */
void pgn_copy_header(PgnGame *pgn, const PgnGame *source);

/* Before any move. The writer supplies the FEN, SetUp and Variant tags that this calls for. */
void pgn_set_start(PgnGame *pgn, const Position *start, Variant variant);

/* A legal move of pgn_position(), or NO_MOVE for a pass out of check. */
void pgn_add_move(PgnGame *pgn, Move move);
void pgn_add_glyph(PgnGame *pgn, int glyph);
void pgn_add_comment(PgnGame *pgn, const char *text);

/* Opening needs a move in the current line. A variation without moves leaves only its notes. */
void pgn_open_variation(PgnGame *pgn);
void pgn_close_variation(PgnGame *pgn);

/* Adds an item of another game, for which this one must be at the same position. */
void pgn_add_item(PgnGame *pgn, const PgnGame *source, const PgnItem *item);

/* ---- Questions. */

static inline const PgnLine *pgn_current_line(const PgnGame *pgn)
{
    return pgn->depth ? &pgn->variations[pgn->depth - 1] : &pgn->main_line;
}

/* Where the next move would be played; in a whole game, the last position of the main line. */
static inline const Position *pgn_position(const PgnGame *pgn)
{
    const PgnLine *line = pgn_current_line(pgn);

    return &line->positions[line->plies & 1];
}

/* Of the main line, null moves included. */
static inline int pgn_plies(const PgnGame *pgn)
{
    return pgn->main_line.plies;
}

static inline bool pgn_item_is_main_move(const PgnItem *item)
{
    return item->kind == PGN_MOVE && item->depth == 0;
}

/* Walks the main line from a cursor of 0. NO_MOVE means a null move or the end. */
Move pgn_next_main_move(const PgnGame *pgn, int *cursor);

const char *pgn_comment(const PgnGame *pgn, const PgnItem *item);

/* ---- To and from a Game. */

/* The main line, for the caller to destroy. Its result is not declared: that is `pgn->result`. */
Game *pgn_to_game(const PgnGame *pgn, Error *error);

/* Clears `pgn` and fills it. `tags` ends with a NULL name, or is NULL; NULL values are left out. */
void pgn_from_game(PgnGame *pgn, const Game *game, const PgnTag *tags);
