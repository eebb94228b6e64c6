#include "robot/vision/tracker.h"

#include "robot/vision/board_finder.h"
#include "robot/vision/lattice.h"
#include "robot/vision/numbers.h"

enum { WORKING_SQUARE_PIXELS = 26, MIN_MATCHES = 8 };

/* In squares. */
static const float REACH = 0.25f;
static const float STEADY = 0.012f;

typedef struct Matches {
    PointPair pairs[SQUARES];
    int count;
    Bitboard sought, found; /* Landmarks, by their squares. */
    float shift;            /* What three in four have moved at most, in squares. */
} Matches;

static float middle_square_side(const Grid *grid)
{
    return square_side_at(&grid->to_picture, vec2_at(grid->files / 2, grid->ranks / 2));
}

static bool find_crossings(XCorners *crossings, const Grid *grid, const Image *image, Error *error)
{
    int shrink = (int)(middle_square_side(grid) / WORKING_SQUARE_PIXELS + 0.5f);
    GreyImage grey;

    if (!grey_from_image(&grey, image, int_clamp(shrink, 1, IMAGE_MIN_SIDE), error))
        return false;

    bool found = x_corners_find(crossings, &grey, error);

    grey_free(&grey);
    return found;
}

static const XCorner *crossing_near(const Grid *grid, const XCorners *crossings, Vec2 on_board,
                                    float reach, Vec2 tilt)
{
    return x_corners_nearest(crossings, homography_apply(&grid->to_picture, on_board),
                             reach * square_side_at(&grid->to_picture, on_board), tilt);
}

/* Takes only clear corners: one that a piece half covers is seen out of place. */
static void learn_landmarks(Tracker *tracker, const XCorners *crossings, float reach)
{
    const Grid *grid = &tracker->grid;
    Homography to_board = homography_inverse(&grid->to_picture);
    const XCorner *seen[SQUARES] = {0};
    float strengths[SQUARES];
    int count = 0;

    for (int rank = 1; rank < grid->ranks; rank++) {
        for (int file = 1; file < grid->files; file++) {
            const XCorner *crossing =
                crossing_near(grid, crossings, vec2_at(file, rank), reach, (Vec2){0, 0});

            seen[square_at(file, rank)] = crossing;
            if (crossing)
                strengths[count++] = (float)crossing->strength;
        }
    }

    float clear = 0.5f * median(strengths, count);

    for (Square i = 0; i < SQUARES; i++) {
        if (seen[i] && !tracker->landmarks[i].known && (float)seen[i]->strength >= clear)
            tracker->landmarks[i] =
                (Landmark){true, homography_apply(&to_board, seen[i]->at), seen[i]->tilt};
    }
}

static Matches match_landmarks(const Tracker *tracker, const XCorners *crossings)
{
    const Grid *grid = &tracker->grid;
    Matches matches = {.count = 0};
    float shifts[SQUARES];

    for (Square i = 0; i < SQUARES; i++) {
        const Landmark *landmark = &tracker->landmarks[i];
        const XCorner *crossing =
            landmark->known
                ? crossing_near(grid, crossings, landmark->on_board, REACH, landmark->tilt)
                : NULL;

        matches.sought |= landmark->known ? square_bit(i) : 0;
        if (crossing) {
            matches.found |= square_bit(i);
            shifts[matches.count] = vec2_distance(
                crossing->at, homography_apply(&grid->to_picture, landmark->on_board));
            matches.pairs[matches.count++] = (PointPair){landmark->on_board, crossing->at};
        }
    }
    matches.shift = quantile(shifts, matches.count, 0.75f) / middle_square_side(grid);
    return matches;
}

/* After a slide by whole squares most corners still match, but two whole lines of them are gone. */
static bool suggests_bump(const Matches *matches)
{
    int lines_lost = 0;

    for (int i = 0; i < FILES; i++) {
        lines_lost += (matches->sought & file_bits(i)) && !(matches->found & file_bits(i));
        lines_lost += (matches->sought & rank_bits(i)) && !(matches->found & rank_bits(i));
    }
    return lines_lost >= 2 || matches->shift > REACH / 4 ||
           2 * matches->count < bitboard_count(matches->sought);
}

/* Searches the whole picture, and takes the board to have turned as little as it can have. */
static void find_again(Tracker *tracker, const Image *image)
{
    const Grid *last = &tracker->grid;
    Grid found;
    Grid nearest = *last;
    float least = INFINITY;

    if (!board_finder_locate(&found, image, geometry_of(last->files, last->ranks), NULL))
        return;
    for (int turn = 0; turn < GRID_CORNERS; turn++, found = grid_turned(&found)) {
        if (found.files == last->files && grid_shift(last, &found) < least) {
            least = grid_shift(last, &found);
            nearest = found;
        }
    }
    if (least > REACH / 2 && least < (float)last->files / 2)
        tracker->grid = nearest;
}

bool tracker_init(Tracker *tracker, const Grid *grid, const Image *image, Error *error)
{
    XCorners crossings;

    if (!find_crossings(&crossings, grid, image, error))
        return false;
    *tracker = (Tracker){.grid = *grid};
    learn_landmarks(tracker, &crossings, REACH);
    return true;
}

bool tracker_follow(Tracker *tracker, const Image *image, Error *error)
{
    XCorners crossings;
    Grid fitted = tracker->grid;

    if (!find_crossings(&crossings, &tracker->grid, image, error))
        return false;

    Matches matches = match_landmarks(tracker, &crossings);

    if (suggests_bump(&matches)) {
        find_again(tracker, image);
        matches = match_landmarks(tracker, &crossings);
    }
    if (matches.count < MIN_MATCHES || 3 * matches.count < bitboard_count(matches.sought))
        return true;
    if (matches.shift > STEADY &&
        homography_fit_robustly(&fitted.to_picture, matches.pairs, &matches.count) &&
        grid_shift(&tracker->grid, &fitted) < 2 * REACH)
        tracker->grid = fitted;
    learn_landmarks(tracker, &crossings, REACH / 4);
    return true;
}
