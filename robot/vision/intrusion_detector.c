#include "robot/vision/intrusion_detector.h"

#include <string.h>

#include "robot/vision/numbers.h"

enum {
    SIDE = INTRUSION_SIDE,
    SQUARE_AREA = INTRUSION_CELLS_PER_SQUARE * INTRUSION_CELLS_PER_SQUARE
};

/* In cells. */
enum {
    RIM_WIDTH = 2,
    BRIDGED_GAP = 2,    /* Where the arm looks like what is under it, its region has holes. */
    TRACKING_REACH = 4, /* From the arm in one frame to the arm in the next. */
    BRAKING_REACH = 7,  /* From where the arm was last tracked to where it may have stopped. */
    LEAST_ARM_AREA = 2 * SQUARE_AREA,

    /* What makes an intruder: */
    LEAST_AREA_AT_RIM = 2 * SQUARE_AREA / 3,
    LEAST_AREA_INSIDE = 3 * SQUARE_AREA / 2, /* More than one piece covers. */
    LEAST_AREA_ON_ARM = 2 * SQUARE_AREA,
    LEAST_AREA_IN_ARM_HUES = 6 * SQUARE_AREA /* The tool may come in apart from its links. */
};

enum { HUE_BINS = 60 }; /* To the whole range of a channel's share, of which SIDE are used. */

/* ---- Masks */

static bool mask_has(const CellMask *mask, int cell)
{
    return mask->rows[cell / SIDE] >> cell % SIDE & 1;
}

static void mask_set(CellMask *mask, int cell, bool value)
{
    mask->rows[cell / SIDE] |= (uint64_t)value << cell % SIDE;
}

static int mask_area(CellMask mask)
{
    int area = 0;

    for (int y = 0; y < SIDE; y++)
        area += bitboard_count(mask.rows[y]);
    return area;
}

static CellMask mask_and(CellMask a, CellMask b)
{
    for (int y = 0; y < SIDE; y++)
        a.rows[y] &= b.rows[y];
    return a;
}

static CellMask mask_or(CellMask a, CellMask b)
{
    for (int y = 0; y < SIDE; y++)
        a.rows[y] |= b.rows[y];
    return a;
}

static CellMask mask_minus(CellMask a, CellMask b)
{
    for (int y = 0; y < SIDE; y++)
        a.rows[y] &= ~b.rows[y];
    return a;
}

static CellMask dilate(CellMask mask, int cells)
{
    for (; cells > 0; cells--) {
        CellMask old = mask;

        for (int y = 0; y < SIDE; y++) {
            uint64_t row =
                old.rows[int_max(y - 1, 0)] | old.rows[y] | old.rows[int_min(y + 1, SIDE - 1)];

            mask.rows[y] = (row | row << 1 | row >> 1) & ((UINT64_C(1) << SIDE) - 1);
        }
    }
    return mask;
}

/* Morphological opening with a block of two by two, which takes out specks and thin edges. */
static CellMask without_specks(CellMask mask)
{
    CellMask kept = {{0}};

    for (int y = 0; y + 1 < SIDE; y++) {
        uint64_t pairs = mask.rows[y] & mask.rows[y + 1];
        uint64_t blocks = pairs & pairs >> 1;

        kept.rows[y] |= blocks | blocks << 1;
        kept.rows[y + 1] |= blocks | blocks << 1;
    }
    return kept;
}

/* The connected regions of `mask` that have a cell in `seeds`. */
static CellMask flood(CellMask seeds, CellMask mask)
{
    CellMask region = mask_and(seeds, mask);

    for (CellMask last = {{0}}; memcmp(&last, &region, sizeof region) != 0;) {
        last = region;
        region = mask_and(dilate(region, 1 + BRIDGED_GAP), mask);
    }
    return region;
}

/* ---- Background subtraction */

static void read_cells(CellColors *out, const IntrusionDetector *detector, const Image *image)
{
    const float floor = 16; /* Keeps noise in the dark from making large ratios. */

    for (int cell = 0; cell < INTRUSION_CELLS; cell++) {
        int sums[3] = {0};

        for (int i = 0; i < INTRUSION_SAMPLES; i++) {
            const Rgb *pixel = &image->pixels[detector->pixels[cell][i]];

            sums[0] += pixel->red;
            sums[1] += pixel->green;
            sums[2] += pixel->blue;
        }
        for (int channel = 0; channel < 3; channel++)
            out->of[cell][channel] = floor + (float)sums[channel] / INTRUSION_SAMPLES;
    }
}

/* What the camera's exposure and white balance have done to one channel since the background. */
static float channel_gain(const IntrusionDetector *detector, const CellColors *now, int channel)
{
    enum { STRIDE = 5 };
    CellMask open = mask_minus(detector->visible, detector->arm);
    float ratios[INTRUSION_CELLS / STRIDE + 1];
    int count = 0;

    for (int cell = 0; cell < INTRUSION_CELLS; cell += STRIDE) {
        if (mask_has(&open, cell))
            ratios[count++] = now->of[cell][channel] / detector->background.of[cell][channel];
    }
    return count > 0 ? median(ratios, count) : 1;
}

