#include "engine/play/match_score.h"

#include <math.h>
#include <stdio.h>

#define DEVIATIONS_FOR_95_PERCENT 1.959964

void match_score_add(MatchScore *results, Result result, Color played_as)
{
    results->wins += result == result_win_for(played_as);
    results->draws += result == RESULT_DRAW;
    results->losses += result == result_win_for(opponent_of(played_as));
}

static double elo_of(double score)
{
    return 400 * log10(score / (1 - score));
}

/* Half a win and half a loss are added, so that a run of draws does not look like certainty. */
static double elo_margin(MatchScore results)
{
    double games = match_score_games(results) + 1;
    double score = (results.wins + 0.5 + results.draws / 2.0) / games;
    double variance = (results.wins + 0.5 + results.draws / 4.0) / games - score * score;
    double elo_per_score = 400 / (log(10) * score * (1 - score));

    return DEVIATIONS_FOR_95_PERCENT * sqrt(variance / match_score_games(results)) * elo_per_score;
}

MatchScoreText match_score_describe(MatchScore results)
{
    int games = match_score_games(results);
    double score = (results.wins + results.draws / 2.0) / games;
    long sweep_bound = lround(elo_of(pow(0.05, 1.0 / games))); /* Sweeps one match in twenty. */
    char elo[48];
    MatchScoreText out;

    if (results.wins == games)
        snprintf(elo, sizeof elo, "above %+ld", sweep_bound);
    else if (results.losses == games)
        snprintf(elo, sizeof elo, "below %+ld", -sweep_bound);
    else
        snprintf(elo, sizeof elo, "%+ld +/- %.0f", lround(elo_of(score)), elo_margin(results));
    snprintf(out.text, sizeof out.text, "Score %.1f%%, Elo %s (95%% confidence)", 100 * score, elo);
    return out;
}
