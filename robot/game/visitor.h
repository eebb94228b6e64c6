/*
 * A simulated person at the simulated table. It moves the pieces by stages, with a hand in the way
 * at times, and tells the robot nothing unless it is asked or goes unnoticed.
 */
#pragma once

#include "engine/play/player.h"
#include "robot/camera/sim_camera.h"
#include "robot/game/keyboard.h"

/* What the robot is waiting for. */
typedef enum Wish { WISH_MOVE, WISH_ANSWER, WISH_POSITION } Wish;

typedef enum Deed { DEED_NONE, DEED_REACHING, DEED_HALF_MADE, DEED_MADE, DEED_LIFTED } Deed;

/* Fill in the first part, and zero the rest. */
typedef struct Visitor {
    Player *mind;
    SimTable *table;
    Camera *camera;
    Random random;

    Move move;
    Deed deed;
    int ignored; /* Still frames since it last did anything. */
    int gestures, typed_lines;
} Visitor;

/*
 * Does the next thing, before the robot looks again. `suggested` is the move that the robot asks
 * about. `line` is left empty unless the visitor types.
 */
bool visitor_act(Visitor *visitor, const Game *game, Wish wish, Move suggested, TypedLine *line,
                 Error *error);

/* Fails unless this is the move that the visitor has finished making. */
bool visitor_check(Visitor *visitor, Move recorded, Error *error);

/* A simulated hand changes the board to show a position. */
void visitor_arrange(SimTable *table, const Position *position);
