/* The moves that a series of frames really shows, for scoring the reader. */
#pragma once

#include "board/base/text_reader.h"
#include "board/position.h"
#include "board/variant.h"

enum { MAX_TRUTH_FRAMES = 4096 };

typedef struct GroundTruth {
    Position start;
    int count;
    Move
        moves[MAX_TRUTH_FRAMES]; /* One for each frame after the first; NO_MOVE if it shows none. */
} GroundTruth;

/*
 * The first entry may be "startpos", which means `start`, or a FEN. Then come moves in any
 * notation, or "none", separated by spaces or lines. A failure names the line.
 */
bool ground_truth_read(GroundTruth *out, TextReader *reader, const Position *start, Variant variant,
                       Error *error);
