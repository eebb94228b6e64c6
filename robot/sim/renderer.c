#include "robot/sim/renderer.h"

#include "robot/vision/numbers.h"

enum { PROFILE_POINTS = 9, STAINS = 12, SPECKS = 60 };

/* A piece's radius at even steps of its height, as a share of its base's. */
static const float profiles[PIECE_TYPES][PROFILE_POINTS] = {
    [PAWN] = {1, 0.95f, 0.6f, 0.4f, 0.35f, 0.55f, 0.5f, 0.55f, 0.25f},
    [KNIGHT] = {1, 0.95f, 0.65f, 0.7f, 0.6f, 0.6f, 0.75f, 0.6f, 0.25f},
    [BISHOP] = {1, 0.9f, 0.5f, 0.35f, 0.3f, 0.55f, 0.5f, 0.4f, 0.12f},
    [ROOK] = {1, 0.95f, 0.7f, 0.58f, 0.55f, 0.55f, 0.7f, 0.72f, 0.72f},
    [QUEEN] = {1, 0.85f, 0.5f, 0.38f, 0.32f, 0.55f, 0.4f, 0.58f, 0.2f},
    [KING] = {1, 0.85f, 0.5f, 0.38f, 0.35f, 0.58f, 0.55f, 0.25f, 0.2f},
};

/* A horizontal circle, which a tilted camera sees squashed. */
typedef struct Disc {
    Vec2 centre;
    float radius, squash;
    float softness; /* The width of its edge, in pixels. */
    float opacity;
    float roundness; /* How much its side away from the light darkens. */
    Rgb color;
} Disc;

static uint8_t level_of(float value)
{
    return (uint8_t)clamped(value + 0.5f, 0, UINT8_MAX);
}

static Rgb scaled(Rgb color, float gain)
{
    return (Rgb){level_of((float)color.red * gain), level_of((float)color.green * gain),
                 level_of((float)color.blue * gain)};
}

static Rgb mixed(Rgb from, Rgb to, float share)
{
    return (Rgb){level_of(blend(from.red, to.red, share)),
                 level_of(blend(from.green, to.green, share)),
                 level_of(blend(from.blue, to.blue, share))};
}

static void paint_disc(Image *image, const Disc *disc)
{
    float reach = disc->radius + disc->softness;
    int right = int_min((int)(disc->centre.x + reach), image->width - 1);
    int bottom = int_min((int)(disc->centre.y + reach), image->height - 1);

    for (int y = int_max((int)(disc->centre.y - reach), 0); y <= bottom; y++) {
        for (int x = int_max((int)(disc->centre.x - reach), 0); x <= right; x++) {
            Vec2 out = {(float)x - disc->centre.x, ((float)y - disc->centre.y) / disc->squash};
            float inside = ramp(vec2_length(out) - disc->radius, disc->softness, -disc->softness);

            if (inside > 0) {
                float turned = (vec2_dot(out, out) / reach + out.x) / (2 * reach);

                *image_at(image, x, y) =
                    mixed(*image_at(image, x, y), scaled(disc->color, 1 - disc->roundness * turned),
                          inside * disc->opacity);
            }
        }
    }
}

static Disc disc_at(const SceneSetup *setup, Vec2 on_board, float height, float radius, Rgb color)
{
    Projected seen = scene_setup_project(setup, on_board, height);

    return (Disc){seen.at, radius * seen.scale, cosf(setup->tilt), 0.8f, 1, 0, color};
}

static void paint_shade(Image *image, const SceneSetup *setup, Vec2 on_board, float radius,
                        float depth)
{
    Disc shade = disc_at(setup, on_board, 0, radius, (Rgb){0, 0, 0});

    shade.softness = shade.radius / 2;
    shade.opacity = depth;
    paint_disc(image, &shade);
}

static Rgb surface_color(const SceneSetup *setup, Vec2 at)
{
    const float border = 0.5f;
    float outside = float_max(float_max(-at.x, at.x - (float)setup->files),
                              float_max(-at.y, at.y - (float)setup->ranks));

    if (outside >= 0)
        return outside < border ? setup->border : setup->table;

    Square square = square_at((int)at.x, (int)at.y);
    Random random = random_stream(setup->seed, (uint64_t)square + 1);
    float own = (float)random_unit(&random);
    float grain = sinf((25 + 20 * own) * at.x + 3 * at.y);

    return scaled(setup->squares[(square_file(square) + square_rank(square)) & 1],
                  0.97f + 0.06f * own + 0.025f * grain);
}

