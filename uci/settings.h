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
    DebugLog log;
    int lines, overhead_ms, probe_limit, probe_depth, elo, skill_level;
    bool may_ponder, small_board, limits_strength, own_book, heeds_fifty_move_rule;
} UciSettings;

bool settings_init(UciSettings *settings, FILE *stream, Error *error);
void settings_release(UciSettings *settings);

/* Writes the `option` lines. */
void settings_list(const UciSettings *settings);

/* Not during a search. A failure changes nothing. */
bool settings_set(UciSettings *settings, Word name, Word value, Error *error);

Variant settings_variant(const UciSettings *settings);
