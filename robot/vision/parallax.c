#include "robot/vision/parallax.h"

static const float STEP = 0.17f;
static const float spreads[PARALLAX_SPREADS] = {0.03f, 0.08f, 0.14f};

static Parallax choice_of(int index)
{
    Vec2 steps = vec2_at(index % PARALLAX_STEPS - PARALLAX_STEPS / 2,
                         index / PARALLAX_STEPS % PARALLAX_STEPS - PARALLAX_STEPS / 2);

    return (Parallax){{steps.x * STEP, steps.y * STEP},
                      spreads[index / (PARALLAX_STEPS * PARALLAX_STEPS)]};
}

typedef struct Vector {
    double x, y, z;
} Vector;

static double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* A column of the homography, with the lens taken out. */
static Vector column_of(const Grid *grid, int column, Vec2 centre, double focal)
{
    const double(*m)[3] = grid->to_picture.m;

    return (Vector){(m[0][column] - centre.x * m[2][column]) / focal,
                    (m[1][column] - centre.y * m[2][column]) / focal, m[2][column]};
}

/*
 * The first two columns are the board's axes as the camera sees them, and the third is a1. Returns
 * how far the axes are from square and equal, which they are for the true focal length.
 */
static double parallax_for_lens(Parallax *out, const Grid *grid, Vec2 centre, double focal)
{
    Vector files = column_of(grid, 0, centre, focal);
    Vector ranks = column_of(grid, 1, centre, focal);
    Vector a1 = column_of(grid, 2, centre, focal);
    double ff = dot(files, files), rr = dot(ranks, ranks), fr = dot(files, ranks);
    double area = ff * rr - fr * fr;

    /* The point of the board straight below the camera, and the camera's height. */
    double x = (fr * dot(ranks, a1) - rr * dot(files, a1)) / area;
    double y = (fr * dot(files, a1) - ff * dot(ranks, a1)) / area;
    double height = sqrt(fabs(dot(a1, a1) + x * dot(files, a1) + y * dot(ranks, a1)) / sqrt(area));
    double spread = 1 / fmax(height - 1, 1);

    *out = (Parallax){
        {(float)((grid->files / 2.0 - x) * spread), (float)((grid->ranks / 2.0 - y) * spread)},
        (float)spread};
    return (fabs(ff - rr) + 2 * fabs(fr)) / (ff + rr);
}

static Parallax parallax_from_perspective(const Grid *grid, int width, int height)
{
    Vec2 centre = {(float)width / 2, (float)height / 2};
    Parallax best = {{0, 0}, 0};
    double least = INFINITY;

    /* From overhead every lens fits, so an unusual one must earn its place. */
    for (int step = -4; step <= 8; step++) {
        Parallax parallax;
        double fault =
            parallax_for_lens(&parallax, grid, centre, int_max(width, height) * pow(1.15, step)) +
            0.003 * fabs((double)step);

        if (fault < least) {
            least = fault;
            best = parallax;
        }
    }
    return best;
}

void parallax_votes_init(ParallaxVotes *poll, const Grid *grid, int width, int height)
{
    const float trust = 0.6f;
    Parallax expected = parallax_from_perspective(grid, width, height);

    for (int i = 0; i < PARALLAX_CHOICES; i++) {
        Parallax parallax = choice_of(i);

        poll->votes[i] = -trust * (vec2_distance(parallax.at_middle, expected.at_middle) +
                                   fabsf(parallax.spread - expected.spread));
    }
}

/* Changed pixels under the piece count for it, and unchanged ones against. */
static float agreement(const Parallax *parallax, const Position *position, Square square,
                       const PixelMap *changes)
{
    enum { STRIDE = 2 };
    const float break_even = 0.45f;
    Outline outline = outline_of(parallax_at(parallax, position->geometry, square), square,
                                 piece_type(piece_at(position, square)), 0);
    int right = int_min(outline.right, position->geometry->files * CELL - 1);
    int top = int_min(outline.top, position->geometry->ranks * CELL - 1);
    float sum = 0;

    for (int y = int_max(outline.bottom, 0) / STRIDE * STRIDE; y <= top; y += STRIDE) {
        for (int x = int_max(outline.left, 0) / STRIDE * STRIDE; x <= right; x += STRIDE)
            sum += outline_weight(&outline, x, y) * (changes->at[pixel_index(x, y)] - break_even);
    }
    return sum * STRIDE * STRIDE / (0.25f * CELL * CELL);
}

void parallax_votes_add(ParallaxVotes *poll, const Position *before, const Position *after,
                        const PixelMap *changes)
{
    enum { MAX_MOVE_SQUARES = 4 };
    Bitboard changed = squares_changed(before, after);

    if (bitboard_count(changed) > MAX_MOVE_SQUARES)
        return;
    while (changed) {
        Square square = bitboard_pop(&changed);
        const Position *shown = piece_at(after, square) != NO_PIECE ? after : before;

        for (int i = 0; i < PARALLAX_CHOICES; i++) {
            Parallax parallax = choice_of(i);

            poll->votes[i] += agreement(&parallax, shown, square, changes);
        }
    }
}

Parallax parallax_votes_best(const ParallaxVotes *poll)
{
    int best = 0;

    for (int i = 1; i < PARALLAX_CHOICES; i++) {
        if (poll->votes[i] > poll->votes[best])
            best = i;
    }
    return choice_of(best);
}
