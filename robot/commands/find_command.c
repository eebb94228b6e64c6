#include <stdio.h>

#include "board/base/command.h"
#include "board/base/file.h"
#include "board/notation/fen.h"
#include "robot/vision/board_finder.h"
#include "robot/vision/orientation.h"
#include "robot/vision/overlay.h"

/* With no size asked for, the robot's 8 by 6 board is tried after the ordinary one. */
static bool locate(Grid *grid, Position *position, const Image *image, bool any_size, Error *error)
{
    if (board_finder_locate(grid, image, position->geometry, error))
        return true;
    return any_size && fen_parse(position, variant_start_fen(VARIANT_SMALL), VARIANT_SMALL, NULL) &&
           board_finder_locate(grid, image, position->geometry, NULL);
}

static void print_corners(const Grid *grid)
{
    for (int i = 0; i < GRID_CORNERS; i++) {
        Vec2 corner = grid_corner(grid, i);

        printf("%ld,%ld%c", lroundf(corner.x), lroundf(corner.y),
               i + 1 < GRID_CORNERS ? ' ' : '\n');
    }
}

static int run_find(CommandCall *call)
{
    const char *fen = NULL;
    const char *variant_name = NULL;
    const char *overlay = NULL;
    const Option options[] = {
        OPTION_TEXT("fen", "FEN", &fen, "the position in the picture (default: the start)"),
        OPTION_TEXT("variant", "V", &variant_name,
                    "chess, chess960 or small (default: 8x8, else 8x6)"),
        OPTION_TEXT("overlay", "FILE", &overlay, "save the picture with the grid drawn on it"),
        OPTIONS_END};
    Position position;
    Variant variant;
    Image image = {0};
    Grid grid;
    Error error;

    command_parse(call, options);

    bool found = (!overlay || file_may_replace(overlay, &saved_image_kind,
                                               (const char *const *)call->arguments, 1, &error)) &&
                 fen_parse_options(&position, &variant, variant_name, fen, &error) &&
                 image_load(&image, call->arguments[0], &error) &&
                 (locate(&grid, &position, &image, !fen && !variant_name, &error) ||
                  error_prefix(&error, "%s", file_name(call->arguments[0])));

    if (found) {
        if (!orientation_choose(&grid, &image, &position) && !orientation_guess(&grid, &image))
            fprintf(
                stderr,
                "%s: the pieces do not show which corner is a1 (see --fen); taking a dark one\n",
                call->program);
        print_corners(&grid);
    }
    if (found && overlay) {
        overlay_grid(&image, &grid);
        found = image_save(&image, overlay, &error);
    }
    image_free(&image);
    return found ? STATUS_OK : command_fail(call, &error);
}

const Command find_command = {
    .name = "find",
    .summary = "Find the board in a picture, and print its outer corners",
    .operands = "IMAGE",
    .min_operands = 1,
    .max_operands = 1,
    .details = "The corners are those of a1, h1, h8 and a8, as x,y in pixels from the top left, "
               "ready for --corners. White's side is told from the pieces.",
    .example = "torres-robot find board.jpg --overlay grid.jpg",
    .run = run_find,
};
