/* One instruction of the grammar, such as c_-3.0_18.0_6.0 or p_1. Shared with the firmware. */
#pragma once

#include <stdbool.h>

enum { MAX_NAME_LETTERS = 7, MAX_NUMBERS = 5 };

typedef struct Instruction {
    char name[MAX_NAME_LETTERS + 1];
    int count;
    double numbers[MAX_NUMBERS];
} Instruction;

/*
 * Reads a lower-case name and its decimal numbers, each after an underscore and with at most six
 * digits before its point. Moves the cursor past them, or to the fault.
 */
bool instruction_parse(Instruction *out, const char **cursor);

bool instruction_is(const Instruction *instruction, const char *name, int count);
