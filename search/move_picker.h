/* Staged move generation: a node's legal moves, likeliest first, each kind when it is due. */
#pragma once

#include "eval/policy.h"
#include "search/history.h"

typedef enum PickerStage {
    STAGE_TT_MOVE,
    STAGE_GENERATE_NOISY,
    STAGE_GOOD_NOISY,
    STAGE_KILLER,
    STAGE_GENERATE_QUIET,
    STAGE_QUIET,
    STAGE_BAD_NOISY
} PickerStage;

typedef struct MovePicker {
    History *history;
    const Policy *policy; /* The caller may set it, to have the quiet moves rated. */
    const StackFrame *frame;
    PickerStage stage;
    bool noisy_only;  /* Quiescence: all noisy moves count as good, and the caller judges them. */
    bool skip_quiets; /* The caller may set it at any time. */
    Move tt_move, killer;
    int next, end;           /* The part of `ranked` that the present stage has yet to give. */
    int next_bad, bad_count; /* Losing captures wait at the front of `ranked`. */
    int prior; /* How far the policy rates the move just given above an ordinary one, or 0. */

    /* A rank above the low 16 bits, and in them a noisy move or an index into `quiets`. */
    int32_t ranked[MAX_MOVES];
    MoveList quiets;
    int16_t priors[MAX_MOVES];
} MovePicker;

/* `tt_move` need not be legal. */
void picker_init(MovePicker *picker, History *history, const StackFrame *frame, Move tt_move,
                 bool noisy_only);

/* NO_MOVE at the end. */
Move picker_next(MovePicker *picker);
