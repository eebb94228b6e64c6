/*
 * The SO-101's six servos. Every 10 ms all their goals go out in one packet, so a lost one is
 * mended by the next, and a silent link leaves them holding the last. They report every 50 ms.
 */
#include <stdlib.h>
#include <string.h>

#include "robot/link/driver.h"
#include "robot/wire/feetech.h"

enum { GRIPPER = MAX_JOINTS, SERVOS }; /* A servo's id is its index plus 1. */

enum {
    REPORT_TICKS = 5,
    REPORT_SIZE = REGISTER_MOVING - REGISTER_TORQUE + 1,
    REPLY_MS = 50,
    SILENCE_MS = 500,
    ATTEMPTS = 8,
    SETTLING_TICKS = 150,
    LAG_TICKS = 16,      /* How far behind its goals a healthy servo may run. */
    STRAY_COUNTS = 40,   /* And how far beyond that it has stalled. */
    SETTLED_COUNTS = 25, /* Allows for sag under load. */
    TOP_ACCELERATION = 254,
    HOTTEST_CELSIUS = 65 /* The servo cuts its own torque at 70, and the arm would fall. */
};

typedef struct Servo {
    uint8_t registers[REGISTERS]; /* From REGISTER_TORQUE on, as last reported. */
    uint8_t alarms;
    bool is_fresh; /* It has reported since it was last asked. */
    int64_t heard_ms;
    int goal, past_goals[LAG_TICKS];
    int bad_reports; /* In a row. One alone may be noise that slipped past the 8-bit sum. */
} Servo;

typedef struct Feetech {
    Arm arm;
    PacketReader reader;
    Servo servos[SERVOS];
    int64_t tick, tick_ms;
} Feetech;

static int reported(const Servo *servo, int address)
{
    return feetech_word(&servo->registers[address]);
}

static void send_packet(Feetech *self, const Packet *packet)
{
    uint8_t bytes[FEETECH_PACKET_SIZE];

    link_send(self->arm.link, bytes, (size_t)packet_write(bytes, packet));
}

static Packet broadcast(uint8_t code, uint8_t address, uint8_t size)
{
    return (Packet){FEETECH_BROADCAST, code, 2, {address, size}};
}

static void write_all(Feetech *self, uint8_t address, uint8_t size, const int values[SERVOS])
{
    Packet packet = broadcast(FEETECH_SYNC_WRITE, address, size);

    for (int i = 0; i < SERVOS; i++) {
        packet_add(&packet, i + 1, 1);
        packet_add(&packet, values[i], size);
    }
    send_packet(self, &packet);
}

static void send_goals(Feetech *self)
{
    int goals[SERVOS];

    for (int i = 0; i < SERVOS; i++)
        goals[i] = self->servos[i].past_goals[self->tick % LAG_TICKS] = self->servos[i].goal;
    write_all(self, REGISTER_GOAL, 2, goals);
}

/* ---- Reports */

static void ask_for_reports(Feetech *self)
{
    Packet packet = broadcast(FEETECH_SYNC_READ, REGISTER_TORQUE, REPORT_SIZE);

    for (int i = 0; i < SERVOS; i++) {
        packet_add(&packet, i + 1, 1);
        self->servos[i].is_fresh = false;
    }
    self->reader.length = 0;
    send_packet(self, &packet);
}

/* The index of the servo that reports next, or -1 at the deadline. */
static int next_report(Feetech *self, int64_t deadline_ms)
{
    Packet packet;

    for (uint8_t byte = 0; link_next_byte(self->arm.link, deadline_ms, &byte);) {
        if (!packet_read(&self->reader, byte, &packet) || packet.count != REPORT_SIZE ||
            packet.id < 1 || packet.id > SERVOS)
            continue;

        Servo *servo = &self->servos[packet.id - 1];

        memcpy(&servo->registers[REGISTER_TORQUE], packet.parameters, REPORT_SIZE);
        servo->alarms = packet.code | servo->registers[REGISTER_STATUS];
        servo->is_fresh = true;
        self->arm.link->garbled_bytes = 0;
        servo->heard_ms = link_now_ms(self->arm.link);
        return packet.id - 1;
    }
    return -1;
}

/* -1 if all have reported. */
static int first_unheard(const Feetech *self)
{
    for (int i = 0; i < SERVOS; i++) {
        if (!self->servos[i].is_fresh)
            return i;
    }
    return -1;
}

/* The servos are chained, so the first that is missing shows where the break is. */
static bool fail_silent(const Feetech *self, int index, Error *error)
{
    if (index == 0 || !self->arm.link->is_open)
        return arm_fail_silent(&self->arm, error);
    return error_set(error, "servo %d (%s) does not answer; check its cable and its id", index + 1,
                     profile_joint_name(self->arm.profile, index));
}

static bool gather_reports(Feetech *self, Error *error)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int64_t deadline_ms = link_now_ms(self->arm.link) + REPLY_MS;

        ask_for_reports(self);
        while (next_report(self, deadline_ms) >= 0) {
            if (first_unheard(self) < 0)
                return true;
        }
    }
    return fail_silent(self, first_unheard(self), error);
}

