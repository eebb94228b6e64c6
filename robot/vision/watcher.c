#include "robot/vision/watcher.h"

#include <stdlib.h>

#include "robot/vision/finder.h"
#include "robot/vision/lean.h"
#include "robot/vision/light.h"
#include "robot/vision/orientation.h"
#include "robot/vision/tracker.h"

struct Watcher {
    int width, height;
    Tracker tracker;
    LeanPoll lean_poll;
    Lean lean;
    Tones tones;

    /* How the accepted position looked. */
    Position position;
    View clean;      /* From frames with nothing in the way, as far as there were any. */
    View latest;     /* The accepted frame itself, if it was `disturbed`. */
    bool disturbed;  /* That frame had changes which the position does not explain. */
    Bitboard hidden; /* Squares that have not been seen clearly since they last changed. */

    /* The present frame. */
    View now;
    View before, spare; /* Lit as `now` is. */
    Change change;
    Evidence evidence;
};

static bool check_frame_size(const Watcher *watcher, const Image *frame, Error *error)
{
    return (frame->width == watcher->width && frame->height == watcher->height) ||
           error_set(error, "the picture is %dx%d, but the first one was %dx%d", frame->width,
                     frame->height, watcher->width, watcher->height);
}

/* An empty board shows every corner, but it may have been moved while the pieces were set up. */
static bool locate_with_empty(Grid *grid, const Watcher *watcher, const Image *first,
                              const Image *empty, Error *error)
{
    Tracker tracker;

    if (!check_frame_size(watcher, empty, error) ||
        !finder_locate(grid, empty, watcher->position.geometry, error))
        return error_prefix(error, "the empty board");
    if (!tracker_init(&tracker, grid, empty, error) || !tracker_follow(&tracker, first, error))
        return false;
    *grid = tracker.grid;
    return true;
}

static bool locate(Grid *grid, const Watcher *watcher, const Image *first, const BoardHints *hints,
                   Error *error)
{
    if (hints->has_grid) {
        *grid = hints->grid;
        return grid_is_within(grid, first->width, first->height) ||
               error_set(error, "the corners put part of the board outside the %dx%d picture",
                         first->width, first->height);
    }
    if (hints->empty.pixels ? !locate_with_empty(grid, watcher, first, &hints->empty, error)
                            : !finder_locate(grid, first, watcher->position.geometry, error))
        return false;
    return orientation_choose(grid, first, &watcher->position) ||
           error_set(error, "the pieces do not stand as in the position, so a1 cannot be told; "
                            "set them up, or give --fen or --corners");
}

static void study_pieces(Watcher *watcher)
{
    Ground ground;

    ground_estimate(&ground, &watcher->now);
    watcher->tones = tones_measure(&watcher->now, &ground, &watcher->position);
    lean_poll_init(&watcher->lean_poll, &watcher->tracker.grid, watcher->width, watcher->height);
    watcher->lean = lean_poll_winner(&watcher->lean_poll);
}

/* What looks as it did in the accepted frame is no news, even if that frame was disturbed. */
static Bitboard squares_like_latest(Watcher *watcher)
{
    const float alike = 0.25f;
    Bitboard squares = 0;
    Difference amount;

    watcher->spare = watcher->latest;
    light_match(&watcher->spare, &watcher->now);
    difference_measure(&amount, &watcher->spare, &watcher->now);
    for (Bitboard rest = view_area(&watcher->now); rest;) {
        Square square = bitboard_pop(&rest);

        if (layer_mean(&amount.firm, square) <
            lesser(alike, 0.7f * layer_mean(&watcher->change.amount.firm, square)))
            squares |= square_bit(square);
    }
    return squares;
}

static void compare(Watcher *watcher)
{
    Change *change = &watcher->change;

    watcher->before = watcher->clean;
    light_match(&watcher->before, &watcher->now);
    difference_measure(&change->amount, &watcher->before, &watcher->now);
    change->unknown = watcher->hidden;
    change->excused = watcher->disturbed ? squares_like_latest(watcher) : 0;
    change_describe(change, &watcher->before, &watcher->now, &watcher->tones);
    evidence_init(&watcher->evidence, change, &watcher->position, &watcher->lean);
}

