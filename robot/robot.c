#include "robot/robot.h"

#include <stdlib.h>

#include "board/base/file.h"
#include "board/base/text_buffer.h"
#include "robot/link/serial.h"
#include "robot/plan/ledger.h"
#include "robot/plan/plan.h"
#include "robot/plan/survey.h"
#include "robot/sim/sim_link.h"
#include "robot/terminal.h"

struct Robot {
    Profile profile;
    Person person;
    const char *state_path;
    Simulator *simulator;
    Arm *arm;
    Ledger ledger;
    Plan plan;
};

void robot_check_options(const Call *call, const RobotOptions *options)
{
    if (!options->profile)
        command_usage_error(call,
                            "--profile FILE is needed; robot/profiles has three to start from");
    if (options->sim == (options->port != NULL))
        command_usage_error(call, "give either --port DEVICE or --sim");
}

Arm *robot_create_arm(const RobotOptions *options, const Profile *profile, Simulator **simulator,
                      Error *error)
{
    *simulator = NULL;
    if (!options->sim)
        return arm_create(profile, serial_link_create(options->port, profile->baud, error), error);
    *simulator = simulator_create(profile, (uint64_t)options->seed, error);
    if (!*simulator)
        return NULL;
    return arm_create(profile, sim_link_create(*simulator, options->uses_terminal, error), error);
}

static bool record(const Robot *robot, Error *error)
{
    return !robot->state_path ||
           ledger_save(&robot->ledger, &robot->profile.layout, robot->state_path, error);
}

static bool recall(Robot *robot, Error *error)
{
    const Layout *layout = &robot->profile.layout;
    Position start;

    if (robot->state_path && file_exists(robot->state_path))
        return ledger_load(&robot->ledger, layout, robot->state_path, error);
    if (!profile_position(&start, &robot->profile, NULL, error))
        return false;
    arrangement_init(&robot->ledger.table, layout, &start);
    return record(robot, error);
}

/* A new simulator's tool is empty, so a piece that was in the air starts from where it came. */
static void lay_simulated_table(Robot *robot)
{
    Arrangement *table = &robot->ledger.table;

    if (table->held != NO_PIECE)
        arrangement_set_down(table, (Errand){table->held, NO_SPOT, table->held_from});
    for (Spot spot = 0; spot < SPOTS; spot++) {
        if (table->on[spot] != NO_PIECE)
            sim_table_put(&robot->simulator->table, spot, table->on[spot]);
    }
}

static bool start_up(Robot *robot, const RobotOptions *options, Error *error)
{
    if (!profile_load(&robot->profile, options->profile, error))
        return false;
    if (!survey_all(&robot->profile, error))
        return error_prefix(error, "%s", options->profile);
    if (!recall(robot, error))
        return false;
    robot->arm = robot_create_arm(options, &robot->profile, &robot->simulator, error);
    if (robot->simulator)
        lay_simulated_table(robot);
    return robot->arm && arm_connect(robot->arm, error);
}

Robot *robot_open(const RobotOptions *options, Error *error)
{
    Robot *robot = calloc(1, sizeof *robot);

    if (!robot) {
        error_set(error, "there is no memory for the robot");
        return NULL;
    }
    robot->person = options->person;
    robot->state_path = options->state;
    if (start_up(robot, options, error))
        return robot;
    robot_close(robot);
    return NULL;
}

void robot_close(Robot *robot)
{
    if (!robot)
        return;
    arm_destroy(robot->arm);
    simulator_destroy(robot->simulator);
    free(robot);
}

const Profile *robot_profile(const Robot *robot)
{
    return &robot->profile;
}

const Arrangement *robot_arrangement(const Robot *robot)
{
    return &robot->ledger.table;
}

SimTable *robot_sim_table(Robot *robot)
{
    return robot->simulator ? &robot->simulator->table : NULL;
}

Simulator *robot_simulator(Robot *robot)
{
    return robot->simulator;
}

