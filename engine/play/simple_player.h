/* The players that follow one simple rule. Each chooses by chance among moves of equal value. */
#pragma once

#include "engine/play/player.h"
#include "eval/network.h"

typedef enum Judge {
    JUDGE_NOTHING, /* Not even a mate, so every move is as good as the next. */
    JUDGE_MATERIAL,
    JUDGE_LOCATION,
    JUDGE_COMBINED,
    JUDGE_NETWORK
} Judge;

typedef struct SimpleRule {
    Judge judge;
    int depth;   /* In plies, from 1. */
    bool prunes; /* Alpha-beta rather than minimax. */
} SimpleRule;

/* `network` is for JUDGE_NETWORK; NULL means the classical evaluation. */
Player *simple_player_create(const char *name, SimpleRule rule, const Network *network,
                             Error *error);
