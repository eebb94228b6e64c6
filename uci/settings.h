/* The UCI options, and the engine that they configure. */
#pragma once

#include "board/base/text.h"
#include "board/book/book.h"
#include "eval/choice.h"
#include "search/searcher.h"
#include "uci/output.h"

typedef struct Settings {
    Searcher *searcher;
    NetworkChoice choice;
    Book *book; /* NULL for none. */
    Output output;
    int lines, overhead_ms, tablebase_men, elo;
    bool may_ponder, small_board, limits_strength, own_book;
} Settings;

bool settings_init(Settings *settings, FILE *stream, Error *error);
void settings_release(Settings *settings);

/* Writes the `option` lines. */
void settings_list(const Settings *settings);

/* Not during a search. A failure changes nothing. */
bool settings_set(Settings *settings, Word name, Word value, Error *error);

Variant settings_variant(const Settings *settings);
