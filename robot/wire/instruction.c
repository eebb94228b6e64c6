#include "robot/wire/instruction.h"

#include <string.h>

enum { MAX_WHOLE_DIGITS = 6 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool read_number(double *out, const char **cursor)
{
    bool negative = **cursor == '-';
    double value = 0, unit = 1;
    int digits = 0;

    *cursor += negative || **cursor == '+';
    for (; is_digit(**cursor); ++*cursor) {
        if (++digits > MAX_WHOLE_DIGITS)
            return false;
        value = value * 10 + (**cursor - '0');
    }
    if (**cursor == '.') {
        for (++*cursor; is_digit(**cursor); ++*cursor) {
            unit /= 10;
            value += unit * (**cursor - '0');
            digits = 1;
        }
    }
    *out = negative ? -value : value;
    return digits > 0;
}

bool instruction_parse(Instruction *out, const char **cursor)
{
    Instruction instruction = {.count = 0};
    int letters = 0;

    while (**cursor >= 'a' && **cursor <= 'z' && letters < MAX_NAME_LETTERS)
        instruction.name[letters++] = *(*cursor)++;
    if (letters == 0)
        return false;
    while (**cursor == '_') {
        ++*cursor;
        if (instruction.count == MAX_NUMBERS ||
            !read_number(&instruction.numbers[instruction.count++], cursor))
            return false;
    }
    *out = instruction;
    return true;
}

bool instruction_is(const Instruction *instruction, const char *name, int count)
{
    return instruction->count == count && strcmp(instruction->name, name) == 0;
}
