#include "engine/selfplay/training_game.h"

#include <stdlib.h>

#include "engine/play/match.h"
#include "engine/selfplay/opening.h"
#include "eval/bare_king.h"
#include "search/syzygy/tablebase.h"

enum {
    LOPSIDED_SCORE = 600,
    BRANCH_PLIES = 48,
    MAX_OPENINGS_REFUSED = 50, /* A network that finds them all lopsided still gets its game. */
    TABLEBASE_PLIES = 16,      /* So many are played within the tables, to learn from. */
    TABLEBASE_WIN_LOW = 1200,  /* Within this range, the search's score still shows progress. */
    TABLEBASE_WIN_HIGH = 3000,
    WON_SCORE = 1200,
    WON_PLIES = 4,
    DRAWN_SCORE = 12,
    DRAWN_PLIES = 12,
    DRAWN_AFTER_PLY = 70
};

typedef struct Referee {
    SampleGame *sample;
    Game *game;
    GameEnd end;
    int winning_plies; /* Negative while Black is winning. */
    int level_plies, lopsided_plies, tablebase_plies;
} Referee;

static Score score_by_verdict(Score verdict, Score searched)
{
    int sign = (verdict > 0) - (verdict < 0);

    return sign * int_clamp(sign * searched, TABLEBASE_WIN_LOW, TABLEBASE_WIN_HIGH);
}

static Result result_by_score(Score score, Color mover)
{
    return score == SCORE_DRAW ? RESULT_DRAW
                               : result_win_for(score > 0 ? mover : opponent_of(mover));
}

/* Both sides have long agreed on how the game will end. */
static Result adjudicate_by_scores(Referee *referee, Score for_white)
{
    if (for_white >= WON_SCORE)
        referee->winning_plies = int_max(referee->winning_plies, 0) + 1;
    else if (for_white <= -WON_SCORE)
        referee->winning_plies = int_min(referee->winning_plies, 0) - 1;
    else
        referee->winning_plies = 0;
    referee->level_plies = abs(for_white) <= DRAWN_SCORE ? referee->level_plies + 1 : 0;

    if (abs(referee->winning_plies) >= WON_PLIES)
        return result_by_score(for_white, WHITE);
    return referee->level_plies >= DRAWN_PLIES && game_plies(referee->game) >= DRAWN_AFTER_PLY
               ? RESULT_DRAW
               : RESULT_NONE;
}

static bool branch_is_over(Referee *referee, Score score)
{
    referee->lopsided_plies = abs(score) >= LOPSIDED_SCORE ? referee->lopsided_plies + 1 : 0;
    return referee->lopsided_plies >= WON_PLIES || game_plies(referee->game) == BRANCH_PLIES;
}

/* It takes the bare king's own move to show that it can neither capture nor be stalemated. */
static bool bare_king_is_lost(const Position *position, Score score)
{
    return score <= -BARE_KING_LEAST_WIN && bare_king_evaluate(position) <= -BARE_KING_LEAST_WIN;
}

static Result judge(Referee *referee, const Position *position, Score score, Score verdict)
{
    if (score_is_mate(score) || bare_king_is_lost(position, score))
        return result_by_score(score, position->side);
    if (verdict != NO_SCORE && ++referee->tablebase_plies >= TABLEBASE_PLIES)
        return result_by_score(verdict, position->side);
    if (game_plies(referee->game) == SAMPLE_MAX_PLIES ||
        (referee->end == END_EARLY && branch_is_over(referee, score)))
        return RESULT_DRAW;
    return referee->end == END_BY_SCORES
               ? adjudicate_by_scores(referee, position->side == WHITE ? score : -score)
               : RESULT_NONE;
}

static bool record_move(void *context, const Decision *decision, Error *error)
{
    Referee *referee = context;
    SampleGame *sample = referee->sample;
    int ply = sample->plies++;
    const Position *position = game_position_at(referee->game, ply);
    Score verdict = score_is_mate(decision->score) ? NO_SCORE : tablebase_probe(position, 0, false);
    Result result = judge(referee, position, decision->score, verdict);

    (void)error;
    sample->moves[ply] = decision->move;
    sample->exact[ply] = verdict != NO_SCORE;
    sample->scores[ply] = (int16_t)(sample->exact[ply] ? score_by_verdict(verdict, decision->score)
                                                       : decision->score);
    if (result != RESULT_NONE && !game_claim_draw(referee->game))
        game_declare(referee->game, result, ENDING_ADJUDICATION);
    return true;
}

bool training_game_finish(SampleGame *sample, Game *game, Player *const players[COLORS],
                          GameEnd end, Error *error)
{
    Referee referee = {.sample = sample, .game = game, .end = end};
    Match match = {.game = game,
                   .players = {players[WHITE], players[BLACK]},
                   .claims_draws = true,
                   .on_move = record_move,
                   .context = &referee};

    sample->start = *game_position(game);
    sample->plies = 0;

    bool played = match_play(&match, error);

    if (game_result(game) == RESULT_NONE)
        sample->plies = 0;
    /* The few such games that end sooner by the rules would be no fair sample of results. */
    sample->result = end == END_EARLY ? RESULT_NONE : game_result(game);
    return played;
}

bool training_game_open(Game *game, Player *player, int chess960_percent, Random *random,
                        Error *error)
{
    for (int refused = 0; refused < MAX_OPENINGS_REFUSED; refused++) {
        Position start;
        Decision decision;

        opening_invent(&start, player, chess960_percent, random);
        game_restart(game, &start, VARIANT_CHESS960);
        if (!player_decide(player, &(Turn){.game = game}, &decision, error))
            return false;
        if (abs(decision.score) < LOPSIDED_SCORE)
            break;
    }
    return true;
}

static bool branch_off(const SampleGame *sample, Game *game, Player *player, Trunk *trunk,
                       Random *random, Error *error)
{
    int count = 0;
    const Position *positions = trunk_positions(trunk, sample->seed, sample->number, &count, error);

    if (!positions)
        return false;

    Position start = positions[random_below(random, count)];

    opening_deviate(&start, player, random);
    game_restart(game, &start, VARIANT_CHESS960);
    return true;
}

bool training_game_play(SampleGame *sample, Player *player, Game *game, GameMix mix, Trunk *trunk,
                        Error *error)
{
    Random random = random_stream(sample->seed, sample->number);
    GameEnd end = END_WHEN_PROVEN;

    player_new_game(player, random_next(&random));
    /* Endings are not screened by their score: those that the network misjudges matter most. */
    if (random_below(&random, 100) < mix.ending_percent) {
        Position start;

        opening_invent_ending(&start, &random);
        game_restart(game, &start, VARIANT_CHESS);
    } else if (random_below(&random, 100) < mix.branch_percent) {
        end = END_EARLY;
        if (!branch_off(sample, game, player, trunk, &random, error))
            return false;
    } else if (!training_game_open(game, player, mix.chess960_percent, &random, error)) {
        return false;
    }
    return training_game_finish(sample, game, (Player *[]){player, player}, end, error);
}
