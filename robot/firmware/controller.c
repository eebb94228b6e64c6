#include "robot/firmware/controller.h"

#include <stdlib.h>
#include <string.h>

#include "robot/firmware/setup.h"

/* Errors are in readings, of which a degree has about twelve. */
enum {
    FIRST_GAIN = 30, /* Until the host says otherwise. */
    FIRST_DAMPING = 2,
    SETTLED_ERROR = 6,
    SETTLED_TICKS = 4,
    SETTLING_TICKS = 150,
    STRAINED_ERROR = 55,
    STALLED_TICKS = 2,
    BURNING_TICKS = 100,
    RUNAWAY_ERROR = 250
};

static char *append_number(char *end, unsigned value)
{
    char digits[10];
    int count = 0;

    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    *end++ = '_';
    while (count)
        *end++ = digits[--count];
    return end;
}

/* NAME_DETAIL_READING_READING_READING_READING */
static void reply(const Controller *controller, uint8_t sequence, const char *name, uint8_t detail)
{
    char text[40], frame[FRAME_SIZE];
    char *end = text;

    while (*name)
        *end++ = *name++;
    end = append_number(end, detail);
    for (int i = 0; i < WIRE_JOINTS; i++)
        end = append_number(end, (unsigned)controller->readings[i]);
    *end = '\0';
    frame_write(frame, sequence, text);
    controller->send(controller->context, frame);
}

static void report(Controller *controller, const char *outcome, uint8_t detail)
{
    controller->outcome = outcome;
    controller->detail = detail;
    reply(controller, controller->sequence, outcome, detail);
}

static void begin(Controller *controller, Activity activity)
{
    controller->activity = activity;
    controller->ticks = 0;
    controller->settled_ticks = 0;
    controller->command.gripper = 0;
}

/* The setpoints stay as they are, since an arm without power falls. */
static void finish(Controller *controller, const char *outcome, uint8_t detail)
{
    begin(controller, HOLDING);
    report(controller, outcome, detail);
}

static void hold_where_it_is(Controller *controller)
{
    for (int i = 0; i < WIRE_JOINTS; i++) {
        controller->command.joints[i].reading = controller->readings[i];
        controller->command.joints[i].gain = controller->gains[i];
        controller->strained_ticks[i] = 0;
    }
    controller->has_aim = false;
}

/* Powers any motor that is off, and then takes the arm as it lies. */
static void wake(Controller *controller)
{
    for (int i = 0; i < WIRE_JOINTS; i++) {
        if (controller->command.joints[i].gain == 0)
            hold_where_it_is(controller);
        controller->command.joints[i].gain = controller->gains[i];
    }
}

void controller_init(Controller *controller, const int16_t readings[WIRE_JOINTS],
                     void (*send)(void *context, const char *text), void *context)
{
    memset(controller, 0, sizeof *controller);
    controller->send = send;
    controller->context = context;
    controller->mechanism.kind = MECHANISM_FOUR_AXIS;
    controller->mechanism.joint_count = WIRE_JOINTS;
    for (int i = 0; i < WIRE_JOINTS; i++) {
        controller->readings[i] = readings[i];
        controller->gains[i] = FIRST_GAIN;
        controller->command.joints[i].damping = FIRST_DAMPING;
    }
    hold_where_it_is(controller);
    report(controller, "boot", WIRE_VERSION);
}

/* ---- Instructions. Each returns 0 or a NakReason. */

static uint8_t start_move(Controller *controller, const double *centimetres)
{
    const Mechanism *mechanism = &controller->mechanism;
    Point to = {centimetres[0] * 10, centimetres[1] * 10, centimetres[2] * 10};

    wake(controller);
    for (int i = 0; !controller->has_aim && i < WIRE_JOINTS; i++)
        controller->aim.at[i] = joint_position(
            &mechanism->joints[i], volts_of_reading(controller->command.joints[i].reading));
    controller->has_aim = true;
    if (trajectory_plan(&controller->trajectory, mechanism, &controller->aim, to) != REACH_OK)
        return REFUSED_REACH;
    begin(controller, MOVING);
    return 0;
}

static uint8_t start_grip(Controller *controller, double closes)
{
    if (closes != 0 && closes != 1)
        return REFUSED_GRAMMAR;
    begin(controller, GRIPPING);
    controller->command.gripper = closes == 1 ? 1 : -1;
    return 0;
}

