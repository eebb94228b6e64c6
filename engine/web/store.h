/* Sittings in an SQLite file, one row each. docs/web.md gives the schema. One thread at a time. */
#pragma once

#include "engine/web/sitting.h"

/* How long a game must have lain untouched before a full store gives its place to a new one. */
enum { KEEP_PLAYED_SECONDS = 30 * 24 * 3600, KEEP_UNPLAYED_SECONDS = 24 * 3600 };

typedef struct Store Store;

/* Opens or creates the file, for this process alone. Any other kind of file is left unchanged. */
Store *store_create(const char *path, int max_games, Error *error);
void store_destroy(Store *store);

/* When either succeeds, the sitting outlives the process. A running clock is read at `now_ms`. */
bool store_add(Store *store, const Sitting *sitting, int64_t now_ms, Refusal *refusal);
bool store_save(Store *store, const Sitting *sitting, int64_t now_ms, Refusal *refusal);

/* The clock comes back stopped. The caller releases the sitting. */
bool store_load(Store *store, const Token *id, Sitting *sitting, Refusal *refusal);
