/*
 * Feetech STS3215 servos on one bus. Every 10 ms all their goals go out in one packet, so a lost
 * one is mended by the next, and a silent link leaves them holding the last. They report every 50
 * ms.
 */
#include <stdlib.h>
#include <string.h>

#include "robot/link/driver.h"
#include "robot/wire/feetech.h"

enum {
    REPORT_TICKS = 5,
    REPORT_SIZE = REGISTER_MOVING - REGISTER_TORQUE + 1,
    REPLY_MS = 50,
    SILENCE_MS = 500,
    ATTEMPTS = 8,
    SETTLING_TICKS = 150,
    LAG_TICKS = 16,      /* How far behind its goals a healthy servo may run. */
    STRAY_COUNTS = 50,   /* And how far beyond that it has stalled. */
    SETTLED_COUNTS = 25, /* Of a joint that does not sag. */
    EXACT_COUNTS = 2,
    PLAY_COUNTS = 12, /* Of backlash, beyond which a joint that no correction moves has stalled. */

    MOST_SAG_COUNTS = 60,
    CORRECTIONS = 6,
    P_GAIN = 32,       /* The factory's. LeRobot stores half of it, which doubles the sag. */
    GRIP_TORQUE = 200, /* In thousandths: under the 25% at which LeRobot has the gripper trip. */

    TOP_ACCELERATION = 254,
    HOTTEST_CELSIUS = 65 /* The servo cuts its own torque at 70, and the arm would fall. */
};

typedef struct Servo {
    uint8_t registers[REGISTERS]; /* From REGISTER_TORQUE on, as last reported. */
    uint8_t alarms;
    bool is_fresh; /* It has reported since it was last asked. */
    int64_t heard_ms;
    int goal, past_goals[LAG_TICKS]; /* Where it should be. */
    int sag; /* Added to the goal that is sent, as the servo has no integral term. */

    int bad_reports; /* In a row. One alone may be noise that slipped past the 8-bit sum. */
} Servo;

typedef struct Feetech {
    Arm arm;
    PacketReader reader;
    Servo servos[MAX_SERVOS]; /* The joints', and then the gripper's. */
    int count;
    uint8_t asked_address, asked_size; /* Of the registers in the replies that are due. */
    int64_t tick, tick_ms;
} Feetech;

static int reported(const Servo *servo, int address)
{
    return feetech_word(&servo->registers[address]);
}

static int id_of(const Feetech *self, int index)
{
    return self->arm.profile->servo_ids[index];
}

static bool is_gripper(const Feetech *self, int index)
{
    return index == self->count - 1;
}

/* Correcting a joint that bears no weight would only rock it to and fro in its backlash. */
static bool can_sag(const Feetech *self, int index)
{
    const Chain *chain = &self->arm.profile->mechanism.chain;

    return index < chain->count && index != chain->roll && index != chain->base;
}

