#include "robot/commands/hand_trial.h"

#include "board/game/game.h"
#include "robot/commands/random_game.h"
#include "robot/motion/trajectory.h"
#include "robot/sim/sim_camera.h"
#include "robot/sim/sim_pacer.h"
#include "robot/vision/numbers.h"

enum { HANDS_PER_GAME = 4, LATEST_HAND_FRAME = 35 }; /* Even a short move takes longer. */

#define HAND_SPEED_MM_S 500.0
#define HAND_RADIUS_MM 30.0
#define HAND_HEIGHT_MM 60.0

/* A hand that comes straight in from White's half of the table, and stops over the board. */
typedef struct HandPath {
    Vec2 target, outward;
    float distance; /* Of the fingertips from the target, in squares. */
    int first_frame;
    Rgb color;
} HandPath;

typedef struct HandTrial {
    Rig *rig;
    SimView view;
    HandWatch watch;
    Random random;
    Color person;

    bool has_hand;
    HandPath hand;
    int frame;          /* Of this move. */
    int frames_in_view; /* Of the hand, up to the halt. */
} HandTrial;

static float in_squares(const HandTrial *trial, double length_mm)
{
    return (float)(length_mm / layout_square_mm(&trial->rig->profile.layout));
}

static bool is_watched(const SceneSetup *setup, Vec2 over, float height)
{
    Grid grid = scene_setup_grid(setup);
    Homography to_board = homography_inverse(&grid.to_picture);
    Vec2 pixel = scene_setup_project(setup, over, height).at;
    Vec2 at = homography_apply(&to_board, pixel);

    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < (float)setup->width &&
           pixel.y < (float)setup->height && float_min(at.x, at.y) > -INTRUSION_MARGIN &&
           float_max(at.x - (float)setup->files, at.y - (float)setup->ranks) < INTRUSION_MARGIN;
}

static HandPath choose_hand(HandTrial *trial)
{
    static const Rgb colors[] = {{235, 195, 170}, {205, 150, 125}, {150, 100, 70}, {85, 55, 42}};
    const SceneSetup *setup = &trial->view.setup;
    Random *random = &trial->random;
    float bearing = (float)(random_unit(random) * M_PI);
    HandPath hand = {.outward = {cosf(bearing), -sinf(bearing)}};

    hand.target.x = (float)(random_unit(random) * setup->files);
    hand.target.y = (float)(random_unit(random) * setup->ranks / 2);
    hand.first_frame = 1 + random_below(random, LATEST_HAND_FRAME);
    hand.color = colors[random_below(random, LENGTH(colors))];
    while (is_watched(setup, vec2_along(hand.target, hand.outward, hand.distance),
                      in_squares(trial, HAND_HEIGHT_MM)))
        hand.distance += 0.05f;
    hand.distance +=
        (float)random_unit(random) * in_squares(trial, HAND_SPEED_MM_S * SIM_WATCH_FRAME_MS / 1000);
    return hand;
}

static void advance_hand(HandTrial *trial)
{
    HandPath *hand = &trial->hand;
    float radius = in_squares(trial, HAND_RADIUS_MM), height = in_squares(trial, HAND_HEIGHT_MM);

    hand->distance = float_max(
        hand->distance - in_squares(trial, HAND_SPEED_MM_S * SIM_WATCH_FRAME_MS / 1000), 0);

    Vec2 tip = vec2_along(hand->target, hand->outward, hand->distance);

    trial->view.forearm =
        (Rod){{vec2_along(tip, hand->outward, radius), vec2_along(tip, hand->outward, 20)},
              {height, height},
              radius,
              hand->color};
    trial->frames_in_view += is_watched(&trial->view.setup, tip, height);
}

static void on_tick(void *context, const Simulator *simulator)
{
    HandTrial *trial = context;

    if (!trial->watch.is_running || trial->watch.has_halted ||
        simulator->ticks % (SIM_WATCH_FRAME_MS / TICK_MS) != 0)
        return;
    if (trial->has_hand && ++trial->frame >= trial->hand.first_frame)
        advance_hand(trial);
    hand_watch_poll(&trial->watch);
}

