/* The verdict on one frame: a move, no move, or a question for the person. */
#pragma once

#include "robot/vision/evidence.h"

typedef enum Verdict { VERDICT_NONE, VERDICT_UNSURE, VERDICT_MOVE } Verdict;

/* Why the verdict is not a move. */
typedef enum VerdictReason {
    REASON_NONE,
    REASON_UNCHANGED,
    REASON_RELIT,      /* Nothing has moved, but the frame should be accepted for its new light. */
    REASON_OBSTRUCTED, /* Many squares changed, as under a hand. */
    REASON_NO_LEGAL_MOVE, /* A few changed, but as no legal move would change them. */
    REASON_STRAY_CHANGES, /* A move fits, but something else changed too. */
    REASON_THIN_MARGIN,
    REASON_PROMOTION,
    REASON_CASTLING /* A rook's move may be the first half of castling. */
} VerdictReason;

enum { MAX_CANDIDATES = 4 };

typedef struct MoveReading {
    Verdict verdict;
    VerdictReason reason;
    int count;                       /* 0 for VERDICT_NONE, 1 for VERDICT_MOVE. */
    Move candidates[MAX_CANDIDATES]; /* Best first. */
    Bitboard strays; /* Squares whose change the first candidate, if any, does not explain. */
    Move unfinished; /* With VERDICT_NONE: a move that fits but has a hand still at it, if any. */
} MoveReading;

/* Scores every legal move of a position: the accepted one, or one that is known to have followed.
 */
MoveReading reading_of(const Evidence *evidence, const Position *position);

/* Whether one move and its reply clearly explain the frame; a promotion counts as a queen's. */
bool reading_of_two_plies(Move plies[2], const Evidence *evidence);

/* Whether the frame shows `after`, which may be any position near the earlier one. */
bool reading_confirms(const Evidence *evidence, const Position *after);

/* "e2e4", "none" or "unsure e2e4 e2e3". */
typedef struct ReadingText {
    char text[64];
} ReadingText;

ReadingText reading_format(const MoveReading *reading, bool chess960);

/* Such as "something is over the board". */
const char *verdict_reason_text(VerdictReason reason);

/* "e4, d5 and f7", or only the first few and "more". */
typedef struct SquaresText {
    char text[48];
} SquaresText;

SquaresText squares_format(Bitboard squares);
