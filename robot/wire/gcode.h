/* The text that GRBL and Marlin exchange with a host. */
#pragma once

#include "board/base/compiler.h"
#include "robot/math/point.h"

typedef struct GcodeWord {
    char letter;
    double value;
} GcodeWord;

/* Takes a capital and its number, after any spaces. False at the end, and at anything else. */
bool gcode_next_word(const char **cursor, GcodeWord *out);

/* Whether a text such as "G0 G54 M5 M8 S0" holds the word. */
bool gcode_has_word(const char *text, GcodeWord word);

/* Whether it has M3 or M4. */
bool gcode_starts_spindle(const char *text);

/* Such as "<Idle|MPos:40.000,20.000,-10.000|FS:0,0|WCO:0.000,0.000,0.000>". */
typedef struct GrblStatus {
    char state[8]; /* "Idle", "Jog", "Hold" and so on, without any ":0". */
    Point position;
    bool is_work_position; /* If so, adding the work offset gives the machine position. */
    bool has_offset;       /* It is reported only now and then, but always after a change. */
    Point offset;
    bool has_outputs; /* Likewise. */
    char outputs[8];  /* S for M3, C for M4, M for M7 and F for M8. */
    double power;     /* The spindle's S, or -1 if it is not reported. */
} GrblStatus;

bool grbl_parse_status(GrblStatus *out, const char *line);

/* Whether a status that has outputs shows a code such as "M3 S1000" to be in force, if it could. */
bool grbl_status_shows(const GrblStatus *status, const char *code);

/* Such as "X:10.00 Y:20.00 Z:5.00 E:0.00 Count X:800 Y:1600 Z:2000". */
bool marlin_parse_position(Point *out, const char *line);

uint8_t marlin_checksum(const char *text, size_t length);
