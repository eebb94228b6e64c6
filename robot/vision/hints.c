#include "robot/vision/hints.h"

#include <stdio.h>
#include <string.h>

static bool is_one_corner(const char *text)
{
    const char *comma = strchr(text, ',');

    return comma && comma == strrchr(text, ',') && !text[strspn(text, "0123456789.,-")];
}

void hints_join_corners(HintOptions *options, CommandCall *call)
{
    for (int i = 0; i + GRID_CORNERS < call->count; i++) {
        char **corners = &call->arguments[i + 1];
        int separate = 0;

        while (separate < GRID_CORNERS && is_one_corner(corners[separate]))
            separate++;
        if (strcmp(call->arguments[i], "--corners") != 0 || separate < GRID_CORNERS)
            continue;
        snprintf(options->joined_corners, sizeof options->joined_corners, "%s %s %s %s", corners[0],
                 corners[1], corners[2], corners[3]);
        corners[0] = options->joined_corners;
        call->count -= GRID_CORNERS - 1;
        memmove((void *)(corners + 1), (void *)(corners + GRID_CORNERS),
                (size_t)(call->count - i - 2) * sizeof *corners);
        return;
    }
}

bool hints_load(BoardHints *out, const HintOptions *options, const Geometry *geometry,
                const CommandCall *call, Error *error)
{
    BoardHints hints = {.has_grid = options->corners};

    if (options->corners && !grid_parse(&hints.grid, geometry, options->corners, error))
        command_usage_error(call, "--corners: %s", error->message);
    if (options->empty && !image_load(&hints.empty, options->empty, error))
        return false;
    *out = hints;
    return true;
}
