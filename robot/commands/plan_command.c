#include <string.h>

#include "board/base/file.h"
#include "board/notation/fen.h"
#include "board/notation/typed_move.h"
#include "robot/commands/engine_output.h"
#include "robot/commands/rig.h"
#include "robot/plan/plan_export.h"
#include "robot/plan/plan_svg.h"
#include "robot/plan/program.h"

typedef struct Planning {
    Profile profile;
    Joints rest;
    Position position;
    Arrangement table, table_before;
    Plan plan;
    int count;                    /* Of plans so far. */
    NewFile csv_file, gcode_file; /* Each has no stream unless it is being written. */
    TrajectoryCsv csv;
} Planning;

static bool advance_position(Planning *planning, const char *word, Error *error)
{
    Move move = NO_MOVE;

    if (strcmp(word, "setup") == 0)
        return profile_position(&planning->position, &planning->profile, NULL, error);
    if (!typed_move_parse(&move, &planning->position, word, error))
        return false;
    position_play(&planning->position, move);
    return true;
}

/* Follows the plan on paper, and names what a person must do. */
static void note_transfers(Planning *planning, const CommandCall *call)
{
    const char *when = "first";

    for (int i = 0; i < planning->plan.count; i++) {
        const Step *step = &planning->plan.steps[i];

        if (step->kind == STEP_ASK)
            fprintf(stderr, "%s: %s, a person must %s\n", call->program, when,
                    transfer_request(step->transfer).text);
        if (step->kind == STEP_CLOSE)
            when = "then";
        if (step->kind == STEP_ASK || step->kind == STEP_CLOSE)
            arrangement_lift(&planning->table, step->transfer);
        if (step->kind == STEP_ASK || step->kind == STEP_OPEN)
            arrangement_set_down(&planning->table, step->transfer);
    }
}

/* Plans the way to the position. */
static bool print_plan(Planning *planning, const CommandCall *call, Error *error)
{
    Mailbox goal = mailbox_of(&planning->position);

    if (!plan_make(&planning->plan, &planning->profile, &planning->rest, &planning->table, &goal,
                   error) ||
        (planning->csv_file.stream && !trajectory_csv_add(&planning->csv, &planning->plan, error)))
        return false;
    if (planning->gcode_file.stream)
        gcode_add(planning->gcode_file.stream, &planning->profile, &planning->rest,
                  &planning->plan);
    planning->table_before = planning->table;
    planning->count++;
    program_write(&planning->plan, stdout);
    fflush(stdout);
    note_transfers(planning, call);
    return true;
}

static bool print_engine_plans(Planning *planning, const CommandCall *call, Error *error)
{
    EngineOutput output = {0};
    bool sound = true;

    for (Move move; sound && engine_output_next(&output);) {
        sound = engine_output_move(&output, &planning->position, &move, error);
        if (sound)
            position_play(&planning->position, move);
        sound = sound && print_plan(planning, call, error);
    }
    engine_output_release(&output);
    return sound && (planning->count > 0 ||
                     error_set(error, "standard input: no bestmove line in it names a move"));
}

static bool print_plans(Planning *planning, const CommandCall *call, Error *error)
{
    arrangement_init(&planning->table, &planning->profile.layout, &planning->position);
    for (int i = 0; i < call->count; i++) {
        const char *word = call->arguments[i];

        if (strcmp(word, "-") == 0
                ? !print_engine_plans(planning, call, error)
                : !advance_position(planning, word, error) || !print_plan(planning, call, error))
            return false;
    }
    return true;
}

static bool open_exports(Planning *planning, const char *csv, const char *gcode, Error *error)
{
    const Profile *profile = &planning->profile;

    if (gcode && profile->mechanism.kind != MECHANISM_GANTRY)
        return error_set(error, "--gcode is for a gantry; --trajectory suits any machine");
    if (csv && !(file_may_replace(csv, &trajectory_csv_kind, NULL, 0, error) &&
                 new_file_open(&planning->csv_file, csv, error)))
        return false;
    if (gcode && !(file_may_replace(gcode, &gcode_kind, NULL, 0, error) &&
                   new_file_open(&planning->gcode_file, gcode, error)))
        return false;
    if (csv)
        trajectory_csv_start(&planning->csv, planning->csv_file.stream, profile, &planning->rest);
    if (gcode)
        gcode_start(planning->gcode_file.stream, profile, &planning->rest);
    return true;
}

static bool close_export(NewFile *file, bool is_complete, Error *error)
{
    if (file->stream && !is_complete)
        new_file_abandon(file);
    return is_complete && (!file->stream || new_file_commit(file, error));
}

static bool draw(const Planning *planning, const char *path, Error *error)
{
    NewFile file;

    if (!new_file_open(&file, path, error))
        return false;
    plan_svg_write(file.stream, &planning->plan, &planning->profile, &planning->rest,
                   &planning->table_before);
    return new_file_commit(&file, error);
}

static int run_plan(CommandCall *call)
{
    const char *path = NULL, *fen = NULL, *variant_text = NULL, *svg = NULL, *csv = NULL,
               *gcode = NULL;
    const Option options[] = {
        PROFILE_OPTION(&path),
        OPTION_TEXT("fen", "FEN", &fen, "the position (default: the board's start)"),
        OPTION_TEXT("variant", "V", &variant_text, "chess, chess960 or small (default: as fits)"),
        OPTION_TEXT("svg", "FILE", &svg, "draw the last plan's path and joint curves"),
        OPTION_TEXT("trajectory", "FILE", &csv, "write the joints every 10 ms, as CSV"),
        OPTION_TEXT("gcode", "FILE", &gcode, "write a gantry's program"),
        OPTIONS_END};
    Planning planning = {0};
    Variant variant;
    Error error;

    command_parse(call, options);

    bool done = command_load_profile(call, &planning.profile, path, &error) &&
                (variant_text
                     ? fen_parse_options(&planning.position, &variant, variant_text, fen, &error) &&
                           profile_fits(&planning.profile, &planning.position, &error)
                     : profile_position(&planning.position, &planning.profile, fen, &error)) &&
                plan_rest_joints(&planning.rest, &planning.profile, &error) &&
                (!svg || file_may_replace(svg, &plan_svg_kind, &path, 1, &error)) &&
                open_exports(&planning, csv, gcode, &error) &&
                print_plans(&planning, call, &error) && (!svg || draw(&planning, svg, &error));

    done = close_export(&planning.csv_file, done, &error);
    done = close_export(&planning.gcode_file, done, &error);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command plan_command = {
    .name = "plan",
    .summary = "Print the arm's program for a move, without moving",
    .operands = "MOVE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details =
        "Each move, as e2e4 or Nf3, gives one line: c_X_Y_Z goes to a point in centimetres,\n"
        "p_0 opens and p_1 closes. The word `setup` plans setting the board up again.\n"
        "`-` takes each bestmove from an engine's output on standard input.",
    .example = "torres-robot plan --profile robot/profiles/so101.ini --svg plan.svg e4 d5 exd5",
    .run = run_plan,
};
