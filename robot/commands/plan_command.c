#include <string.h>

#include "board/base/file.h"
#include "board/notation/fen.h"
#include "board/notation/typed_move.h"
#include "robot/commands/rig.h"
#include "robot/plan/plan_svg.h"
#include "robot/plan/program.h"

typedef struct Planning {
    Profile profile;
    Joints rest;
    Position position;
    Arrangement table, table_before;
    Plan plan;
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

/* Follows the plan on paper, and names what the grammar cannot say. */
static void note_transfers(Planning *planning, const Call *call)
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

static bool print_plans(Planning *planning, const Call *call, Error *error)
{
    arrangement_init(&planning->table, &planning->profile.layout, &planning->position);
    for (int i = 0; i < call->count; i++) {
        if (!advance_position(planning, call->arguments[i], error))
            return false;

        Squares goal = squares_of(&planning->position);

        if (!plan_make(&planning->plan, &planning->profile, &planning->rest, &planning->table,
                       &goal, error))
            return false;
        planning->table_before = planning->table;
        program_write(&planning->plan, stdout);
        note_transfers(planning, call);
    }
    return true;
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

static int run_plan(Call *call)
{
    const char *path = NULL, *fen = NULL, *variant_text = NULL, *svg = NULL;
    const Option options[] = {
        PROFILE_OPTION(&path),
        OPTION_TEXT("fen", "FEN", &fen, "the position (default: the board's start)"),
        OPTION_TEXT("variant", "V", &variant_text, "chess, chess960 or small (default: as fits)"),
        OPTION_TEXT("svg", "FILE", &svg, "draw the last plan's path and joint curves"),
        OPTIONS_END};
    Planning planning;
    Variant variant;
    Error error;

    command_parse(call, options);

    bool done = command_load_profile(call, &planning.profile, path, &error) &&
                (variant_text
                     ? fen_parse_options(&planning.position, &variant, variant_text, fen, &error) &&
                           profile_fits(&planning.profile, &planning.position, &error)
                     : profile_position(&planning.position, &planning.profile, fen, &error)) &&
                plan_rest_joints(&planning.rest, &planning.profile, &error) &&
                print_plans(&planning, call, &error) && (!svg || draw(&planning, svg, &error));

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
        "What a person must do, as for a promotion without a spare, goes to standard error.",
    .example = "torres-robot plan --profile robot/profiles/so101.ini --svg plan.svg e4 d5 exd5",
    .run = run_plan,
};
