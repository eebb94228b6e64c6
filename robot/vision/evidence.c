#include "robot/vision/evidence.h"

#include <string.h>

#include "robot/vision/hand_region.h"

/* People set a piece down up to this many pixels from the middle of its square. */
enum { OFF_CENTRE = 3 };

/* The share of a silhouette that must have changed before it counts in a hypothesis's favour. */
static const float BREAK_EVEN = 0.3f;

/* The pixels of a typical piece that change when it moves. */
static const float PIECE_PIXELS = 0.25f * CELL * CELL;

/* How far beyond its silhouette an off-centre piece and its shadow may reach, in squares. */
static const float HALO = 0.22f;

/* The weight of a pixel in which another piece may be what is seen. */
static const float UNCLEAR = 0.25f;

/* One hypothesis being weighed. */
typedef struct Hypothesis {
    const Evidence *evidence;
    const Position *after;
    Bitboard changed;
    PixelMap arrivals; /* Where the pieces that came now stand. */
    PixelMap credit;   /* What each pixel has earned, so that none is counted twice. */
} Hypothesis;

/* The part that one square plays in a hypothesis. */
typedef struct SquareTemplate {
    Piece was, is;
    Bitboard bystanders; /* Squares whose pieces stayed... */
    Bitboard screens;    /* ...and those of them nearer the camera. */
    Bitboard lookalikes; /* ...or of the colour that came or went, and so hide that it did. */
    Bitboard movers;     /* The other squares that changed. */
    bool is_lone_mover;
    Silhouette silhouette;
} SquareTemplate;

/* What a pixel says for a role, and how well it could have shown anything. */
typedef struct TemplateMatch {
    float support, clarity;
} TemplateMatch;

void evidence_init(Evidence *evidence, const ChangeMaps *change, const Position *before,
                   const Parallax *parallax)
{
    Silhouette silhouette;

    evidence->change = change;
    evidence->before = before;
    evidence->parallax = *parallax;
    memset(evidence->cover, 0, sizeof evidence->cover);
    for (Bitboard rest = occupied_squares(before); rest;) {
        Square square = bitboard_pop(&rest);

        silhouette_draw(&silhouette, parallax_at(parallax, before->geometry, square), square,
                        piece_type(piece_at(before, square)), 0);
        for (int i = 0; i < silhouette.count; i++) {
            int index = silhouette_pixel_index(silhouette.pixels[i], 0, 0, before->geometry);

            if (index >= 0)
                evidence->cover[index] |= square_bit(square);
        }
    }
}

static void make_template(SquareTemplate *pattern, const Hypothesis *hypothesis, Square square)
{
    const Position *before = hypothesis->evidence->before;
    Vec2 parallax = parallax_at(&hypothesis->evidence->parallax, before->geometry, square);

    pattern->was = piece_at(before, square);
    pattern->is = piece_at(hypothesis->after, square);
    pattern->bystanders = occupied_squares(before) & ~hypothesis->changed;
    pattern->movers = hypothesis->changed & ~square_bit(square);
    pattern->is_lone_mover = bitboard_count(pattern->movers) == 1;
    pattern->lookalikes =
        pattern->bystanders &
        before->by_color[piece_color(pattern->is != NO_PIECE ? pattern->is : pattern->was)];
    pattern->screens = 0;
    for (Bitboard rest = pattern->bystanders; rest;) {
        Square other = bitboard_pop(&rest);

        if (vec2_dot(vec2_minus(square_centre(square), square_centre(other)), parallax) > 0)
            pattern->screens |= square_bit(other);
    }
    silhouette_draw(&pattern->silhouette, parallax, square,
                    piece_type(pattern->is != NO_PIECE ? pattern->is : pattern->was), 0);
}

static TemplateMatch match_pixel(const Hypothesis *hypothesis, const SquareTemplate *pattern,
                                 int index)
{
    const ChangeMaps *change = hypothesis->evidence->change;
    Bitboard cover = hypothesis->evidence->cover[index];
    float clarity = cover & (pattern->screens | pattern->lookalikes) ? UNCLEAR : 1;
    float amount = change->amount.any.at[index];

    if (pattern->is == NO_PIECE) {
        float covered_now = cover & pattern->bystanders ? 0.7f : hypothesis->arrivals.at[index];
        float object = change->now.objects.at[index] * (1 - change->bare.at[index]);
        float bared = change->leaving.at[index] * (1 - 0.7f * object);

        /* Where one piece would stand both before and after, a shadow would pass for its move. */
        if (pattern->is_lone_mover)
            clarity *= 1 - hypothesis->arrivals.at[index];
        return (TemplateMatch){amount * float_max(bared, covered_now), clarity};
    }

    float tone = segmentation_tone(&change->now, index, piece_color(pattern->is));
    bool was_bare = pattern->was == NO_PIECE && !cover;
    float presence = was_bare ? (1 - change->leaving.at[index]) * (1 - change->shadow.at[index])
                              : change->now.objects.at[index];

    /* Taking a piece away may reveal another behind it, and a mover may not have left yet. */
    if ((pattern->was != NO_PIECE && cover & pattern->bystanders) ||
        (pattern->is_lone_mover && cover & pattern->movers))
        clarity = UNCLEAR;
    return (TemplateMatch){amount * presence * tone, clarity};
}

