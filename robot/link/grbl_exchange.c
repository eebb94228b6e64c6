#include "robot/link/grbl_exchange.h"

#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

/* Its relatives treat errors and jogs otherwise, and the guards against noise rely on both. */
static void note_firmware(Grbl *self, const char *line)
{
    static const char *const marks[][2] = {
        {"grblHAL", "grblHAL"},
        {"GrblHAL", "grblHAL"},
        {"FluidNC", "FluidNC"},
        {"Grbl 0.9", "GRBL 0.9"},
        {"Grbl 0.8", "GRBL 0.8"},
        {",MPos:", "GRBL 0.9 or older"},
        {"echo:Unknown command", "Marlin (see dialect in the profile)"}};

    for (int i = 0; i < LENGTH(marks); i++) {
        if (strstr(line, marks[i][0]))
            snprintf(self->foreign, sizeof self->foreign, "%s", marks[i][1]);
    }
}

static Response read_response(Grbl *self, int64_t deadline_ms)
{
    const char *line = link_next_line(self->arm.link, deadline_ms, &self->reader);
    GrblStatus *status = &self->status;

    if (!line)
        return RESPONSE_NOTHING;
    if (grbl_parse_status(status, line)) {
        self->arm.link->garbled_bytes = 0;
        if (status->has_offset)
            self->offset = status->offset;
        if (status->is_work_position)
            status->position = point_add(status->position, self->offset);
        return RESPONSE_STATUS;
    }
    if (starts_with(line, "error:")) {
        self->error = (int)strtol(line + strlen("error:"), NULL, 10);
        return RESPONSE_ERROR;
    }
    if (starts_with(line, "ALARM:"))
        self->alarm = int_max((int)strtol(line + strlen("ALARM:"), NULL, 10), 1);
    if (starts_with(line, "[GC:"))
        snprintf(self->modes, sizeof self->modes, "%s", line + strlen("[GC:"));
    if (starts_with(line, "$30="))
        self->full_power = strtod(line + strlen("$30="), NULL);
    if (starts_with(line, "$32="))
        self->laser_mode = strtod(line + strlen("$32="), NULL);
    note_firmware(self, line);
    self->saw_banner |= starts_with(line, "Grbl");
    if (strcmp(line, "ok") != 0)
        return RESPONSE_OTHER;
    self->arm.link->garbled_bytes = 0;
    return RESPONSE_OK;
}

void grbl_listen(Grbl *self, int64_t duration_ms)
{
    for (int64_t end_ms = link_now_ms(self->arm.link) + duration_ms; read_response(self, end_ms);)
        continue;
}

Response grbl_await_answer(Grbl *self, int64_t timeout_ms)
{
    int64_t deadline_ms = link_now_ms(self->arm.link) + timeout_ms;
    Response response;

    while ((response = read_response(self, deadline_ms)) == RESPONSE_STATUS ||
           response == RESPONSE_OTHER)
        continue;
    return response;
}

void grbl_send_byte(Grbl *self, uint8_t byte)
{
    link_send(self->arm.link, &byte, 1);
}

/* Without spaces: with its top bit flipped, a space is the command that toggles M8. */
void grbl_send_line(Grbl *self, const char *text)
{
    char line[96];
    size_t length = 0;

    for (; *text && length < sizeof line - 1; text++) {
        if (*text != ' ')
            line[length++] = *text;
    }
    line[length++] = '\n';
    grbl_listen(self, 0);
    link_send(self->arm.link, line, length);
}

bool grbl_command(Grbl *self, const char *text)
{
    grbl_send_line(self, text);

    Response answer = grbl_await_answer(self, REPLY_MS);

    /* The line may still lack its end. This spoils it, so that it is never run later. */
    if (answer == RESPONSE_NOTHING) {
        grbl_send_line(self, "@");
        grbl_await_answer(self, REPLY_MS);
    }
    return answer == RESPONSE_OK;
}

bool grbl_ask_for_modes(Grbl *self)
{
    self->modes[0] = '\0';
    return grbl_command(self, "$G");
}

bool grbl_query(Grbl *self, int64_t patience_ms)
{
    for (int64_t waited = 0; waited < patience_ms && !self->alarm; waited += POLL_MS) {
        int64_t deadline_ms = link_now_ms(self->arm.link) + POLL_MS;

        grbl_listen(self, 0);
        grbl_send_byte(self, '?');
        for (Response response; (response = read_response(self, deadline_ms));) {
            if (response == RESPONSE_STATUS)
                return true;
        }
    }
    return false;
}
