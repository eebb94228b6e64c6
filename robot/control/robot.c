#include "robot/control/robot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/console.h"
#include "board/base/text_buffer.h"

struct Robot {
    const Profile *profile;
    Person person;
    TableProxy proxy;
    const char *state_path;
    Arm *arm;
    TableState state;
    Plan plan;
    bool awaits_pieces;
};

static bool save_state(const Robot *robot, Error *error)
{
    return !robot->state_path || robot->state.certainty == TABLE_UNKNOWN ||
           table_state_save(&robot->state, &robot->profile->layout, robot->state_path, error);
}

static bool ask_for_arm(void *robot, const char *request)
{
    return robot_ask(robot, request, NULL);
}

Robot *robot_create(const RobotParts *parts, Error *error)
{
    Robot *robot = calloc(1, sizeof *robot);

    if (!robot) {
        error_set(error, "there is no memory for the robot");
        return NULL;
    }
    robot->profile = parts->arm->profile;
    robot->arm = parts->arm;
    robot->state = parts->state;
    robot->state_path = parts->state_path;
    robot->proxy = parts->proxy;
    robot->arm->ask = ask_for_arm;
    robot->arm->ask_context = robot;
    if (save_state(robot, error) && arm_connect(robot->arm, error))
        return robot;
    free(robot);
    return NULL;
}

void robot_destroy(Robot *robot)
{
    free(robot);
}

void robot_set_person(Robot *robot, Person person)
{
    robot->person = person;
}

const Profile *robot_profile(const Robot *robot)
{
    return robot->profile;
}

const Arrangement *robot_arrangement(const Robot *robot)
{
    return &robot->state.table;
}

bool robot_verify(const Robot *robot, const Position *position, Error *error)
{
    return !robot->proxy.verify || robot->proxy.verify(robot->proxy.context, position, error);
}

void robot_halt(Robot *robot)
{
    robot->arm->halt = true;
}

void robot_cancel_halt(Robot *robot)
{
    robot->arm->halt = false;
}

bool robot_has_record(const Robot *robot)
{
    return robot->state.certainty != TABLE_UNKNOWN;
}

bool robot_knows_table(const Robot *robot)
{
    return robot->state.certainty == TABLE_KNOWN;
}

bool robot_awaits_pieces(const Robot *robot)
{
    return robot->awaits_pieces;
}

bool robot_await_person(Robot *robot, bool is_awaited, Error *error)
{
    if (robot_has_record(robot))
        robot->state.certainty = is_awaited ? TABLE_UNCONFIRMED : TABLE_KNOWN;
    return save_state(robot, error);
}

bool robot_shows(const Robot *robot, const Position *position)
{
    Mailbox squares = mailbox_of(position);

    return robot_has_record(robot) && arrangement_shows(&robot->state.table, &squares);
}

bool robot_was_stopped_at(const Robot *robot, const Position *position)
{
    const TableState *state = &robot->state;
    Mailbox squares = mailbox_of(position);

    return state->is_unfinished &&
           (mailbox_equal(&squares, &state->before) || mailbox_equal(&squares, &state->goal));
}

/* ---- What a person has done */

/* `before` is NULL if the whole table has been set up afresh. */
static bool note_changes(Robot *robot, const Arrangement *before, Error *error)
{
    robot->state.certainty = TABLE_KNOWN;
    if (robot->proxy.arrange)
        robot->proxy.arrange(robot->proxy.context, before, &robot->state.table);
    return save_state(robot, error);
}

bool robot_assume(Robot *robot, const Position *position, Error *error)
{
    if (!profile_fits(robot->profile, position, error))
        return false;
    arrangement_init(&robot->state.table, &robot->profile->layout, position);
    robot->state.is_unfinished = false;
    return note_changes(robot, NULL, error);
}

bool robot_note_board(Robot *robot, const Position *position, Error *error)
{
    Arrangement before = robot->state.table;

    if (!profile_fits(robot->profile, position, error))
        return false;
    for (Square square = 0; square < SQUARES; square++)
        arrangement_set_down(&robot->state.table,
                             (Transfer){piece_at(position, square), NO_SPOT, square});
    robot->state.is_unfinished = false;
    return note_changes(robot, &before, error);
}

