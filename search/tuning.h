/* The parameters of params.h as variables, for SPSA. Only a build with MODE=tune has any. */
#pragma once

typedef struct Tunable {
    const char *name;
    int *value; /* Shared by every search of the process; set it while all are at rest. */
    int initial, low, high;
} Tunable;

/* NULL beyond the last. */
const Tunable *tunable_at(int index);
