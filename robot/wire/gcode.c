#include "robot/wire/gcode.h"

#include <stdio.h>
#include <string.h>

#include "board/base/text.h"

/* Digits with an optional sign and point; strtod() would also take E for an exponent. */
static bool read_number(const char **cursor, double *out)
{
    const char *text = *cursor + (**cursor == '-' || **cursor == '+');
    double digits = 0, divisor = 1;
    bool has_point = false, has_digit = false;

    for (; text_is_digit(*text) || (*text == '.' && !has_point); text++) {
        if (*text == '.') {
            has_point = true;
            continue;
        }
        digits = digits * 10 + (*text - '0');
        divisor *= has_point ? 10 : 1;
        has_digit = true;
    }
    if (!has_digit || !(digits / divisor < 1e9))
        return false;
    *out = (**cursor == '-' ? -digits : digits) / divisor;
    *cursor = text;
    return true;
}

bool gcode_next_word(const char **cursor, GcodeWord *out)
{
    const char *text = *cursor = text_skip_spaces(*cursor);

    out->letter = *text++;
    if (out->letter < 'A' || out->letter > 'Z' || !read_number(&text, &out->value))
        return false;
    *cursor = text;
    return true;
}

bool gcode_has_word(const char *text, GcodeWord word)
{
    for (GcodeWord other; gcode_next_word(&text, &other);) {
        if (other.letter == word.letter && other.value == word.value)
            return true;
    }
    return false;
}

bool gcode_starts_spindle(const char *text)
{
    return gcode_has_word(text, (GcodeWord){'M', 3}) || gcode_has_word(text, (GcodeWord){'M', 4});
}

static bool read_after(const char **cursor, const char *label, double *out)
{
    if (strncmp(*cursor, label, strlen(label)) != 0)
        return false;
    *cursor += strlen(label);
    return read_number(cursor, out);
}

/* Machines with more axes list them after these three. */
static bool read_field(const char *line, const char *label, Point *out)
{
    const char *cursor = strstr(line, label);

    return cursor && read_after(&cursor, label, &out->x) && read_after(&cursor, ",", &out->y) &&
           read_after(&cursor, ",", &out->z) && *cursor && strchr(",|>", *cursor);
}

static void read_outputs(GrblStatus *status, const char *line)
{
    const char *letters = strstr(line, "|A:"), *speeds = strstr(line, "|FS:");
    double feed = 0;

    status->has_outputs = strstr(line, "|Ov:") != NULL;
    if (letters)
        snprintf(status->outputs, sizeof status->outputs, "%.*s", (int)strcspn(letters + 3, "|>"),
                 letters + 3);
    if (!speeds || !read_after(&speeds, "|FS:", &feed) || !read_after(&speeds, ",", &status->power))
        status->power = -1;
}

bool grbl_status_shows(const GrblStatus *status, const char *code)
{
    /* For M3 to M9: the letters of which one must be there, or for M5 and M9 none. */
    static const char *const letters[] = {"S", "C", "SC", NULL, "M", "F", "MF"};

    for (GcodeWord word; gcode_next_word(&code, &word);) {
        int number = (int)word.value;

        if (word.letter == 'M' && (number < 3 || number > 9 || number == 6))
            break;
        if (word.letter == 'M' &&
            !strpbrk(status->outputs, letters[number - 3]) != (number == 5 || number == 9))
            return false;
        if (word.letter == 'S' && status->power >= 0 && fabs(status->power - word.value) >= 1)
            return false;
    }
    return true;
}

bool grbl_parse_status(GrblStatus *out, const char *line)
{
    GrblStatus status = {.has_offset = false};

    if (*line != '<' || line[strlen(line) - 1] != '>')
        return false;

    size_t length = strcspn(line + 1, ":|");

    status.is_work_position = !read_field(line, "|MPos:", &status.position);
    if (length >= sizeof status.state ||
        (status.is_work_position && !read_field(line, "|WPos:", &status.position)))
        return false;
    memcpy(status.state, line + 1, length);
    status.has_offset = read_field(line, "|WCO:", &status.offset);
    read_outputs(&status, line);
    *out = status;
    return true;
}

bool marlin_parse_position(Point *out, const char *line)
{
    Point point;

    if (!read_after(&line, "X:", &point.x) || !read_after(&line, " Y:", &point.y) ||
        !read_after(&line, " Z:", &point.z))
        return false;
    *out = point;
    return true;
}

uint8_t marlin_checksum(const char *text, size_t length)
{
    uint8_t sum = 0;

    for (size_t i = 0; i < length; i++)
        sum ^= (uint8_t)text[i];
    return sum;
}