static int16_t hue_bin(const float color[3], const float gains[3])
{
    float red = color[0] / gains[0], green = color[1] / gains[1], blue = color[2] / gains[2];
    float scale = HUE_BINS / (red + green + blue);

    return (int16_t)(int_min((int)(red * scale), SIDE - 1) * SIDE +
                     int_min((int)(blue * scale), SIDE - 1));
}

/* Two thresholds, for hysteresis: faint change joins regions, and only firm change is evidence. */
typedef struct Foreground {
    CellMask faint, firm;
    int16_t hues[INTRUSION_CELLS]; /* Each cell's bin, by its shares of red and blue. */
} Foreground;

/*
 * A shadow darkens the three channels alike, and only so far. On the arm's side, the background
 * holds the resting arm's shadow, which lifts.
 */
static Foreground foreground(const IntrusionDetector *detector, const Image *image)
{
    const float darkest_shadow = 0.6f, brighter = 1.2f, lifted_shadow = 1.45f, other_hue = 0.07f;
    const float faint_change = 0.12f, faint_hue = 0.045f;
    Foreground found = {0};
    CellColors now;
    float gains[3];

    read_cells(&now, detector, image);
    for (int channel = 0; channel < 3; channel++)
        gains[channel] = channel_gain(detector, &now, channel);
    for (int cell = 0; cell < INTRUSION_CELLS; cell++) {
        float least = INFINITY, most = 0;

        for (int channel = 0; channel < 3; channel++) {
            float ratio =
                now.of[cell][channel] / (gains[channel] * detector->background.of[cell][channel]);

            least = float_min(least, ratio);
            most = float_max(most, ratio);
        }

        float mean = (least + most) / 2;
        float hue = most / mean - 1;
        float brightest = mask_has(&detector->arm_half, cell) ? lifted_shadow : brighter;

        found.hues[cell] = hue_bin(now.of[cell], gains);
        mask_set(&found.faint, cell, fabsf(mean - 1) > faint_change || hue > faint_hue);
        mask_set(&found.firm, cell, mean < darkest_shadow || mean > brightest || hue > other_hue);
    }
    found.faint = without_specks(mask_and(found.faint, detector->visible));
    found.firm = without_specks(mask_and(found.firm, detector->visible));
    return found;
}

/* ---- The cells */

static Vec2 cell_corner(int cell)
{
    return vec2_along((Vec2){-INTRUSION_MARGIN, -INTRUSION_MARGIN},
                      vec2_at(cell % SIDE, cell / SIDE), 1.0f / INTRUSION_CELLS_PER_SQUARE);
}

/* False if the cell is beyond the margin, or not wholly in the picture. */
static bool find_pixels(IntrusionDetector *detector, const Grid *grid, int cell)
{
    const float step = 1.0f / (3 * INTRUSION_CELLS_PER_SQUARE);
    Vec2 first = vec2_along(cell_corner(cell), (Vec2){0.5f, 0.5f}, step);

    if (first.x > (float)(grid->files + INTRUSION_MARGIN) ||
        first.y > (float)(grid->ranks + INTRUSION_MARGIN))
        return false;
    for (int i = 0; i < INTRUSION_SAMPLES; i++) {
        Vec2 at =
            homography_apply(&grid->to_picture, vec2_along(first, vec2_at(i % 3, i / 3), step));

        if (at.x < 0 || at.y < 0 || at.x >= (float)detector->width ||
            at.y >= (float)detector->height)
            return false;
        detector->pixels[cell][i] = (int)at.y * detector->width + (int)at.x;
    }
    return true;
}

void intrusion_detector_init(IntrusionDetector *detector, const Image *image, const Grid *grid,
                             Vec2 arm_home)
{
    Vec2 half = {(float)grid->files / 2, (float)grid->ranks / 2};
    Vec2 homeward = vec2_minus(arm_home, half);
    float board_edge = float_max(fabsf(homeward.x) * half.x, fabsf(homeward.y) * half.y);
    CellMask outside = {{0}};

    memset(detector, 0, sizeof *detector);
    detector->width = image->width;
    detector->height = image->height;
    for (int cell = 0; cell < INTRUSION_CELLS; cell++) {
        int x = cell % SIDE, y = cell / SIDE;
        bool is_visible = find_pixels(detector, grid, cell);
        float depth = vec2_dot(vec2_minus(cell_corner(cell), half), homeward);

        mask_set(&detector->visible, cell, is_visible);
        mask_set(&outside, cell, !is_visible || !x || !y || x == SIDE - 1 || y == SIDE - 1);
        mask_set(&detector->arm_half, cell, depth > 0);
        mask_set(&detector->behind_board, cell, depth > board_edge);
    }
    detector->rim = dilate(outside, RIM_WIDTH);
    intrusion_detector_rebase(detector, image);
}

