/* A game as text. Each returns a string for the caller to free(), or NULL for lack of memory. */
#pragma once

#include "engine/http/json.h"
#include "engine/web/registry.h"

typedef struct Viewer {
    ColorSet colors;
    const Token *new_token; /* To be told to the viewer, or NULL. */
} Viewer;

/* One line of JSON, with all that a page needs to draw the game. */
char *game_json_state(const WebGame *web_game, Presence presence, Viewer viewer, int64_t now_ms);

/* What a list of games shows of it. */
void game_json_add_summary(Json json, const WebGame *web_game, ColorSet colors, int64_t now_ms);

/* JSON: the board after every ply. */
char *game_json_history(const WebGame *web_game);

char *web_game_pgn(const WebGame *web_game);
