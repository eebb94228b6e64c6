/*
 * GRBL 1.1 has no checksum, and one wrong digit in a move would plough through the pieces. So no
 * move carries its target. G92 first makes the target the origin, the status report shows whether
 * that came through, and only then does a jog go to zero. Nothing rests on an `ok`: each trajectory
 * and grip is judged by the state that GRBL reports afterwards.
 */
#include <string.h>

#include "robot/link/grbl_exchange.h"

enum { POLL_INTERVAL_MS = 50, BOOT_MS = 3000, HOMING_MS = 120000 };
enum { ATTEMPTS = 8, SOFT_RESET = 0x18, JOG_CANCEL = 0x85, ERROR_NO_HOMING = 5 };

enum { REPORTS_PER_OUTPUTS = 25 }; /* An idle GRBL lists its outputs in every tenth or so. */

#define ARRIVED_MM 0.25 /* Coarser than any machine's steps. */
#define ASTRAY_MM 1.5

static bool is_in_state(const Grbl *self, const char *state)
{
    return strcmp(self->status.state, state) == 0;
}

static bool fail_alarm(Grbl *self, Error *error)
{
    const char *cause = self->alarm == 1   ? "a limit switch was hit"
                        : self->alarm == 2 ? "a move would leave the travel set by $130 to $132"
                        : self->alarm == 3 ? "it was reset while moving"
                        : self->alarm >= 6 ? "homing failed"
                                           : "it is locked";

    self->arm.was_reset = true;
    self->arm.needs_homing = self->arm.profile->homes;
    return error_set(error,
                     "GRBL is in alarm, as %s; check the switches, and lift the tool clear of any "
                     "standing piece before it homes",
                     cause);
}

/* Gets a status, unless GRBL has fallen silent, restarted or raised an alarm. */
static bool look(Grbl *self, Error *error)
{
    bool answered = grbl_query(self, ATTEMPTS * POLL_MS);

    if (self->saw_banner)
        return arm_fail_reset(&self->arm, error);
    if (self->alarm || (answered && is_in_state(self, "Alarm")))
        return fail_alarm(self, error);
    return answered || arm_fail_silent(&self->arm, error);
}

/* A feed hold ends a jog without a reset, so the position and a magnet's piece are both kept. */
static void brake(Grbl *self)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (!look(self, NULL) || is_in_state(self, "Idle") || is_in_state(self, "Hold"))
            return;
        grbl_send_byte(self, is_in_state(self, "Jog") ? JOG_CANCEL : '!');
        grbl_listen(self, POLL_MS);
    }
}

static bool fail_after_attempts(Grbl *self, const char *what, Error *error)
{
    brake(self);
    if (!is_in_state(self, "Idle"))
        return error_set(error, "GRBL is in its %s state and holds still; clear the cause",
                         self->status.state);
    if (self->error)
        return error_set(error, "GRBL answers %s with error:%d; check the profile against $$", what,
                         self->error);
    return error_set(error, "GRBL does not confirm %s; check the cable, and that $13=0", what);
}

/* ---- Connecting */

static void restart(Grbl *self)
{
    self->saw_banner = false;
    grbl_send_byte(self, SOFT_RESET);
    for (int waited = 0; waited < BOOT_MS && !self->saw_banner; waited += POLL_INTERVAL_MS)
        grbl_listen(self, POLL_INTERVAL_MS);
    self->alarm = 0;
    self->arm.was_reset = true;
}

/* With G1 and no feed rate, coordinates that lose their G92 on the way are an error, not a move. */
static bool set_modes(Grbl *self)
{
    static const GcodeWord wanted[] = {{'G', 1}, {'G', 21}, {'G', 90}, {'G', 94}, {'F', 0}};
    bool confirmed = false;

    for (int attempt = 0; attempt < ATTEMPTS && !confirmed; attempt++) {
        confirmed = grbl_command(self, "G21G90G94G1F1") && grbl_command(self, "F0") &&
                    grbl_ask_for_modes(self);
        for (int i = 0; i < LENGTH(wanted); i++)
            confirmed &= gcode_has_word(self->modes, wanted[i]);
    }
    return confirmed;
}

