/* A PgnGame to and from the JSON of the analysis board. docs/web-api.md gives the fields. */
#pragma once

#include "board/pgn/pgn.h"
#include "engine/http/json.h"

enum { MAX_ANALYSIS_ITEMS = 10000 };

/* "tags", "result", "position" and "items". Fails unless it is standard chess within the limit. */
bool pgn_json_add(Json json, const PgnGame *pgn, Error *error);

/* From a body with "tags", "result", "fen" and "items". The caller releases `pgn` in any case. */
bool pgn_json_parse(PgnGame *pgn, const char *body, size_t size, Error *error);
