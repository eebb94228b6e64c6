/* A UCI engine that is another engine with an arm. docs/robot.md describes the dialogue. */
#pragma once

#include "robot/bridge/arm_channel.h"

enum { DEFAULT_PAUSE_SECONDS = 20, MAX_PAUSE_SECONDS = 3600 };

/* Each has its UCI option, of which this is the default. */
typedef struct BridgeSettings {
    bool answers_at_once; /* Instead of when the piece is down. */
    TableRules rules;
    int64_t transfer_ms; /* The longest that the arm takes to move one piece. No option sets it. */
} BridgeSettings;

/*
 * Serves on standard input and output until `quit`, the end of input or Ctrl-C. It has joined the
 * arm's server on `channel`. Fails if the engine cannot be started or dies, or if it ends with the
 * arm holding.
 */
bool bridge_serve(int channel, const Profile *profile, const char *engine_command,
                  BridgeSettings settings, Error *error);
