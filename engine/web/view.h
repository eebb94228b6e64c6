/* A sitting as text. Each returns a string for the caller to free(), or NULL for lack of memory. */
#pragma once

#include "engine/web/hall.h"

typedef struct Viewer {
    Sides sides;
    const Token *new_token; /* To be told to the viewer, or NULL. */
} Viewer;

/* One line of JSON, with all that a page needs to draw the game. */
char *view_state(const Sitting *sitting, Audience audience, Viewer viewer, int64_t now_ms);

/* JSON: the board after every ply. */
char *view_history(const Sitting *sitting);
char *view_error(const Error *error);

char *view_pgn(const Sitting *sitting);
