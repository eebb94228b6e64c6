/* Each fault, at moments all through a capture: a hold, a message, and then the rest of the move.
 */
#include "robot/plan/table_state.h"
#include "tests/robot/rig.h"

#define FEN "r1bqkbnr/ppp1pppp/2n5/3p4/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 0 1"

/* After one move, so that a gantry has homed. */
static Rig *ready_to_capture(const char *path, const char *state, Position *position)
{
    Rig *rig = open_rig(path, state, false);

    *position = position_on(&rig->profile, FEN);
    ck_assert(robot_assume(rig->robot, position, NULL));
    arm_plays(rig, position, "a3");
    return rig;
}

static void let_time_pass(Simulator *simulator, int ticks)
{
    while (ticks--)
        simulator_tick(simulator);
}

static void lift_head_clear(Simulator *simulator)
{
    sim_table_grip(&simulator->table, false);
    simulator->joints.at[2] = simulator->profile->rest.z;
    simulator->fault = FAULT_RESET;
    let_time_pass(simulator, 2);
}

/* No software keeps a limp or blocked arm from harming the pieces near it. */
static bool can_do_harm(Machine machine, Fault fault)
{
    return fault == FAULT_STALL || (fault == FAULT_RESET && machine == ARM_SO101);
}

static void check_hold_and_resume(Machine machine, Fault fault, int after_ms, int counts[2])
{
    static const char *const causes[FAULTS] = {"", "does not answer", "unplugged", "was reset",
                                               "", "stalled",         "overheated"};
    Path path = machine_path(machine);
    Position position;
    Rig *rig = ready_to_capture(path.text, NULL, &position);
    Simulator *simulator = rig->simulator;
    SimTable *table = &simulator->table;
    Move move = move_in(&position, "dxe4");
    Error error;

    if (simulator_can_have(simulator, fault))
        simulator_schedule(simulator, fault, after_ms);
    if (robot_move(rig->robot, &position, move, &error)) {
        close_rig(rig);
        return;
    }
    counts[0]++;
    assert_contains(error.message, causes[fault]);
    assert_contains(error.message,
                    robot_arrangement(rig->robot)->held == NO_PIECE ? "No piece" : " pawn from ");
    let_time_pass(simulator, 300);

    Point held_at = table->tool.point;

    let_time_pass(simulator, 300);
    ck_assert_double_lt(point_distance(table->tool.point, held_at), 2);
    simulator->fault = FAULT_NONE;
    let_time_pass(simulator, 2);
    if (machine == GRBL_MAGNET && table->dropped) {
        assert_contains(error.message, "may have fallen");
        table->dropped = 0;
    }
    if (machine == GRBL && (fault == FAULT_RESET || fault == FAULT_ALARM)) {
        /* The spring closes the gripper wherever it is. As told, a person frees it to home. */
        if (fault == FAULT_RESET && robot_arrangement(rig->robot)->held == NO_PIECE)
            lift_head_clear(simulator);
        table->missed = 0;
    }
    if (!can_do_harm(machine, fault) || table->knocked + table->dropped == 0) {
        ck_assert_msg(robot_move(rig->robot, &position, move, &error),
                      "machine %d, %s at %d ms: %s", machine, fault_name(fault), after_ms,
                      error.message);
        position_play(&position, move);
        ck_assert_msg(sim_table_matches(table, &position, &error), "machine %d, %s at %d ms: %s",
                      machine, fault_name(fault), after_ms, error.message);
        counts[1]++;
    }
    close_rig(rig);
}

static void check_faults(Machine machine, Fault first, Fault end)
{
    Rig *rig = simulated(machine_path(machine).text);

    for (Fault fault = first; fault < end; fault++) {
        int counts[2] = {0};

        if (!simulator_can_have(rig->simulator, fault))
            continue;
        for (int after_ms = 10; after_ms < 9000; after_ms += 9000 / CASES(29))
            check_hold_and_resume(machine, fault, after_ms, counts);
        ck_assert_msg(counts[0] >= CASES(15) && counts[1] >= CASES(10),
                      "machine %d, %s: %d held, %d resumed", machine, fault_name(fault), counts[0],
                      counts[1]);
    }
    close_rig(rig);
}

START_TEST(every_fault_ends_in_a_hold_from_which_the_move_is_finished)
{
    for (Machine machine = ARM_8X8; machine < MACHINES; machine++) {
        if (machine != ARM_SO101)
            check_faults(machine, FAULT_SILENCE, FAULTS);
    }
}
END_TEST

START_TEST(the_so101_holds_and_finishes_after_a_fault_of_its_link)
{
    check_faults(ARM_SO101, FAULT_SILENCE, FAULT_ALARM);
}
END_TEST

START_TEST(the_so101_holds_and_finishes_after_a_fault_of_a_servo)
{
    check_faults(ARM_SO101, FAULT_ALARM, FAULTS);
}
END_TEST

