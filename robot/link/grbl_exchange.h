/* The exchange of lines and status reports with GRBL. Whatever is heard is noted in its state. */
#pragma once

#include "robot/link/driver.h"
#include "robot/wire/gcode.h"

enum { REPLY_MS = 400, POLL_MS = 200 };

typedef struct Grbl {
    Arm arm;
    LineReader reader;
    bool saw_banner, has_been_connected;
    int alarm, error;  /* The last numbers that it gave, or 0. */
    GrblStatus status; /* With the position in machine coordinates. */
    Point offset;
    const char *coolant_code;      /* The tool's last code, if the tool is on M7, M8 and M9. */
    char modes[200];               /* The last reply to $G. */
    double full_power, laser_mode; /* $30 and $32, or -1 until they are heard. */
    char foreign[48];              /* The name of other firmware that it has given away. */
} Grbl;

typedef enum Response {
    RESPONSE_NOTHING,
    RESPONSE_OK,
    RESPONSE_ERROR,
    RESPONSE_STATUS,
    RESPONSE_OTHER
} Response;

void grbl_send_byte(Grbl *self, uint8_t byte);
void grbl_send_line(Grbl *self, const char *text);

void grbl_listen(Grbl *self, int64_t duration_ms);

/* Waits for an `ok` or an error, passing over all else. */
Response grbl_await_answer(Grbl *self, int64_t timeout_ms);

/* Sends a line, and returns whether the answer was `ok`. */
bool grbl_command(Grbl *self, const char *text);

/* Fills `modes`. */
bool grbl_ask_for_modes(Grbl *self);

/* Asks until a status report comes, or an alarm. */
bool grbl_query(Grbl *self, int64_t patience_ms);
