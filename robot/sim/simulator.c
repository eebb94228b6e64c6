#include "robot/sim/simulator.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "robot/motion/trajectory.h"
#include "robot/plan/plan.h"

enum { LONGEST_FRAME = 256 };

#define TOOL_DELAY 0.7 /* The share of the profile's time_ms after which the tool acts. */

Simulator *simulator_create(const Profile *profile, uint64_t seed, Error *error)
{
    static Device *(*const makers[])(void) = {
        [PROTOCOL_FOUR_AXIS] = four_axis_device_create, [PROTOCOL_FEETECH] = feetech_device_create,
        [PROTOCOL_GRBL] = grbl_device_create,           [PROTOCOL_MARLIN] = marlin_device_create,
        [PROTOCOL_MAESTRO] = maestro_device_create,     [PROTOCOL_SSC32] = ssc32_device_create};
    const Mechanism *mechanism = &profile->mechanism;
    Joints joints;

    if (!plan_rest_joints(&joints, profile, error))
        return NULL;
    for (int i = 0; mechanism->kind == MECHANISM_GANTRY && !profile->homes && i < 3; i++)
        joints.at[i] = joint_position(&mechanism->joints[i], 0);

    Simulator *simulator = calloc(1, sizeof *simulator);
    Device *device = makers[profile->protocol]();

    if (!simulator || !device) {
        free(simulator);
        free(device);
        error_set(error, "there is no memory for the simulator");
        return NULL;
    }
    simulator->profile = profile;
    simulator->device = device;
    simulator->random = random_stream(seed, 0);
    simulator->joints = joints;
    sim_table_init(&simulator->table, profile, random_next(&simulator->random));
    device->simulator = simulator;
    device->power_up(device);
    return simulator;
}

void simulator_destroy(Simulator *simulator)
{
    if (simulator)
        free(simulator->device);
    free(simulator);
}

/* ---- The wire */

/* Damages a frame that has room for twice its size, and returns its new size. */
static size_t corrupt(uint8_t *frame, size_t size, Random *random)
{
    enum { LOSE_FRAME, REPEAT_FRAME, LOSE_BYTE, REPEAT_BYTE, FLIP_BIT, REPLACE_BYTE, WAYS };
    size_t at = (size_t)random_below(random, (int)size);

    switch (random_below(random, WAYS)) {
    case LOSE_FRAME:
        return 0;
    case REPEAT_FRAME:
        memcpy(frame + size, frame, size);
        return 2 * size;
    case LOSE_BYTE:
        memmove(frame + at, frame + at + 1, size - at - 1);
        return size - 1;
    case REPEAT_BYTE:
        memmove(frame + at + 1, frame + at, size - at);
        return size + 1;
    case FLIP_BIT:
        frame[at] ^= (uint8_t)(1 << random_below(random, 8));
        return size;
    default:
        frame[at] ^= (uint8_t)(1 + random_below(random, 255));
        return size;
    }
}

/* Returns how many bytes come out at the other end. */
static size_t transmit(Simulator *simulator, uint8_t out[2 * LONGEST_FRAME], const void *bytes,
                       size_t size)
{
    if (size == 0 || simulator->fault == FAULT_SILENCE || simulator->fault == FAULT_UNPLUGGED)
        return 0;
    memcpy(out, bytes, size);
    if (simulator->noise == 0 || random_unit(&simulator->random) >= simulator->noise)
        return size;
    simulator->corrupted_frames++;
    return corrupt(out, size, &simulator->random);
}

void simulator_receive(Simulator *simulator, const uint8_t *bytes, size_t size)
{
    uint8_t frame[2 * LONGEST_FRAME];

    for (size_t done = 0; done < size; done += LONGEST_FRAME) {
        size_t part = size - done < LONGEST_FRAME ? size - done : LONGEST_FRAME;
        size_t count = transmit(simulator, frame, bytes + done, part);

        for (size_t i = 0; i < count; i++)
            simulator->device->receive(simulator->device, frame[i]);
    }
}

void simulator_send(Simulator *simulator, const void *bytes, size_t size)
{
    uint8_t frame[2 * LONGEST_FRAME];
    size_t count = transmit(simulator, frame, bytes, size < LONGEST_FRAME ? size : LONGEST_FRAME);

    if ((size_t)simulator->outbox_count + count > sizeof simulator->outbox)
        return;
    memcpy(simulator->outbox + simulator->outbox_count, frame, count);
    simulator->outbox_count += (int)count;
}

void simulator_print(Simulator *simulator, const char *format, ...)
{
    char text[LONGEST_FRAME];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    simulator_send(simulator, text, strlen(text));
}

int simulator_collect(Simulator *simulator, uint8_t *bytes, int room)
{
    int count = int_min(simulator->outbox_count, room);

    memcpy(bytes, simulator->outbox, (size_t)count);
    simulator->outbox_count -= count;
    memmove(simulator->outbox, simulator->outbox + count, (size_t)simulator->outbox_count);
    return count;
}

/* ---- Time and faults */

static void work_tool(Simulator *simulator)
{
    const Tool *tool = &simulator->profile->tool;
    bool closes = simulator->tool_is_told_to_close;

    if (closes == simulator->table.is_closed) {
        simulator->tool_ticks = 0;
    } else if (++simulator->tool_ticks * TICK_MS >= TOOL_DELAY * tool->time_ms) {
        sim_table_grip(&simulator->table, closes);
        simulator->tool_ticks = 0;
    }
}

void simulator_tick(Simulator *simulator)
{
    simulator->ticks++;
    if (simulator->coming_fault && simulator->ticks >= simulator->coming_at_tick) {
        simulator->fault = simulator->coming_fault;
        simulator->coming_fault = FAULT_NONE;
    }
    if (simulator->fault == FAULT_RESET) {
        simulator->fault = FAULT_NONE;
        simulator->tool_is_told_to_close &= simulator->profile->tool.survives_reset;
        simulator->device->power_up(simulator->device);
    }
    simulator->device->tick(simulator->device);
    sim_table_move_tool(&simulator->table,
                        kinematics_forward(&simulator->profile->mechanism, &simulator->joints));
    work_tool(simulator);
    if (simulator->on_tick)
        simulator->on_tick(simulator->tick_context, simulator);
}

void simulator_schedule(Simulator *simulator, Fault fault, int64_t after_ms)
{
    simulator->coming_fault = fault;
    simulator->coming_at_tick = simulator->ticks + after_ms / TICK_MS;
}

bool simulator_can_have(const Simulator *simulator, Fault fault)
{
    MechanismKind kind = simulator->profile->mechanism.kind;

    if (profile_uses_pwm(simulator->profile))
        return fault <= FAULT_RESET;

    return !(fault == FAULT_ALARM && kind == MECHANISM_FOUR_AXIS) &&
           !(fault == FAULT_STALL && kind == MECHANISM_GANTRY) &&
           !(fault == FAULT_HEAT && kind != MECHANISM_CHAIN);
}

const char *fault_name(Fault fault)
{
    static const char *const names[FAULTS] = {"none",  "silence", "unplug", "reset",
                                              "alarm", "stall",   "heat"};

    return names[fault];
}
