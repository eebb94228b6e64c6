#include "robot/firmware/setup.h"

/* Bits of Controller.settings; the last two are followed by one for each further joint. */
enum { HAS_LINKS = 1, HAS_GRIPPER = 2, HAS_JOINT = 4, HAS_SENSOR = 64, HAS_ALL = 1023 };

static bool is_within(double value, double low, double high)
{
    return value >= low && value <= high;
}

/* links_UPPER_FORE_SHOULDER_TOOL, in millimetres. */
static unsigned set_links(Mechanism *mechanism, const double *numbers)
{
    for (int i = 0; i < 4; i++) {
        if (!is_within(numbers[i], i < 2 ? 10 : 0, FIRMWARE_MAX_LINK_MM))
            return 0;
    }
    mechanism->upper_arm_mm = numbers[0];
    mechanism->forearm_mm = numbers[1];
    mechanism->shoulder_mm = numbers[2];
    mechanism->tool_mm = numbers[3];
    return HAS_LINKS;
}

/* gripper_MS */
static unsigned set_gripper(Controller *controller, double time_ms)
{
    if (!is_within(time_ms, 0, FIRMWARE_MAX_GRIP_MS))
        return 0;
    controller->grip_ticks = (int16_t)(time_ms / TICK_MS);
    return HAS_GRIPPER;
}

/* joint_N_LOW_HIGH_SPEED_ACCELERATION, in degrees. */
static unsigned set_joint(Controller *controller, int index, const double *numbers)
{
    Joint *joint = &controller->mechanism.joints[index];

    if (!is_within(numbers[0], -180, numbers[1]) || numbers[1] > 180 ||
        !is_within(numbers[2], 1, FIRMWARE_MAX_SPEED) ||
        !is_within(numbers[3], 1, FIRMWARE_MAX_ACCELERATION))
        return 0;
    joint->low = radians_of(numbers[0]);
    joint->high = radians_of(numbers[1]);
    joint->speed = radians_of(numbers[2]);
    joint->acceleration = radians_of(numbers[3]);
    return (unsigned)HAS_JOINT << index;
}

/* sensor_N_OFFSET_SCALE_GAIN_DAMPING, in volts and volts a radian. */
static unsigned set_sensor(Controller *controller, int index, const double *numbers)
{
    if (!is_within(fabs(numbers[1]), 0.5, 20) || !is_within(numbers[2], 1, FIRMWARE_MAX_GAIN) ||
        !is_within(numbers[3], 0, FIRMWARE_MAX_DAMPING))
        return 0;
    controller->mechanism.joints[index].offset = numbers[0];
    controller->mechanism.joints[index].scale = numbers[1];
    controller->gains[index] = (uint8_t)numbers[2];
    controller->command.joints[index].damping = (uint8_t)numbers[3];
    return (unsigned)HAS_SENSOR << index;
}

uint8_t firmware_set(Controller *controller, const Instruction *instruction)
{
    const double *numbers = instruction->numbers;
    bool has_joint = is_within(numbers[0], 0, WIRE_JOINTS - 1);
    unsigned bit = 0;

    if (instruction_is(instruction, "links", 4))
        bit = set_links(&controller->mechanism, numbers);
    else if (instruction_is(instruction, "gripper", 1))
        bit = set_gripper(controller, numbers[0]);
    else if (has_joint && instruction_is(instruction, "joint", 5))
        bit = set_joint(controller, (int)numbers[0], numbers + 1);
    else if (has_joint && instruction_is(instruction, "sensor", 5))
        bit = set_sensor(controller, (int)numbers[0], numbers + 1);
    else
        return REFUSED_GRAMMAR;
    controller->settings |= (uint16_t)bit;
    controller->has_aim = false;
    return bit ? 0 : REFUSED_SETTING;
}

bool firmware_is_set_up(const Controller *controller)
{
    for (int i = 0; i < WIRE_JOINTS; i++) {
        const Joint *joint = &controller->mechanism.joints[i];

        if (fabs(joint_reading(joint, joint->low)) > FIRMWARE_MAX_VOLTS + 0.01 ||
            fabs(joint_reading(joint, joint->high)) > FIRMWARE_MAX_VOLTS + 0.01)
            return false;
    }
    return controller->settings == HAS_ALL;
}
