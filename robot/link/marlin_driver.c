/*
 * Marlin, with numbered and checksummed lines. Every line that is sent names an absolute place or
 * state, so after any trouble it is safe to renumber and send it again.
 */
#include <string.h>

#include "robot/link/driver.h"
#include "robot/wire/gcode.h"

enum { REPLY_MS = 500, BUSY_MS = 3000, HOMING_MS = 120000, ATTEMPTS = 8, MOST_BUSY_REPLIES = 120 };

/* A line whose N has become G or M runs unchecked, so its number must be no real command. */
enum { FIRST_NUMBER = 10000, LAST_NUMBER = 99999 };

#define ARRIVED_MM 0.25

typedef struct Marlin {
    Arm arm;
    LineReader reader;
    int number; /* Of the last line. */
    bool has_restarted, has_halted, has_been_connected, has_position;
    Point position;
    char complaint[100];
    const char *foreign;       /* The name of other firmware that it has given away, or NULL. */
    bool has_z_max, has_z_min; /* The switches that M119 has listed. */
} Marlin;

typedef enum Response {
    RESPONSE_NOTHING,
    RESPONSE_OK,
    RESPONSE_BUSY,
    RESPONSE_COMPLAINT,
    RESPONSE_OTHER
} Response;

static Response read_response(Marlin *self, int64_t deadline_ms)
{
    const char *line = link_next_line(self->arm.link, deadline_ms, &self->reader);

    if (!line)
        return RESPONSE_NOTHING;
    self->has_restarted |= strcmp(line, "start") == 0;
    self->has_halted |= strstr(line, "halted") != NULL;
    self->has_position |= marlin_parse_position(&self->position, line);
    self->has_z_max |= strncmp(line, "z_max", 5) == 0;
    self->has_z_min |= strncmp(line, "z_min", 5) == 0 || strncmp(line, "z_probe", 7) == 0;
    if (strstr(line, "Klipper"))
        self->foreign = "Klipper, which switches its motors off for M84 S0";
    if (strstr(line, "Prusa-Firmware"))
        self->foreign = "Prusa's firmware, which homes down into the board";
    if (strstr(line, "Error") || strstr(line, "Unknown command")) {
        snprintf(self->complaint, sizeof self->complaint, "%s", line);
        return RESPONSE_COMPLAINT;
    }
    if (strstr(line, "Resend"))
        return RESPONSE_COMPLAINT;
    if (strstr(line, "busy:"))
        return RESPONSE_BUSY;
    if (strncmp(line, "ok", 2) != 0)
        return RESPONSE_OTHER;
    self->arm.link->garbled_bytes = 0;
    return RESPONSE_OK;
}

static void listen_for(Marlin *self, int64_t duration_ms)
{
    for (int64_t end_ms = link_now_ms(self->arm.link) + duration_ms; read_response(self, end_ms);)
        continue;
}

/* A refused line is followed by an `ok` too. */
static bool try_line(Marlin *self, const char *text, int64_t timeout_ms)
{
    char line[128];
    int length = snprintf(line, sizeof line, "N%d %.80s", ++self->number, text);
    int busy_replies = 0;
    bool is_refused = false;

    snprintf(line + length, sizeof line - (size_t)length, "*%d\n",
             marlin_checksum(line, (size_t)length));
    listen_for(self, 0);
    link_send_text(self->arm.link, line);

    int64_t deadline_ms = link_now_ms(self->arm.link) + timeout_ms;

    for (Response response; !self->has_halted && (response = read_response(self, deadline_ms));) {
        if (response == RESPONSE_OK)
            return !is_refused;
        if (response == RESPONSE_BUSY && busy_replies++ < MOST_BUSY_REPLIES)
            deadline_ms = int64_max(deadline_ms, link_now_ms(self->arm.link) + BUSY_MS);
        is_refused |= response == RESPONSE_COMPLAINT;
    }
    return false;
}

static bool renumber(Marlin *self)
{
    char text[24];

    link_send_text(self->arm.link, "\n");
    listen_for(self, REPLY_MS / 10);
    self->number = FIRST_NUMBER - 1;
    snprintf(text, sizeof text, "M110 N%d", FIRST_NUMBER);
    return try_line(self, text, REPLY_MS);
}

static bool is_sound(Marlin *self, Error *error)
{
    if (self->has_halted) {
        arm_fail_reset(&self->arm, error);
        return error_set(error, "Marlin has halted itself; clear the cause and press its reset");
    }
    if (self->has_restarted)
        return arm_fail_reset(&self->arm, error);
    return self->arm.link->is_open || arm_fail_silent(&self->arm, error);
}

