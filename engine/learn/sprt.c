#include "engine/learn/sprt.h"

#include <math.h>

#define DEVIATIONS_FOR_95_PERCENT 1.959964

/* Of a pair's score, from 0 to 1. */
typedef struct PairScore {
    double mean, variance;
} PairScore;

int64_t pentanomial_pairs(const Pentanomial *results)
{
    int64_t total = 0;

    for (int i = 0; i < LENGTH(results->pairs); i++)
        total += results->pairs[i];
    return total;
}

/* One more pair, spread over all outcomes, keeps a short run of equal ones from seeming certain. */
static PairScore pair_score(const Pentanomial *results)
{
    double total = (double)pentanomial_pairs(results) + 1;
    double mean = 0;
    double mean_square = 0;

    for (int i = 0; i < LENGTH(results->pairs); i++) {
        double share = ((double)results->pairs[i] + 0.2) / total;

        mean += share * i / 4;
        mean_square += share * i * i / 16;
    }
    return (PairScore){mean, mean_square - mean * mean};
}

EloEstimate pentanomial_elo(const Pentanomial *results)
{
    PairScore score = pair_score(results);
    double elo_per_score = 400 / (log(10) * score.mean * (1 - score.mean));
    double deviation = sqrt(score.variance / (double)pentanomial_pairs(results));

    return (EloEstimate){400 * log10(score.mean / (1 - score.mean)),
                         DEVIATIONS_FOR_95_PERCENT * deviation * elo_per_score};
}

static double expected_score(double elo)
{
    return 1 / (1 + pow(10, -elo / 400));
}

/* The normal approximation. */
double sprt_llr(const Pentanomial *results, double elo0, double elo1)
{
    PairScore score = pair_score(results);
    double low = expected_score(elo0);
    double high = expected_score(elo1);

    return (double)pentanomial_pairs(results) * (high - low) * (2 * score.mean - low - high) /
           (2 * score.variance);
}