static bool fail_mismatch(const Robot *robot, const Position *position, Error *error)
{
    const Arrangement *table = &robot->state.table;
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

bool robot_ask_at_terminal(void *context, const char *request)
{
    (void)context;
    return console_confirm("Please %s. Done?", request);
}

bool robot_ask(Robot *robot, const char *request, Error *error)
{
    const Person *person = &robot->person;

    if (robot->proxy.arrange && person->tell)
        person->tell(person->context, request);
    return robot->proxy.arrange ||
           (person->ask ? person->ask(person->context, request)
                        : robot_ask_at_terminal(NULL, request)) ||
           error_set(error, "someone has yet to %s, and to answer yes", request);
}

bool robot_request_setup(Robot *robot, const Position *position, Error *error)
{
    char request[ERROR_SIZE];
    Position start;
    bool is_start = profile_position(&start, robot->profile, NULL, NULL) &&
                    memcmp(start.pieces, position->pieces, SQUARES) == 0;

    snprintf(request, sizeof request,
             "set up %s, with the spares in their slots and the graveyard and the tool empty",
             is_start ? "the starting position" : fen_format_without_counters(position).text);
    return profile_fits(robot->profile, position, error) && robot_ask(robot, request, error) &&
           robot_assume(robot, position, error);
}

/* Work that was cut short leaves doubt too: someone may have helped it along since. */
static bool confirm_table(Robot *robot, Error *error)
{
    char request[ERROR_SIZE];
    Position position;

    if (!robot_has_record(robot))
        return profile_position(&position, robot->profile, NULL, error) &&
               robot_request_setup(robot, &position, error);
    if (robot_knows_table(robot) && !robot->state.is_unfinished)
        return true;
    snprintf(request, sizeof request,
             "see that the table is as the arm left it, with %s on the board",
             placement_format(robot->state.table.on, &robot->profile->layout).text);
    return robot_ask(robot, request, error) && robot_await_person(robot, false, error);
}

/* Makes one request of all the neighbouring STEP_ASKs, and moves `index` to the last. */
static bool ask_for_transfers(Robot *robot, int *index, Error *error)
{
    const Step *first = &robot->plan.steps[*index], *end = first;
    TextBuffer request = {0};
    Arrangement before = robot->state.table;

    for (; end < robot->plan.steps + robot->plan.count && end->kind == STEP_ASK; end++) {
        text_buffer_add(&request, end == first ? "" : ", ");
        text_buffer_add(&request, transfer_request(end->transfer).text);
    }

    robot->awaits_pieces = true;

    bool is_done = robot_ask(robot, text_buffer_text(&request), error);

    robot->awaits_pieces = false;

    text_buffer_release(&request);
    for (const Step *step = first; is_done && step < end; step++) {
        Transfer transfer = step->transfer;

        arrangement_lift(&robot->state.table, transfer);
        arrangement_set_down(&robot->state.table, transfer);
    }
    *index += (int)(end - first) - 1;
    return is_done && note_changes(robot, &before, error);
}

static bool may_have_dropped_load(const Robot *robot)
{
    const Arm *arm = robot->arm;

    return robot->state.table.held != NO_PIECE &&
           (arm->has_let_go || (arm->was_reset && !robot->profile->tool.survives_reset));
}

static bool ask_for_load_back(Robot *robot, Error *error)
{
    Arrangement *table = &robot->state.table;
    Transfer back = {table->held, NO_SPOT, table->held_from};
    Arrangement before = *table;
    char request[200];

    snprintf(request, sizeof request, "put the %s that the arm was carrying back on %s",
             piece_description(back.piece).text, spot_name(back.to).text);
    if (!robot_ask(robot, request, error))
        return false;
    arrangement_set_down(table, back);
    return note_changes(robot, &before, error);
}

/* ---- Carrying out a plan */

/* A fixed jaw's short move to or from the piece is made together with the closing or opening. */
bool robot_execute_step(Arm *arm, const Plan *plan, int index, Error *error)
{
    const Step *step = &plan->steps[index], *next = index + 1 < plan->count ? step + 1 : step;

    if (step->kind == STEP_MOVE && next->kind == STEP_CLOSE &&
        arm_can_move_gripping(arm, step->point, true))
        return arm_move_gripping(arm, step->point, true, error);
    if (step->kind == STEP_OPEN && next->kind == STEP_MOVE &&
        arm_can_move_gripping(arm, next->point, false))
        return arm_move_gripping(arm, next->point, false, error);
    return step->kind == STEP_MOVE ? arm_move(arm, step->point, error)
                                   : arm_grip(arm, step->kind == STEP_CLOSE, error);
}

/*
 * A piece counts as lifted only once the tool has closed, and as set down before it opens. So
 * whenever there is doubt the piece is standing on its spot, and opening the tool is safe.
 */
static bool take_step(Robot *robot, int *index, Error *error)
{
    const Step *step = &robot->plan.steps[*index];

    switch (step->kind) {
    case STEP_MOVE:
        return robot_execute_step(robot->arm, &robot->plan, *index, error);
    case STEP_CLOSE:
        if (!arm_grip(robot->arm, true, error))
            return false;
        if (robot->arm->is_grip_empty)
            return arm_grip(robot->arm, false, error) &&
                   error_set(
                       error,
                       "the fingers closed on nothing at %s; stand the %s in the middle of it",
                       spot_name(step->transfer.from).text,
                       piece_description(step->transfer.piece).text);
        arrangement_lift(&robot->state.table, step->transfer);
        return save_state(robot, error);
    case STEP_OPEN:
        arrangement_set_down(&robot->state.table, step->transfer);
        return save_state(robot, error) &&
               robot_execute_step(robot->arm, &robot->plan, *index, error);
    default:
        return ask_for_transfers(robot, index, error);
    }
}

static bool describe_held_piece(const Robot *robot, Error *error)
{
    const Arrangement *table = &robot->state.table;
    Spot below = layout_spot_at(&robot->profile->layout, arm_point(robot->arm));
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

static bool execute_plan(Robot *robot, Error *error)
{
    TableState *state = &robot->state;

    if (!save_state(robot, error) || !arm_connect(robot->arm, error) ||
        (may_have_dropped_load(robot) && !ask_for_load_back(robot, error)) ||
        !arm_confirm_output(robot->arm, error) ||
        !arm_prepare(robot->arm, state->table.held != NO_PIECE, error) ||
        !plan_make(&robot->plan, robot->profile, &robot->arm->joints, &state->table, &state->goal,
                   error))
        return false;
    for (int i = 0; i < robot->plan.count; i++) {
        if (!take_step(robot, &i, error))
            return false;
    }
    state->is_unfinished = false;
    return save_state(robot, error);
}

bool robot_finish(Robot *robot, Error *error)
{
    return !robot->state.is_unfinished || execute_plan(robot, error) ||
           describe_held_piece(robot, error);
}

bool robot_arrange(Robot *robot, const Position *position, Error *error)
{
    TableState *state = &robot->state;
    Mailbox goal = mailbox_of(position);

    if (!profile_fits(robot->profile, position, error))
        return false;
    if (!(state->is_unfinished && mailbox_equal(&goal, &state->goal)) &&
        !confirm_table(robot, error))
        return false;
    if (!state->is_unfinished && robot_shows(robot, position))
        return true;
    if (!state->is_unfinished)
        memcpy(state->before.on, state->table.on, SQUARES);
    state->goal = goal;
    state->is_unfinished = true;
    return robot_finish(robot, error);
}

bool robot_move(Robot *robot, const Position *position, Move move, Error *error)
{
    Position after;

    position_make(&after, position, move);
    if (!robot_shows(robot, position) && !robot_shows(robot, &after) &&
        !robot_was_stopped_at(robot, position))
        return fail_mismatch(robot, position, error);
    robot->state.before = mailbox_of(position);
    return robot_arrange(robot, &after, error);
}

bool robot_return_to_rest(Arm *arm, Error *error)
{
    Plan way;
    bool sound = plan_make_return(&way, arm->profile, &arm->joints, error);

    for (int i = 0; sound && i < way.count; i++)
        sound = arm_move(arm, way.steps[i].point, error);
    return sound;
}
