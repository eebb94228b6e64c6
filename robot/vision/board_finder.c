#include "robot/vision/board_finder.h"

#include "robot/vision/lattice.h"
#include "robot/vision/numbers.h"

enum { MAX_WORKING_SIDE = 1280, SCALES = 3, MAX_SEEDS = 80, MIN_NODES = 8 };

/* Squares are numbered like the lattice's nodes, plus MIDDLE, with a margin all round. */
enum { MIDDLE = LATTICE_REACH + 1, SPAN = 2 * MIDDLE + 1, AXES = 2 };

/* How well each square differs from the next along an axis as a chequered pattern would, -1 to 1.
 */
typedef struct Checkerboard {
    float steps[AXES][SPAN][SPAN]; /* [axis][along it][across it] */
} Checkerboard;

/* A block of squares that may be the board. */
typedef struct Window {
    int start[AXES], size[AXES];
} Window;

/* From worst to best. */
typedef enum Outcome {
    NO_PATTERN,
    TOO_FEW_SQUARES,
    TOO_MANY_SQUARES,
    OUT_OF_PICTURE,
    FOUND
} Outcome;

typedef struct Finding {
    Outcome outcome;
    float quality;
    Grid grid;
} Finding;

static float contrast_between(const Lattice *lattice, const GreyImage *grey, Vec2 a, Vec2 b)
{
    float first = grey_at(grey, homography_apply(&lattice->to_picture, a));
    float second = grey_at(grey, homography_apply(&lattice->to_picture, b));

    return first < 0 || second < 0 ? 0 : (first - second) / (first + second + 1);
}

/* The contrast of an even square with an odd one, measured around the lattice's own nodes. */
static float usual_contrast(const Lattice *lattice, const GreyImage *grey)
{
    float contrasts[MAX_POINT_PAIRS];

    for (int i = 0; i < lattice->count; i++) {
        Vec2 node = lattice->nodes[i].from;
        float sign = (int)(node.x + node.y) % 2 ? -1 : 1;

        contrasts[i] = sign * contrast_between(lattice, grey, (Vec2){node.x + 0.2f, node.y + 0.2f},
                                               (Vec2){node.x - 0.2f, node.y + 0.2f});
    }
    return median(contrasts, lattice->count);
}

/* Samples lie near the ends of the shared edge, where pieces hide least. */
static float measure_step(const Lattice *lattice, const GreyImage *grey, float usual, int axis,
                          int along, int across)
{
    static const float places[] = {0.12f, 0.25f, 0.75f, 0.88f};
    const float inset = 0.13f;
    float edge = (float)(along + 1 - MIDDLE);
    float expected = (along + across) % 2 ? -usual : usual;
    float sum = 0;

    for (int i = 0; i < LENGTH(places); i++) {
        float place = (float)(across - MIDDLE) + places[i];
        Vec2 near = axis ? (Vec2){place, edge - inset} : (Vec2){edge - inset, place};
        Vec2 far = axis ? (Vec2){place, edge + inset} : (Vec2){edge + inset, place};

        sum += clamped(2 * contrast_between(lattice, grey, near, far) / expected, -1, 1);
    }
    return sum / (float)LENGTH(places);
}

static bool measure_checkerboard(Checkerboard *checkerboard, const Lattice *lattice,
                                 const GreyImage *grey)
{
    float usual = usual_contrast(lattice, grey);

    if (fabsf(usual) < 0.01f)
        return false;
    for (int axis = 0; axis < AXES; axis++) {
        for (int i = 0; i < SPAN * SPAN; i++) {
            checkerboard->steps[axis][i / SPAN][i % SPAN] =
                measure_step(lattice, grey, usual, axis, i / SPAN, i % SPAN);
        }
    }
    return true;
}

/* How well one row of the window's length alternates; a plain border scores 0. */
static float row_quality(const Checkerboard *checkerboard, const Window *window, int axis,
                         int across)
{
    int steps = window->size[axis] - 1;
    float sum = 0;

    for (int i = 0; i < steps; i++)
        sum += checkerboard->steps[axis][window->start[axis] + i][across];
    return sum / (float)steps;
}

static float window_quality(const Checkerboard *checkerboard, const Window *window)
{
    float sum = 0;

    for (int axis = 0; axis < AXES; axis++) {
        for (int i = 0; i < window->size[!axis]; i++)
            sum += row_quality(checkerboard, window, axis, window->start[!axis] + i);
    }
    return sum / (float)(window->size[0] + window->size[1]);
}

static Window best_window(const Checkerboard *checkerboard, const Geometry *geometry)
{
    Window best = {{1, 1}, {geometry->files, geometry->ranks}};
    float most = -INFINITY;

    for (int turned = 0; turned < 2; turned++) {
        Window window;

        window.size[turned] = geometry->files;
        window.size[!turned] = geometry->ranks;
        for (window.start[0] = 1; window.start[0] + window.size[0] < SPAN; window.start[0]++) {
            for (window.start[1] = 1; window.start[1] + window.size[1] < SPAN; window.start[1]++) {
                float quality = window_quality(checkerboard, &window);

                if (quality > most) {
                    most = quality;
                    best = window;
                }
            }
        }
    }
    return best;
}