static TemplateMatch match_template(const Hypothesis *hypothesis, const SquareTemplate *pattern,
                                    int dx, int dy)
{
    TemplateMatch sum = {0, 1};

    for (int i = 0; i < pattern->silhouette.count; i++) {
        SilhouettePixel pixel = pattern->silhouette.pixels[i];
        int index = silhouette_pixel_index(pixel, dx, dy, hypothesis->after->geometry);

        if (index >= 0) {
            TemplateMatch testimony = match_pixel(hypothesis, pattern, index);

            sum.support += pixel.weight * testimony.clarity * testimony.support;
            sum.clarity += pixel.weight * testimony.clarity;
        }
    }
    return sum;
}

/* Returns the support that no other role has claimed yet. */
static float claim(Hypothesis *hypothesis, const SquareTemplate *pattern, int dx, int dy)
{
    float earned = 0;

    for (int i = 0; i < pattern->silhouette.count; i++) {
        SilhouettePixel pixel = pattern->silhouette.pixels[i];
        int index = silhouette_pixel_index(pixel, dx, dy, hypothesis->after->geometry);

        if (index >= 0) {
            TemplateMatch testimony = match_pixel(hypothesis, pattern, index);
            float fresh = float_max(pixel.weight * testimony.clarity * testimony.support -
                                        hypothesis->credit.at[index],
                                    0);

            hypothesis->credit.at[index] += fresh;
            earned += fresh;
        }
    }
    return earned;
}

/* Tries the piece at nine places on its square, and adds the best to the match. */
static void score_template(HypothesisScore *match, Hypothesis *hypothesis,
                           const SquareTemplate *pattern)
{
    TemplateMatch best = {-1, 1};
    int best_dx = 0, best_dy = 0;

    for (int dy = -OFF_CENTRE; dy <= OFF_CENTRE; dy += OFF_CENTRE) {
        for (int dx = -OFF_CENTRE; dx <= OFF_CENTRE; dx += OFF_CENTRE) {
            TemplateMatch response = match_template(hypothesis, pattern, dx, dy);

            if (response.support - BREAK_EVEN * response.clarity >
                    best.support - BREAK_EVEN * best.clarity ||
                best.support < 0) {
                best = response;
                best_dx = dx;
                best_dy = dy;
            }
        }
    }
    match->score +=
        (claim(hypothesis, pattern, best_dx, best_dy) - BREAK_EVEN * best.clarity) / PIECE_PIXELS;
    match->weakest = float_min(match->weakest, best.support / best.clarity);
}

HypothesisScore evidence_score(const Evidence *evidence, const Position *after)
{
    Hypothesis hypothesis = {
        evidence, after, squares_changed(evidence->before, after), {{0}}, {{0}}};
    HypothesisScore match = {0, 1};
    SquareTemplate pattern;

    silhouettes_paint(&hypothesis.arrivals, &evidence->parallax, after, hypothesis.changed, 0);
    for (Bitboard rest = hypothesis.changed; rest;) {
        make_template(&pattern, &hypothesis, bitboard_pop(&rest));
        score_template(&match, &hypothesis, &pattern);
    }
    return match;
}

static void paint_halos(PixelMap *halos, const Evidence *evidence, const Position *after)
{
    Bitboard changed = squares_changed(evidence->before, after);

    memset(halos, 0, sizeof *halos);
    silhouettes_paint(halos, &evidence->parallax, evidence->before, changed, HALO);
    silhouettes_paint(halos, &evidence->parallax, after, changed, HALO);
}

/*
 * A piece that was only nudged or shaded still shows about as much of its colour as before. Pixels
 * that its neighbours may cover are left out.
 */
static bool piece_has_gone(const Evidence *evidence, const PixelMap *halos, Square square)
{
    const ChangeMaps *change = evidence->change;
    Color color = piece_color(piece_at(evidence->before, square));
    float before = 0;
    float now = 0;

    for (int i = 0; i < CELL * CELL; i++) {
        int index = square_pixel(square, i % CELL, i / CELL);
        float own = evidence->cover[index] & ~square_bit(square) ? 0 : 1 - halos->at[index] / 2;

        before += own * change->before.objects.at[index] *
                  segmentation_tone(&change->before, index, color);
        now += own * change->now.objects.at[index] * segmentation_tone(&change->now, index, color);
    }
    return now < 0.45f * before;
}

