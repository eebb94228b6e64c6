#include "robot/vision/evidence.h"

#include <string.h>

/* People set a piece down up to this many samples from the middle of its square. */
enum { OFF_CENTRE = 3 };

/* The share of a silhouette that must have changed before it counts in an idea's favour. */
static const float BREAK_EVEN = 0.3f;

/* The samples of a typical piece that change when it moves. */
static const float PIECE_SAMPLES = 0.25f * CELL * CELL;

/* How far beyond its silhouette an off-centre piece and its shadow may reach, in squares. */
static const float HALO = 0.22f;

/* The weight of a sample in which another piece may be what is seen. */
static const float UNCLEAR = 0.25f;

/* One idea being weighed. */
typedef struct Trial {
    const Evidence *evidence;
    const Position *after;
    Bitboard changed;
    Layer arrivals; /* Where the pieces that came now stand. */
    Layer credit;   /* What each sample has earned, so that none is counted twice. */
} Trial;

/* The part that one square plays in an idea. */
typedef struct Role {
    Piece was, is;
    Bitboard bystanders; /* Squares whose pieces stayed... */
    Bitboard screens;    /* ...and those of them nearer the camera. */
    Bitboard movers;     /* The other squares that changed. */
    bool is_lone_mover;
    Silhouette silhouette;
} Role;

/* What a sample says for a role, and how well it could have shown anything. */
typedef struct Testimony {
    float support, clarity;
} Testimony;

void evidence_init(Evidence *evidence, const Change *change, const Position *before,
                   const Lean *lean)
{
    Silhouette silhouette;

    evidence->change = change;
    evidence->before = before;
    evidence->lean = *lean;
    memset(evidence->cover, 0, sizeof evidence->cover);
    for (Bitboard rest = occupied_squares(before); rest;) {
        Square square = bitboard_pop(&rest);

        silhouette_draw(&silhouette, lean_at(lean, before->geometry, square), square,
                        piece_type(piece_at(before, square)), 0);
        for (int i = 0; i < silhouette.count; i++) {
            int index = covered_index(silhouette.samples[i], 0, 0, before->geometry);

            if (index >= 0)
                evidence->cover[index] |= square_bit(square);
        }
    }
}

static void cast_role(Role *role, const Trial *trial, Square square)
{
    const Position *before = trial->evidence->before;
    Vec2 lean = lean_at(&trial->evidence->lean, before->geometry, square);

    role->was = piece_at(before, square);
    role->is = piece_at(trial->after, square);
    role->bystanders = occupied_squares(before) & ~trial->changed;
    role->movers = trial->changed & ~square_bit(square);
    role->is_lone_mover = bitboard_count(role->movers) == 1;
    role->screens = 0;
    for (Bitboard rest = role->bystanders; rest;) {
        Square other = bitboard_pop(&rest);

        if (vec2_dot(vec2_minus(square_centre(square), square_centre(other)), lean) > 0)
            role->screens |= square_bit(other);
    }
    silhouette_draw(&role->silhouette, lean, square,
                    piece_type(role->is != NO_PIECE ? role->is : role->was), 0);
}

static Testimony testify(const Trial *trial, const Role *role, int index)
{
    const Change *change = trial->evidence->change;
    Bitboard cover = trial->evidence->cover[index];
    float clarity = cover & role->screens ? UNCLEAR : 1;
    float amount = change->amount.any.at[index];

    if (role->is == NO_PIECE) {
        float covered_now = cover & role->bystanders ? 0.7f : trial->arrivals.at[index];
        float bared = change->leaving.at[index] * (1 - 0.7f * change->now.objects.at[index]);

        /* Where one piece would stand both before and after, a shadow would pass for its move. */
        if (role->is_lone_mover)
            clarity *= 1 - trial->arrivals.at[index];
        return (Testimony){amount * greater(bared, covered_now), clarity};
    }

    float tone = contents_tone(&change->now, index, piece_color(role->is));
    bool was_bare = role->was == NO_PIECE && !cover;
    float presence = was_bare ? 1 - change->leaving.at[index] : change->now.objects.at[index];

    /* Taking a piece away may reveal another behind it, and a mover may not have left yet. */
    if ((role->was != NO_PIECE && cover & role->bystanders) ||
        (role->is_lone_mover && cover & role->movers))
        clarity = UNCLEAR;
    return (Testimony){amount * presence * tone, clarity};
}

static Testimony hear_all(const Trial *trial, const Role *role, int dx, int dy)
{
    Testimony sum = {0, 1};

    for (int i = 0; i < role->silhouette.count; i++) {
        Covered sample = role->silhouette.samples[i];
        int index = covered_index(sample, dx, dy, trial->after->geometry);

        if (index >= 0) {
            Testimony testimony = testify(trial, role, index);

            sum.support += sample.weight * testimony.clarity * testimony.support;
            sum.clarity += sample.weight * testimony.clarity;
        }
    }
    return sum;
}

/* Returns the support that no other role has claimed yet. */
static float claim(Trial *trial, const Role *role, int dx, int dy)
{
    float earned = 0;

    for (int i = 0; i < role->silhouette.count; i++) {
        Covered sample = role->silhouette.samples[i];
        int index = covered_index(sample, dx, dy, trial->after->geometry);

        if (index >= 0) {
            Testimony testimony = testify(trial, role, index);
            float fresh = greater(
                sample.weight * testimony.clarity * testimony.support - trial->credit.at[index], 0);

            trial->credit.at[index] += fresh;
            earned += fresh;
        }
    }
    return earned;
}

