#include "robot/commands/calibration_dialogue.h"

#include <stdarg.h>
#include <string.h>

#include "board/base/console.h"
#include "board/base/text.h"
#include "robot/commands/jogging.h"
#include "robot/motion/trajectory.h"

enum { READINGS = 8 };

bool calibration_is_gantry(const Calibration *calibration)
{
    return calibration->profile.mechanism.kind == MECHANISM_GANTRY;
}

bool calibration_has_urdf(const Calibration *calibration)
{
    return calibration->profile.mechanism.kind == MECHANISM_CHAIN && !calibration->profile.is_so101;
}

bool calibration_is_jogged(const Calibration *calibration)
{
    return calibration_is_gantry(calibration) || profile_uses_pwm(&calibration->profile);
}

bool calibration_ask(Calibration *calibration, char answer[ANSWER_SIZE], const char *format, ...)
{
    ConsoleLine line = {0};
    va_list arguments;

    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs("\n> ", stderr);

    bool has_answer = console_read_line(&line, WAIT_FOREVER) == PIPE_OK;

    snprintf(answer, ANSWER_SIZE, "%s", text_trim(line.text));
    return has_answer ||
           error_set(calibration->error,
                     "the calibration was not finished, and nothing was written%s",
                     calibration->arm->is_connected || calibration_is_jogged(calibration)
                         ? ""
                         : "; the motors are off");
}

bool calibration_await_placing(Calibration *calibration, const char *request)
{
    char answer[ANSWER_SIZE];
    Error error;

    while (calibration_ask(calibration, answer, "%s, then press Enter.", request)) {
        if (!*answer)
            return true;
        if (calibration_is_jogged(calibration) && strcmp(answer, "help") == 0)
            fputs(JOGGING_HELP "\n", stderr);
        else if (calibration_is_jogged(calibration) &&
                 !jogging_execute(calibration->arm, answer, &error))
            fprintf(stderr, "%s\n", error.message);
    }
    return false;
}

bool calibration_await_yes(Calibration *calibration, const char *request)
{
    return calibration->simulator || robot_ask_at_terminal(NULL, request) ||
           error_set(calibration->error,
                     "the calibration needs a yes to begin, and nothing was written");
}

void calibration_guide(Calibration *calibration, const Joints *joints)
{
    if (calibration->simulator) {
        calibration->simulator->joints = *joints;
        for (int tick = 0; tick < 2; tick++)
            simulator_tick(calibration->simulator);
    }
}

bool calibration_read_steadily(Calibration *calibration, Joints *mean)
{
    Link *link = calibration->arm->link;
    Joints readings;
    uint8_t byte = 0;

    *mean = (Joints){{0}};
    for (int sample = 0; sample < READINGS; sample++) {
        if (!arm_read(calibration->arm, &readings, calibration->error))
            return false;
        for (int i = 0; i < MAX_JOINTS; i++)
            mean->at[i] += readings.at[i] / READINGS;
        link_next_byte(link, link_now_ms(link) + TICK_MS, &byte);
    }
    return true;
}
