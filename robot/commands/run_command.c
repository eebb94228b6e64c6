#include <string.h>

#include "board/base/console.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "robot/commands/engine_output.h"
#include "robot/commands/rig.h"
#include "robot/plan/program.h"

typedef struct ProgramRunner {
    const char *path;
    Rig rig;
    Plan plan;
    EngineOutput input; /* If the path is "-". */
} ProgramRunner;

static bool load_program(ProgramRunner *runner, Error *error)
{
    const TextBuffer *text = &runner->input.skipped;

    if (text->failed)
        return error_set(error,
                         "standard input has no bestmove line, and is too long for a program");

    TextReader *reader = strcmp(runner->path, "-") == 0
                             ? text_reader_create_from_memory(
                                   file_name("-"), text_buffer_text(text), text->length, error)
                             : text_reader_create(runner->path, error);
    bool loaded = reader && program_read(&runner->plan, reader, error);

    text_reader_destroy(reader);
    return loaded;
}

static bool blame(const ProgramRunner *runner, int index, Error *error)
{
    return error_prefix(error, "%s:%d: instruction %d", file_name(runner->path),
                        runner->plan.steps[index].line, index + 1);
}

static bool check_from(ProgramRunner *runner, const Joints *start, Error *error)
{
    int faulty = 0;

    return plan_check(&runner->plan, &runner->rig.profile, start, &faulty, error) ||
           blame(runner, faulty, error);
}

/* Standard input is taken, so the answer comes from the terminal, if there is one. */
static bool ask_beside_pipe(void *context, const char *request)
{
    FILE *terminal = fopen("/dev/tty", "re");
    ConsoleLine line = {0};

    (void)context;
    if (!terminal)
        return false;
    fprintf(stderr, "Please %s. Done? (yes/no) ", request);

    bool is_yes = console_read_into(terminal, line.text, sizeof line.text, &line.state,
                                    WAIT_FOREVER) == PIPE_OK &&
                  console_is_yes(line.text) && !interrupt_requested();

    fclose(terminal);
    return is_yes;
}

static bool ask_for(ProgramRunner *runner, Transfer transfer, Error *error)
{
    TransferText request = transfer_request(transfer);
    bool brings = transfer.from == NO_SPOT;

    if (runner->rig.simulator)
        sim_table_put(&runner->rig.simulator->table, brings ? transfer.to : transfer.from,
                      brings ? transfer.piece : NO_PIECE);
    return runner->rig.simulator || runner->rig.arm->ask(NULL, request.text) ||
           error_set(error, "someone has yet to %s, and to answer yes at a terminal", request.text);
}

static bool uses_tool(const Plan *plan)
{
    for (int i = 0; i < plan->count; i++) {
        if (plan->steps[i].kind == STEP_OPEN || plan->steps[i].kind == STEP_CLOSE)
            return true;
    }
    return false;
}

/*
 * A program is written for an arm at rest. From anywhere else the tool rises, and returns there
 * above the pieces, unless the program begins straight up or down.
 */
static bool approach(ProgramRunner *runner, Error *error)
{
    const double near_mm = 3;
    const Profile *profile = &runner->rig.profile;
    const Step *step = runner->plan.steps, *end = step + runner->plan.count;
    Arm *arm = runner->rig.arm;

    while (step < end && step->kind == STEP_OPEN)
        step++;
    if (step == end || step->kind != STEP_MOVE ||
        point_distance(arm_point(arm), profile->rest) < near_mm ||
        point_distance_across(arm_point(arm), step->point) < near_mm)
        return true;
    return (step == runner->plan.steps || arm_grip(arm, false, error)) &&
           robot_return_to_rest(arm, error);
}

/* A simulation without --fen has no pieces, and closing aloft is no attempt at one. */
static bool is_at_piece(const ProgramRunner *runner)
{
    const Profile *profile = &runner->rig.profile;
    Point at = arm_point(runner->rig.arm);
    Spot spot = layout_spot_at(&profile->layout, at);

    return !runner->rig.simulator && spot != NO_SPOT &&
           point_distance(at, plan_grip_point(profile, spot, PAWN)) < 1;
}

static bool execute(ProgramRunner *runner, Error *error)
{
    bool is_closed = false;

    for (int i = 0; i < runner->plan.count; i++) {
        const Step *step = &runner->plan.steps[i];

        if (step->kind == STEP_ASK && !ask_for(runner, step->transfer, error))
            return blame(runner, i, error);
        if (step->kind == STEP_ASK)
            continue;
        if (!robot_execute_step(runner->rig.arm, &runner->plan, i, error)) {
            Point at = arm_point(runner->rig.arm);

            error_set(error, "%s. The tool is %s, last seen at (%.1f, %.1f, %.1f) cm",
                      error->message, is_closed ? "closed on any piece it took" : "empty",
                      at.x / 10, at.y / 10, at.z / 10);
            return blame(runner, i, error);
        }
        if (step->kind == STEP_CLOSE && runner->rig.arm->is_grip_empty && is_at_piece(runner)) {
            error_set(error, "the fingers closed on nothing");
            return blame(runner, i, error);
        }
        is_closed = step->kind == STEP_MOVE ? is_closed : step->kind == STEP_CLOSE;
    }
    return true;
}