/* A reset whose banner went unheard shows in the modes, which are back at G0. */
static bool has_forgotten_modes(Grbl *self)
{
    return grbl_ask_for_modes(self) && gcode_has_word(self->modes, (GcodeWord){'G', 0});
}

static bool is_supported(Grbl *self, Error *error)
{
    self->arm.is_unrecognized = strstr(self->foreign, "Marlin") != NULL;
    return !self->foreign[0] ||
           error_set(error, "%s runs %s, and this driver needs GRBL version 1.1",
                     self->arm.link->name, self->foreign);
}

/* Two listings that agree have not been garbled. */
static bool read_settings(Grbl *self, Error *error)
{
    self->full_power = self->laser_mode = -1;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        double full_power = self->full_power, laser_mode = self->laser_mode;

        self->full_power = self->laser_mode = -1;
        grbl_command(self, "$$");
        if (full_power < 0 || laser_mode < 0 || full_power != self->full_power ||
            laser_mode != self->laser_mode)
            continue;
        return laser_mode == 0 || error_set(error, "GRBL is in laser mode ($32=1), so it may have "
                                                   "a laser fitted; remove that, and set $32=0");
    }
    return fail_after_attempts(self, "$$", error);
}

static bool connect(Arm *arm, Error *error)
{
    Grbl *self = (Grbl *)arm;
    bool may_be_lost =
        self->has_been_connected && (self->saw_banner || self->alarm || has_forgotten_modes(self));

    /* After some alarms GRBL answers nothing but a reset. */
    self->alarm = 0;
    self->foreign[0] = '\0';
    if (!grbl_query(self, BOOT_MS) || !(is_in_state(self, "Idle") || is_in_state(self, "Alarm"))) {
        if (!is_supported(self, error))
            return false;
        grbl_send_byte(self, '!');
        grbl_listen(self, REPLY_MS);
        restart(self);
        if (!grbl_query(self, BOOT_MS))
            return is_supported(self, error) && arm_fail_silent(arm, error);
    }
    grbl_command(self, "@"); /* Spoils any line that an earlier program left without its end. */
    grbl_command(self, "$I");
    if (!is_supported(self, error))
        return false;
    if (!arm->profile->homes && (may_be_lost || is_in_state(self, "Alarm")))
        return error_set(error, "the gantry has lost its position, and has no homing; switch it "
                                "off, push the head to machine zero and start again");
    arm->needs_homing |= is_in_state(self, "Alarm");
    arm->was_reset |= may_be_lost;
    self->saw_banner = false;
    self->has_been_connected = true;
    self->coolant_code = NULL;

    /* Unlocking lets the tool open. Nothing moves until the homing. */
    for (int attempt = 0; attempt < ATTEMPTS && is_in_state(self, "Alarm"); attempt++) {
        grbl_command(self, "$X");
        grbl_query(self, POLL_MS);
    }
    self->error = 0;
    return read_settings(self, error) &&
           (set_modes(self) || fail_after_attempts(self, "the modes", error));
}

/* Two reports that agree have not been garbled. */
static bool read_position(Arm *arm, Joints *readings, Error *error)
{
    Grbl *self = (Grbl *)arm;

    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        Point before = self->status.position;

        /* Reported as WPos, the position needs the offset, which only a change is sure to bring. */
        if (self->status.is_work_position)
            grbl_command(self, "G92.1");
        if (!look(self, error))
            return false;
        if (attempt > 0 && point_distance(before, self->status.position) == 0) {
            *readings = (Joints){{before.x, before.y, before.z}};
            return true;
        }
    }
    return fail_after_attempts(self, "its position", error);
}

/* ---- Moving */

static double outside(double value, double a, double b)
{
    return fmax(fmin(a, b) - value, value - fmax(a, b));
}

/* The planner keeps this whole box clear of pieces. */
static bool is_on_the_way(Point at, Point from, Point to)
{
    return fmax(outside(at.x, from.x, to.x),
                fmax(outside(at.y, from.y, to.y), outside(at.z, from.z, to.z))) < ASTRAY_MM;
}

static bool is_idle_at(const Grbl *self, Point point, double tolerance_mm)
{
    return is_in_state(self, "Idle") && point_distance(self->status.position, point) < tolerance_mm;
}

