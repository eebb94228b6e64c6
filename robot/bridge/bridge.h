/* A UCI engine that is another engine with an arm. docs/robot.md describes the dialogue. */
#pragma once

#include "robot/bridge/table_sync.h"

enum { DEFAULT_PAUSE_SECONDS = 20, MAX_PAUSE_SECONDS = 3600 };

/* Each has its UCI option, of which this is the default. */
typedef struct BridgeSettings {
    bool answers_at_once; /* Instead of when the piece is down. */
    TableRules rules;
    int pause_seconds;
} BridgeSettings;

/*
 * Serves on standard input and output until `quit`, the end of input or Ctrl-C. Fails if the robot
 * or the engine cannot be started, if the engine dies, or if it ends with the arm holding.
 */
bool bridge_serve(Robot *robot, bool has_record, const char *engine_command,
                  BridgeSettings settings, Error *error);