static bool report_table(const SimTable *table, Error *error)
{
    printf("table %s\n", sim_table_placement(table).text);
    return table->missed + table->dropped + table->knocked == 0 ||
           error_set(error, "in the simulation %s", table->first_accident.message);
}

static bool run_program(ProgramRunner *runner, const RigOptions *options, const char *fen,
                        Error *error)
{
    Position position;
    Joints rest;

    /* The first check spares a gantry its homing; the second starts from where the arm really is.
     */
    if (!profile_load(&runner->rig.profile, options->profile, error) ||
        !load_program(runner, error) ||
        !profile_position(&position, &runner->rig.profile, fen, error) ||
        !plan_rest_joints(&rest, &runner->rig.profile, error) || !check_from(runner, &rest, error))
        return false;
    if (!rig_open_arm(&runner->rig, options, error))
        return false;
    if (strcmp(runner->path, "-") == 0 && !options->sim)
        runner->rig.arm->ask = ask_beside_pipe;
    if (runner->rig.simulator && fen)
        sim_table_set_up(&runner->rig.simulator->table, &position);
    if (!arm_connect(runner->rig.arm, error) ||
        (uses_tool(&runner->plan) && !arm_confirm_output(runner->rig.arm, error)) ||
        !arm_prepare(runner->rig.arm, true, error) || !approach(runner, error) ||
        !check_from(runner, &runner->rig.arm->joints, error))
        return false;

    int64_t started_ms = link_now_ms(runner->rig.arm->link);

    if (!execute(runner, error))
        return false;
    printf("done %d instructions in %.1f s\n", runner->plan.count,
           (double)(link_now_ms(runner->rig.arm->link) - started_ms) / 1000);
    return !fen || report_table(&runner->rig.simulator->table, error);
}

static bool run_engine_moves(ProgramRunner *runner, const RigOptions *options, const char *fen,
                             Error *error)
{
    Position position;
    Move move;

    if (!rig_open_robot(&runner->rig, options, error) ||
        !profile_position(&position, &runner->rig.profile, fen, error) ||
        !engine_output_move(&runner->input, &position, &move, error))
        return false;

    Robot *robot = runner->rig.robot;
    bool has_record = options->state && robot_has_record(robot);

    robot_set_person(robot, (Person){.ask = ask_beside_pipe});
    if (!has_record && !(fen ? robot_assume(robot, &position, error)
                             : robot_request_setup(robot, &position, error)))
        return error && !fen &&
               error_set(error, "%s; or say so with --fen startpos", error->message);
    do {
        if (!engine_output_move(&runner->input, &position, &move, error) ||
            !robot_move(robot, &position, move, error))
            return false;
        printf("moved %s\n", runner->input.word);
        fflush(stdout);
        position_play(&position, move);
    } while (engine_output_next(&runner->input));
    return !runner->rig.simulator || report_table(&runner->rig.simulator->table, error);
}

static int run_run(CommandCall *call)
{
    RigOptions robot = {0};
    const char *fen = NULL;
    const Option options[] = {
        RIG_OPTIONS(&robot),
        OPTION_TEXT("fen", "FEN", &fen, "what stands on the board; for a program, only with --sim"),
        OPTION_TEXT("state", "FILE", &robot.state,
                    "for an engine's moves, the record of the table"),
        OPTION_INT64("seed", "N", &robot.seed, 0, INT64_MAX,
                     "of the simulator's noise (default 0)"),
        OPTIONS_END};
    ProgramRunner runner = {0};
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot);
    runner.path = call->arguments[0];

    bool has_move = strcmp(runner.path, "-") == 0 && engine_output_next(&runner.input);

    if (!runner.input.answers && (robot.state || (fen && !robot.sim)))
        command_usage_error(call,
                            "with a program, --fen only goes with --sim, and --state not at all");
    interrupt_catch();

    bool done = has_move ? run_engine_moves(&runner, &robot, fen, &error)
                : runner.input.answers
                    ? error_set(&error, "standard input: no bestmove line in it names a move")
                    : run_program(&runner, &robot, fen, &error);

    engine_output_release(&runner.input);

    rig_close(&runner.rig);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command run_command = {
    .name = "run",
    .summary = "Carry out a program of instructions, or an engine's bestmove lines",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .details =
        "The whole file is checked for reach before anything moves. With --fen, the table is\n"
        "printed afterwards, and a missed, dropped or toppled piece makes the exit status 1.\n"
        "`-` also takes an engine's output. Its moves start from --fen, which says that the board\n"
        "shows that position, or `startpos`; without it, you are asked to confirm the start.",
    .example = "torres-robot run --profile robot/profiles/gantry.ini --sim move.txt",
    .run = run_run,
};