static uint8_t execute(Controller *controller, const Instruction *instruction)
{
    bool moves = instruction_is(instruction, "c", 3);

    if (moves || instruction_is(instruction, "p", 1)) {
        if (!firmware_is_set_up(controller))
            return REFUSED_NOT_SET_UP;
        return moves ? start_move(controller, instruction->numbers)
                     : start_grip(controller, instruction->numbers[0]);
    }
    if (instruction_is(instruction, "hello", 1)) {
        wake(controller);
        return instruction->numbers[0] == WIRE_VERSION ? 0 : REFUSED_SETTING;
    }
    if (instruction_is(instruction, "relax", 0)) {
        for (int i = 0; i < WIRE_JOINTS; i++)
            controller->command.joints[i].gain = 0;
        return 0;
    }
    return instruction_is(instruction, "where", 0) ? 0 : firmware_set(controller, instruction);
}

static void take(Controller *controller, const Frame *frame)
{
    bool greets = instruction_is(&frame->instruction, "hello", 1);

    controller->quiet_ticks = 0;
    if (!greets && frame->sequence == controller->sequence) {
        /* A repeat is never carried out again: it asks how the instruction is getting on. */
        report(controller, controller->outcome, controller->detail);
    } else if (!greets && frame->sequence != (uint8_t)(controller->sequence + 1)) {
        reply(controller, frame->sequence, "refused", REFUSED_SEQUENCE);
    } else {
        controller->sequence = frame->sequence;
        begin(controller, HOLDING);

        uint8_t refusal = execute(controller, &frame->instruction);
        const char *outcome = controller->activity == HOLDING ? "done" : "busy";

        report(controller, refusal ? "refused" : outcome, refusal);
    }
}

void controller_receive(Controller *controller, uint8_t byte)
{
    Frame frame;

    if (byte == STOP_BYTE && controller->activity != HOLDING)
        finish(controller, "stopped", 0);
    else if (frame_read(&controller->reader, byte, &frame))
        take(controller, &frame);
}

/* ---- Every tick */

static int error_of(const Controller *controller, int joint)
{
    return abs(controller->command.joints[joint].reading - controller->readings[joint]);
}

static void stall(Controller *controller, int joint)
{
    hold_where_it_is(controller);
    finish(controller, "stalled", (uint8_t)joint);
}

static void watch_joint(Controller *controller, int joint)
{
    uint8_t *strained = &controller->strained_ticks[joint];
    Setpoint *setpoint = &controller->command.joints[joint];
    int error = setpoint->gain ? error_of(controller, joint) : 0;

    *strained = error > STRAINED_ERROR ? (uint8_t)(*strained + 1) : 0;
    if (controller->activity != HOLDING && *strained >= STALLED_TICKS)
        stall(controller, joint);
    else if (*strained >= BURNING_TICKS || (*strained > STALLED_TICKS && error > RUNAWAY_ERROR))
        setpoint->gain = 0; /* It cannot even hold: forced, wired backwards or without a sensor. */
}

static void follow_trajectory(Controller *controller)
{
    const Mechanism *mechanism = &controller->mechanism;

    trajectory_sample(&controller->trajectory, mechanism, controller->ticks, &controller->aim);
    for (int i = 0; i < WIRE_JOINTS; i++)
        controller->command.joints[i].reading = (int16_t)lround(
            reading_of_volts(joint_reading(&mechanism->joints[i], controller->aim.at[i])));
    if (controller->ticks >= controller->trajectory.ticks)
        begin(controller, SETTLING);
}

static void settle(Controller *controller)
{
    int worst = 0;

    for (int i = 1; i < WIRE_JOINTS; i++) {
        if (error_of(controller, i) > error_of(controller, worst))
            worst = i;
    }
    if (error_of(controller, worst) > SETTLED_ERROR)
        controller->settled_ticks = 0;
    else
        controller->settled_ticks++;
    if (controller->settled_ticks >= SETTLED_TICKS)
        finish(controller, "done", 0);
    else if (controller->ticks > SETTLING_TICKS)
        stall(controller, worst);
}

void controller_tick(Controller *controller, const int16_t readings[WIRE_JOINTS])
{
    memcpy(controller->readings, readings, sizeof controller->readings);
    for (int i = 0; i < WIRE_JOINTS; i++)
        watch_joint(controller, i);
    if (controller->activity == HOLDING)
        return;

    controller->ticks++;
    if (++controller->quiet_ticks > QUIET_MS / TICK_MS && controller->activity != GRIPPING)
        finish(controller, "quiet", 0);
    else if (controller->activity == MOVING)
        follow_trajectory(controller);
    else if (controller->activity == SETTLING)
        settle(controller);
    else if (controller->ticks >= controller->grip_ticks)
        finish(controller, "done", 0);
}
