/*
 * GRBL 1.1, from its interface documents: enough of it that a garbled line or byte does here what
 * it would do there. A machine that homes has its soft limits on.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "robot/motion/trajectory.h"
#include "robot/sim/line_buffer.h"
#include "robot/sim/steppers.h"
#include "robot/wire/gcode.h"

typedef enum State { IDLE, RUN, JOG, HOLD, HOME, ALARM, CHECK, DOOR } State;

/* What a line comes to: these, or the number of an error. */
enum { OK = 0, NOT_YET = -1, ANSWER_LATER = -2 };
enum {
    NO_LETTER = 1,
    BAD_NUMBER = 2,
    BAD_STATEMENT = 3,
    NEGATIVE_VALUE = 4,
    NO_HOMING = 5,
    NOT_IDLE = 8,
    LOCKED = 9,
    TOO_LONG = 11,
    BEYOND_TRAVEL = 15,
    BAD_JOG = 16,
    UNSUPPORTED = 20,
    NO_FEED = 22,
    REPEATED_WORD = 25,
    NO_AXES = 26
};

enum { FULL_POWER = 1000 };

typedef struct Modes {
    int motion, units, distance, spindle, coolant; /* The numbers of their G and M codes. */
    double feed, power;
    Point offset;
} Modes;

typedef struct GrblDevice {
    Device device;
    Steppers steppers;
    LineBuffer buffer;
    State state;
    Modes modes;
    bool is_unresponsive; /* After a limit alarm, until a reset. */
    bool is_spindle_cut;  /* By homing, until the spindle's mode next changes. */
    int reports_until_offset, reports_until_outputs, dwell_ticks;
} GrblDevice;

typedef struct Block {
    Modes modes;
    double values['Z' + 1];
    bool has['Z' + 1];
    double action; /* A code that lasts for this line only: 4, 53, 92, 92.1, or 0. */
    bool pauses, switches;
} Block;

static void describe_outputs(const Modes *modes, char *text, size_t size)
{
    snprintf(text, size, "M%d M%d T0 F%.0f S%.0f", modes->spindle, modes->coolant, modes->feed,
             modes->power);
}

static bool outputs_meet(const Modes *modes, const char *code)
{
    char outputs[80];

    describe_outputs(modes, outputs, sizeof outputs);
    for (GcodeWord word; gcode_next_word(&code, &word);) {
        if (!gcode_has_word(outputs, word))
            return false;
    }
    return true;
}

static Modes true_outputs(const GrblDevice *self)
{
    Modes modes = self->modes;

    modes.spindle = self->is_spindle_cut ? 5 : modes.spindle;
    return modes;
}

static void update_tool(GrblDevice *self)
{
    Modes outputs = true_outputs(self);
    Simulator *simulator = self->device.simulator;

    self->reports_until_outputs = 0;
    for (int closed = 0; closed < 2; closed++) {
        if (outputs_meet(&outputs, simulator->profile->tool.codes[closed]))
            simulator->tool_is_told_to_close = closed;
    }
}

static void raise_alarm(GrblDevice *self, int number)
{
    steppers_stop(&self->steppers);
    self->state = ALARM;
    self->is_unresponsive = number < 3;
    self->modes.spindle = 5;
    self->modes.coolant = 9;
    update_tool(self);
    simulator_print(self->device.simulator, "ALARM:%d\r\n", number);
}

static void reset(GrblDevice *self)
{
    if (self->steppers.speed > 0)
        raise_alarm(self, self->state == HOME ? 6 : 3);
    steppers_stop(&self->steppers);
    self->state = self->state == ALARM ? ALARM : IDLE;
    self->modes = (Modes){.units = 21, .distance = 90, .spindle = 5, .coolant = 9};
    self->buffer.count = 0;
    self->is_unresponsive = false;
    self->reports_until_offset = self->dwell_ticks = 0;
    update_tool(self);
    simulator_print(self->device.simulator, "\r\nGrbl 1.1h ['$' for help]\r\n");
}

/* ---- G-code */

