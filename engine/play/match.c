#include "engine/play/match.h"

#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "board/base/random.h"

void match_new_game(const Match *match, uint64_t seed)
{
    for (Color color = WHITE; color < COLORS; color++)
        player_new_game(match->players[color], random_stream(seed, (uint64_t)color).state);
}

static bool is_stopped(const Match *match)
{
    return interrupt_requested() || (match->signals && match->signals->stop);
}

static bool goes_on(const Match *match)
{
    if (match->claims_draws)
        game_claim_draw(match->game);
    return game_result(match->game) == RESULT_NONE && !is_stopped(match) &&
           (match->max_plies == 0 || game_plies(match->game) < match->max_plies);
}

/* Asks the mover, whose clock runs only meanwhile. */
static bool ask(const Match *match, Decision *decision, Error *error)
{
    Color mover = game_position(match->game)->side;
    Player *player = match->players[mover];
    Turn turn = {match->game, clock_now_ms(), match->signals};

    chess_clock_start(game_clock(match->game), mover, turn.now_ms);

    bool decided = player_decide(player, &turn, decision, error);

    chess_clock_stop(game_clock(match->game), clock_now_ms());
    if (is_stopped(match)) {
        decision->action = ACTION_LEAVE;
    } else if (!decided) {
        game_declare(match->game, result_win_for(opponent_of(mover)), ENDING_FORFEIT);
        return error_prefix(error, "%s", player->name);
    }
    return true;
}

static bool make_move(const Match *match, const Decision *decision, Error *error)
{
    int64_t now_ms = clock_now_ms();

    if (!game_play_at(match->game, decision->move, now_ms, error))
        return false;
    chess_clock_stop(game_clock(match->game), now_ms);
    return !match->on_move || match->on_move(match->context, decision, error);
}

bool match_play(const Match *match, Error *error)
{
    while (goes_on(match)) {
        Decision decision;

        if (!ask(match, &decision, error))
            return false;
        if (decision.action == ACTION_LEAVE)
            break;

        Game *game = match->game;

        game_check_clock(game, clock_now_ms());
        if (game_result(game) != RESULT_NONE)
            break;
        if (decision.action == ACTION_RESIGN)
            game_declare(game, result_win_for(opponent_of(game_position(game)->side)),
                         ENDING_RESIGNATION);
        if (decision.action == ACTION_MOVE && !make_move(match, &decision, error))
            return false;
    }
    return true;
}