/* The F0 keeps the feed rate unset, and makes the line an error if its G turns into an F. */
static bool make_origin(Grbl *self, Point target)
{
    Point here = point_subtract(self->status.position, target);
    char line[80];

    snprintf(line, sizeof line, "G92X%.3fY%.3fZ%.3fF0", here.x, here.y, here.z);
    return grbl_command(self, line) && grbl_query(self, POLL_MS) && self->status.has_offset &&
           point_distance(self->offset, target) < ARRIVED_MM;
}

/* Written so, a wrong digit errs by under 1 mm, and a wrong point by 10 m, which GRBL refuses. */
static bool jog_to_origin(Grbl *self, const Trajectory *trajectory)
{
    char line[80];

    snprintf(line, sizeof line, "$J=X.0000Y.0000Z.0000F%.0f",
             fmax(60 * trajectory_cruising_speed(trajectory), 60));
    return grbl_command(self, line);
}

static bool await_standstill(Grbl *self, int64_t expected_ms, int64_t longest_ms, Error *error)
{
    int64_t started_ms = link_now_ms(self->arm.link), next_look_ms = started_ms + expected_ms;

    for (int64_t now = started_ms; now - started_ms < longest_ms;
         now = link_now_ms(self->arm.link)) {
        if (arm_is_halted(&self->arm)) {
            brake(self);
            return arm_fail_halted(error);
        }
        if (now < next_look_ms && !self->alarm && !self->saw_banner && self->arm.link->is_open) {
            grbl_listen(self, int64_min(POLL_INTERVAL_MS, next_look_ms - now));
            continue;
        }
        if (!look(self, error))
            return false;
        if (!is_in_state(self, "Jog") && !is_in_state(self, "Run"))
            return true;
        next_look_ms = now + POLL_MS;
    }
    brake(self);
    return error_set(error, "the gantry is far slower than the profile says, and was stopped; "
                            "compare its speeds with $110 to $112");
}

static bool run_trajectory(Arm *arm, const Trajectory *trajectory, Error *error)
{
    Grbl *self = (Grbl *)arm;
    Point from = arm_machine_point(arm, &trajectory->first),
          target = arm_machine_point(arm, &trajectory->last);
    int64_t expected_ms = (int64_t)(trajectory->ticks + 2) * TICK_MS;
    int short_stops = 0;

    self->error = 0;
    for (int attempt = 0; attempt < 2 * ATTEMPTS; attempt++) {
        if (!look(self, error))
            return false;
        if (is_idle_at(self, target, ARRIVED_MM)) {
            /* A wrong digit could make it seem so, but not twice. */
            if (grbl_query(self, POLL_MS) && is_idle_at(self, target, ARRIVED_MM))
                return true;
            continue;
        }

        /* A jog that ends early may have met the hold button, which a retry must not overrule. */
        if (short_stops && !is_idle_at(self, target, ASTRAY_MM) && ++short_stops > 3)
            return error_set(error, "the gantry stopped short, as after a feed hold, and is "
                                    "holding still; make sure that its way is clear");
        if (!is_in_state(self, "Idle") || !is_on_the_way(self->status.position, from, target) ||
            (short_stops && !is_idle_at(self, target, ASTRAY_MM)) || !make_origin(self, target))
            continue;

        bool started = jog_to_origin(self, trajectory);

        if (!await_standstill(self, started ? expected_ms : 0, 4 * expected_ms + 5000, error))
            return false;
        if (is_idle_at(self, target, ARRIVED_MM))
            return true;
        short_stops = started && !is_idle_at(self, from, ARRIVED_MM);
    }
    if (is_in_state(self, "Idle") && !is_on_the_way(self->status.position, from, target))
        return error_set(error,
                         "the head is not where it was left; make sure that its way is clear");
    return fail_after_attempts(self, "a move", error);
}

/* Not through $G: one wrong byte makes that $H, and the head would leave in the midst of a grip. */
static bool shows_code(Grbl *self, const char *code)
{
    for (int report = 0; report < REPORTS_PER_OUTPUTS && grbl_query(self, POLL_MS); report++) {
        if (self->status.has_outputs)
            return grbl_status_shows(&self->status, code);
    }
    return false;
}

/* A single stray byte toggles the coolant outputs, M7 and M8. */
static bool tool_is_as_left(Grbl *self, Error *error)
{
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (!self->coolant_code || shows_code(self, self->coolant_code))
            return true;
    }
    if (!look(self, error))
        return false;
    self->arm.has_let_go = true;
    return error_set(error, "noise on the link has switched the tool; M3 and M5 are safer codes");
}

