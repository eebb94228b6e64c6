#include "robot/firmware/pd_loop.h"

/* A volt is 204.8 in a reading and 25.5 in a drive. */
enum { READING_PER_DRIVE = 8 };

void pd_loop_run(PdLoop *loop, const MotorCommand *command, const int16_t readings[WIRE_JOINTS],
                 int16_t drives[WIRE_JOINTS])
{
    for (int i = 0; i < WIRE_JOINTS; i++) {
        const Setpoint *setpoint = &command->joints[i];
        int32_t error = setpoint->reading - readings[i];
        int32_t drive = setpoint->gain *
                        (error + setpoint->damping * (error - loop->last_error[i])) /
                        READING_PER_DRIVE;

        loop->last_error[i] = (int16_t)error;
        drives[i] = (int16_t)(drive > FULL_DRIVE    ? FULL_DRIVE
                              : drive < -FULL_DRIVE ? -FULL_DRIVE
                                                    : drive);
    }
}
