/* Hands out a node's legal moves, likeliest first, generating each kind only when it is due. */
#pragma once

#include "search/history.h"

typedef enum Stage {
    STAGE_TABLE_MOVE,
    STAGE_FIND_NOISY,
    STAGE_GOOD_NOISY,
    STAGE_KILLER,
    STAGE_FIND_QUIET,
    STAGE_QUIET,
    STAGE_BAD_NOISY
} Stage;

typedef struct Picker {
    History *history;
    const Frame *frame;
    Stage stage;
    bool noisy_only;  /* Quiescence: all noisy moves count as good, and the caller judges them. */
    bool skip_quiets; /* The caller may set it at any time. */
    Move table_move, killer;
    int next, end;             /* The part of `ranked` that the present stage has yet to give. */
    int next_bad, bad_count;   /* Losing captures wait at the front of `ranked`. */
    int32_t ranked[MAX_MOVES]; /* A rank above the low 16 bits, and the move in them. */
} Picker;

/* `table_move` need not be legal. */
void picker_init(Picker *picker, History *history, const Frame *frame, Move table_move,
                 bool noisy_only);

/* NO_MOVE at the end. */
Move picker_next(Picker *picker);
