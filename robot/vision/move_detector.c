#include "robot/vision/move_detector.h"

#include <stdlib.h>

#include "robot/vision/board_finder.h"
#include "robot/vision/illumination.h"
#include "robot/vision/orientation.h"
#include "robot/vision/parallax.h"
#include "robot/vision/tracker.h"

struct MoveDetector {
    int width, height;
    Tracker tracker;
    ParallaxVotes parallax_poll;
    Parallax parallax;
    PieceColors colors;

    /* How the accepted position looked. */
    Position position;
    RectifiedView clean;  /* From frames with nothing in the way, as far as there were any. */
    RectifiedView latest; /* The accepted frame itself, if it was `disturbed`. */
    bool disturbed;       /* That frame had changes which the position does not explain. */
    Bitboard hidden;      /* Squares that have not been seen clearly since they last changed. */

    /* The present frame. */
    RectifiedView now;
    RectifiedView before, spare; /* Lit as `now` is. */
    ChangeMaps change;
    Evidence evidence;
};

static bool check_frame_size(const MoveDetector *detector, const Image *frame, Error *error)
{
    return (frame->width == detector->width && frame->height == detector->height) ||
           error_set(error, "the picture is %dx%d, but the first one was %dx%d", frame->width,
                     frame->height, detector->width, detector->height);
}

/* An empty board shows every corner, but it may have been moved while the pieces were set up. */
static bool locate_with_empty(Grid *grid, const MoveDetector *detector, const Image *first,
                              const Image *empty, Error *error)
{
    Tracker tracker;

    if (!check_frame_size(detector, empty, error) ||
        !board_finder_locate(grid, empty, detector->position.geometry, error))
        return error_prefix(error, "the empty board");
    if (!tracker_init(&tracker, grid, empty, error) || !tracker_follow(&tracker, first, error))
        return false;
    *grid = tracker.grid;
    return true;
}

static bool locate(Grid *grid, const MoveDetector *detector, const Image *first,
                   const BoardHints *hints, Error *error)
{
    if (hints->has_grid) {
        *grid = hints->grid;
        return grid_is_within(grid, first->width, first->height) ||
               error_set(error, "the corners put part of the board outside the %dx%d picture",
                         first->width, first->height);
    }
    if (hints->empty.pixels ? !locate_with_empty(grid, detector, first, &hints->empty, error)
                            : !board_finder_locate(grid, first, detector->position.geometry, error))
        return false;
    return orientation_choose(grid, first, &detector->position) ||
           error_set(error, "the pieces do not stand as in the position, so a1 cannot be told; "
                            "set them up, or give --fen or --corners");
}

static void study_pieces(MoveDetector *detector)
{
    BackgroundModel background;

    background_estimate(&background, &detector->now);
    detector->colors = piece_colors_measure(&detector->now, &background, &detector->position);
    parallax_votes_init(&detector->parallax_poll, &detector->tracker.grid, detector->width,
                        detector->height);
    detector->parallax = parallax_votes_best(&detector->parallax_poll);
}

/* What looks as it did in the accepted frame is no news, even if that frame was disturbed. */
static Bitboard squares_like_latest(MoveDetector *detector)
{
    const float alike = 0.25f;
    Bitboard squares = 0;
    ChangeMask amount;

    detector->spare = detector->latest;
    illumination_match(&detector->spare, &detector->now);
    change_mask_measure(&amount, &detector->spare, &detector->now);
    for (Bitboard rest = view_area(&detector->now); rest;) {
        Square square = bitboard_pop(&rest);

        if (pixel_map_mean(&amount.firm, square) <
            float_min(alike, 0.7f * pixel_map_mean(&detector->change.amount.firm, square)))
            squares |= square_bit(square);
    }
    return squares;
}

static void compare(MoveDetector *detector)
{
    ChangeMaps *change = &detector->change;

    detector->before = detector->clean;
    illumination_match(&detector->before, &detector->now);
    change_mask_measure(&change->amount, &detector->before, &detector->now);
    change->unknown = detector->hidden;
    change->ignored = detector->disturbed ? squares_like_latest(detector) : 0;
    change_describe(change, &detector->before, &detector->now, &detector->colors);
    evidence_init(&detector->evidence, change, &detector->position, &detector->parallax);
}

