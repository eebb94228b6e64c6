#include "robot/plan/plan_export.h"

#include "robot/motion/trajectory.h"
#include "robot/wire/gcode.h"

const FileKind trajectory_csv_kind = {
    .name = "a trajectory", .start = "time_s,", .mark = ",tool_closed,"};
const FileKind gcode_kind = {.name = "a G-code program of ours", .start = "; torres-robot-gcode "};

static void write_row(void *context, const PlanSample *sample)
{
    const TrajectoryCsv *csv = context;

    fprintf(csv->stream, "%.2f", (double)sample->time_ms / 1000);
    for (int i = 0; i < csv->profile->mechanism.joint_count; i++)
        fprintf(csv->stream, ",%.5f", profile_joint_units(csv->profile, i, sample->joints.at[i]));
    fprintf(csv->stream, ",%d,%.3f,%.3f,%.3f\n", sample->is_closed, sample->point.x,
            sample->point.y, sample->point.z);
}

void trajectory_csv_start(TrajectoryCsv *csv, FILE *stream, const Profile *profile,
                          const Joints *rest)
{
    *csv = (TrajectoryCsv){stream, profile, plan_first_sample(profile, rest), false};
    fputs("time_s", stream);
    for (int i = 0; i < profile->mechanism.joint_count; i++)
        fprintf(stream, ",%s_%s", profile_joint_name(profile, i),
                profile_joint_slides(profile, i) ? "mm" : "deg");
    fputs(",tool_closed,tool_x_mm,tool_y_mm,tool_z_mm\n", stream);
    write_row(csv, &csv->sample);
}

bool trajectory_csv_add(TrajectoryCsv *csv, const Plan *plan, Error *error)
{
    for (const Step *step = plan->steps; step < plan->steps + plan->count; step++) {
        if (csv->has_asked && step->kind == STEP_CLOSE)
            return error_set(
                error,
                "a trajectory cannot wait for a person; plan the moves after that request apart");
        csv->has_asked |= step->kind == STEP_ASK;
    }
    plan_visit_samples(plan, csv->profile, &csv->sample, write_row, csv);
    return true;
}

/* ---- G-code, in machine coordinates */

static const char *line_code(const Profile *profile)
{
    return profile->protocol == PROTOCOL_GRBL ? "G53 G1" : "G1";
}

static void write_move(FILE *stream, const Profile *profile, const Joints *to, double speed)
{
    const Joint *axes = profile->mechanism.joints;

    fputs(line_code(profile), stream);
    for (int i = 0; i < 3; i++)
        fprintf(stream, " %c%.3f", "XYZ"[i], joint_reading(&axes[i], to->at[i]));
    fprintf(stream, " F%.0f\n", fmax(60 * speed, 60));
}

void gcode_start(FILE *stream, const Profile *profile, const Joints *rest)
{
    const Joint *axes = profile->mechanism.joints;
    const Tool *tool = &profile->tool;

    fputs("; torres-robot-gcode 1\n; Home the machine first.\nG21\nG90\n", stream);
    if (!tool->is_output_confirmed &&
        (gcode_starts_spindle(tool->codes[0]) || gcode_starts_spindle(tool->codes[1])))
        fputs("M0 ; see that the spindle output drives no spindle or laser\n", stream);
    fprintf(stream, "%s Z%.3f F%.0f\n", line_code(profile), joint_reading(&axes[2], rest->at[2]),
            60 * axes[2].speed);
    write_move(stream, profile, rest, fmin(axes[0].speed, axes[1].speed));
}

void gcode_add(FILE *stream, const Profile *profile, const Joints *rest, const Plan *plan)
{
    Joints joints = *rest;

    for (const Step *step = plan->steps; step < plan->steps + plan->count; step++) {
        const char *code = profile->tool.codes[step->kind == STEP_CLOSE];
        Trajectory trajectory;

        if (step->kind == STEP_ASK) {
            fprintf(stream, "M0 ; %s\n", transfer_request(step->transfer).text);
        } else if (step->kind != STEP_MOVE && profile->protocol == PROTOCOL_GRBL) {
            fprintf(stream, "%s\nG4 P%.3f\n", code, profile->tool.time_ms / 1000.0);
        } else if (step->kind != STEP_MOVE) {
            fprintf(stream, "M400\n%s\nG4 P%d\n", code, profile->tool.time_ms);
        } else if (trajectory_plan(&trajectory, &profile->mechanism, &joints, step->point) ==
                   REACH_OK) {
            joints = trajectory.last;
            write_move(stream, profile, &joints, trajectory_cruising_speed(&trajectory));
        }
    }
}
