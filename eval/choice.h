/* The evaluation that a user names, for EvalFile and --network. */
#pragma once

#include "eval/network.h"

#define CHOICE_EMBEDDED "<embedded>"
#define CHOICE_HELP "a network file, or 'classical' (default: the embedded network)"

/* Start from {0}. */
typedef struct NetworkChoice {
    const Network *network; /* NULL for the classical evaluation. */
    Network *owned;
} NetworkChoice;

/*
 * `name` is a path or "classical"; NULL, "" and CHOICE_EMBEDDED mean the embedded network.
 * Success frees the network chosen before, and failure keeps it.
 */
bool network_choose(NetworkChoice *choice, const char *name, Error *error);
void network_choice_release(NetworkChoice *choice);