START_TEST(a_halt_holds_and_a_finished_move_is_not_made_again)
{
    for (Machine machine = ARM_8X8; machine < MACHINES; machine++) {
        Path path = machine_path(machine);
        Position position;
        Rig *rig = ready_to_capture(path.text, NULL, &position);
        Position before = position;
        Move move = move_in(&position, "dxe4");
        Error error;

        robot_halt(rig->robot);
        ck_assert(!robot_move(rig->robot, &position, move, &error));
        assert_contains(error.message, "told to stop");
        arm_plays(rig, &position, "dxe4");

        int64_t ticks = rig->simulator->ticks;

        ck_assert(robot_move(rig->robot, &before, move, &error));
        ck_assert_int_eq(rig->simulator->ticks, ticks);
        ck_assert(!robot_move(rig->robot, &before, move_in(&before, "e6"), &error));
        assert_contains(error.message, "does not match");
        close_rig(rig);
    }
}
END_TEST

static void (*plain_receive)(Device *device, uint8_t byte);

/* GRBL heeds the byte that toggles M8 only between jogs, as when a G92 arrives. */
static void receive_with_a_stray_byte(Device *device, uint8_t byte)
{
    const SimTable *table = &device->simulator->table;

    if (byte == 'G' && table->is_held && table->tool.point.z > 50) {
        plain_receive(device, 0xA0);
        device->receive = plain_receive;
    }
    plain_receive(device, byte);
}

START_TEST(a_magnet_that_noise_switches_off_is_noticed)
{
    Path path = machine_path(GRBL_MAGNET);
    Position position;
    Rig *rig = ready_to_capture(path.text, NULL, &position);
    Device *device = rig->simulator->device;
    Error error;

    plain_receive = device->receive;
    device->receive = receive_with_a_stray_byte;
    ck_assert(!robot_move(rig->robot, &position, move_in(&position, "dxe4"), &error));
    assert_contains(error.message, "The white pawn from e4 may have fallen");
    close_rig(rig);
}
END_TEST

START_TEST(a_gantry_without_homing_refuses_to_guess_after_a_reset)
{
    Path path = EDITED("blind.ini", GANTRY, "homing = yes", "homing = no", "= -480", "= -240",
                       "= -380", "= -370", "= -170", "= -130");
    Position position;
    Rig *rig = ready_to_capture(path.text, NULL, &position);
    Move move = move_in(&position, "dxe4");
    Error error;

    /* The reset comes while the arm is already holding, so nobody hears its banner. */
    simulator_schedule(rig->simulator, FAULT_SILENCE, 500);
    ck_assert(!robot_move(rig->robot, &position, move, &error));
    rig->simulator->fault = FAULT_RESET;
    let_time_pass(rig->simulator, 10);
    ck_assert(!robot_move(rig->robot, &position, move, &error));
    assert_contains(error.message, "has lost its position");
    close_rig(rig);
}
END_TEST

START_TEST(the_state_file_follows_each_step)
{
    Path state = scratch_path("table.ini");
    Position position;
    Rig *rig = ready_to_capture(SO101, state.text, &position);
    TableState saved;
    Error error;

    simulator_schedule(rig->simulator, FAULT_UNPLUGGED, 3500);
    ck_assert(!robot_move(rig->robot, &position, move_in(&position, "dxe4"), &error));
    assert_contains(error.message, "The white pawn from e4 is in the tool");
    assert_ok(table_state_load(&saved, &rig->profile.layout, state.text, &error), error);
    ck_assert_mem_eq(&saved.table, robot_arrangement(rig->robot), sizeof saved.table);
    close_rig(rig);

    rig = open_rig(SO101, state.text, false);
    assert_ok(robot_finish(rig->robot, &error), error);
    position_play(&position, move_in(&position, "dxe4"));
    assert_ok(sim_table_matches(&rig->simulator->table, &position, &error), error);
    close_rig(rig);
}
END_TEST

START_TEST(a_state_file_of_the_first_version_is_read_for_its_own_table_only)
{
    const char *path = "tests/robot/samples/table-1.ini";
    Profile own = profile_at(SO101), other = profile_at(FOUR_AXIS);
    TableState state;
    Error error;

    assert_ok(table_state_load(&state, &own.layout, path, &error), error);
    ck_assert_int_eq(state.table.held, piece_of(WHITE, KNIGHT));
    ck_assert_int_eq(state.table.held_from, square_from_name("g1"));
    ck_assert_int_eq(state.goal.on[square_from_name("f3")], piece_of(WHITE, KNIGHT));
    ck_assert(!table_state_load(&state, &other.layout, path, &error));
    assert_contains(error.message, "table-1.ini:3: board: this is not the profile's board of 8x6");
}
END_TEST

TEST_MAIN(the_so101_holds_and_finishes_after_a_fault_of_its_link,
          the_so101_holds_and_finishes_after_a_fault_of_a_servo,
          a_gantry_without_homing_refuses_to_guess_after_a_reset,
          a_magnet_that_noise_switches_off_is_noticed,
          every_fault_ends_in_a_hold_from_which_the_move_is_finished,
          a_halt_holds_and_a_finished_move_is_not_made_again, the_state_file_follows_each_step,
          a_state_file_of_the_first_version_is_read_for_its_own_table_only)
