#include "robot/sim/sim_camera.h"

#include <stdlib.h>

#include "robot/sim/renderer.h"

enum { WIDTH = 640, HEIGHT = 480, FRAME_MS = 1000 };

typedef struct SimCamera {
    Camera camera;
    const SimTable *table;
    Renderer renderer;
    Square hand;
    int64_t now_ms;
} SimCamera;

static Vec2 across(Point from, Point to)
{
    return (Vec2){(float)(to.x - from.x), (float)(to.y - from.y)};
}

static Vec2 board_coordinates(const Layout *layout, Point point)
{
    Point origin = layout_board_point(layout, -0.5, -0.5);
    Vec2 file = across(origin, layout_board_point(layout, 0.5, -0.5));
    Vec2 rank = across(origin, layout_board_point(layout, -0.5, 0.5));
    Vec2 offset = across(origin, point);
    float area = vec2_cross(file, rank);

    return (Vec2){vec2_cross(offset, rank) / area, vec2_cross(file, offset) / area};
}

static Grab grab_view(Camera *base, CameraFrame *frame, Error *error)
{
    SimCamera *camera = (SimCamera *)base;
    const Layout *layout = &camera->table->profile->layout;
    double square_mm = layout_square_mm(layout);
    Scene scene = {.count = int_min(camera->table->count, MAX_SCENE_PIECES),
                   .has_hand = camera->hand != NO_SQUARE,
                   .hand = square_centre(camera->hand)};

    for (int i = 0; i < scene.count; i++) {
        const SimPiece *piece = &camera->table->pieces[i];
        PieceType type = piece_type(piece->piece);

        scene.pieces[i] = (ScenePiece){
            piece->piece, board_coordinates(layout, piece->at),
            (float)(layout->height_mm[type] / square_mm),
            (float)(layout->diameter_mm / square_mm * (type == PAWN ? 0.43 : 0.5)), piece->fallen};
    }
    frame->taken_ms = camera->now_ms += FRAME_MS;
    return renderer_draw(&camera->renderer, &frame->image, &scene, error) ? GRAB_FRAME : GRAB_LOST;
}

static void destroy(Camera *base)
{
    renderer_release(&((SimCamera *)base)->renderer);
    free(base);
}

Camera *sim_camera_open(const SimTable *table, uint64_t seed, Error *error)
{
    SceneSetup setup =
        scene_setup_random(layout_geometry(&table->profile->layout), WIDTH, HEIGHT, seed);
    SimCamera *camera = malloc(sizeof *camera);

    if (!camera) {
        error_set(error, "there is no memory for the camera");
        return NULL;
    }
    *camera = (SimCamera){.camera = {true, grab_view, destroy}, .table = table, .hand = NO_SQUARE};
    if (renderer_init(&camera->renderer, &setup, error))
        return &camera->camera;
    free(camera);
    return NULL;
}

void sim_camera_show_hand(Camera *camera, Square square)
{
    ((SimCamera *)camera)->hand = square;
}
