/* The players that handle_line one simple rule. Each chooses by chance among moves of equal value.
 */
#pragma once

#include "engine/play/player.h"
#include "eval/network.h"

typedef enum SimpleEvaluation {
    EVALUATE_NOTHING, /* Not even a mate, so every move is as good as the next. */
    EVALUATE_MATERIAL,
    EVALUATE_LOCATION,
    EVALUATE_COMBINED,
    EVALUATE_NETWORK
} SimpleEvaluation;

typedef struct SimpleRule {
    SimpleEvaluation evaluation;
    int depth;   /* In plies, from 1. */
    bool prunes; /* Alpha-beta rather than minimax. */
} SimpleRule;

/* `network` is for EVALUATE_NETWORK; NULL means the classical evaluation. */
Player *simple_player_create(const char *name, SimpleRule rule, const Network *network,
                             Error *error);