static int sent_goal(const Servo *servo)
{
    return int_clamp(servo->goal + servo->sag, 0, FEETECH_COUNTS - 1);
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

static void write_all(Feetech *self, uint8_t address, uint8_t size, const int values[MAX_SERVOS])
{
    Packet packet = broadcast(FEETECH_SYNC_WRITE, address, size);

    for (int i = 0; i < self->count; i++) {
        packet_add(&packet, id_of(self, i), 1);
        packet_add(&packet, values[i], size);
    }
    send_packet(self, &packet);
}

static void send_goals(Feetech *self)
{
    int goals[MAX_SERVOS] = {0};

    for (int i = 0; i < self->count; i++) {
        self->servos[i].past_goals[self->tick % LAG_TICKS] = self->servos[i].goal;
        goals[i] = sent_goal(&self->servos[i]);
    }
    write_all(self, REGISTER_GOAL, 2, goals);
}

/* ---- Reports */

static void ask_for_registers(Feetech *self, uint8_t address, uint8_t size)
{
    Packet packet = broadcast(FEETECH_SYNC_READ, address, size);

    self->asked_address = address;
    self->asked_size = size;

    for (int i = 0; i < self->count; i++) {
        packet_add(&packet, id_of(self, i), 1);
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
        int index = packet_read(&self->reader, byte, &packet) && packet.count == self->asked_size
                        ? self->count - 1
                        : -1;

        while (index >= 0 && id_of(self, index) != packet.id)
            index--;
        if (index < 0)
            continue;

        Servo *servo = &self->servos[index];

        memcpy(&servo->registers[self->asked_address], packet.parameters, self->asked_size);
        servo->alarms = packet.code | servo->registers[REGISTER_STATUS];
        servo->is_fresh = true;
        self->arm.link->garbled_bytes = 0;
        servo->heard_ms = link_now_ms(self->arm.link);
        return index;
    }
    return -1;
}

/* -1 if all have reported. */
static int first_unheard(const Feetech *self)
{
    for (int i = 0; i < self->count; i++) {
        if (!self->servos[i].is_fresh)
            return i;
    }
    return -1;
}

/* Asks it alone. Two servos that answer at once spoil each other's bytes. */
static bool answers_unreadably(Feetech *self, int index)
{
    Link *link = self->arm.link;
    Packet packet = {(uint8_t)id_of(self, index), FEETECH_READ, 2, {REGISTER_POSITION, 2}};
    int bytes = 0, packets = 0;

    for (uint8_t byte = 0; link_next_byte(link, link_now_ms(link), &byte);)
        continue;
    self->reader.length = 0;
    send_packet(self, &packet);

    int64_t deadline_ms = link_now_ms(link) + REPLY_MS;

    for (uint8_t byte = 0; link_next_byte(link, deadline_ms, &byte); bytes++)
        packets += packet_read(&self->reader, byte, &packet);
    return bytes > 0 && packets != 1;
}

/* The servos are chained, so the first that is missing shows where the break is. */
static bool fail_silent(Feetech *self, int index, Error *error)
{
    int heard = 0;

    for (int i = 0; i < self->count; i++)
        heard += self->servos[i].is_fresh;
    if (heard == 0 || !self->arm.link->is_open)
        return arm_fail_silent(&self->arm, error);
    if (answers_unreadably(self, index))
        return error_set(error, "servo %d (%s) answers unreadably, as when two servos have that id",
                         id_of(self, index), profile_joint_name(self->arm.profile, index));
    return error_set(error, "servo %d (%s) does not answer; check its cable and its id",
                     id_of(self, index), profile_joint_name(self->arm.profile, index));
}

static bool read_all(Feetech *self, uint8_t address, uint8_t size, Error *error)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int64_t deadline_ms = link_now_ms(self->arm.link) + REPLY_MS;

        ask_for_registers(self, address, size);
        while (next_report(self, deadline_ms) >= 0) {
            if (first_unheard(self) < 0)
                return true;
        }
    }
    return fail_silent(self, first_unheard(self), error);
}

static bool gather_reports(Feetech *self, Error *error)
{
    return read_all(self, REGISTER_TORQUE, REPORT_SIZE, error);
}

