#include "engine/selfplay/training_game.h"

#include <stdlib.h>

#include "engine/selfplay/opening.h"

enum {
    LOPSIDED_OPENING = 600,
    MAX_OPENINGS_REFUSED = 50, /* A network that finds them all lopsided still gets its game. */
    PLAYED_OUT_PERCENT = 15,   /* These games teach how a won position is won. */
    WON_SCORE = 1500,
    WON_PLIES = 4,
    DRAWN_SCORE = 12,
    DRAWN_PLIES = 12,
    DRAWN_AFTER_PLY = 70
};

/* Stops a game once both sides have long agreed on how it will end. */
typedef struct Referee {
    bool plays_out;
    int winning_plies; /* Negative while Black is winning. */
    int level_plies;
} Referee;

static Result adjudicate(Referee *referee, const Game *game, Score for_white)
{
    if (for_white >= WON_SCORE)
        referee->winning_plies = int_max(referee->winning_plies, 0) + 1;
    else if (for_white <= -WON_SCORE)
        referee->winning_plies = int_min(referee->winning_plies, 0) - 1;
    else
        referee->winning_plies = 0;
    referee->level_plies = abs(for_white) <= DRAWN_SCORE ? referee->level_plies + 1 : 0;

    if (game_plies(game) == SAMPLE_MAX_PLIES)
        return RESULT_DRAW;
    if (abs(referee->winning_plies) >= WON_PLIES &&
        (!referee->plays_out || score_is_decisive(for_white)))
        return result_win_for(for_white > 0 ? WHITE : BLACK);
    if (!referee->plays_out && referee->level_plies >= DRAWN_PLIES &&
        game_plies(game) >= DRAWN_AFTER_PLY)
        return RESULT_DRAW;
    return RESULT_NONE;
}

static bool open_evenly(Player *player, Game *game, int chess960_percent, Random *random,
                        Error *error)
{
    for (int refused = 0; refused < MAX_OPENINGS_REFUSED; refused++) {
        Position start;
        Decision decision;

        opening_invent(&start, chess960_percent, random);
        game_restart(game, &start, VARIANT_CHESS960);
        if (!player_decide(player, &(Turn){.game = game}, &decision, error))
            return false;
        if (abs(decision.score) < LOPSIDED_OPENING)
            break;
    }
    return true;
}

bool training_game_play(SampleGame *sample, Player *player, Game *game, int chess960_percent,
                        Error *error)
{
    Random random = random_stream(sample->seed, sample->number);
    Referee referee = {.plays_out = random_below(&random, 100) < PLAYED_OUT_PERCENT};

    player_new_game(player, random_next(&random));
    if (!open_evenly(player, game, chess960_percent, &random, error))
        return false;

    sample->start = *game_position(game);
    for (sample->plies = 0; game_result(game) == RESULT_NONE; sample->plies++) {
        int sign = game_position(game)->side == WHITE ? 1 : -1;
        Decision decision;

        if (!player_decide(player, &(Turn){.game = game}, &decision, error) ||
            !game_play(game, decision.move, error))
            return false;
        sample->moves[sample->plies] = decision.move;
        sample->scores[sample->plies] = (int16_t)decision.score;

        Result verdict = adjudicate(&referee, game, sign * decision.score);

        if (!game_claim_draw(game) && verdict != RESULT_NONE)
            game_declare(game, verdict, ENDING_ADJUDICATION);
    }
    sample->result = game_result(game);
    return true;
}
