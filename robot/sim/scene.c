#include "robot/sim/scene.h"

#include "board/base/random.h"

Scene scene_of(const Position *position, uint64_t seed)
{
    static const float heights[PIECE_TYPES] = {0.85f, 1.05f, 1.2f, 0.95f, 1.45f, 1.65f};
    const float max_offset = 0.24f;
    Scene scene = {0};

    for (Bitboard rest = occupied_squares(position); rest;) {
        Square square = bitboard_pop(&rest);
        Piece piece = piece_at(position, square);
        Random random = random_stream(seed, (uint64_t)square * PIECES + (uint64_t)piece);
        Vec2 offset;

        offset.x = (float)random_unit(&random) - 0.5f;
        offset.y = (float)random_unit(&random) - 0.5f;
        scene.pieces[scene.count++] =
            (ScenePiece){.piece = piece,
                         .at = vec2_along(square_centre(square), offset, max_offset),
                         .height = heights[piece_type(piece)],
                         .radius = piece_type(piece) == PAWN ? 0.27f : 0.33f};
    }
    return scene;
}
