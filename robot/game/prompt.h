/* Where a game at the table stands, and what the robot wants of the person. */
#pragma once

#include "board/base/error.h"
#include "robot/vision/move_reading.h"

typedef enum Stage {
    STAGE_SET_UP,
    STAGE_CHECKING, /* That the board shows the position. */
    STAGE_PERSON,
    STAGE_THINKING,
    STAGE_ARM_READY, /* It has a move to make, and has not stirred. */
    STAGE_ARM_MOVING,
    STAGE_ARM_PAUSED,
    STAGE_OVER
} Stage;

/* Each is named with the lines that answer it. */
typedef enum PromptKind {
    PROMPT_NONE,
    PROMPT_GUESS,      /* A move, or "no". */
    PROMPT_PUT_RIGHT,  /* "ok": the board is right. */
    PROMPT_SHIFTED,    /* "ok": only the camera has moved. */
    PROMPT_IN_THE_WAY, /* "ok": nothing is. */
    PROMPT_CONFIRM,    /* "yes". */
    PROMPT_STOPPED,    /* "yes". The arm was still when Stop was pressed. */
    PROMPT_HALTED      /* "yes", or "done" if the person has finished the move. */
} PromptKind;

typedef struct Prompt {
    PromptKind kind;
    Bitboard squares;    /* Those to put right. */
    MoveReading guesses; /* For PROMPT_GUESS. */
    char text[ERROR_SIZE];
} Prompt;