static Joints reported_positions(const Feetech *self)
{
    Joints counts = {{0}};

    for (int i = 0; i < self->count - 1; i++)
        counts.at[i] = reported(&self->servos[i], REGISTER_POSITION);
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

static bool has_fault(const Feetech *self, int index)
{
    const Servo *servo = &self->servos[index];
    return servo->alarms || is_hot(servo) || has_restarted(servo) ||
           (!is_gripper(self, index) && strays(servo));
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

static void set_goals_to_positions(Feetech *self, bool is_blocked)
{
    for (int i = 0; i < self->count; i++) {
        Servo *servo = &self->servos[i];

        int sent = reported(servo, REGISTER_GOAL), position = reported(servo, REGISTER_POSITION);
        bool holds = servo->registers[REGISTER_TORQUE] == 1;

        /* A gripper's goal is what presses on its piece. A joint that holds keeps its allowance. */
        servo->goal =
            int_clamp(holds && is_gripper(self, i) ? sent : position, 0, FEETECH_COUNTS - 1);
        servo->sag = holds && abs(sent - servo->goal) <= MOST_SAG_COUNTS && !is_blocked
                         ? sent - servo->goal
                         : 0;
        if (!can_sag(self, i)) {
            servo->goal += servo->sag;
            servo->sag = 0;
        }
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
        if (!read_all(self, address, size, error))
            return false;
        for (wrong = 0; wrong < self->count; wrong++) {
            const Servo *servo = &self->servos[wrong];

            if ((size == 1 ? servo->registers[address] : reported(servo, address)) != values[wrong])
                break;
        }
        if (wrong == self->count)
            return true;
    }
    return error_set(error, "servo %d does not take a value in register %d; is it an STS3215?",
                     id_of(self, wrong), address);
}

static bool set_all_to(Feetech *self, uint8_t address, uint8_t size, int value, Error *error)
{
    int values[MAX_SERVOS];

    for (int i = 0; i < MAX_SERVOS; i++)
        values[i] = value;
    return set_all(self, address, size, values, error);
}

/* A servo in wheel mode would take its speed limit for a speed, and spin. */
static bool check_settings(Feetech *self, Error *error)
{
    if (!read_all(self, REGISTER_PHASE, REGISTER_MODE - REGISTER_PHASE + 1, error))
        return false;
    for (int i = 0; i < self->count; i++) {
        const uint8_t *registers = self->servos[i].registers;

        if (registers[REGISTER_MODE] != 0)
            return error_set(
                error, "servo %d (%s) is not in position mode; set its register %d to 0",
                id_of(self, i), profile_joint_name(self->arm.profile, i), REGISTER_MODE);
    }
    return true;
}

/* With the lock on, these last only until the power goes, so another program finds its own again.
 */
static bool tune(Feetech *self, Error *error)
{
    int phases[MAX_SERVOS] = {0};

    for (int i = 0; i < self->count; i++)
        phases[i] = self->servos[i].registers[REGISTER_PHASE] & ~PHASE_MULTI_TURN;
    return set_all_to(self, REGISTER_LOCK, 1, 1, error) &&
           set_all(self, REGISTER_PHASE, 1, phases, error) &&
           set_all_to(self, REGISTER_P_GAIN, 1, P_GAIN, error) &&
           set_all_to(self, REGISTER_MAX_ACCELERATION, 1, TOP_ACCELERATION, error) &&
           gather_reports(self, error);
}

/* Goals come before torque, or the arm would leap to wherever they last pointed. */
static bool enable_torque(Feetech *self, bool is_blocked, Error *error)
{
    enum { GRIPPER_SPEED = 2000, FULL_TORQUE = 1000 };
    int speeds[MAX_SERVOS] = {0}, goals[MAX_SERVOS] = {0}, torques[MAX_SERVOS] = {0};

    set_goals_to_positions(self, is_blocked);
    for (int i = 0; i < self->count; i++) {
        const Joint *joint = &self->arm.profile->mechanism.joints[is_gripper(self, i) ? 0 : i];

        /* The trajectories keep to the profile's limits; these only bound a catching-up. */
        speeds[i] = is_gripper(self, i)
                        ? GRIPPER_SPEED
                        : (int)fmax(1, fmin(1.25 * joint->speed * fabs(joint->scale), INT16_MAX));
        torques[i] = is_gripper(self, i) ? GRIP_TORQUE : FULL_TORQUE;
        goals[i] = sent_goal(&self->servos[i]);
    }
    return set_all_to(self, REGISTER_ACCELERATION, 1, TOP_ACCELERATION, error) &&
           set_all_to(self, REGISTER_TIME, 2, 0, error) &&
           set_all(self, REGISTER_SPEED, 2, speeds, error) &&
           set_all(self, REGISTER_GOAL, 2, goals, error) &&
           set_all(self, REGISTER_TORQUE_LIMIT, 2, torques, error) &&
           set_all_to(self, REGISTER_TORQUE, 1, 1, error);
}

static bool connect(Arm *arm, Error *error)
{
    Feetech *self = (Feetech *)arm;

    self->count = arm->profile->mechanism.joint_count + 1;
    if (!gather_reports(self, error))
        return false;
    for (int i = 0; i < self->count; i++) {
        self->servos[i].bad_reports = 0;
        if (is_hot(&self->servos[i]))
            return explain_fault(self, i, error);
    }
    return check_settings(self, error) && tune(self, error) && enable_torque(self, false, error);
}

static bool read_counts(Arm *arm, Joints *readings, Error *error)
{
    if (!gather_reports((Feetech *)arm, error))
        return false;
    *readings = reported_positions((Feetech *)arm);
    arm->tool_reading =
        reported(&((Feetech *)arm)->servos[arm->profile->mechanism.joint_count], REGISTER_POSITION);
    return true;
}

static bool relax(Arm *arm, Error *error)
{
    return set_all_to((Feetech *)arm, REGISTER_TORQUE, 1, 0, error);
}

/* ---- Moving */

static bool hold_for_fault(Feetech *self, int index, Error *error)
{
    Joints counts = reported_positions(self);

    explain_fault(self, index, error);
    arm_note_readings(&self->arm, &counts);
    enable_torque(
        self, !is_hot(&self->servos[index]) && !(self->servos[index].alarms & ALARM_VOLTAGE), NULL);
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
        while (faulty < self->count && !has_fault(self, faulty))
            faulty++;
        if (faulty == self->count)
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
        ask_for_registers(self, REGISTER_TORQUE, REPORT_SIZE);
    self->tick_ms += late_ms + TICK_MS;
    for (int i; (i = next_report(self, self->tick_ms)) >= 0;) {
        Servo *servo = &self->servos[i];

        servo->bad_reports = has_fault(self, i) ? servo->bad_reports + 1 : 0;
        if (servo->bad_reports >= 2)
            return hold_for_fault(self, i, error);
    }
    for (int i = 0; i < self->count; i++) {
        self->servos[i].heard_ms += late_ms;
        if (!link->is_open || self->tick_ms - self->servos[i].heard_ms > SILENCE_MS)
            return fail_silent(self, i, error);
    }
    return true;
}

/* A joint without a load can swing within its backlash for good, so in time that has to do. */
static bool has_settled(const Feetech *self, int index, bool may_swing)
{
    const Servo *servo = &self->servos[index];
    bool meets_piece = is_gripper(self, index) && servo->goal != self->arm.profile->tool.counts[0];

    return servo->is_fresh && (may_swing || !servo->registers[REGISTER_MOVING]) &&
           reported(servo, REGISTER_GOAL) == sent_goal(servo) &&
           (meets_piece || abs(reported(servo, REGISTER_POSITION) - servo->goal) <=
                               (can_sag(self, index) ? MOST_SAG_COUNTS : SETTLED_COUNTS));
}

static bool settle(Feetech *self, Error *error)
{
    int unsettled = 0;

    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        if (!run_tick(self, error))
            return false;
        if (first_unheard(self) >= 0)
            continue;
        for (unsettled = 0;
             unsettled < self->count && has_settled(self, unsettled, tick > SETTLING_TICKS / 2);)
            unsettled++;
        if (unsettled == self->count)
            return true;
    }
    return hold_for_fault(self, unsettled, error);
}

/* The integral term that the servos lack: each goal is moved on by most of what it misses. */
static bool correct_sag(Feetech *self, bool is_free, Error *error)
{
    for (int round = 0; round < CORRECTIONS; round++) {
        bool is_exact = true;

        for (int i = 0; i < self->count - 1; i++) {
            Servo *servo = &self->servos[i];
            int missing = servo->goal - reported(servo, REGISTER_POSITION);

            is_exact &=
                can_sag(self, i) || abs(missing) <= PLAY_COUNTS / 2; /* Or it is still swinging. */
            if (abs(missing) > EXACT_COUNTS && can_sag(self, i) && is_free) {
                servo->sag = int_clamp(servo->sag + (2 * missing + (missing > 0 ? 1 : -1)) / 3,
                                       -MOST_SAG_COUNTS, MOST_SAG_COUNTS);
                is_exact = false;
            }
        }
        if (is_exact)
            break;
        for (int tick = 0; tick < REPORT_TICKS; tick++) {
            if (!run_tick(self, error))
                return false;
        }
        if (!settle(self, error))
            return false;
    }
    for (int i = 0; i < self->count - 1; i++) {
        if (abs(self->servos[i].goal - reported(&self->servos[i], REGISTER_POSITION)) >
                PLAY_COUNTS &&
            (is_free || !can_sag(self, i)))
            return hold_for_fault(self, i, error);
    }
    return true;
}

/* The jaw goes from one goal to the other in step with the tool. */
static bool follow(Arm *arm, const Trajectory *trajectory, int jaw_from, int jaw_to, Error *error)
{
    Feetech *self = (Feetech *)arm;
    const Mechanism *mechanism = &arm->profile->mechanism;

    for (int32_t tick = 1; tick <= trajectory->ticks; tick++) {
        if (arm_is_halted(arm))
            return arm_fail_halted(error);
        trajectory_sample(trajectory, mechanism, tick, &arm->joints);
        self->servos[self->count - 1].goal =
            jaw_from + (int)lround((jaw_to - jaw_from) * trajectory_progress(trajectory, tick));
        for (int i = 0; i < mechanism->joint_count; i++)
            self->servos[i].goal =
                int_clamp((int)lround(joint_reading(&mechanism->joints[i], arm->joints.at[i])), 0,
                          FEETECH_COUNTS - 1);
        if (!run_tick(self, error))
            return false;
    }
    return settle(self, error);
}

static bool move(Arm *arm, const Trajectory *trajectory, Point to, Error *error)
{
    Feetech *self = (Feetech *)arm;
    int jaw = self->servos[self->count - 1].goal;

    /* A piece that has met the board holds the arm up, and a correction would wind up against it.
     */
    bool sets_down = jaw == arm->profile->tool.counts[1] && to.z < arm_point(arm).z - 1 &&
                     point_distance_across(to, arm_point(arm)) < 1;

    return start_ticking(self, error) && follow(arm, trajectory, jaw, jaw, error) &&
           correct_sag(self, !sets_down, error);
}

/* From where the jaw really is, so that it lets go before the arm has moved. */
static bool move_gripping(Arm *arm, const Trajectory *trajectory, bool closes, Error *error)
{
    Feetech *self = (Feetech *)arm;

    return start_ticking(self, error) &&
           follow(arm, trajectory, reported(&self->servos[self->count - 1], REGISTER_POSITION),
                  arm->profile->tool.counts[closes], error);
}

/* The jaw takes the whole of time_ms, so that it does not strike the piece. */
static bool grip(Arm *arm, bool closes, Error *error)
{
    Feetech *self = (Feetech *)arm;
    const Tool *tool = &arm->profile->tool;
    Servo *servo = &self->servos[self->count - 1];
    int from = servo->goal, to = tool->counts[closes], ticks = tool->time_ms / TICK_MS;

    if (!start_ticking(self, error))
        return false;
    for (int tick = 1; tick <= ticks && from != to; tick++) {
        servo->goal = from + (to - from) * tick / ticks;
        if (!run_tick(self, error))
            return false;
    }
    if (!settle(self, error))
        return false;
    arm->is_grip_empty =
        closes && !tool->takes_top &&
        abs(reported(servo, REGISTER_POSITION) - to) * 10 < abs(tool->counts[1] - tool->counts[0]);
    return true;
}

const Driver feetech_driver = {.size = sizeof(Feetech),
                               .connect = connect,
                               .read = read_counts,
                               .move = move,
                               .grip = grip,
                               .move_gripping = move_gripping,
                               .relax = relax};
