/* What stands on and over a simulated board. Lengths are in squares. */
#pragma once

#include "board/position.h"
#include "robot/vision/grid.h"

typedef struct ScenePiece {
    Piece piece;
    Vec2 at; /* In board coordinates; may be off the board. */
    float height, radius;
    bool fallen;
} ScenePiece;

enum { MAX_SCENE_PIECES = 128 };

/* What changes from frame to frame. */
typedef struct Scene {
    int count;
    ScenePiece pieces[MAX_SCENE_PIECES];
    bool has_hand;
    Vec2 hand;          /* The point of the board that it hovers over. */
    float shadow_depth; /* 0 for the usual light; at 1 a broad shadow halves it on one side. */
} Scene;

/* The position's pieces at the usual Staunton sizes, each a little off centre by the seed. */
Scene scene_of(const Position *position, uint64_t seed);
