/* An engine's output as it arrives on standard input, read for its `bestmove` lines. */
#pragma once

#include "board/base/text_buffer.h"
#include "board/base/text_reader.h"
#include "board/position.h"

/* Start from {0}. */
typedef struct EngineOutput {
    int line_number;
    int answers;        /* `bestmove` lines so far. */
    TextBuffer skipped; /* All lines until the first of them, up to a megabyte. */
    char word[16];      /* The latest move. */
} EngineOutput;

/* Waits for the next `bestmove` that names a move. False at the end of the input, or on Ctrl-C. */
bool engine_output_next(EngineOutput *output);

/* The latest move, which must be legal here. */
bool engine_output_move(const EngineOutput *output, const Position *position, Move *out,
                        Error *error);

void engine_output_release(EngineOutput *output);