MoveDetector *move_detector_create(const Image *first, const Position *position,
                                   const BoardHints *hints, Error *error)
{
    MoveDetector *detector = calloc(1, sizeof *detector);
    Grid grid;

    if (!detector) {
        error_set(error, "there is no memory to watch the board");
        return NULL;
    }
    detector->width = first->width;
    detector->height = first->height;
    detector->position = *position;
    if (!locate(&grid, detector, first, hints, error) ||
        !tracker_init(&detector->tracker, &grid, first, error)) {
        free(detector);
        return NULL;
    }
    view_rectify(&detector->now, first, &detector->tracker.grid);
    detector->clean = detector->now;
    study_pieces(detector);
    compare(detector);
    return detector;
}

void move_detector_destroy(MoveDetector *detector)
{
    free(detector);
}

bool move_detector_analyze(MoveDetector *detector, const Image *frame, Error *error)
{
    if (!check_frame_size(detector, frame, error) ||
        !tracker_follow(&detector->tracker, frame, error))
        return false;
    view_rectify(&detector->now, frame, &detector->tracker.grid);
    compare(detector);
    return true;
}

const Evidence *move_detector_evidence(const MoveDetector *detector)
{
    return &detector->evidence;
}

/* The clean view keeps its old look of the squares around a disturbance, unless they are stale. */
static void accept_disturbed(MoveDetector *detector, const Position *position, Residuals residuals)
{
    Bitboard stale = evidence_reach(&detector->evidence, position) | detector->hidden;
    Bitboard kept = with_neighbours(residuals.minor_changes) & ~stale & ~detector->change.ignored;

    detector->latest = detector->now;
    detector->spare = detector->now;
    illumination_match(&detector->spare, &detector->clean);
    for (Bitboard rest = view_area(&detector->now) & ~kept; rest;)
        view_copy_square(&detector->clean, &detector->spare, bitboard_pop(&rest));
    detector->hidden =
        stale & with_neighbours(residuals.strays |
                                (with_neighbours(residuals.strays) & residuals.minor_changes));
}

void move_detector_accept(MoveDetector *detector, const Position *position)
{
    Residuals residuals = evidence_residuals(&detector->evidence, position);

    if (bitboard_count(residuals.strays) <= 1 && !detector->hidden) {
        parallax_votes_add(&detector->parallax_poll, &detector->position, position,
                           &detector->change.amount.any);
        detector->parallax = parallax_votes_best(&detector->parallax_poll);
    }
    detector->disturbed = residuals.minor_changes;
    if (detector->disturbed) {
        accept_disturbed(detector, position, residuals);
    } else {
        detector->clean = detector->now;
        detector->hidden = 0;
    }
    detector->position = *position;
}

const Position *move_detector_position(const MoveDetector *detector)
{
    return &detector->position;
}

Bitboard move_detector_mismatches(const MoveDetector *detector, const Position *position)
{
    const float bare = 0.1f, filled = 0.22f, halo = 0.2f;
    const PixelMap *objects = &detector->change.now.objects;
    PixelMap unexpected = {{0}};
    Bitboard mismatches = 0;

    /* Glare also makes a square unlike its fellows, but only a piece gives it an outline. */
    silhouettes_paint(&unexpected, &detector->parallax, position, ALL_SQUARES, halo);
    for (int i = 0; i < VIEW_PIXELS; i++)
        unexpected.at[i] = (1 - unexpected.at[i]) * objects->at[i] *
                           ramp(detector->now.features[i].of[RELIEF], 0.08f, 0.16f);
    for (Bitboard rest = position->geometry->area; rest;) {
        Square square = bitboard_pop(&rest);

        if (piece_at(position, square) == NO_PIECE ? pixel_map_mean(&unexpected, square) > filled
                                                   : pixel_map_mean(objects, square) < bare)
            mismatches |= square_bit(square);
    }
    return mismatches;
}

const Grid *move_detector_grid(const MoveDetector *detector)
{
    return &detector->tracker.grid;
}
