#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "robot/commands/rig.h"
#include "robot/plan/program.h"

typedef struct Run {
    const char *path;
    Rig rig;
    Plan plan;
} Run;

static bool load_program(Run *run, Error *error)
{
    TextReader *reader = text_reader_create(run->path, error);
    bool loaded = reader && program_read(&run->plan, reader, error);

    text_reader_destroy(reader);
    return loaded;
}

static bool blame(const Run *run, int index, Error *error)
{
    return error_prefix(error, "%s:%d: instruction %d", file_name(run->path),
                        run->plan.steps[index].line, index + 1);
}

static bool check_from(Run *run, const Joints *start, Error *error)
{
    int faulty = 0;

    return plan_check(&run->plan, &run->rig.profile, start, &faulty, error) ||
           blame(run, faulty, error);
}

static bool execute(Run *run, Error *error)
{
    bool is_closed = false;

    for (int i = 0; i < run->plan.count; i++) {
        const Step *step = &run->plan.steps[i];

        if (step->kind == STEP_MOVE ? !arm_move(run->rig.arm, step->point, error)
                                    : !arm_grip(run->rig.arm, step->kind == STEP_CLOSE, error)) {
            Point at = arm_point(run->rig.arm);

            error_set(error, "%s. The tool is %s, last seen at (%.1f, %.1f, %.1f) cm",
                      error->message, is_closed ? "closed on any piece it took" : "empty",
                      at.x / 10, at.y / 10, at.z / 10);
            return blame(run, i, error);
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

static bool run_program(Run *run, const RigOptions *options, const char *fen, Error *error)
{
    Position position;
    Joints rest;

    /* The first check spares a gantry its homing; the second starts from where the arm really is.
     */
    if (!profile_load(&run->rig.profile, options->profile, error) || !load_program(run, error) ||
        !profile_position(&position, &run->rig.profile, fen, error) ||
        !plan_rest_joints(&rest, &run->rig.profile, error) || !check_from(run, &rest, error))
        return false;
    if (!rig_open_arm(&run->rig, options, error))
        return false;
    if (run->rig.simulator && fen)
        sim_table_set_up(&run->rig.simulator->table, &position);
    if (!arm_prepare(run->rig.arm, true, error) || !check_from(run, &run->rig.arm->joints, error))
        return false;

    int64_t started_ms = link_now_ms(run->rig.arm->link);

    if (!execute(run, error))
        return false;
    printf("done %d instructions in %.1f s\n", run->plan.count,
           (double)(link_now_ms(run->rig.arm->link) - started_ms) / 1000);
    return !fen || report_table(&run->rig.simulator->table, error);
}

static int run_run(Call *call)
{
    RigOptions robot = {0};
    const char *fen = NULL;
    const Option options[] = {
        RIG_OPTIONS(&robot),
        OPTION_TEXT("fen", "FEN", &fen, "with --sim, the pieces on the table (default: none)"),
        OPTION_INT64("seed", "N", &robot.seed, 0, INT64_MAX,
                     "of the simulator's noise (default 0)"),
        OPTIONS_END};
    Run run = {0};
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot);
    if (fen && !robot.sim)
        command_usage_error(call, "--fen only goes with --sim");
    run.path = call->arguments[0];
    interrupt_catch();

    bool done = run_program(&run, &robot, fen, &error);

    rig_close(&run.rig);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command run_command = {
    .name = "run",
    .summary = "Carry out a program of c_X_Y_Z and p_N instructions",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .details =
        "The whole file is checked for reach before anything moves. With --fen, the table is\n"
        "printed afterwards, and a missed, dropped or toppled piece makes the exit status 1.",
    .example = "torres-robot run --profile robot/profiles/gantry.ini --sim move.txt",
    .run = run_run,
};