static void paint_backdrop(Renderer *renderer)
{
    const SceneSetup *setup = &renderer->setup;
    Grid grid = scene_setup_grid(setup);
    Homography to_board = homography_inverse(&grid.to_picture);
    Random random = random_stream(setup->seed, SQUARES + 1);

    for (int y = 0; y < setup->height; y++) {
        for (int x = 0; x < setup->width; x++) {
            Vec2 first = homography_apply(&to_board, (Vec2){(float)x - 0.25f, (float)y - 0.25f});
            Vec2 second = homography_apply(&to_board, (Vec2){(float)x + 0.25f, (float)y + 0.25f});

            *image_at(&renderer->backdrop, x, y) =
                mixed(surface_color(setup, first), surface_color(setup, second), 0.5f);
        }
    }
    for (int i = 0; i < STAINS; i++) {
        Vec2 at;

        at.x = (float)(random_unit(&random) * setup->files);
        at.y = (float)(random_unit(&random) * setup->ranks);
        paint_shade(&renderer->backdrop, setup, at, 0.04f + 0.06f * (float)random_unit(&random),
                    0.4f);
    }
}

bool renderer_init(Renderer *renderer, const SceneSetup *setup, Error *error)
{
    *renderer = (Renderer){.setup = *setup, .random = random_stream(setup->seed, SQUARES + 2)};
    if (!image_allocate(&renderer->backdrop, setup->width, setup->height, error))
        return false;
    paint_backdrop(renderer);
    return true;
}

void renderer_release(Renderer *renderer)
{
    image_free(&renderer->backdrop);
}

/* A stack of discs from the base up, which is also from the furthest to the nearest. */
static void paint_figure(Image *image, const SceneSetup *setup, const ScenePiece *figure)
{
    enum { SLICES = 2 * (PROFILE_POINTS - 1) };
    const float *profile = profiles[piece_type(figure->piece)];

    for (int i = 0; i <= SLICES; i++) {
        float along = figure->height * (float)i / SLICES;
        float radius = figure->radius * (profile[i / 2] + profile[(i + 1) / 2]) / 2;
        /* A piece tips over the rim of its base, so it lies beside where it stood. */
        float aside = figure->fallen ? figure->radius + float_max(along, figure->radius) : 0;
        Vec2 at = vec2_along(figure->at, (Vec2){0.8f, 0.6f}, aside);
        Disc slice = disc_at(setup, at, figure->fallen ? figure->radius : along, radius,
                             setup->pieces[piece_color(figure->piece)]);

        slice.roundness = 0.4f;
        paint_disc(image, &slice);
    }
}

static void paint_figures(Image *image, const SceneSetup *setup, const Scene *scene)
{
    float nearness[MAX_SCENE_PIECES];

    for (int i = 0; i < scene->count; i++) {
        const ScenePiece *figure = &scene->pieces[i];

        nearness[i] = scene_setup_project(setup, figure->at, 0).scale;
        paint_shade(image, setup, vec2_along(figure->at, setup->shadow, figure->height / 2),
                    figure->radius, 0.25f);
    }
    for (int painted = 0; painted < scene->count; painted++) {
        int furthest = 0;

        for (int i = 1; i < scene->count; i++)
            furthest = nearness[i] < nearness[furthest] ? i : furthest;
        paint_figure(image, setup, &scene->pieces[furthest]);
        nearness[furthest] = INFINITY;
    }
}

/* An arm that reaches in from the nearer end of the board. */
static void paint_hand(Image *image, const SceneSetup *setup, Vec2 hand)
{
    enum { JOINTS = 24 };
    Vec2 toward_elbow = {0.12f, 2 * hand.y < (float)setup->ranks ? -0.3f : 0.3f};

    paint_shade(image, setup, vec2_along(hand, setup->shadow, 2), 1.2f, 0.3f);
    for (int i = JOINTS; i >= 0; i--) {
        Disc joint = disc_at(setup, vec2_along(hand, toward_elbow, (float)i), 1.8f,
                             i < 4 ? 0.8f : 0.6f, (Rgb){205, 150, 125});

        joint.roundness = 0.15f;
        paint_disc(image, &joint);
    }
}

