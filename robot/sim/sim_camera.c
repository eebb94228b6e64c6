#include "robot/sim/sim_camera.h"

#include <stdlib.h>

#include "board/base/clock.h"
#include "robot/camera/motion_detector.h"
#include "robot/game/board_coordinates.h"
#include "robot/sim/arm_shape.h"
#include "robot/sim/renderer.h"
#include "robot/vision/numbers.h"

enum { WIDTH = 640, HEIGHT = 480, FRAME_MS = 1000, PACED_FRAME_MS = 200 };
enum { SHORTEST_INTERVAL_MS = 80, LONGEST_WAIT_MS = 30 }; /* On the real clock. */

typedef struct SimCamera {
    Camera camera;
    const SimView *view;
    Renderer renderer;
    int speed;
    int64_t now_ms, due_ms; /* On its own clock, and on the real one. */
} SimCamera;

/* ---- The camera's place */

static bool rod_hides_board(const SceneSetup *setup, const Rod *rod)
{
    enum { STEPS = 32 };
    Grid grid = scene_setup_grid(setup);
    Homography to_board = homography_inverse(&grid.to_picture);

    for (int i = 0; i <= STEPS; i++) {
        float share = (float)i / STEPS, height = blend(rod->heights[0], rod->heights[1], share);
        Vec2 over = vec2_along(rod->ends[0], vec2_minus(rod->ends[1], rod->ends[0]), share);
        Vec2 at = homography_apply(&to_board, scene_setup_project(setup, over, height).at);
        float reach = rod->radius * setup->distance / (setup->distance - height) + 0.25f;

        if (at.x > -reach && at.y > -reach && at.x < (float)setup->files + reach &&
            at.y < (float)setup->ranks + reach)
            return true;
    }
    return false;
}

/* Raises the camera well above the arm, and then says whether the board is in plain view. */
static bool fit_around_arm(SceneSetup *setup, const Profile *profile)
{
    Rod rods[MAX_ARM_RODS];
    int count = arm_shape(rods, profile, profile->rest, (Rgb){0, 0, 0});
    bool is_hidden = false;

    for (int i = 0; i < count; i++)
        setup->distance = float_max(setup->distance, 2 * rods[i].heights[1]);
    for (int i = 0; i < count; i++)
        is_hidden |= rod_hides_board(setup, &rods[i]);
    return !is_hidden;
}

void sim_view_init(SimView *view, const SimTable *table, uint64_t seed)
{
    enum { ATTEMPTS = 100 };
    static const Rgb arm_colors[] = {
        {40, 40, 44}, {225, 225, 220}, {230, 120, 40}, {160, 163, 168}};
    const Geometry *geometry = layout_geometry(&table->profile->layout);
    Random random = random_stream(seed, 2);

    *view = (SimView){.table = table,
                      .setup = scene_setup_random(geometry, WIDTH, HEIGHT, seed),
                      .arm_color = arm_colors[random_below(&random, LENGTH(arm_colors))],
                      .hand = NO_SQUARE};
    for (int i = 0; i < ATTEMPTS && !fit_around_arm(&view->setup, table->profile); i++)
        view->setup = scene_setup_random(geometry, WIDTH, HEIGHT, random_next(&random));
}

/* ---- Frames */

static Scene scene_in_view(const SimView *view)
{
    const SimTable *table = view->table;
    const Layout *layout = &table->profile->layout;
    double square_mm = layout_square_mm(layout);
    Square hand = view->hand;
    Scene scene = {.count = int_min(table->count, MAX_SCENE_PIECES),
                   .has_hand = hand != NO_SQUARE,
                   .hand = square_centre(hand)};

    for (int i = 0; i < scene.count; i++) {
        const SimPiece *piece = &table->pieces[i];
        PieceType type = piece_type(piece->piece);

        scene.pieces[i] = (ScenePiece){
            piece->piece, board_coordinates(layout, piece->at),
            (float)(layout->height_mm[type] / square_mm),
            (float)(layout->diameter_mm / square_mm * (type == PAWN ? 0.43 : 0.5)), piece->fallen};
    }
    if (view->forearm.radius > 0)
        scene.rods[scene.rod_count++] = view->forearm;
    scene.rod_count +=
        arm_shape(scene.rods + scene.rod_count, table->profile, table->tool.point, view->arm_color);
    return scene;
}

static GrabStatus grab_view(Camera *base, CameraFrame *frame, Error *error)
{
    SimCamera *camera = (SimCamera *)base;

    if (camera->speed) {
        clock_sleep_ms(int64_min(int64_max(camera->due_ms - clock_now_ms(), 0), LONGEST_WAIT_MS));
        if (clock_now_ms() < camera->due_ms)
            return GRAB_NOTHING_YET;
        camera->due_ms =
            clock_now_ms() + int_max(PACED_FRAME_MS / camera->speed, SHORTEST_INTERVAL_MS);
    }

    Scene scene = scene_in_view(camera->view);

    camera->now_ms += camera->speed ? int_min(camera->speed * PACED_FRAME_MS, STILL_MS) : FRAME_MS;
    frame->taken_ms = camera->now_ms;
    return renderer_draw(&camera->renderer, &frame->image, &scene, error) ? GRAB_FRAME : GRAB_LOST;
}

static void destroy(Camera *base)
{
    renderer_release(&((SimCamera *)base)->renderer);
    free(base);
}

Camera *sim_camera_open(const SimView *view, int shrink, int speed, Error *error)
{
    SceneSetup setup = view->setup;
    SimCamera *camera = malloc(sizeof *camera);

    if (!camera) {
        error_set(error, "there is no memory for the camera");
        return NULL;
    }
    setup.width /= shrink;
    setup.height /= shrink;
    *camera = (SimCamera){.camera = {true, grab_view, destroy}, .view = view, .speed = speed};
    if (renderer_init(&camera->renderer, &setup, error))
        return &camera->camera;
    free(camera);
    return NULL;
}