Watcher *watcher_create(const Image *first, const Position *position, const BoardHints *hints,
                        Error *error)
{
    Watcher *watcher = calloc(1, sizeof *watcher);
    Grid grid;

    if (!watcher) {
        error_set(error, "there is no memory to watch the board");
        return NULL;
    }
    watcher->width = first->width;
    watcher->height = first->height;
    watcher->position = *position;
    if (!locate(&grid, watcher, first, hints, error) ||
        !tracker_init(&watcher->tracker, &grid, first, error)) {
        free(watcher);
        return NULL;
    }
    view_take(&watcher->now, first, &watcher->tracker.grid);
    watcher->clean = watcher->now;
    study_pieces(watcher);
    compare(watcher);
    return watcher;
}

void watcher_destroy(Watcher *watcher)
{
    free(watcher);
}

bool watcher_look(Watcher *watcher, const Image *frame, Error *error)
{
    if (!check_frame_size(watcher, frame, error) ||
        !tracker_follow(&watcher->tracker, frame, error))
        return false;
    view_take(&watcher->now, frame, &watcher->tracker.grid);
    compare(watcher);
    return true;
}

const Evidence *watcher_evidence(const Watcher *watcher)
{
    return &watcher->evidence;
}

static Bitboard with_neighbours(Bitboard squares)
{
    Bitboard row = squares | toward_file_a(squares) | toward_file_h(squares);

    return row | advance(WHITE, row) | advance(BLACK, row);
}

/* The clean view keeps its old look of the squares around a disturbance, unless they are stale. */
static void accept_disturbed(Watcher *watcher, const Position *position, Leftovers leftovers)
{
    Bitboard stale = evidence_reach(&watcher->evidence, position) | watcher->hidden;
    Bitboard kept = with_neighbours(leftovers.smudges) & ~stale & ~watcher->change.excused;

    watcher->latest = watcher->now;
    watcher->spare = watcher->now;
    light_match(&watcher->spare, &watcher->clean);
    for (Bitboard rest = view_area(&watcher->now) & ~kept; rest;)
        view_copy_square(&watcher->clean, &watcher->spare, bitboard_pop(&rest));
    watcher->hidden =
        stale &
        with_neighbours(leftovers.strays | (with_neighbours(leftovers.strays) & leftovers.smudges));
}

void watcher_accept(Watcher *watcher, const Position *position)
{
    Leftovers leftovers = evidence_leftovers(&watcher->evidence, position);

    if (bitboard_count(leftovers.strays) <= 1 && !watcher->hidden) {
        lean_poll_add(&watcher->lean_poll, &watcher->position, position,
                      &watcher->change.amount.any);
        watcher->lean = lean_poll_winner(&watcher->lean_poll);
    }
    watcher->disturbed = leftovers.smudges;
    if (watcher->disturbed) {
        accept_disturbed(watcher, position, leftovers);
    } else {
        watcher->clean = watcher->now;
        watcher->hidden = 0;
    }
    watcher->position = *position;
}

const Position *watcher_position(const Watcher *watcher)
{
    return &watcher->position;
}

Bitboard watcher_misfits(const Watcher *watcher, const Position *position)
{
    const float bare = 0.1f, filled = 0.22f, halo = 0.2f;
    const Layer *objects = &watcher->change.now.objects;
    Layer unexpected = {{0}};
    Bitboard misfits = 0;

    /* Glare also makes a square unlike its fellows, but only a piece gives it an outline. */
    silhouettes_paint(&unexpected, &watcher->lean, position, ALL_SQUARES, halo);
    for (int i = 0; i < VIEW_SAMPLES; i++)
        unexpected.at[i] = (1 - unexpected.at[i]) * objects->at[i] *
                           ramp(watcher->now.looks[i].of[RELIEF], 0.08f, 0.16f);
    for (Bitboard rest = position->geometry->area; rest;) {
        Square square = bitboard_pop(&rest);

        if (piece_at(position, square) == NO_PIECE ? layer_mean(&unexpected, square) > filled
                                                   : layer_mean(objects, square) < bare)
            misfits |= square_bit(square);
    }
    return misfits;
}

const Grid *watcher_grid(const Watcher *watcher)
{
    return &watcher->tracker.grid;
}
