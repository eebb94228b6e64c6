/* A small hand-written evaluation for boards of any size. A pawn is worth about 100. */
#pragma once

#include "board/position.h"
#include "eval/score.h"
#include "eval/wdl.h"

/* For the side to move. */
Score classical_evaluate(const Position *position);

extern const WdlModel classical_wdl_model;
