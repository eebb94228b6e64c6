#include "robot/vision/silhouette.h"

/* In squares. */
typedef struct PieceShape {
    float height, base_radius, top_radius;
} PieceShape;

static const PieceShape shapes[PIECE_TYPES] = {
    [PAWN] = {0.8f, 0.27f, 0.15f}, [KNIGHT] = {1.0f, 0.31f, 0.2f}, [BISHOP] = {1.15f, 0.31f, 0.14f},
    [ROOK] = {0.9f, 0.31f, 0.22f}, [QUEEN] = {1.4f, 0.34f, 0.18f}, [KING] = {1.6f, 0.34f, 0.16f},
};

Vec2 parallax_at(const Parallax *parallax, const Geometry *geometry, Square square)
{
    Vec2 middle = {(float)geometry->files / 2, (float)geometry->ranks / 2};

    return vec2_along(parallax->at_middle, vec2_minus(square_centre(square), middle),
                      parallax->spread);
}

Outline outline_of(Vec2 parallax, Square square, PieceType type, float margin)
{
    const PieceShape *shape = &shapes[type];
    Vec2 base = square_centre(square);
    Vec2 axis = vec2_along((Vec2){0, 0}, parallax, shape->height);
    float reach = shape->base_radius + margin + OUTLINE_SOFTNESS;

    return (Outline){.base = base,
                     .axis = axis,
                     .per_length = 1 / (vec2_dot(axis, axis) + 1e-6f),
                     .base_radius = shape->base_radius + margin,
                     .top_radius = shape->top_radius + margin,
                     .left = (int)floorf((base.x + float_min(axis.x, 0) - reach) * CELL),
                     .right = (int)((base.x + float_max(axis.x, 0) + reach) * CELL),
                     .bottom = (int)floorf((base.y + float_min(axis.y, 0) - reach) * CELL),
                     .top = (int)((base.y + float_max(axis.y, 0) + reach) * CELL)};
}

void silhouette_draw(Silhouette *out, Vec2 parallax, Square square, PieceType type, float margin)
{
    Outline outline = outline_of(parallax, square, type, margin);

    out->count = 0;
    for (int y = outline.bottom; y <= outline.top; y++) {
        for (int x = outline.left; x <= outline.right; x++) {
            float weight = outline_weight(&outline, x, y);

            if (weight > 0 && out->count < MAX_SILHOUETTE_PIXELS)
                out->pixels[out->count++] = (SilhouettePixel){(int16_t)x, (int16_t)y, weight};
        }
    }
}

void silhouettes_paint(PixelMap *layer, const Parallax *parallax, const Position *position,
                       Bitboard squares, float margin)
{
    Silhouette silhouette;

    for (squares &= occupied_squares(position); squares;) {
        Square square = bitboard_pop(&squares);

        silhouette_draw(&silhouette, parallax_at(parallax, position->geometry, square), square,
                        piece_type(piece_at(position, square)), margin);
        for (int i = 0; i < silhouette.count; i++) {
            int index = silhouette_pixel_index(silhouette.pixels[i], 0, 0, position->geometry);

            if (index >= 0)
                layer->at[index] = float_max(layer->at[index], silhouette.pixels[i].weight);
        }
    }
}