/*
 * A servo that is holding counts as being at its goal, or each new start would add its sag once
 * more. So does the gripper however far off, since its goal is what presses on a piece.
 */
static int held_position(const Feetech *self, int index)
{
    const Servo *servo = &self->servos[index];
    int goal = reported(servo, REGISTER_GOAL), position = reported(servo, REGISTER_POSITION);
    bool holds = servo->registers[REGISTER_TORQUE] == 1 &&
                 (index == GRIPPER || abs(goal - position) <= SETTLED_COUNTS);

    return int_clamp(holds ? goal : position, 0, FEETECH_COUNTS - 1);
}

static Joints reported_positions(const Feetech *self)
{
    Joints counts;

    for (int i = 0; i < MAX_JOINTS; i++)
        counts.at[i] = held_position(self, i);
    return counts;
}

/* ---- Faults */

static bool strays(const Servo *servo)
{
    int position = reported(servo, REGISTER_POSITION), low = servo->goal, high = servo->goal;

    for (int i = 0; i < LAG_TICKS; i++) {
        low = int_min(low, servo->past_goals[i]);
        high = int_max(high, servo->past_goals[i]);
    }
    return position < low - STRAY_COUNTS || position > high + STRAY_COUNTS;
}

static bool is_hot(const Servo *servo)
{
    return servo->alarms & ALARM_HEAT || servo->registers[REGISTER_CELSIUS] >= HOTTEST_CELSIUS;
}

/* A servo that has restarted has forgotten the speed that it was given. */
static bool has_restarted(const Servo *servo)
{
    return reported(servo, REGISTER_SPEED) == 0;
}

static bool has_fault(const Servo *servo, int index)
{
    return servo->alarms || is_hot(servo) || has_restarted(servo) ||
           (index != GRIPPER && strays(servo));
}

static bool explain_fault(Feetech *self, int index, Error *error)
{
    const Servo *servo = &self->servos[index];
    const char *name = profile_joint_name(self->arm.profile, index);

    if (is_hot(servo))
        return error_set(error, "the %s is overheated at %d C; support the arm and let it cool",
                         name, servo->registers[REGISTER_CELSIUS]);
    if (servo->alarms & ALARM_VOLTAGE)
        return error_set(error, "the %s's servo has a supply of %.1f V; check the power supply",
                         name, servo->registers[REGISTER_DECIVOLTS] / 10.0);
    if (servo->alarms & ALARM_ENCODER)
        return error_set(error, "the %s's servo reports a faulty encoder; replace it", name);
    if (!servo->alarms && has_restarted(servo))
        return arm_fail_reset(&self->arm, error);
    return arm_fail_stalled(&self->arm, index, error);
}

static void set_goals_to_positions(Feetech *self)
{
    for (int i = 0; i < SERVOS; i++) {
        Servo *servo = &self->servos[i];

        servo->goal = held_position(self, i);
        for (int past = 0; past < LAG_TICKS; past++)
            servo->past_goals[past] = servo->goal;
    }
}

/* ---- Connecting */

/* Writes to everyone get no reply, so each is read back. */
static bool set_all(Feetech *self, uint8_t address, uint8_t size, const int *values, Error *error)
{
    int wrong = 0;

    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        write_all(self, address, size, values);
        if (!gather_reports(self, error))
            return false;
        for (wrong = 0; wrong < SERVOS; wrong++) {
            const Servo *servo = &self->servos[wrong];

            if ((size == 1 ? servo->registers[address] : reported(servo, address)) != values[wrong])
                break;
        }
        if (wrong == SERVOS)
            return true;
    }
    return error_set(error, "servo %d does not take a value in register %d; is it an STS3215?",
                     wrong + 1, address);
}

/* Goals come before torque, or the arm would leap to wherever they last pointed. */
static bool enable_torque(Feetech *self, Error *error)
{
    static const int on[SERVOS] = {1, 1, 1, 1, 1, 1}, zero[SERVOS] = {0};
    static const int torque_limits[SERVOS] = {1000, 1000, 1000, 1000, 1000, 500};
    int accelerations[SERVOS], speeds[SERVOS], goals[SERVOS];

    set_goals_to_positions(self);
    for (int i = 0; i < SERVOS; i++) {
        const Joint *joint = &self->arm.profile->mechanism.joints[i == GRIPPER ? ROLL : i];

        /* The trajectories keep to the profile's limits; these only bound a catching-up. */
        speeds[i] = (int)(1.25 * joint->speed * fabs(joint->scale));
        accelerations[i] = TOP_ACCELERATION;
        goals[i] = self->servos[i].goal;
    }
    return set_all(self, REGISTER_ACCELERATION, 1, accelerations, error) &&
           set_all(self, REGISTER_TIME, 2, zero, error) &&
           set_all(self, REGISTER_SPEED, 2, speeds, error) &&
           set_all(self, REGISTER_GOAL, 2, goals, error) &&
           set_all(self, REGISTER_TORQUE_LIMIT, 2, torque_limits, error) &&
           set_all(self, REGISTER_TORQUE, 1, on, error);
}

