/* Marlin's line numbers, checksums and the few commands that a gantry needs, from its documents. */
#include <stdlib.h>
#include <string.h>

#include "robot/sim/line_buffer.h"
#include "robot/sim/steppers.h"
#include "robot/wire/gcode.h"

enum { KEEP_ALIVE_TICKS = 200 };

typedef struct MarlinDevice {
    Device device;
    Steppers steppers;
    LineBuffer buffer;
    long last_number;
    double feed;
    bool is_halted;
    bool owes_ok; /* Until the axes stand still. */
    int busy_ticks;
} MarlinDevice;

/* Returns the command without its number and checksum, or NULL if it has asked for it again. */
static const char *unwrap(MarlinDevice *self, char *line)
{
    char *star = strrchr(line, '*'), *command = line;

    if (*line != 'N')
        return line;

    long number = strtol(line + 1, &command, 10);
    const char *fault = NULL;

    if (number != self->last_number + 1 && !strstr(line, "M110"))
        fault = "Line Number is not Last Line Number+1";
    else if (!star)
        fault = "No Checksum with line number";
    else if (strtol(star + 1, NULL, 10) != marlin_checksum(line, (size_t)(star - line)))
        fault = "checksum mismatch";
    if (fault) {
        simulator_print(self->device.simulator, "Error:%s, Last Line: %ld\n", fault,
                        self->last_number);
        simulator_print(self->device.simulator, "Resend: %ld\n", self->last_number + 1);
        return NULL;
    }
    self->last_number = number % 1000000000;
    *star = '\0';
    return command + strspn(command, " ");
}

static void queue_move(MarlinDevice *self, const char *words)
{
    Point target = steppers_end(&self->steppers);

    for (GcodeWord word; gcode_next_word(&words, &word);) {
        target.x = word.letter == 'X' ? word.value : target.x;
        target.y = word.letter == 'Y' ? word.value : target.y;
        target.z = word.letter == 'Z' ? word.value : target.z;
        self->feed = word.letter == 'F' && word.value > 0 ? word.value : self->feed;
    }
    steppers_queue(&self->steppers, steppers_confine(self->device.simulator, target),
                   self->feed / 60);
}

static void execute(MarlinDevice *self, const char *command)
{
    Simulator *simulator = self->device.simulator;
    const Tool *tool = &simulator->profile->tool;
    const char *words = command;
    GcodeWord first = {0};
    int code = gcode_next_word(&words, &first) ? (int)first.value : -1;
    int g = first.letter == 'G' ? code : -1, m = first.letter == 'M' ? code : -1;
    Point end = steppers_end(&self->steppers);

    if (strcmp(command, tool->codes[0]) == 0 || strcmp(command, tool->codes[1]) == 0) {
        simulator->tool_is_told_to_close = strcmp(command, tool->codes[1]) == 0;
    } else if (g == 0 || g == 1) {
        queue_move(self, words);
    } else if (g == 28) {
        bool all = !strpbrk(words, "XYZ");

        steppers_stop(&self->steppers);
        steppers_home(&self->steppers, simulator, all || strchr(words, 'Z'),
                      all || strpbrk(words, "XY"));
        self->owes_ok = true;
    } else if (m == 400) {
        self->owes_ok = true;
    } else if (m == 115) {
        simulator_print(simulator, "FIRMWARE_NAME:Marlin 2.1 PROTOCOL_VERSION:1.0\n");
    } else if (m == 119) {
        simulator_print(simulator,
                        "Reporting endstop status\nx_max: open\ny_max: open\nz_max: open\n");
    } else if (m == 114) {
        simulator_print(simulator, "X:%.2f Y:%.2f Z:%.2f E:0.00 Count X:0 Y:0 Z:0\n", end.x, end.y,
                        end.z);
    } else if (g != 21 && g != 90 && m != 84 && m != 110) {
        simulator_print(simulator, "echo:Unknown command: \"%s\"\n", command);
    }
}

static void run_lines(MarlinDevice *self)
{
    char line[LINE_BUFFER_SIZE];

    while (!self->is_halted && !self->owes_ok && self->steppers.count < MAX_QUEUED_MOVES &&
           line_buffer_peek(&self->buffer, line)) {
        line_buffer_drop(&self->buffer);
        line[strcspn(line, ";")] = '\0';
        if (!*line)
            continue;

        const char *command = unwrap(self, line);

        if (command)
            execute(self, command);
        if (!self->owes_ok)
            simulator_print(self->device.simulator, "ok\n");
    }
}

static void receive(Device *device, uint8_t byte)
{
    line_buffer_add(&((MarlinDevice *)device)->buffer, byte);
    run_lines((MarlinDevice *)device);
}

static void power_up(Device *device)
{
    MarlinDevice *self = (MarlinDevice *)device;

    *self = (MarlinDevice){.device = *device, .feed = 1500};
    steppers_power_up(&self->steppers, device->simulator);
    simulator_print(device->simulator, "start\n");
}

static void tick(Device *device)
{
    MarlinDevice *self = (MarlinDevice *)device;
    bool has_alarm = device->simulator->fault == FAULT_ALARM;

    /* Whoever clears the cause of a halt also presses the reset button. */
    if (self->is_halted && !has_alarm)
        device->simulator->fault = FAULT_RESET;
    if (has_alarm && !self->is_halted)
        simulator_print(device->simulator, "Error:Printer halted. kill() called!\n");
    self->is_halted |= has_alarm;
    if (self->is_halted)
        return;

    steppers_tick(&self->steppers, device->simulator);
    self->busy_ticks = self->owes_ok ? self->busy_ticks + 1 : 0;
    if (self->owes_ok && self->steppers.count == 0) {
        self->owes_ok = false;
        simulator_print(device->simulator, "ok\n");
    } else if (self->owes_ok && self->busy_ticks % KEEP_ALIVE_TICKS == 0) {
        simulator_print(device->simulator, "echo:busy: processing\n");
    }
    run_lines(self);
}

Device *marlin_device_create(void)
{
    MarlinDevice *self = calloc(1, sizeof *self);

    if (self)
        self->device = (Device){.power_up = power_up, .receive = receive, .tick = tick};
    return (Device *)self;
}