static int read_g(Block *block, double code)
{
    if (code == 0 || code == 1)
        block->modes.motion = (int)code;
    else if (code == 20 || code == 21)
        block->modes.units = (int)code;
    else if (code == 90 || code == 91)
        block->modes.distance = (int)code;
    else if (code == 4 || code == 53 || code == 92 || code == 92.1)
        block->action = code;
    else if (code != 17 && code != 18 && code != 19 && code != 54 && code != 93 && code != 94)
        return UNSUPPORTED;
    return OK;
}

static int read_m(Block *block, double code)
{
    block->switches = true;
    block->pauses = code == 0;
    if (code == 3 || code == 4 || code == 5 || code == 2)
        block->modes.spindle = code == 2 ? 5 : (int)code;
    if (code == 8 || code == 9 || code == 2)
        block->modes.coolant = code == 2 ? 9 : (int)code;
    return code == floor(code) && code >= 0 && code <= 9 && code != 6 && code != 7 ? OK
                                                                                   : UNSUPPORTED;
}

static int read_block(Block *block, const char *line)
{
    for (GcodeWord word; gcode_next_word(&line, &word);) {
        int letter = (unsigned char)word.letter;
        int status = letter == 'G'                    ? read_g(block, word.value)
                     : letter == 'M'                  ? read_m(block, word.value)
                     : !strchr("FNPSTXYZ", letter)    ? UNSUPPORTED
                     : block->has[letter]             ? REPEATED_WORD
                     : word.value < 0 && letter < 'X' ? NEGATIVE_VALUE
                                                      : OK;

        if (status != OK)
            return status;
        block->has[letter] = true;
        block->values[letter] = word.value;
    }
    if (block->has['F'])
        block->modes.feed = block->values['F'];
    if (block->has['S'])
        block->modes.power = block->values['S'];
    return !*line ? OK : isupper((unsigned char)*line) ? BAD_NUMBER : NO_LETTER;
}

static bool has_axes(const Block *block)
{
    return block->has['X'] || block->has['Y'] || block->has['Z'];
}

/* For each axis: base + sense * its value if the line names it, and otherwise `rest`. */
static Point with_axes(const Block *block, Point base, double sense, Point rest)
{
    double scale = sense * (block->modes.units == 20 ? 25.4 : 1);

    return (Point){block->has['X'] ? base.x + scale * block->values['X'] : rest.x,
                   block->has['Y'] ? base.y + scale * block->values['Y'] : rest.y,
                   block->has['Z'] ? base.z + scale * block->values['Z'] : rest.z};
}

static Point target_of(const GrblDevice *self, const Block *block)
{
    Point end = steppers_end(&self->steppers);
    Point base = block->action == 53           ? (Point){0, 0, 0}
                 : block->modes.distance == 91 ? end
                                               : block->modes.offset;

    return with_axes(block, base, 1, end);
}

static bool is_beyond_travel(const GrblDevice *self, Point target)
{
    const Simulator *simulator = self->device.simulator;

    return simulator->profile->homes &&
           point_distance(steppers_confine(simulator, target), target) > 0;
}

static int run_motion(GrblDevice *self, const Block *block)
{
    Point target = target_of(self, block);

    if (is_beyond_travel(self, target)) {
        raise_alarm(self, 2);
        return ANSWER_LATER;
    }
    steppers_queue(&self->steppers, target, block->modes.motion ? block->modes.feed / 60 : 1e9);
    self->state = RUN;
    return OK;
}

static int run_gcode(GrblDevice *self, const char *line)
{
    Block block = {.modes = self->modes};
    int status = self->state == ALARM || self->state == JOG ? LOCKED : read_block(&block, line);
    bool moves = has_axes(&block) && block.action != 92;

    if (status != OK)
        return status;
    if (moves && block.modes.motion == 1 && block.modes.feed == 0)
        return NO_FEED;
    if (block.action == 92 && !has_axes(&block))
        return NO_AXES;
    if (self->steppers.count >= (moves && !block.switches ? MAX_QUEUED_MOVES : 1))
        return NOT_YET;
    if (block.action >= 92) {
        block.modes.offset = block.action == 92
                                 ? with_axes(&block, self->steppers.at, -1, block.modes.offset)
                                 : (Point){0, 0, 0};
        self->reports_until_offset = 0;
    }
    self->is_spindle_cut &= block.modes.spindle == self->modes.spindle;
    self->modes = block.modes;
    if (self->state == CHECK)
        return OK;
    update_tool(self);
    if (block.pauses)
        self->state = HOLD;
    if (block.action == 4) {
        self->dwell_ticks = 1 + (int)(fmin(block.values['P'], 600) * TICKS_PER_SECOND);
        return ANSWER_LATER;
    }
    return moves ? run_motion(self, &block) : OK;
}

