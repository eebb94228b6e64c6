/* The parts that `play` adds to a robot: a camera and a page, each for a real or simulated table.
 */
#pragma once

#include "robot/commands/rig.h"
#include "robot/page/page.h"
#include "robot/sim/sim_pacer.h"
#include "robot/sim/sim_person.h"

typedef struct PlayOptions {
    RigOptions robot;
    HintOptions hints;
    GameSettings settings;
    PageOptions page;
    const char *camera, *pgn, *fen, *person, *web;
    bool chess960;
    int timeout_s, speed;
    int64_t seed;
} PlayOptions;

static inline bool play_camera_is_simulated(const PlayOptions *options)
{
    return options->camera && strcmp(options->camera, "sim") == 0;
}

/* Start from {0}, and call play_rig_close() also after a failure. */
typedef struct PlayRig {
    Rig rig;
    Page *page; /* NULL without --web. */

    SimView view;
    Camera *small_camera; /* For the hand watch, which needs many frames but few pixels. */
    SimPacer pacer;
    SimPerson person; /* Its player is NULL unless the person is simulated. */
} PlayRig;

/* For a session that has its robot and its game. */
bool play_rig_open(PlayRig *parts, RobotSession *session, const PlayOptions *options,
                   const CommandCall *call, Error *error);
void play_rig_close(PlayRig *parts);