void intrusion_detector_rebase(IntrusionDetector *detector, const Image *image)
{
    read_cells(&detector->background, detector, image);
}

/* ---- Intruders */

/* Takes one connected region out of `rest`. False if that is empty. */
static bool take_region(CellMask *region, CellMask *rest)
{
    for (int y = 0; y < SIDE; y++) {
        if (rest->rows[y]) {
            CellMask seed = {{0}};

            seed.rows[y] = rest->rows[y] & -rest->rows[y];
            *region = flood(seed, *rest);
            *rest = mask_minus(*rest, *region);
            return true;
        }
    }
    return false;
}

static bool is_at_rim(const IntrusionDetector *detector, CellMask region)
{
    return mask_area(mask_and(region, detector->rim)) > 0;
}

/* At the arm's edge its colour is mixed with the table's, and differs from cell to cell. */
static bool is_plain(const Foreground *found, const CellMask *arm, int cell)
{
    const int16_t *hues = &found->hues[cell];

    return cell + SIDE < INTRUSION_CELLS && mask_has(arm, cell) && mask_has(arm, cell + 1) &&
           mask_has(arm, cell + SIDE) && hues[1] == hues[0] && hues[SIDE] == hues[0];
}

/* Only from a cell that the arm has left again: where it rested, the change is the table's colour.
 */
static void learn_hues(IntrusionDetector *detector, const Foreground *found, CellMask arm)
{
    for (int cell = 0; cell < INTRUSION_CELLS; cell++) {
        int16_t *seen = &detector->hues_seen[cell];

        if (mask_has(&detector->arm_half, cell) && is_plain(found, &arm, cell))
            *seen = found->hues[cell];
        else if (*seen && !mask_has(&found->faint, cell))
            mask_set(&detector->arm_hues, *seen, true);
    }
}

/* Until it has learnt any, those that `arm` shows now must do. */
static CellMask cells_in_arm_hues(const IntrusionDetector *detector, const Foreground *found,
                                  CellMask arm)
{
    CellMask bins = detector->arm_hues, cells = {{0}};
    CellMask sample = mask_area(bins) == 0 ? arm : cells;

    for (int cell = 0; cell < INTRUSION_CELLS; cell++)
        mask_set(&bins, found->hues[cell], mask_has(&sample, cell));
    bins = dilate(bins, 1);
    for (int cell = 0; cell < INTRUSION_CELLS; cell++)
        mask_set(&cells, cell, mask_has(&bins, found->hues[cell]));
    return cells;
}

/* Whatever enters crosses the rim, but there it may have the colour of the table. */
static bool holds_intruder(const IntrusionDetector *detector, CellMask rest, CellMask like_arm)
{
    for (CellMask region; take_region(&region, &rest);) {
        int area = mask_area(region);
        bool is_like_arm = 2 * mask_area(mask_and(region, like_arm)) >= area;

        if (area >= (is_like_arm                   ? LEAST_AREA_IN_ARM_HUES
                     : is_at_rim(detector, region) ? LEAST_AREA_AT_RIM
                                                   : LEAST_AREA_INSIDE))
            return true;
    }
    return false;
}

/* A hand that enters close to the arm is joined to it, and only its colour gives it away. */
static bool arm_hides_intruder(const IntrusionDetector *detector, CellMask arm, CellMask like_arm)
{
    CellMask rest = without_specks(mask_minus(arm, mask_or(like_arm, detector->arm_half)));

    for (CellMask region; mask_area(detector->arm_hues) > 0 && take_region(&region, &rest);) {
        if (mask_area(region) >= LEAST_AREA_ON_ARM && is_at_rim(detector, region))
            return true;
    }
    return false;
}

static CellMask near_arm(const IntrusionDetector *detector, int reach)
{
    if (mask_area(detector->arm) == 0)
        return detector->arm_half;
    return mask_or(dilate(detector->arm, reach), detector->behind_board);
}

bool intrusion_detector_track(IntrusionDetector *detector, const Image *image)
{
    Foreground found = foreground(detector, image);
    CellMask arm = mask_and(flood(near_arm(detector, TRACKING_REACH), found.faint), found.firm);
    CellMask like_arm = cells_in_arm_hues(detector, &found, arm);

    if (holds_intruder(detector, mask_minus(found.firm, arm), like_arm) ||
        arm_hides_intruder(detector, arm, like_arm))
        return true;
    learn_hues(detector, &found, arm);
    if (mask_area(arm) >= LEAST_ARM_AREA)
        detector->arm = arm;
    return false;
}

bool intrusion_detector_inspect(const IntrusionDetector *detector, const Image *image)
{
    Foreground found = foreground(detector, image);
    CellMask near = near_arm(detector, BRAKING_REACH);
    CellMask like_arm = cells_in_arm_hues(detector, &found, mask_and(detector->arm, found.firm));

    return holds_intruder(detector, mask_minus(found.firm, near), like_arm) ||
           arm_hides_intruder(detector, mask_and(found.firm, near), like_arm);
}