/* What a disc covers on its way from one place and size to another. */
static void paint_capsule(Image *image, const Disc *from, const Disc *to)
{
    Vec2 axis = vec2_minus(to->centre, from->centre);
    float per_length = 1 / (vec2_dot(axis, axis) + 1e-3f);
    float reach = float_max(from->radius, to->radius) + from->softness;
    int left = int_max((int)(float_min(from->centre.x, to->centre.x) - reach), 0);
    int top = int_max((int)(float_min(from->centre.y, to->centre.y) - reach), 0);
    int right = int_min((int)(float_max(from->centre.x, to->centre.x) + reach), image->width - 1);
    int bottom = int_min((int)(float_max(from->centre.y, to->centre.y) + reach), image->height - 1);

    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            Vec2 offset = vec2_minus(vec2_at(x, y), from->centre);
            float share = clamped(vec2_dot(offset, axis) * per_length, 0, 1);
            Vec2 out = vec2_along(offset, axis, -share);
            float squared = vec2_dot(out, out) / (reach * reach);

            if (squared >= 1)
                continue;

            float inside = ramp(vec2_length(out) - blend(from->radius, to->radius, share),
                                from->softness, -from->softness);

            *image_at(image, x, y) =
                mixed(*image_at(image, x, y), scaled(from->color, 1 - from->roundness * squared),
                      inside * from->opacity);
        }
    }
}

static void paint_rod(Image *image, const SceneSetup *setup, const Rod *rod, bool is_shadow)
{
    Disc ends[2];

    for (int i = 0; i < 2; i++) {
        Vec2 on_table = vec2_along(rod->ends[i], setup->shadow, rod->heights[i]);

        ends[i] = is_shadow
                      ? disc_at(setup, on_table, 0, rod->radius, (Rgb){0, 0, 0})
                      : disc_at(setup, rod->ends[i], rod->heights[i], rod->radius, rod->color);
    }
    ends[0].roundness = 0.25f;
    if (is_shadow) {
        ends[0].softness = ends[0].radius / 2;
        ends[0].opacity = 0.2f;
    }
    paint_capsule(image, &ends[0], &ends[1]);
}

/* From -1 to 1. */
static float wobble(Random *random)
{
    return 2 * (float)random_unit(random) - 1;
}

/* The light falls off from one bright place, and the exposure drifts. */
static void add_sensor_noise(Image *image, Renderer *renderer, float shadow_depth)
{
    Random fixed = random_stream(renderer->setup.seed, SQUARES + 3);
    Random *random = &renderer->random;
    float bright_x = (float)random_unit(&fixed);
    float bright_y = (float)random_unit(&fixed) + 0.05f * wobble(random);
    float exposure = 1 + 0.06f * wobble(random);
    float warmth = 1 + 0.03f * wobble(random);

    /* The difference of two random bytes has a standard deviation of about 104. */
    float noise = renderer->setup.noise / 104;

    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            float across = (float)x / (float)image->width;
            Vec2 off = {across - bright_x, (float)y / (float)image->height - bright_y};
            float gain = exposure * (1 - 0.4f * vec2_dot(off, off)) *
                         (1 - shadow_depth * ramp(across, 0.35f, 0.65f) / 2);
            uint64_t bits = random_next(random);
            float base = (float)(bits & 255);
            Rgb *pixel = image_at(image, x, y);

            *pixel = (Rgb){
                level_of((float)pixel->red * gain * warmth +
                         noise * ((float)(bits >> 8 & 255) - base)),
                level_of((float)pixel->green * gain + noise * ((float)(bits >> 16 & 255) - base)),
                level_of((float)pixel->blue * gain / warmth +
                         noise * ((float)(bits >> 24 & 255) - base))};
        }
    }
    for (int i = 0; i < SPECKS; i++)
        image->pixels[random_below(random, image->width * image->height)] =
            scaled((Rgb){255, 255, 255}, (float)(i % 2));
}

bool renderer_draw(Renderer *renderer, Image *out, const Scene *scene, Error *error)
{
    if (!image_copy(out, &renderer->backdrop, error))
        return false;
    paint_figures(out, &renderer->setup, scene);
    for (int i = 0; i < scene->rod_count; i++)
        paint_rod(out, &renderer->setup, &scene->rods[i], true);
    if (scene->has_hand)
        paint_hand(out, &renderer->setup, scene->hand);
    for (int i = 0; i < scene->rod_count; i++)
        paint_rod(out, &renderer->setup, &scene->rods[i], false);
    add_sensor_noise(out, renderer, scene->shadow_depth);
    return true;
}