void robot_halt(Robot *robot)
{
    robot->arm->halt = true;
}

bool robot_shows(const Robot *robot, const Position *position)
{
    Squares squares = squares_of(position);

    return arrangement_shows(&robot->ledger.table, &squares);
}

bool robot_was_stopped_at(const Robot *robot, const Position *position)
{
    const Ledger *ledger = &robot->ledger;
    Squares squares = squares_of(position);

    return ledger->is_unfinished &&
           (squares_equal(&squares, &ledger->before) || squares_equal(&squares, &ledger->goal));
}

/* ---- What a person has done */

bool robot_assume(Robot *robot, const Position *position, Error *error)
{
    if (!profile_fits(&robot->profile, position, error))
        return false;
    arrangement_init(&robot->ledger.table, &robot->profile.layout, position);
    robot->ledger.is_unfinished = false;
    if (robot->simulator)
        sim_table_set_up(&robot->simulator->table, position);
    return record(robot, error);
}

bool robot_note_board(Robot *robot, const Position *position, Error *error)
{
    if (!profile_fits(&robot->profile, position, error))
        return false;
    for (Square square = 0; square < SQUARES; square++)
        arrangement_set_down(&robot->ledger.table,
                             (Errand){piece_at(position, square), NO_SPOT, square});
    robot->ledger.is_unfinished = false;
    return record(robot, error);
}

static bool fail_mismatch(const Robot *robot, const Position *position, Error *error)
{
    const Arrangement *table = &robot->ledger.table;
    Square square = 0;

    while (square < SQUARES - 1 && table->on[square] == piece_at(position, square))
        square++;
    return error_set(error, "the table does not match the position, as %s shows",
                     table->held == NO_PIECE ? square_name(square).text : "the piece in the tool");
}

bool robot_note_move(Robot *robot, const Position *position, Move move, Error *error)
{
    Position after;

    if (!robot_shows(robot, position))
        return fail_mismatch(robot, position, error);
    position_make(&after, position, move);
    return robot_note_board(robot, &after, error);
}

/* ---- Asking a person */

static bool ask(Robot *robot, const char *request, Error *error)
{
    const Person *person = &robot->person;

    if (robot->simulator && person->tell)
        person->tell(person->context, request);
    if (robot->simulator || (person->ask ? person->ask(person->context, request)
                                         : terminal_confirm("Please %s", request)))
        return true;
    return error_set(error, "someone has yet to %s", request);
}

/* Makes one request of all the neighbouring STEP_ASKs, and moves `index` to the last. */
static bool ask_for_errands(Robot *robot, int *index, Error *error)
{
    const Step *first = &robot->plan.steps[*index], *end = first;
    TextBuffer request = {0};

    for (; end < robot->plan.steps + robot->plan.count && end->kind == STEP_ASK; end++) {
        text_buffer_add(&request, end == first ? "" : ", ");
        text_buffer_add(&request, errand_request(end->errand).text);
    }

    bool is_done = ask(robot, text_buffer_text(&request), error);

    text_buffer_release(&request);
    for (const Step *step = first; is_done && step < end; step++) {
        Errand errand = step->errand;

        arrangement_lift(&robot->ledger.table, errand);
        arrangement_set_down(&robot->ledger.table, errand);
        if (robot->simulator && errand.to == NO_SPOT)
            sim_table_put(&robot->simulator->table, errand.from, NO_PIECE);
        else if (robot->simulator)
            sim_table_put(&robot->simulator->table, errand.to, errand.piece);
    }
    *index += (int)(end - first) - 1;
    return is_done && record(robot, error);
}

static bool may_have_dropped_load(const Robot *robot)
{
    const Arm *arm = robot->arm;

    return robot->ledger.table.held != NO_PIECE &&
           (arm->has_let_go || (arm->was_reset && !robot->profile.tool.survives_reset));
}

