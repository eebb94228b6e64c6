#include "engine/play/tally.h"

#include <math.h>
#include <stdio.h>

#define DEVIATIONS_FOR_95_PERCENT 1.959964

void tally_add(Tally *tally, Result result, Color played_as)
{
    tally->wins += result == result_win_for(played_as);
    tally->draws += result == RESULT_DRAW;
    tally->losses += result == result_win_for(opponent_of(played_as));
}

static double elo_of(double score)
{
    return 400 * log10(score / (1 - score));
}

/* Half a win and half a loss are added, so that a run of draws does not look like certainty. */
static double elo_margin(Tally tally)
{
    double games = tally_games(tally) + 1;
    double score = (tally.wins + 0.5 + tally.draws / 2.0) / games;
    double variance = (tally.wins + 0.5 + tally.draws / 4.0) / games - score * score;
    double elo_per_score = 400 / (log(10) * score * (1 - score));

    return DEVIATIONS_FOR_95_PERCENT * sqrt(variance / tally_games(tally)) * elo_per_score;
}

TallyText tally_describe(Tally tally)
{
    int games = tally_games(tally);
    double score = (tally.wins + tally.draws / 2.0) / games;
    long sweep_bound = lround(elo_of(pow(0.05, 1.0 / games))); /* Sweeps one match in twenty. */
    char elo[48];
    TallyText out;

    if (tally.wins == games)
        snprintf(elo, sizeof elo, "above %+ld", sweep_bound);
    else if (tally.losses == games)
        snprintf(elo, sizeof elo, "below %+ld", -sweep_bound);
    else
        snprintf(elo, sizeof elo, "%+ld +/- %.0f", lround(elo_of(score)), elo_margin(tally));
    snprintf(out.text, sizeof out.text, "Score %.1f%%, Elo %s (95%% confidence)", 100 * score, elo);
    return out;
}
