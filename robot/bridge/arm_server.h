/*
 * The process that holds the arm for one or two bridges. It outlives them, so a client that kills
 * its engine never leaves a move half made.
 */
#pragma once

#include "robot/bridge/arm_channel.h"

/*
 * Serves the bridge on `first`, and whoever connects to `listener`, which may be -1. Returns once
 * all bridges have gone and the arm has finished. A bridge must join with the same `identity`.
 */
bool arm_server_run(Robot *robot, int first, int listener, const char *identity, Error *error);
