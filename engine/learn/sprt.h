/* The statistics of a match with paired openings, and its sequential probability ratio test. */
#pragma once

#include "board/base/compiler.h"

/* How many pairs of games gave 0, 1, 2, 3 and 4 half points. */
typedef struct Pentanomial {
    int64_t pairs[5];
} Pentanomial;

int64_t pentanomial_pairs(const Pentanomial *results);

typedef struct EloEstimate {
    double elo, margin; /* The margin is that of a 95% interval. */
} EloEstimate;

/* For at least one pair. It is always finite. */
EloEstimate pentanomial_elo(const Pentanomial *results);

/* The log-likelihood ratio of a difference of `elo1` to one of `elo0`. */
double sprt_llr(const Pentanomial *results, double elo0, double elo1);
