/* The names of openings, by position, from a PGN file that has one game for each. */
#pragma once

#include "board/key_map.h"
#include "board/pgn/pgn_reader.h"

#define DEBIAN_ECO_PATH "/usr/share/pgn-extract/eco.pgn"

/* Start from {0}, which knows no names. */
typedef struct OpeningNames {
    KeyMap offsets;
    TextBuffer strings;
} OpeningNames;

/* Text without control characters, which lasts as long as the names do. Either may be empty. */
typedef struct OpeningName {
    const char *code; /* "C60" */
    const char *name; /* "Ruy Lopez: Cozio defence" */
} OpeningName;

void opening_names_release(OpeningNames *names);

/*
 * Each game names its last position, with the tags ECO, Opening, Variation and SubVariation, or
 * else with Site, White and Black. A broken game fails, and so does a file without a name.
 */
bool opening_names_load(OpeningNames *names, const char *path, PgnOptions options, Error *error);

/* False, leaving `out` alone, if the position has no name of its own. */
bool opening_names_find(const OpeningNames *names, const Position *position, OpeningName *out);
