#include "robot/sim/dc_motors.h"

#include "robot/motion/trajectory.h"

/* A small geared motor. Friction and weight are given as the drive that would balance them. */
#define DEGREES_PER_VOLT_SECOND 24.0
#define LAG_SECONDS 0.05
#define FRICTION_VOLTS 0.15
#define WEIGHT_VOLTS 0.3
#define END_STOP_VOLTS 9.9
#define NOISE_COUNTS 1.2 /* The most; the standard deviation is half a count. */

int dc_motors_sample(Simulator *simulator, int joint)
{
    double volts =
        joint_reading(&simulator->profile->mechanism.joints[joint], simulator->joints.at[joint]);
    uint64_t bits = random_next(&simulator->random);
    double noise = ((double)(bits & 0xFFFF) - (double)(bits >> 48)) / 0xFFFF * NOISE_COUNTS;

    return int_clamp((int)((volts + 10) * (1024 / 20.0) + noise), 0, 1023);
}

static double after_friction(double volts)
{
    return fabs(volts) < FRICTION_VOLTS ? 0 : volts - copysign(FRICTION_VOLTS, volts);
}

void dc_motors_run(DcMotors *motors, Simulator *simulator, const int16_t drives[WIRE_JOINTS],
                   int gripper)
{
    const double seconds = 1.0 / TICKS_PER_SECOND;
    double *at = simulator->joints.at;
    double forearm = WEIGHT_VOLTS * sin(at[SHOULDER] + at[ELBOW]) / 2;
    double weights[WIRE_JOINTS] = {0, WEIGHT_VOLTS * sin(at[SHOULDER]) + forearm, forearm, 0};

    for (int i = 0; i < WIRE_JOINTS; i++) {
        const Joint *joint = &simulator->profile->mechanism.joints[i];
        double volts = copysign(10.0, joint->scale) * drives[i] / FULL_DRIVE + weights[i];
        double steady = radians_of(DEGREES_PER_VOLT_SECOND) * after_friction(volts);
        double speed = motors->speeds[i] + (steady - motors->speeds[i]) * seconds / LAG_SECONDS;
        double next = at[i] + (motors->speeds[i] + speed) / 2 * seconds;
        bool is_blocked = simulator->is_guided || (i == BASE && simulator->fault == FAULT_STALL) ||
                          fabs(joint_reading(joint, next)) > END_STOP_VOLTS;

        motors->speeds[i] = is_blocked ? 0 : speed;
        at[i] = is_blocked ? at[i] : next;
    }
    /* The gripper's motor only works while it is driven. */
    simulator->tool_is_told_to_close = gripper ? gripper > 0 : simulator->table.is_closed;
}
