/* Games in an SQLite file, one row each. docs/web-hosting.md gives the schema. One thread at a
 * time. */
#pragma once

#include "engine/web/web_game.h"

/* A full store deletes a game for a new one only if it has no moves and has lain for so long. */
enum { KEEP_UNPLAYED_SECONDS = 24 * 3600 };

typedef struct Store Store;

/*
 * Opens, migrates or creates the file, for this process alone, and makes it private. Any other kind
 * of file is left unchanged.
 */
Store *store_create(const char *path, int max_games, Error *error);
void store_destroy(Store *store);

/* When either succeeds, the game outlives the process. A running clock is read at `now_ms`. */
bool store_add(Store *store, const WebGame *web_game, int64_t now_ms, HttpError *error);
bool store_save(Store *store, const WebGame *web_game, int64_t now_ms, HttpError *error);

/* The clock comes back stopped. The caller releases the game. */
bool store_load(Store *store, const Token *id, WebGame *web_game, HttpError *error);

/* A finished game's review, as JSON. Loading gives a string to free(), or NULL if there is none. */
bool store_save_review(Store *store, const Token *id, const char *json, HttpError *error);
bool store_load_review(Store *store, const Token *id, char **json, HttpError *error);