static int run_jog(GrblDevice *self, const char *line)
{
    Block block = {.modes = self->modes};
    int status = self->state == IDLE || self->state == JOG ? read_block(&block, line) : NOT_IDLE;

    if (status != OK)
        return status;
    if (block.has['M'] || block.has['S'] || block.has['T'] || block.has['P'] || !has_axes(&block))
        return BAD_JOG;
    if (!block.has['F'] || block.modes.feed == 0)
        return NO_FEED;
    if (is_beyond_travel(self, target_of(self, &block)))
        return BEYOND_TRAVEL;
    if (self->steppers.count == MAX_QUEUED_MOVES)
        return NOT_YET;
    steppers_queue(&self->steppers, target_of(self, &block), block.modes.feed / 60);
    self->state = JOG;
    return OK;
}

static int run_system_command(GrblDevice *self, const char *name)
{
    Simulator *simulator = self->device.simulator;
    const Modes *modes = &self->modes;
    char outputs[80];

    if (strncmp(name, "J=", 2) == 0)
        return run_jog(self, name + 2);
    if (strcmp(name, "G") == 0) {
        describe_outputs(modes, outputs, sizeof outputs);
        simulator_print(simulator, "[GC:G%d G54 G17 G%d G%d G94 %s]\r\n", modes->motion,
                        modes->units, modes->distance, outputs);
    } else if (strcmp(name, "X") == 0) {
        self->state = self->state == ALARM ? IDLE : self->state;
    } else if (strcmp(name, "C") == 0 && self->state == CHECK) {
        reset(self);
    } else if (self->state != IDLE && self->state != ALARM) {
        return NOT_IDLE;
    } else if (strcmp(name, "C") == 0) {
        self->state = self->state == IDLE ? CHECK : ALARM;
    } else if (strcmp(name, "H") == 0) {
        if (!simulator->profile->homes)
            return NO_HOMING;
        steppers_home(&self->steppers, simulator, true, true);
        self->state = HOME;
        self->is_spindle_cut = true;
        update_tool(self);
        return ANSWER_LATER;
    } else if (strcmp(name, "$") == 0) {
        simulator_print(simulator, "$30=%d\r\n$31=0\r\n$32=0\r\n", FULL_POWER);
    } else if (strcmp(name, "I") == 0) {
        simulator_print(simulator, "[VER:1.1h.20190830:]\r\n");
    } else if (*name && strcmp(name, "#") != 0) {
        return BAD_STATEMENT;
    }
    return OK;
}

/* Drops spaces and comments, and makes capitals. */
static void tidy(char *line)
{
    char *end = line, closer = '\0';

    for (const char *c = line; *c && (closer || *c != ';'); c++) {
        if (closer || *c == '(')
            closer = *c == ')' ? '\0' : ')';
        else if (*c > ' ' && *c != '/')
            *end++ = (char)toupper((unsigned char)*c);
    }
    *end = '\0';
}

static void run_lines(GrblDevice *self)
{
    char line[LINE_BUFFER_SIZE];

    while (self->state != HOLD && self->state != DOOR && self->state != HOME &&
           !self->is_unresponsive && !self->dwell_ticks && line_buffer_peek(&self->buffer, line)) {
        tidy(line);

        int status = strlen(line) >= 80 ? TOO_LONG
                     : *line == '$'     ? run_system_command(self, line + 1)
                     : *line            ? run_gcode(self, line)
                                        : OK;

        if (status == NOT_YET)
            return;
        line_buffer_drop(&self->buffer);
        if (status >= OK)
            simulator_print(self->device.simulator, status ? "error:%d\r\n" : "ok\r\n", status);
    }
}