/* Tries the piece at nine places on its square, and adds the best to the fit. */
static void weigh_role(Fit *fit, Trial *trial, const Role *role)
{
    Testimony best = {-1, 1};
    int best_dx = 0, best_dy = 0;

    for (int dy = -OFF_CENTRE; dy <= OFF_CENTRE; dy += OFF_CENTRE) {
        for (int dx = -OFF_CENTRE; dx <= OFF_CENTRE; dx += OFF_CENTRE) {
            Testimony heard = hear_all(trial, role, dx, dy);

            if (heard.support - BREAK_EVEN * heard.clarity >
                    best.support - BREAK_EVEN * best.clarity ||
                best.support < 0) {
                best = heard;
                best_dx = dx;
                best_dy = dy;
            }
        }
    }
    fit->score +=
        (claim(trial, role, best_dx, best_dy) - BREAK_EVEN * best.clarity) / PIECE_SAMPLES;
    fit->weakest = lesser(fit->weakest, best.support / best.clarity);
}

Fit evidence_weigh(const Evidence *evidence, const Position *after)
{
    Trial trial = {evidence, after, squares_changed(evidence->before, after), {{0}}, {{0}}};
    Fit fit = {0, 1};
    Role role;

    silhouettes_paint(&trial.arrivals, &evidence->lean, after, trial.changed, 0);
    for (Bitboard rest = trial.changed; rest;) {
        cast_role(&role, &trial, bitboard_pop(&rest));
        weigh_role(&fit, &trial, &role);
    }
    return fit;
}

static void paint_halos(Layer *halos, const Evidence *evidence, const Position *after)
{
    Bitboard changed = squares_changed(evidence->before, after);

    memset(halos, 0, sizeof *halos);
    silhouettes_paint(halos, &evidence->lean, evidence->before, changed, HALO);
    silhouettes_paint(halos, &evidence->lean, after, changed, HALO);
}

/*
 * A piece that was only nudged or shaded still shows about as much of its colour as before. Samples
 * that its neighbours may cover are left out.
 */
static bool piece_has_gone(const Evidence *evidence, const Layer *halos, Square square)
{
    const Change *change = evidence->change;
    Color color = piece_color(piece_at(evidence->before, square));
    float before = 0;
    float now = 0;

    for (int i = 0; i < CELL * CELL; i++) {
        int index = square_sample(square, i % CELL, i / CELL);
        float own = evidence->cover[index] & ~square_bit(square) ? 0 : 1 - halos->at[index] / 2;

        before +=
            own * change->before.objects.at[index] * contents_tone(&change->before, index, color);
        now += own * change->now.objects.at[index] * contents_tone(&change->now, index, color);
    }
    return now < 0.45f * before;
}

/* A nudge leaves the corners of a square as they were; a hand does not. */
static bool is_blanketed(const Layer *changed, Square square)
{
    float sum = 0;

    for (int i = 0; i < CELL * CELL; i++)
        sum += changed->at[square_sample(square, i % CELL, i / CELL)];
    return sum > 0.7f * CELL * CELL;
}

static Bitboard squares_above(const Layer *layer, Bitboard squares, float least)
{
    Bitboard above = 0;

    while (squares) {
        Square square = bitboard_pop(&squares);

        above |= layer_mean(layer, square) > least ? square_bit(square) : 0;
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

/* Of the smudged squares, the empty ones on which something has appeared. */
static Bitboard squares_invaded(const Evidence *evidence, const Layer *changed, Bitboard smudges)
{
    const float piece_sized = 0.18f;
    const Change *change = evidence->change;
    Layer appeared = {{0}};

    /* The top of a nudged piece may now lean over another part of the next square. */
    silhouettes_paint(&appeared, &evidence->lean, evidence->before, smudges, HALO / 2);
    for (int i = 0; i < VIEW_SAMPLES; i++) {
        float weight = evidence->cover[i]                          ? 0
                       : is_at_edge(i, evidence->before->geometry) ? 0.5f
                                                                   : 1;

        appeared.at[i] = weight * (1 - appeared.at[i]) * changed->at[i] *
                         (1 - change->leaving.at[i]) * change->now.objects.at[i];
    }
    return squares_above(&appeared, smudges & ~occupied_squares(evidence->before), piece_sized);
}

Leftovers evidence_leftovers(const Evidence *evidence, const Position *after)
{
    const float slight = 0.1f;
    const Change *change = evidence->change;
    Bitboard explained =
        squares_changed(evidence->before, after) | change->unknown | change->excused;
    Leftovers leftovers;
    Layer halos, changed;

    paint_halos(&halos, evidence, after);
    for (int i = 0; i < VIEW_SAMPLES; i++)
        changed.at[i] = (1 - halos.at[i]) * change->amount.firm.at[i];
    leftovers.smudges = squares_above(&changed, after->geometry->area & ~explained, slight);
    leftovers.strays =
        leftovers.smudges ? squares_invaded(evidence, &changed, leftovers.smudges) : 0;
    leftovers.strays |= leftovers.smudges & change->veiled;
    for (Bitboard rest = leftovers.smudges & occupied_squares(after); rest;) {
        Square square = bitboard_pop(&rest);

        if (is_blanketed(&changed, square) || piece_has_gone(evidence, &halos, square))
            leftovers.strays |= square_bit(square);
    }
    return leftovers;
}

Bitboard evidence_reach(const Evidence *evidence, const Position *after)
{
    Layer halos;

    paint_halos(&halos, evidence, after);
    return squares_above(&halos, after->geometry->area, 0.15f);
}
