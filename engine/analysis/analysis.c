#include "engine/analysis/analysis.h"

#include <math.h>
#include <stdio.h>

#include "board/pgn/pgn.h"

/*
 * The search's own model tells how engines convert, and calls two pawns a certain win. People
 * need a flatter curve: here one pawn is worth 59 in 100, three are 75 and six are 90.
 */
enum { CHANCES_SPREAD_CENTIPAWNS = 270 };

static const struct {
    int least_loss, glyph;
    const char *sign, *title, *singular, *plural;
} verdicts[MOVE_VERDICTS] = {
    [MOVE_SOUND] = {0, 0, "", "Sound", "sound move", "sound moves"},
    [MOVE_INACCURACY] = {5, GLYPH_DUBIOUS, "?!", "Inaccuracy", "inaccuracy", "inaccuracies"},
    [MOVE_MISTAKE] = {10, GLYPH_MISTAKE, "?", "Mistake", "mistake", "mistakes"},
    [MOVE_BLUNDER] = {15, GLYPH_BLUNDER, "??", "Blunder", "blunder", "blunders"}};

Evaluation evaluation_of_centipawns(int centipawns)
{
    return (Evaluation){.value = centipawns,
                        .chances =
                            100 / (1 + exp(-(double)centipawns / CHANCES_SPREAD_CENTIPAWNS))};
}

EvaluationText evaluation_format(Evaluation evaluation)
{
    EvaluationText out;

    if (evaluation.is_mate)
        snprintf(out.text, sizeof out.text, "#%d", evaluation.value);
    else
        snprintf(out.text, sizeof out.text, "%.2f", evaluation.value / 100.0);
    return out;
}

EvaluationText evaluation_format_signed(Evaluation evaluation)
{
    EvaluationText out = evaluation_format(evaluation);

    if (!evaluation.is_mate && evaluation.value > 0)
        snprintf(out.text, sizeof out.text, "%+.2f", evaluation.value / 100.0);
    return out;
}

MoveVerdict verdict_of(double lost_chances)
{
    MoveVerdict verdict = MOVE_BLUNDER;

    while (verdict > MOVE_SOUND && lost_chances < verdicts[verdict].least_loss)
        verdict--;
    return verdict;
}

const char *verdict_title(MoveVerdict verdict)
{
    return verdicts[verdict].title;
}

const char *verdict_noun(MoveVerdict verdict, int count)
{
    return count == 1 ? verdicts[verdict].singular : verdicts[verdict].plural;
}

const char *verdict_sign(MoveVerdict verdict)
{
    return verdicts[verdict].sign;
}

int verdict_glyph(MoveVerdict verdict)
{
    return verdicts[verdict].glyph;
}
