/* The UCI options, and the engine that they configure. */
#pragma once

#include "board/base/text.h"
#include "board/book/book.h"
#include "eval/choice.h"
#include "search/searcher.h"
#include "uci/output.h"

typedef struct UciSettings {
    Searcher *searcher;
    NetworkChoice choice;
    Book *book; /* NULL for none. */
    UciOutput output;
    int lines, overhead_ms, tablebase_pieces, elo;
    bool may_ponder, small_board, limits_strength, own_book;
} UciSettings;

bool settings_init(UciSettings *settings, FILE *stream, Error *error);
void settings_release(UciSettings *settings);

/* Writes the `option` lines. */
void settings_list(const UciSettings *settings);

/* Not during a search. A failure changes nothing. */
bool settings_set(UciSettings *settings, Word name, Word value, Error *error);

Variant settings_variant(const UciSettings *settings);
