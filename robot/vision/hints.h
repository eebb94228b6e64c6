/* The help in finding the board that a person may give: --corners and --empty. */
#pragma once

#include "board/base/command.h"
#include "robot/vision/grid.h"
#include "robot/vision/image.h"

/* {0} is no help. */
typedef struct BoardHints {
    bool has_grid;
    Grid grid;   /* Where the board is and which way round; overrides the search. */
    Image empty; /* The same view without pieces. */
} BoardHints;

typedef struct HintOptions {
    const char *corners, *empty;
    char joined_corners[160];
} HintOptions;

#define HINT_OPTIONS(options)                                          \
    OPTION_TEXT("empty", "IMAGE", &(options)->empty,                   \
                "the same view of the board, without pieces"),         \
        OPTION_TEXT("corners", "X,Y X,Y X,Y X,Y", &(options)->corners, \
                    "the outer corners of a1, h1, h8 and a8, in pixels")

/* Call before command_parse(), so that the four corners need no quotes around them. */
void hints_join_corners(HintOptions *options, CommandCall *call);

/* Exits with a usage error if the corners are malformed. The caller frees `out->empty`. */
bool hints_load(BoardHints *out, const HintOptions *options, const Geometry *geometry,
                const CommandCall *call, Error *error);
