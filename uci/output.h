/* The lines that the UCI server writes. Any thread may call: each line goes out whole, at once. */
#pragma once

#include <stdio.h>

#include "search/request.h"
#include "uci/debug_log.h"

typedef struct UciOutput {
    FILE *stream;
    DebugLog *log; /* May be NULL. */
    bool chess960; /* Castling is written as the king taking its rook. */
    bool show_wdl;
} UciOutput;

void output_line(const UciOutput *output, const char *format, ...) PRINTF_LIKE(2, 3);
void output_error(const UciOutput *output, const Error *error);

/* One info line for each line of the report. */
void output_report(const UciOutput *output, const Position *root, const SearchReport *report);

/* With the expected reply, if the report has one. */
void output_best_move(const UciOutput *output, const SearchReport *report);

/* A diagram with the FEN, the key and the checks, for the command `d`. */
void output_position(const UciOutput *output, const Position *position);
