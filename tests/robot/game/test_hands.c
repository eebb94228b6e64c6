/* Hands and Stop, through a session on a simulated table. All goes by the simulator's clock. */
#include "robot/commands/hand_trial.h"
#include "robot/game/table_game.h"
#include "robot/sim/sim_camera.h"
#include "robot/sim/sim_pacer.h"
#include "tests/robot/rig.h"

enum { MAX_PROMPTS = 8 };

typedef enum Mishap { HAND_WHILE_THINKING, HAND_MID_MOVE, STOP_MID_MOVE } Mishap;

/* The robot has White, and plays Nf3. The test is its engine, its remote and its person. */
typedef struct Bench {
    Player engine;
    Rig *rig;
    RobotSession session;
    SimView view;
    SimPacer pacer;
    Mishap mishap;

    int moving_ticks; /* For which the arm has had clearance. */
    int ticks_at_mishap;
    PromptKind prompts[MAX_PROMPTS];
    int prompt_count;
} Bench;

/* From beside the board, so that it is clear of the arm wherever that is. */
static void hold_hand(Bench *bench, bool is_there)
{
    bench->view.forearm = (Rod){{{0.5f, 1}, {-9, -4}}, {1, 1}, is_there ? 1 : 0, {205, 120, 125}};
}

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    Bench *bench = (Bench *)player;

    (void)error;
    hold_hand(bench, bench->mishap == HAND_WHILE_THINKING);
    *decision = (Decision){ACTION_MOVE, move_in(game_position(turn->game), "g1f3"), NO_SCORE};
    return true;
}

static void on_tick(void *context, const Simulator *simulator)
{
    Bench *bench = context;

    bench->moving_ticks += bench->session.stage == STAGE_ARM_MOVING;
    if (simulator->table.is_held && bench->prompt_count == 0 && !bench->ticks_at_mishap) {
        bench->ticks_at_mishap = bench->moving_ticks;
        hold_hand(bench, bench->mishap == HAND_MID_MOVE);
        if (bench->mishap == STOP_MID_MOVE)
            session_stop(&bench->session);
    }
    sim_pacer_tick(&bench->pacer, simulator);
}

/* Says yes to a halt with the hand still there, and takes it away only when asked to. */
static bool answer(void *context, TypedLine *line, int wait_ms)
{
    Bench *bench = context;
    PromptKind kind = bench->session.prompt.kind;
    bool is_new = bench->prompt_count == 0 || bench->prompts[bench->prompt_count - 1] != kind;

    (void)wait_ms;
    *line = (TypedLine){"yes"};
    if (bench->session.stage == STAGE_PERSON) {
        *line = (TypedLine){"quit"};
        return true;
    }
    if (kind == PROMPT_NONE || bench->session.stage == STAGE_CHECKING || !is_new)
        return false;
    ck_assert_int_lt(bench->prompt_count, MAX_PROMPTS);
    bench->prompts[bench->prompt_count++] = kind;
    if (bench->mishap == HAND_WHILE_THINKING)
        ck_assert_int_eq(bench->moving_ticks, 0);
    else
        ck_assert(bench->rig->simulator->table.is_held &&
                  bench->moving_ticks - bench->ticks_at_mishap < 100);
    if (kind == PROMPT_IN_THE_WAY)
        hold_hand(bench, false);
    return kind != PROMPT_IN_THE_WAY;
}

static void assert_prompts(Machine machine, Mishap mishap, PromptKind first, PromptKind second)
{
    Rig *rig = simulated(machine_path(machine).text);
    Position start = position_on(&rig->profile, NULL);
    Bench bench = {.engine.decide = decide, .rig = rig, .mishap = mishap};
    RobotSession *session = &bench.session;
    Error error;

    sim_view_init(&bench.view, &rig->simulator->table, 1);
    *session = (RobotSession){
        .game = game_create(&start, profile_variant(&rig->profile)),
        .person = BLACK,
        .robot = rig->robot,
        .keyboard.closed = true,
        .vision.camera = sim_camera_open(&bench.view, 2, 0, &error),
        .watch = {.camera = sim_camera_open(&bench.view, SIM_WATCH_SHRINK, 0, &error),
                  .robot = rig->robot,
                  .is_stepped = true},
        .remote = {.read = answer, .context = &bench}};
    bench.pacer.watch = &session->watch;
    rig->simulator->on_tick = on_tick;
    rig->simulator->tick_context = &bench;
    assert_ok(
        game_record_open(&session->record, scratch_file("game.pgn", "", 0).text, true, &error) &&
            robot_assume(rig->robot, &start, &error) &&
            table_game_play(session, &bench.engine, true, &error),
        error);
    ck_assert_int_eq(bench.prompts[0], first);
    ck_assert_int_eq(bench.prompts[1], second);
    ck_assert_int_eq(bench.prompts[2], PROMPT_NONE);
    ck_assert_int_eq(game_plies(session->game), 1);
    assert_ok(sim_table_matches(&rig->simulator->table, game_position(session->game), &error),
              error);

    camera_destroy(session->watch.camera);
    board_camera_release(&session->vision);
    game_record_release(&session->record);
    game_destroy(session->game);
    close_rig(rig);
}

static const Machine machines[] = {ARM_8X6, ARM_SO101, GRBL};

START_TEST(the_arm_does_not_start_under_a_hand)
{
    assert_prompts(GRBL, HAND_WHILE_THINKING, PROMPT_IN_THE_WAY, PROMPT_NONE);
}
END_TEST

START_TEST(a_hand_pauses_the_arm_until_a_yes_and_until_it_has_gone)
{
    assert_prompts(ARM_SO101, HAND_MID_MOVE, PROMPT_HALTED, PROMPT_IN_THE_WAY);
}
END_TEST

START_TEST(stop_halts_a_carried_piece_and_the_move_is_then_finished)
{
    for (int i = 0; i < LENGTH(machines); i++)
        assert_prompts(machines[i], STOP_MID_MOVE, PROMPT_HALTED, PROMPT_STOPPED);
}
END_TEST

START_TEST(the_arm_alone_stops_nothing_and_most_hands_do)
{
    HandTrialStats stats = {0};
    Error error;

    for (int i = 0; i < LENGTH(machines); i++) {
        Rig *rig = simulated(machine_path(machines[i]).text);

        assert_ok(hand_trial_play(&stats, rig, 0, 6, &error), error);
        close_rig(rig);
    }
    ck_assert_int_eq(stats.moves, 9);
    ck_assert_int_eq(stats.false_stops, 0);
    ck_assert_int_ge(stats.reactions[1] + stats.reactions[2] + stats.reactions[3], 7);
}
END_TEST

TEST_MAIN(the_arm_does_not_start_under_a_hand,
          a_hand_pauses_the_arm_until_a_yes_and_until_it_has_gone,
          stop_halts_a_carried_piece_and_the_move_is_then_finished,
          the_arm_alone_stops_nothing_and_most_hands_do)
