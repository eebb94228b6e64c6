/* What a search thinks of a position, in the terms that a review uses. */
#pragma once

#include "board/move.h"

enum { MAX_SHOWN_PLIES = 10 };

/* From White's side. */
typedef struct Evaluation {
    bool is_mate;
    int value;      /* Centipawns, or moves to mate: negative if Black mates, 0 on the board. */
    double chances; /* White's, from 0 to 100. */
} Evaluation;

typedef struct Analysis {
    bool done; /* False if the search was stopped. */
    Evaluation evaluation;
    Move line[MAX_SHOWN_PLIES]; /* The best play; empty if the game is over. */
    int length;
} Analysis;

typedef enum MoveVerdict {
    MOVE_SOUND,
    MOVE_INACCURACY,
    MOVE_MISTAKE,
    MOVE_BLUNDER,
    MOVE_VERDICTS
} MoveVerdict;

Evaluation evaluation_of_centipawns(int centipawns);

static inline double evaluation_chances(Evaluation evaluation, Color color)
{
    return color == WHITE ? evaluation.chances : 100 - evaluation.chances;
}

/* The moves in which this side mates, or 0 if it does not or has done so already. */
static inline int evaluation_mate_moves(Evaluation evaluation, Color color)
{
    return evaluation.is_mate ? int_max(color == WHITE ? evaluation.value : -evaluation.value, 0)
                              : 0;
}

/* Returned by value, to be used in place. */
typedef struct EvaluationText {
    char text[16];
} EvaluationText;

/* As [%eval] has it: 0.35, -1.20, #3 or #-2. */
EvaluationText evaluation_format(Evaluation evaluation);

/* The same for a person, with a plus sign where White is better. */
EvaluationText evaluation_format_signed(Evaluation evaluation);

/* For a move that lowers the mover's chances by this many points. */
MoveVerdict verdict_of(double lost_chances);

/* "Inaccuracy", and "inaccuracies" for a count other than 1. */
const char *verdict_title(MoveVerdict verdict);
const char *verdict_noun(MoveVerdict verdict, int count);

/* "?!", and the number of that glyph. */
const char *verdict_sign(MoveVerdict verdict);
int verdict_glyph(MoveVerdict verdict);
