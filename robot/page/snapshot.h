/* A copy of all that the page shows of a session, for another thread to read. */
#pragma once

#include "engine/http/json.h"
#include "robot/game/game_settings.h"
#include "robot/vision/picture_quality.h"

typedef enum CameraState { CAMERA_STATE_NONE, CAMERA_STATE_WORKING, CAMERA_STATE_LOST } CameraState;

/* Start from {0}. */
typedef struct Snapshot {
    Game *game;
    Color person;
    Stage stage;
    Prompt prompt;
    Error notice;
    bool may_correct;
    char record_path[PATH_SIZE];
    char opponent[80];

    const Layout *layout;
    Arrangement table; /* As the arm believes it. */

    CameraState camera;
    bool has_grid;
    Grid grid;

    /* The set-up's, which snapshot_take() leaves alone. */
    GameSettings settings;
    bool has_quality;
    PictureQuality quality;
} Snapshot;

/* Returns whether the person is now being asked something else. Without memory it stays as it was.
 */
bool snapshot_take(Snapshot *snapshot, const RobotSession *session);
void snapshot_release(Snapshot *snapshot);

/* The fields of RobotState in pages/robot-types.d.ts, apart from the server's own. */
void snapshot_add_json(Json json, const Snapshot *snapshot);
