/*
 * Feetech STS3215 servos on one bus. Every 10 ms all their goals go out in one packet, so a lost
 * one is mended by the next, and a silent link leaves them holding the last. They report every 50
 * ms.
 */
#include <stdlib.h>

#include "robot/link/feetech_bus.h"

enum {
    REPORT_TICKS = 5,
    REPORT_SIZE = REGISTER_MOVING - REGISTER_TORQUE + 1,

    SILENCE_MS = 500,

    SETTLING_TICKS = 150,

    STRAY_COUNTS = 50,   /* Beyond its last LAG_TICKS goals, it has stalled. */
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

static void send_goals(Feetech *self)
{
    int goals[MAX_SERVOS] = {0};

    for (int i = 0; i < self->count; i++) {
        self->servos[i].past_goals[self->tick % LAG_TICKS] = self->servos[i].goal;
        goals[i] = sent_goal(&self->servos[i]);
    }
    feetech_write_all(self, REGISTER_GOAL, 2, goals);
}

/* ---- Reports */

static bool gather_reports(Feetech *self, Error *error)
{
    return feetech_read_all(self, REGISTER_TORQUE, REPORT_SIZE, error);
}

static Joints reported_positions(const Feetech *self)
{
    Joints counts = {{0}};

    for (int i = 0; i < self->count - 1; i++)
        counts.at[i] = servo_word(&self->servos[i], REGISTER_POSITION);
    return counts;
}

/* ---- Faults */

static bool strays(const Servo *servo)
{
    int position = servo_word(servo, REGISTER_POSITION), low = servo->goal, high = servo->goal;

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
    return servo_word(servo, REGISTER_SPEED) == 0;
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

        int sent = servo_word(servo, REGISTER_GOAL),
            position = servo_word(servo, REGISTER_POSITION);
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

/* A servo in wheel mode would take its speed limit for a speed, and spin. */
static bool check_settings(Feetech *self, Error *error)
{
    if (!feetech_read_all(self, REGISTER_PHASE, REGISTER_MODE - REGISTER_PHASE + 1, error))
        return false;
    for (int i = 0; i < self->count; i++) {
        const uint8_t *registers = self->servos[i].registers;

        if (registers[REGISTER_MODE] != 0)
            return error_set(
                error, "servo %d (%s) is not in position mode; set its register %d to 0",
                feetech_id(self, i), profile_joint_name(self->arm.profile, i), REGISTER_MODE);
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
    return feetech_set_all_to(self, REGISTER_LOCK, 1, 1, error) &&
           feetech_set_all(self, REGISTER_PHASE, 1, phases, error) &&
           feetech_set_all_to(self, REGISTER_P_GAIN, 1, P_GAIN, error) &&
           feetech_set_all_to(self, REGISTER_MAX_ACCELERATION, 1, TOP_ACCELERATION, error) &&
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
    return feetech_set_all_to(self, REGISTER_ACCELERATION, 1, TOP_ACCELERATION, error) &&
           feetech_set_all_to(self, REGISTER_TIME, 2, 0, error) &&
           feetech_set_all(self, REGISTER_SPEED, 2, speeds, error) &&
           feetech_set_all(self, REGISTER_GOAL, 2, goals, error) &&
           feetech_set_all(self, REGISTER_TORQUE_LIMIT, 2, torques, error) &&
           feetech_set_all_to(self, REGISTER_TORQUE, 1, 1, error);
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
    arm->tool_reading = servo_word(&((Feetech *)arm)->servos[arm->profile->mechanism.joint_count],
                                   REGISTER_POSITION);
    return true;
}

static bool relax(Arm *arm, Error *error)
{
    return feetech_set_all_to((Feetech *)arm, REGISTER_TORQUE, 1, 0, error);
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
        feetech_request(self, REGISTER_TORQUE, REPORT_SIZE);
    self->tick_ms += late_ms + TICK_MS;
    for (int i; (i = feetech_next_reply(self, self->tick_ms)) >= 0;) {
        Servo *servo = &self->servos[i];

        servo->bad_reports = has_fault(self, i) ? servo->bad_reports + 1 : 0;
        if (servo->bad_reports >= 2)
            return hold_for_fault(self, i, error);
    }
    for (int i = 0; i < self->count; i++) {
        self->servos[i].heard_ms += late_ms;
        if (!link->is_open || self->tick_ms - self->servos[i].heard_ms > SILENCE_MS)
            return feetech_fail_silent(self, i, error);
    }
    return true;
}

/* A joint without a load can swing within its backlash for good, so in time that has to do. */
static bool has_settled(const Feetech *self, int index, bool may_swing)
{
    const Servo *servo = &self->servos[index];
    bool meets_piece = is_gripper(self, index) && servo->goal != self->arm.profile->tool.counts[0];

    return servo->is_fresh && (may_swing || !servo->registers[REGISTER_MOVING]) &&
           servo_word(servo, REGISTER_GOAL) == sent_goal(servo) &&
           (meets_piece || abs(servo_word(servo, REGISTER_POSITION) - servo->goal) <=
                               (can_sag(self, index) ? MOST_SAG_COUNTS : SETTLED_COUNTS));
}

static bool settle(Feetech *self, Error *error)
{
    int unsettled = 0;

    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        if (!run_tick(self, error))
            return false;
        if (feetech_first_unheard(self) >= 0)
            continue;
        for (unsettled = 0;
             unsettled < self->count && has_settled(self, unsettled, tick > SETTLING_TICKS / 2);)
            unsettled++;
        if (unsettled == self->count)
            return true;
    }
    return hold_for_fault(self, unsettled, error);
}

/*
 * The integral term that the servos lack: each goal is moved on by most of what it misses. Returns
 * false once the arm is where it should be.
 */
static bool add_to_sags(Feetech *self, bool is_free)
{
    bool is_exact = true;

    for (int i = 0; i < self->count - 1; i++) {
        Servo *servo = &self->servos[i];
        int missing = servo->goal - servo_word(servo, REGISTER_POSITION);

        is_exact &=
            can_sag(self, i) || abs(missing) <= PLAY_COUNTS / 2; /* Or it is still swinging. */
        if (abs(missing) > EXACT_COUNTS && can_sag(self, i) && is_free) {
            servo->sag = int_clamp(servo->sag + (2 * missing + (missing > 0 ? 1 : -1)) / 3,
                                   -MOST_SAG_COUNTS, MOST_SAG_COUNTS);
            is_exact = false;
        }
    }
    return !is_exact;
}

/*
 * Anti-windup: corrections that moved nothing, as at an end stop, are taken back. They would throw
 * the joint off course as soon as it came free.
 */
static bool correct_sag(Feetech *self, bool is_free, Error *error)
{
    Joints last_moved_to = reported_positions(self);
    int useful_sags[MAX_SERVOS] = {0};

    for (int i = 0; i < self->count - 1; i++)
        useful_sags[i] = self->servos[i].sag;
    for (int round = 0; round < CORRECTIONS && add_to_sags(self, is_free); round++) {
        for (int tick = 0; tick < REPORT_TICKS; tick++) {
            if (!run_tick(self, error))
                return false;
        }
        if (!settle(self, error))
            return false;
        for (int i = 0; i < self->count - 1; i++) {
            int position = servo_word(&self->servos[i], REGISTER_POSITION);

            if (fabs(position - last_moved_to.at[i]) > EXACT_COUNTS) {
                last_moved_to.at[i] = position;
                useful_sags[i] = self->servos[i].sag;
            }
        }
    }
    for (int i = 0; i < self->count - 1; i++) {
        if (abs(self->servos[i].sag - useful_sags[i]) > PLAY_COUNTS / 2)
            self->servos[i].sag = useful_sags[i];
        if (abs(self->servos[i].goal - servo_word(&self->servos[i], REGISTER_POSITION)) >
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
           follow(arm, trajectory, servo_word(&self->servos[self->count - 1], REGISTER_POSITION),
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
    arm->is_grip_empty = closes && !tool->takes_top &&
                         abs(servo_word(servo, REGISTER_POSITION) - to) * 10 <
                             abs(tool->counts[1] - tool->counts[0]);
    return true;
}

const Driver feetech_driver = {.size = sizeof(Feetech),
                               .connect = connect,
                               .read = read_counts,
                               .move = move,
                               .grip = grip,
                               .move_gripping = move_gripping,
                               .relax = relax};
