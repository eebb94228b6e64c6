/*
 * A simulated person at the simulated table. It moves the pieces by stages, with a hand in the way
 * at times, and tells the robot nothing unless it is asked or goes unnoticed.
 */
#pragma once

#include "engine/play/player.h"
#include "robot/game/session.h"
#include "robot/sim/sim_camera.h"

typedef enum MovePhase {
    PHASE_NONE,
    PHASE_REACHING,
    PHASE_HALF_MADE,
    PHASE_MADE,
    PHASE_LIFTED
} MovePhase;

/* Fill in the first part, and zero the rest. */
typedef struct SimPerson {
    Player *player;
    SimTable *table;
    SimView *view;
    Random random;

    Move move;
    MovePhase phase;
    int ply;
    Awaited awaited; /* When it last acted. */
    int ignored;     /* Still frames since it last did anything. */
    int gestures, typed_lines;
} SimPerson;

PersonProxy sim_person_proxy(SimPerson *person);