bool evidence_piece_has_gone(const Evidence *evidence, Square square)
{
    static const PixelMap no_halos;

    return piece_has_gone(evidence, &no_halos, square);
}

/* A nudge leaves the corners of a square as they were; a hand does not. */
static bool is_occluded(const PixelMap *changed, Square square)
{
    float sum = 0;

    for (int i = 0; i < CELL * CELL; i++)
        sum += changed->at[square_pixel(square, i % CELL, i / CELL)];
    return sum > 0.7f * CELL * CELL;
}

static Bitboard squares_above(const PixelMap *layer, Bitboard squares, float least)
{
    Bitboard above = 0;

    while (squares) {
        Square square = bitboard_pop(&squares);

        above |= pixel_map_mean(layer, square) > least ? square_bit(square) : 0;
    }
    return above;
}

/* Fingertips and sleeves rest on the very edge of the board, where no piece stands. */
static bool is_at_edge(int index, const Geometry *geometry)
{
    enum { EDGE = 2 * CELL / 5 };
    int x = index % VIEW_SIDE;
    int y = index / VIEW_SIDE;

    return int_min(x, geometry->files * CELL - 1 - x) < EDGE ||
           int_min(y, geometry->ranks * CELL - 1 - y) < EDGE;
}

/* `changed` is the firm change that the hypothesis does not explain. */
static Bitboard squares_under_hand(const Evidence *evidence, const PixelMap *changed)
{
    const ChangeMaps *change = evidence->change;
    PixelMap appeared;

    for (int i = 0; i < VIEW_PIXELS; i++) {
        appeared.at[i] = bitboard_has(change->unknown | change->ignored, pixel_square(i))
                             ? 0
                             : changed->at[i] * change->now.objects.at[i];
    }
    return hand_region_squares(&appeared, &change->shadow, evidence->before->geometry);
}

/* Of the smudged squares, the empty ones on which something has appeared. */
static Bitboard squares_invaded(const Evidence *evidence, const PixelMap *changed,
                                const Residuals *residuals)
{
    const float piece_sized = 0.18f;
    const ChangeMaps *change = evidence->change;
    PixelMap appeared = {{0}};

    /* The top of a nudged piece may now lean over another part of the next square. */
    silhouettes_paint(&appeared, &evidence->parallax, evidence->before, residuals->minor_changes,
                      HALO / 2);
    for (int i = 0; i < VIEW_PIXELS; i++) {
        float weight = evidence->cover[i]                          ? 0
                       : is_at_edge(i, evidence->before->geometry) ? 0.5f
                                                                   : 1;
        float shadow = bitboard_has(residuals->hand, pixel_square(i)) ? 0 : change->shadow.at[i];

        appeared.at[i] = weight * (1 - appeared.at[i]) * changed->at[i] *
                         (1 - change->leaving.at[i]) * change->now.objects.at[i] * (1 - shadow);
    }
    return squares_above(&appeared, residuals->minor_changes & ~occupied_squares(evidence->before),
                         piece_sized);
}

Residuals evidence_residuals(const Evidence *evidence, const Position *after)
{
    const float slight = 0.1f;
    const ChangeMaps *change = evidence->change;
    Bitboard explained =
        squares_changed(evidence->before, after) | change->unknown | change->ignored;
    Residuals residuals = {0};
    PixelMap halos, changed;

    paint_halos(&halos, evidence, after);
    for (int i = 0; i < VIEW_PIXELS; i++)
        changed.at[i] = (1 - halos.at[i]) * change->amount.firm.at[i];
    residuals.minor_changes = squares_above(&changed, after->geometry->area & ~explained, slight);
    if (!residuals.minor_changes)
        return residuals;
    residuals.hand = squares_under_hand(evidence, &changed);
    residuals.strays = squares_invaded(evidence, &changed, &residuals);
    residuals.strays |= residuals.minor_changes & change->occluded;
    for (Bitboard rest = residuals.minor_changes & occupied_squares(after); rest;) {
        Square square = bitboard_pop(&rest);

        if (is_occluded(&changed, square) || piece_has_gone(evidence, &halos, square))
            residuals.strays |= square_bit(square);
    }
    return residuals;
}

Bitboard evidence_reach(const Evidence *evidence, const Position *after)
{
    PixelMap halos;

    paint_halos(&halos, evidence, after);
    return squares_above(&halos, after->geometry->area, 0.15f);
}
