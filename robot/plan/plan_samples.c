#include "robot/plan/plan_samples.h"

#include "robot/motion/trajectory.h"

PlanSample plan_first_sample(const Profile *profile, const Joints *joints)
{
    return (PlanSample){.joints = *joints,
                        .point = kinematics_forward(&profile->mechanism, joints).point};
}

void plan_visit_samples(const Plan *plan, const Profile *profile, PlanSample *sample,
                        SampleVisitor *visit, void *context)
{
    const Mechanism *mechanism = &profile->mechanism;

    for (const Step *step = plan->steps; step < plan->steps + plan->count; step++) {
        Trajectory trajectory = {.ticks = 0};

        if (step->kind == STEP_MOVE) {
            trajectory_plan(&trajectory, mechanism, &sample->joints, step->point);
        } else if (step->kind != STEP_ASK) {
            sample->is_closed = step->kind == STEP_CLOSE;
            trajectory.ticks = (profile->tool.time_ms + TICK_MS - 1) / TICK_MS;
        }
        for (int32_t tick = 1; tick <= trajectory.ticks; tick++) {
            if (step->kind == STEP_MOVE)
                trajectory_sample(&trajectory, mechanism, tick, &sample->joints);
            sample->point = kinematics_forward(mechanism, &sample->joints).point;
            sample->time_ms += TICK_MS;
            visit(context, sample);
        }
    }
}
