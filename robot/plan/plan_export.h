/* Plans for another controller: timed joint positions as CSV, or a gantry's G-code. */
#pragma once

#include "robot/plan/plan_samples.h"

extern const FileKind trajectory_csv_kind, gcode_kind;

/* Each file is its start, and then any number of plans, each beginning where the last ended. */
typedef struct TrajectoryCsv {
    FILE *stream;
    const Profile *profile;
    PlanSample sample;
    bool has_asked;
} TrajectoryCsv;

void trajectory_csv_start(TrajectoryCsv *csv, FILE *stream, const Profile *profile,
                          const Joints *rest);

/* A table of times cannot wait for a person, so it refuses to go on after a request. */
bool trajectory_csv_add(TrajectoryCsv *csv, const Plan *plan, Error *error);

/* For a gantry that has been homed. The program pauses wherever a person must act. */
void gcode_start(FILE *stream, const Profile *profile, const Joints *rest);
void gcode_add(FILE *stream, const Profile *profile, const Joints *rest, const Plan *plan);