/* After a halt, which the watch then records, the move is finished unwatched. */
static bool move_watched(HandTrial *trial, const Position *position, Move move, Error *error)
{
    Robot *robot = trial->rig->robot;
    Grid grid = scene_setup_grid(&trial->view.setup);

    trial->frame = trial->frames_in_view = 0;
    if (!hand_watch_prepare(&trial->watch, &grid, trial->view.setup.width, error) ||
        !hand_watch_start(&trial->watch, error))
        return false;

    bool moved = robot_move(robot, position, move, error);

    hand_watch_stop(&trial->watch);
    robot_cancel_halt(robot);
    trial->view.forearm.radius = 0;
    return moved || (trial->watch.has_halted && robot_move(robot, position, move, error));
}

static bool play_ply(HandTrial *trial, const Position *position, Move move, Error *error)
{
    Position after;

    position_make(&after, position, move);
    trial->watch.has_halted = false;
    return (position->side == trial->person
                ? robot_note_move(trial->rig->robot, position, move, error)
                : move_watched(trial, position, move, error)) &&
           robot_verify(trial->rig->robot, &after, error);
}

static bool count_false_stops(HandTrial *trial, HandTrialStats *stats, Game *game, int max_plies,
                              Error *error)
{
    while (game_result(game) == RESULT_NONE && game_plies(game) < max_plies) {
        const Position *position = game_position(game);
        Move move = random_game_choose_move(position, &trial->random);

        if (!play_ply(trial, position, move, error))
            return false;
        stats->moves += position->side != trial->person;
        stats->false_stops += trial->watch.has_halted;
        if (!game_play(game, move, error))
            return false;
        game_claim_draw(game);
    }
    stats->frames += trial->watch.frames;
    return true;
}

static bool time_reactions(HandTrial *trial, HandTrialStats *stats, const Game *game, Error *error)
{
    trial->has_hand = true;
    for (int ply = 0; ply < int_min(game_plies(game), 2 * HANDS_PER_GAME); ply++) {
        const Position *position = game_position_at(game, ply);

        trial->hand = choose_hand(trial);
        if (!play_ply(trial, position, game_move_at(game, ply), error))
            return false;
        if (position->side == trial->person)
            continue;
        stats->hands++;
        if (trial->watch.has_halted && trial->frames_in_view <= LONGEST_REACTION_FRAMES)
            stats->reactions[trial->frames_in_view]++;
        else
            stats->missed++;
    }
    return true;
}

bool hand_trial_play(HandTrialStats *stats, Rig *rig, uint64_t seed, int max_plies, Error *error)
{
    HandTrial trial = {.rig = rig,
                       .person = stats->games % 2 ? BLACK : WHITE,
                       .watch = {.robot = rig->robot, .is_stepped = true},
                       .random = random_stream(seed, (uint64_t)stats->games)};
    Position start;

    if (!profile_position(&start, &rig->profile, NULL, error))
        return false;
    sim_view_init(&trial.view, &rig->simulator->table, random_next(&trial.random));
    trial.watch.camera = sim_camera_open(&trial.view, SIM_WATCH_SHRINK, 0, error);
    rig->simulator->on_tick = on_tick;
    rig->simulator->tick_context = &trial;

    Game *game = game_create(&start, profile_variant(&rig->profile));
    bool sound = trial.watch.camera && (game || error_set(error, "there is no memory")) &&
                 robot_assume(rig->robot, &start, error) &&
                 count_false_stops(&trial, stats, game, max_plies, error) &&
                 robot_assume(rig->robot, &start, error) &&
                 time_reactions(&trial, stats, game, error);

    rig->simulator->on_tick = NULL;
    camera_destroy(trial.watch.camera);
    game_destroy(game);
    stats->games += sound;
    return sound || error_prefix(error, "game %d", stats->games + 1);
}