static bool connect(Arm *arm, Error *error)
{
    Feetech *self = (Feetech *)arm;

    if (!gather_reports(self, error))
        return false;
    for (int i = 0; i < SERVOS; i++) {
        self->servos[i].bad_reports = 0;
        if (is_hot(&self->servos[i]))
            return explain_fault(self, i, error);
    }
    return enable_torque(self, error);
}

static bool read_counts(Arm *arm, Joints *readings, Error *error)
{
    if (!gather_reports((Feetech *)arm, error))
        return false;
    *readings = reported_positions((Feetech *)arm);
    arm->tool_reading = reported(&((Feetech *)arm)->servos[GRIPPER], REGISTER_POSITION);
    return true;
}

static bool relax(Arm *arm, Error *error)
{
    return set_all((Feetech *)arm, REGISTER_TORQUE, 1, (const int[SERVOS]){0}, error);
}

/* ---- Moving */

static bool hold_for_fault(Feetech *self, int index, Error *error)
{
    Joints counts = reported_positions(self);

    explain_fault(self, index, error);
    arm_note_readings(&self->arm, &counts);
    enable_torque(self, NULL);
    return false;
}

/* A servo may have restarted since the last trajectory, and would then follow its goals at full
 * speed.
 */
static bool start_ticking(Feetech *self, Error *error)
{
    for (int look = 0; look < 2; look++) {
        int faulty = 0;

        if (!gather_reports(self, error))
            return false;
        while (faulty < SERVOS && !has_fault(&self->servos[faulty], faulty))
            faulty++;
        if (faulty == SERVOS)
            break;
        if (look == 1)
            return hold_for_fault(self, faulty, error);
    }
    self->tick_ms = link_now_ms(self->arm.link);
    return true;
}

/* If the host falls behind, the trajectory takes longer; it never hurries or skips. */
static bool run_tick(Feetech *self, Error *error)
{
    Link *link = self->arm.link;
    int64_t late_ms = int64_max(link_now_ms(link) - self->tick_ms - TICK_MS / 2, 0);

    send_goals(self);
    if (++self->tick % REPORT_TICKS == 0)
        ask_for_reports(self);
    self->tick_ms += late_ms + TICK_MS;
    for (int i; (i = next_report(self, self->tick_ms)) >= 0;) {
        Servo *servo = &self->servos[i];

        servo->bad_reports = has_fault(servo, i) ? servo->bad_reports + 1 : 0;
        if (servo->bad_reports >= 2)
            return hold_for_fault(self, i, error);
    }
    for (int i = 0; i < SERVOS; i++) {
        self->servos[i].heard_ms += late_ms;
        if (!link->is_open || self->tick_ms - self->servos[i].heard_ms > SILENCE_MS)
            return fail_silent(self, i, error);
    }
    return true;
}

static bool has_settled(const Feetech *self, int index)
{
    const Servo *servo = &self->servos[index];
    bool meets_piece = index == GRIPPER && servo->goal != self->arm.profile->tool.counts[0];

    return servo->is_fresh && !servo->registers[REGISTER_MOVING] &&
           reported(servo, REGISTER_GOAL) == servo->goal &&
           (meets_piece || abs(reported(servo, REGISTER_POSITION) - servo->goal) <= SETTLED_COUNTS);
}

static bool settle(Feetech *self, Error *error)
{
    int unsettled = 0;

    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        if (!run_tick(self, error))
            return false;
        if (first_unheard(self) >= 0)
            continue;
        for (unsettled = 0; unsettled < SERVOS && has_settled(self, unsettled);)
            unsettled++;
        if (unsettled == SERVOS)
            return true;
    }
    return hold_for_fault(self, unsettled, error);
}

static bool move(Arm *arm, const Trajectory *trajectory, Point to, Error *error)
{
    Feetech *self = (Feetech *)arm;
    const Mechanism *mechanism = &arm->profile->mechanism;

    (void)to;
    if (!start_ticking(self, error))
        return false;
    for (int32_t tick = 1; tick <= trajectory->ticks; tick++) {
        if (arm_is_halted(arm))
            return arm_fail_halted(error);
        trajectory_sample(trajectory, mechanism, tick, &arm->joints);
        for (int i = 0; i < MAX_JOINTS; i++)
            self->servos[i].goal =
                int_clamp((int)lround(joint_reading(&mechanism->joints[i], arm->joints.at[i])), 0,
                          FEETECH_COUNTS - 1);
        if (!run_tick(self, error))
            return false;
    }
    return settle(self, error);
}

static bool grip(Arm *arm, bool closes, Error *error)
{
    Feetech *self = (Feetech *)arm;

    if (!start_ticking(self, error))
        return false;
    self->servos[GRIPPER].goal = arm->profile->tool.counts[closes];
    for (int tick = 0; tick < arm->profile->tool.time_ms / TICK_MS; tick++) {
        if (!run_tick(self, error))
            return false;
    }
    return settle(self, error);
}

const Driver feetech_driver = {.size = sizeof(Feetech),
                               .connect = connect,
                               .read = read_counts,
                               .move = move,
                               .grip = grip,
                               .relax = relax};
