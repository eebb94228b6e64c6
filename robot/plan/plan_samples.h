/* A checked plan as the joints' positions every 10 ms. */
#pragma once

#include "robot/plan/plan.h"

typedef struct PlanSample {
    int64_t time_ms;
    Joints joints;
    Point point;
    bool is_closed; /* From the moment that the tool is told to close. */
} PlanSample;

typedef void SampleVisitor(void *context, const PlanSample *sample);

/* Visits each sample after `sample`, and leaves that at the plan's end. */
void plan_visit_samples(const Plan *plan, const Profile *profile, PlanSample *sample,
                        SampleVisitor *visit, void *context);

/* At time 0, with the tool open. */
PlanSample plan_first_sample(const Profile *profile, const Joints *joints);
