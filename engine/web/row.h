/* How a Sitting is written as a row of SQL, and read back. */
#pragma once

#include <sqlite3.h>

#include "engine/web/sitting.h"

/* The loading statement takes the id as its one parameter. */
extern const char row_schema_sql[], row_save_sql[], row_load_sql[];

/* Fills the parameters of `row_save_sql`. Fails only for lack of memory. */
bool row_bind(sqlite3_stmt *row, const Sitting *sitting, int64_t now_ms);

/* Reads the result of `row_load_sql`, trusting none of it. The caller releases the sitting. */
bool row_read(sqlite3_stmt *row, Sitting *out, Error *error);