static bool command(Marlin *self, const char *text, int64_t timeout_ms, Error *error)
{
    self->complaint[0] = '\0';
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        listen_for(self, 0);
        if (!is_sound(self, error))
            return false;
        if (((attempt == 0 && self->number < LAST_NUMBER) || renumber(self)) &&
            !self->has_restarted && try_line(self, text, timeout_ms))
            return is_sound(self, error);
    }
    if (self->complaint[0])
        return error_set(error, "Marlin answers %s with '%s'; check the profile and the cable",
                         text, self->complaint);
    return arm_fail_silent(&self->arm, error);
}

/* A machine that homes z downwards, as all with Z_SAFE_HOMING do, would do so among the pieces. */
static bool check_firmware(Marlin *self, Error *error)
{
    self->foreign = NULL;
    try_line(self, "M115", BUSY_MS);
    if (self->foreign)
        return error_set(error, "%s runs %s; this driver needs Marlin", self->arm.link->name,
                         self->foreign);
    for (int attempt = 0; self->arm.profile->homes && attempt < ATTEMPTS; attempt++) {
        self->has_z_max = self->has_z_min = false;
        if (renumber(self) && try_line(self, "M119", REPLY_MS) && self->has_z_max &&
            !self->has_z_min)
            return true;
    }
    return !self->arm.profile->homes ||
           error_set(error,
                     "Marlin must home z upwards, but M119 does not list z_max as its only z "
                     "switch; rebuild it with Z_HOME_DIR 1 and no probe, or set homing = no");
}

static bool connect(Arm *arm, Error *error)
{
    Marlin *self = (Marlin *)arm;
    bool may_be_lost = self->has_been_connected && (self->has_restarted || self->has_halted);
    bool answers = false;

    self->has_halted = false;
    for (int attempt = 0; attempt < 2 * ATTEMPTS && !answers; attempt++)
        answers = renumber(self);
    if (!answers)
        return arm_fail_silent(arm, error);
    if (!check_firmware(self, error))
        return false;
    if (!arm->profile->homes && may_be_lost)
        return error_set(error, "the gantry has lost its position, and has no homing; switch it "
                                "off, push the head to machine zero and start again");

    /* Marlin has no lock that would betray a reset whose banner went unheard. */
    arm->needs_homing = arm->profile->homes;
    arm->was_reset = true;
    self->has_restarted = false;
    self->has_been_connected = true;

    /* M84 S0 keeps idle motors holding. */
    return command(self, "G90", REPLY_MS, error) && command(self, "M84 S0", REPLY_MS, error) &&
           command(self, "M400", BUSY_MS, error);
}

/* A plain G28 would sweep x and y across the pieces before it raised z. */
static bool home(Arm *arm, Error *error)
{
    return command((Marlin *)arm, "G28 Z", HOMING_MS, error) &&
           command((Marlin *)arm, "G28 X Y", HOMING_MS, error);
}

/* Replies have no checksum, but two that agree have not been garbled. */
static bool read_position(Arm *arm, Joints *readings, Error *error)
{
    Marlin *self = (Marlin *)arm;

    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        Point before = self->position;
        bool had_position = attempt > 0 && self->has_position;

        self->has_position = false;
        if (!command(self, "M114", REPLY_MS, error))
            return false;
        if (had_position && self->has_position && point_distance(before, self->position) == 0) {
            *readings = (Joints){{before.x, before.y, before.z}};
            return true;
        }
    }
    return error_set(error, "Marlin does not give its position in answer to M114");
}

/* Marlin cannot stop early and keep its position, so a halt takes effect after the trajectory. */
static bool move(Arm *arm, const Trajectory *trajectory, Point to, Error *error)
{
    Marlin *self = (Marlin *)arm;
    Point target = arm_machine_point(arm, &trajectory->last);
    Joints reached = {{0}};
    char text[80];

    (void)to;
    snprintf(text, sizeof text, "G1 X%.2f Y%.2f Z%.2f F%.0f", target.x, target.y, target.z,
             fmax(60 * trajectory_cruising_speed(trajectory), 60));
    if (!command(self, text, REPLY_MS, error))
        return false;
    listen_for(self, (int64_t)trajectory->ticks * TICK_MS);
    if (!command(self, "M400", BUSY_MS, error) || !read_position(arm, &reached, error))
        return false;
    if (point_distance(self->position, target) < ARRIVED_MM)
        return true;
    arm_note_readings(arm, &reached);
    return error_set(error, "Marlin stopped short at its own limits; narrow those in the profile");
}

static bool grip(Arm *arm, bool closes, Error *error)
{
    Marlin *self = (Marlin *)arm;

    if (!command(self, arm->profile->tool.codes[closes], BUSY_MS, error))
        return false;
    listen_for(self, arm->profile->tool.time_ms);
    return is_sound(self, error);
}

const Driver marlin_driver = {.size = sizeof(Marlin),
                              .connect = connect,
                              .read = read_position,
                              .move = move,
                              .grip = grip,
                              .home = home};