/* One report may be garbled, so it serves only to tell a person where the head stopped. */
static bool move(Arm *arm, const Trajectory *trajectory, Point to, Error *error)
{
    bool has_arrived =
        run_trajectory(arm, trajectory, error) && tool_is_as_left((Grbl *)arm, error);
    Point at = ((Grbl *)arm)->status.position;

    (void)to;
    if (!has_arrived && !((Grbl *)arm)->saw_banner)
        arm_note_readings(arm, &(Joints){{at.x, at.y, at.z}});
    return has_arrived;
}

static bool grip(Arm *arm, bool closes, Error *error)
{
    Grbl *self = (Grbl *)arm;
    const Tool *tool = &arm->profile->tool;
    char code[TOOL_CODE_SIZE];

    /* An output that is only on or off gets full power, which is whatever $30 says. */
    if (gcode_starts_spindle(tool->codes[closes]) && strcmp(tool->codes[!closes], "M5") == 0 &&
        gcode_has_word(tool->codes[closes], (GcodeWord){'S', 1000}))
        snprintf(code, sizeof code, "M%d S%.0f",
                 gcode_has_word(tool->codes[closes], (GcodeWord){'M', 4}) ? 4 : 3,
                 self->full_power);
    else
        snprintf(code, sizeof code, "%s", tool->codes[closes]);
    self->error = 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (!look(self, error))
            return false;

        /* Homing cuts the spindle output behind the parser's back, which then ignores an M3. */
        if (attempt > 0 && gcode_starts_spindle(code))
            grbl_command(self, "M5");
        if (is_in_state(self, "Idle") && grbl_command(self, code) && shows_code(self, code)) {
            if (strcmp(tool->codes[0], "M9") == 0 || strcmp(tool->codes[1], "M9") == 0)
                self->coolant_code = tool->codes[closes];
            grbl_listen(self, tool->time_ms);
            return look(self, error);
        }
    }
    return fail_after_attempts(self, tool->codes[closes], error);
}

/* ---- Homing */

/*
 * Homing cuts the spindle output, and a gripper that closed around a piece would carry it off.
 * Only a loss of power, which leaves the position at zero, makes GRBL forget where it roughly is.
 */
static bool rise_if_position_is_known(Arm *arm, Error *error)
{
    Point here = arm_point(arm), machine = arm_machine_point(arm, &arm->joints);
    Trajectory trajectory;

    if (point_distance(machine, (Point){0, 0, 0}) < ARRIVED_MM || here.z >= arm->profile->rest.z ||
        trajectory_plan(&trajectory, &arm->profile->mechanism, &arm->joints,
                        point_at_height(here, arm->profile->rest.z)) != REACH_OK)
        return true;
    return run_trajectory(arm, &trajectory, error);
}

static bool home(Arm *arm, Error *error)
{
    Grbl *self = (Grbl *)arm;
    Response answer = RESPONSE_NOTHING;

    if (!rise_if_position_is_known(arm, error))
        return false;
    self->error = 0;
    for (int attempt = 0; attempt < ATTEMPTS && answer != RESPONSE_OK; attempt++) {
        grbl_send_line(self, "$H");
        answer = RESPONSE_NOTHING;
        for (int waited = 0; waited < HOMING_MS && !answer; waited += POLL_INTERVAL_MS) {
            if (arm_is_halted(arm)) {
                restart(self); /* Nothing else stops a homing cycle. */
                return arm_fail_halted(error);
            }
            if (self->alarm || self->saw_banner || !arm->link->is_open)
                return look(self, error);
            answer = grbl_await_answer(self, POLL_INTERVAL_MS);
        }
        if (self->error == ERROR_NO_HOMING)
            return error_set(error, "GRBL cannot home; set $22=1, or homing = no in the profile");
        if (!look(self, error))
            return false;
    }
    return answer == RESPONSE_OK || fail_after_attempts(self, "$H", error);
}

const Driver grbl_driver = {.size = sizeof(Grbl),
                            .connect = connect,
                            .read = read_position,
                            .move = move,
                            .grip = grip,
                            .home = home};
