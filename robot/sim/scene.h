/* What stands on and over a simulated board. Lengths are in squares. */
#pragma once

#include "board/position.h"
#include "robot/vision/grid.h"
#include "robot/vision/image.h"

typedef struct ScenePiece {
    Piece piece;
    Vec2 at; /* In board coordinates; may be off the board. */
    float height, radius;
    bool fallen;
} ScenePiece;

/* A cylinder with round ends, such as a link of the robot or a forearm. */
typedef struct Rod {
    Vec2 ends[2];
    float heights[2];
    float radius;
    Rgb color;
} Rod;

enum { MAX_SCENE_PIECES = 128, MAX_SCENE_RODS = 8 };

/* What changes from frame to frame. */
typedef struct Scene {
    int count;
    ScenePiece pieces[MAX_SCENE_PIECES];
    int rod_count;
    Rod rods[MAX_SCENE_RODS]; /* The later hides the earlier. */
    bool has_hand;
    Vec2 hand;          /* The point of the board that it hovers over. */
    float shadow_depth; /* 0 for the usual light; at 1 a broad shadow halves it on one side. */
} Scene;

/* The position's pieces at the usual Staunton sizes, each a little off centre by the seed. */
Scene scene_of(const Position *position, uint64_t seed);