/* The pattern must reach each side of the window, and stop there. */
static Outcome judge_sides(const Checkerboard *checkerboard, const Window *window)
{
    float weakest_inside = 1;
    float strongest_outside = -1;

    for (int side = 0; side < 2 * AXES; side++) {
        int axis = side / 2;
        int inside = window->start[!axis] + (side % 2 ? window->size[!axis] - 1 : 0);
        int outside = inside + (side % 2 ? 1 : -1);

        weakest_inside = float_min(weakest_inside, row_quality(checkerboard, window, axis, inside));
        strongest_outside =
            float_max(strongest_outside, row_quality(checkerboard, window, axis, outside));
    }
    if (weakest_inside < 0.2f)
        return TOO_FEW_SQUARES;
    return strongest_outside > float_max(0.5f, 0.7f * weakest_inside) ? TOO_MANY_SQUARES : FOUND;
}

/* Fits the grid to the window's inner corners alone, since those on its rim are not true Xs. */
static bool fit_grid(Grid *grid, const Lattice *lattice, const Window *window)
{
    PointPair pairs[MAX_POINT_PAIRS];
    Vec2 origin = vec2_at(window->start[0] - MIDDLE, window->start[1] - MIDDLE);
    int count = 0;

    *grid = (Grid){.files = window->size[0], .ranks = window->size[1]};
    for (int i = 0; i < lattice->count; i++) {
        Vec2 at = vec2_minus(lattice->nodes[i].from, origin);

        if (at.x > 0 && at.y > 0 && at.x < (float)grid->files && at.y < (float)grid->ranks)
            pairs[count++] = (PointPair){at, lattice->nodes[i].to};
    }
    return count >= MIN_NODES && homography_fit_robustly(&grid->to_picture, pairs, &count);
}

static Finding examine(const Lattice *lattice, const GreyImage *grey, const Geometry *geometry)
{
    Finding finding = {.outcome = NO_PATTERN};
    Checkerboard checkerboard;

    if (lattice->count < MIN_NODES || !measure_checkerboard(&checkerboard, lattice, grey))
        return finding;

    Window window = best_window(&checkerboard, geometry);

    finding.quality = window_quality(&checkerboard, &window);
    if (finding.quality < 0.45f || !fit_grid(&finding.grid, lattice, &window))
        return finding;
    if (finding.grid.files != geometry->files)
        finding.grid = grid_turned(&finding.grid);
    finding.outcome =
        grid_is_within(&finding.grid, grey->width * grey->shrink, grey->height * grey->shrink)
            ? judge_sides(&checkerboard, &window)
            : OUT_OF_PICTURE;
    return finding;
}

static bool lattice_has(const Lattice *lattice, const XCorner *crossing)
{
    for (int i = 0; i < lattice->count; i++) {
        if (vec2_distance(lattice->nodes[i].to, crossing->at) == 0)
            return true;
    }
    return false;
}

/* A coarser scale places corners less exactly, so a later finding must be clearly better. */
static bool is_better(const Finding *finding, const Finding *best)
{
    if ((finding->outcome == FOUND) != (best->outcome == FOUND) || best->outcome == NO_PATTERN)
        return finding->outcome > best->outcome;
    return finding->outcome != NO_PATTERN && finding->quality > best->quality + 0.02f;
}

static void try_seeds(Finding *best, const XCorners *crossings, const GreyImage *grey,
                      const Geometry *geometry)
{
    Lattice largest = {.count = 0};
    Lattice lattice;

    for (int i = 0; i < int_min(crossings->count, MAX_SEEDS); i++) {
        const XCorner *seed = &crossings->items[i];

        if ((best->outcome == FOUND && lattice_has(&largest, seed)) ||
            !lattice_grow(&lattice, seed, crossings, grey))
            continue;

        Finding finding = examine(&lattice, grey, geometry);

        if (is_better(&finding, best))
            *best = finding;
        if (lattice.count > largest.count)
            largest = lattice;
    }
}

static bool explain(Outcome outcome, const Geometry *geometry, Error *error)
{
    static const char *const reasons[] = {
        [NO_PATTERN] = "no chequered pattern is in clear view; check the aim, focus and light",
        [TOO_FEW_SQUARES] = "the pattern has too few squares, or one side of it is hidden",
        [TOO_MANY_SQUARES] = "the pattern has more squares than that",
        [OUT_OF_PICTURE] = "part of the board is outside the picture",
    };

    return error_set(error, "no %dx%d board found: %s", geometry->files, geometry->ranks,
                     reasons[outcome]);
}

bool board_finder_locate(Grid *out, const Image *image, const Geometry *geometry, Error *error)
{
    int finest = (int_max(image->width, image->height) - 1) / MAX_WORKING_SIDE + 1;
    Finding best = {.outcome = NO_PATTERN};
    XCorners crossings;

    for (int scale = 0; scale < SCALES; scale++) {
        GreyImage grey;

        if (!grey_from_image(&grey, image, finest << scale, error))
            return false;

        bool searched = x_corners_find(&crossings, &grey, error);

        if (searched)
            try_seeds(&best, &crossings, &grey, geometry);
        grey_free(&grey);
        if (!searched)
            return false;
    }
    if (best.outcome != FOUND)
        return explain(best.outcome, geometry, error);
    *out = best.grid;
    return true;
}