static bool ask_for_load_back(Robot *robot, Error *error)
{
    Arrangement *table = &robot->ledger.table;
    Errand back = {table->held, NO_SPOT, table->held_from};
    char request[200];

    snprintf(request, sizeof request, "put the %s that the arm was carrying back on %s",
             piece_description(back.piece).text, spot_name(back.to).text);
    if (!ask(robot, request, error))
        return false;
    if (robot->simulator) {
        sim_table_retrieve(&robot->simulator->table);
        sim_table_put(&robot->simulator->table, back.to, back.piece);
    }
    arrangement_set_down(table, back);
    return record(robot, error);
}

/* ---- Carrying out a plan */

/*
 * A piece counts as lifted only once the tool has closed, and as set down before it opens. So
 * whenever there is doubt the piece is standing on its spot, and opening the tool is safe.
 */
static bool take_step(Robot *robot, int *index, Error *error)
{
    const Step *step = &robot->plan.steps[*index];

    switch (step->kind) {
    case STEP_MOVE:
        return arm_move(robot->arm, step->point, error);
    case STEP_CLOSE:
        if (!arm_grip(robot->arm, true, error))
            return false;
        arrangement_lift(&robot->ledger.table, step->errand);
        return record(robot, error);
    case STEP_OPEN:
        arrangement_set_down(&robot->ledger.table, step->errand);
        return record(robot, error) && arm_grip(robot->arm, false, error);
    default:
        return ask_for_errands(robot, index, error);
    }
}

static bool add_whereabouts(const Robot *robot, Error *error)
{
    const Arrangement *table = &robot->ledger.table;
    Spot below = layout_spot_at(&robot->profile.layout, arm_point(robot->arm));
    char place[48] = "beside the board";

    if (!error)
        return false;
    if (table->held == NO_PIECE)
        return error_set(error, "%s. No piece is being carried", error->message);
    if (below != NO_SPOT)
        snprintf(place, sizeof place, "near %s", spot_name(below).text);
    return error_set(error, "%s. The %s from %s %s, last seen %s", error->message,
                     piece_description(table->held).text, spot_name(table->held_from).text,
                     may_have_dropped_load(robot) ? "may have fallen" : "is in the tool", place);
}

static bool carry_out(Robot *robot, Error *error)
{
    Ledger *ledger = &robot->ledger;

    if (!record(robot, error) || !arm_connect(robot->arm, error) ||
        (may_have_dropped_load(robot) && !ask_for_load_back(robot, error)) ||
        !arm_prepare(robot->arm, ledger->table.held != NO_PIECE, error) ||
        !plan_make(&robot->plan, &robot->profile, &robot->arm->joints, &ledger->table,
                   &ledger->goal, error))
        return false;
    for (int i = 0; i < robot->plan.count; i++) {
        if (!take_step(robot, &i, error))
            return false;
    }
    ledger->is_unfinished = false;
    return record(robot, error);
}

bool robot_finish(Robot *robot, Error *error)
{
    return !robot->ledger.is_unfinished || carry_out(robot, error) || add_whereabouts(robot, error);
}

bool robot_arrange(Robot *robot, const Position *position, Error *error)
{
    Ledger *ledger = &robot->ledger;

    if (!profile_fits(&robot->profile, position, error))
        return false;
    if (!ledger->is_unfinished && robot_shows(robot, position))
        return true;
    if (!ledger->is_unfinished)
        memcpy(ledger->before.on, ledger->table.on, SQUARES);
    ledger->goal = squares_of(position);
    ledger->is_unfinished = true;
    return robot_finish(robot, error);
}

bool robot_move(Robot *robot, const Position *position, Move move, Error *error)
{
    Position after;

    position_make(&after, position, move);
    if (!robot_shows(robot, position) && !robot_shows(robot, &after) &&
        !robot_was_stopped_at(robot, position))
        return fail_mismatch(robot, position, error);
    robot->ledger.before = squares_of(position);
    return robot_arrange(robot, &after, error);
}