/* ---- Single bytes, and time */

static void report_status(GrblDevice *self)
{
    static const char *const names[] = {"Idle", "Run",   "Jog",   "Hold:0",
                                        "Home", "Alarm", "Check", "Door:0"};
    Point at = self->steppers.at, offset = self->modes.offset;
    int turning = true_outputs(self).spindle;
    const char *spindle = turning == 3 ? "S" : turning == 4 ? "C" : "";
    const char *flood = self->modes.coolant == 8 ? "F" : "";
    char extra[128] = "";

    if (self->reports_until_offset-- == 0) {
        snprintf(extra, sizeof extra, "|WCO:%.3f,%.3f,%.3f", offset.x, offset.y, offset.z);
        self->reports_until_offset = 9;
    } else if (self->reports_until_outputs-- == 0) {
        snprintf(extra, sizeof extra, "|Ov:100,100,100%s%s%s", *spindle || *flood ? "|A:" : "",
                 spindle, flood);
        self->reports_until_outputs = 9;
    }
    simulator_print(self->device.simulator, "<%s|MPos:%.3f,%.3f,%.3f|FS:%.0f,%.0f%s>\r\n",
                    names[self->state], at.x, at.y, at.z, self->steppers.speed * 60,
                    *spindle ? self->modes.power : 0, extra);
}

static void handle_realtime_command(GrblDevice *self, uint8_t byte)
{
    enum { SAFETY_DOOR = 0x84, JOG_CANCEL = 0x85, TOGGLE_COOLANT = 0xA0 };
    State state = self->state;

    if (byte == '?') {
        report_status(self);
    } else if (state == JOG && (byte == '!' || byte == JOG_CANCEL)) {
        self->steppers.is_braking = true;
    } else if (state <= HOLD && (byte == '!' || byte == SAFETY_DOOR)) {
        self->steppers.is_braking = true;
        self->state = byte == '!' ? HOLD : DOOR;
    } else if (byte == '~' && (state == HOLD || state == DOOR)) {
        self->steppers.is_braking = false;
        self->state = RUN;
    } else if (byte == TOGGLE_COOLANT && state <= HOLD) {
        self->modes.coolant = self->modes.coolant == 8 ? 9 : 8;
        update_tool(self);
    }
}

static void receive(Device *device, uint8_t byte)
{
    GrblDevice *self = (GrblDevice *)device;

    if (byte == 0x18) {
        reset(self);
    } else if (byte >= 0x80 || byte == '?' || byte == '!' || byte == '~') {
        if (!self->is_unresponsive && self->state != HOME)
            handle_realtime_command(self, byte);
    } else {
        line_buffer_add(&self->buffer, byte);
        run_lines(self);
    }
}

static void tick(Device *device)
{
    GrblDevice *self = (GrblDevice *)device;
    Steppers *steppers = &self->steppers;

    if (device->simulator->fault == FAULT_ALARM && !self->is_unresponsive)
        raise_alarm(self, 1);
    steppers_tick(steppers, device->simulator);
    if (self->state == JOG && steppers->is_braking && steppers->speed == 0)
        steppers_stop(steppers);
    if ((self->dwell_ticks && --self->dwell_ticks == 0) ||
        (self->state == HOME && !steppers->count))
        simulator_print(device->simulator, "ok\r\n");
    if (!steppers->count && (self->state == RUN || self->state == JOG || self->state == HOME)) {
        steppers_stop(steppers);
        self->state = IDLE;
    }
    run_lines(self);
}

static void power_up(Device *device)
{
    GrblDevice *self = (GrblDevice *)device;

    steppers_power_up(&self->steppers, device->simulator);
    self->state = device->simulator->profile->homes ? ALARM : IDLE;
    reset(self);
}

Device *grbl_device_create(void)
{
    GrblDevice *self = calloc(1, sizeof *self);

    if (self)
        self->device = (Device){.power_up = power_up, .receive = receive, .tick = tick};
    return (Device *)self;
}
