#include "engine/web/sitting.h"

#include <time.h>

#include "board/notation/typed_move.h"

const char *ending_key(Ending ending)
{
    static const char *const keys[] = {
        [ENDING_NONE] = "",
        [ENDING_CHECKMATE] = "checkmate",
        [ENDING_STALEMATE] = "stalemate",
        [ENDING_DEAD_MATERIAL] = "material",
        [ENDING_FIVEFOLD] = "fivefold",
        [ENDING_SEVENTY_FIVE_MOVES] = "seventy-five-moves",
        [ENDING_THREEFOLD] = "threefold",
        [ENDING_FIFTY_MOVES] = "fifty-moves",
        [ENDING_RESIGNATION] = "resignation",
        [ENDING_AGREEMENT] = "agreement",
        [ENDING_TIME] = "time",
        [ENDING_FORFEIT] = "forfeit",
        [ENDING_ADJUDICATION] = "adjudication",
    };

    return keys[ending];
}

/* ---- Life. */

static bool init_empty(Sitting *sitting, const Position *start, TimeControl control,
                       Refusal *refusal)
{
    *sitting = (Sitting){.id = token_fresh(ID_LENGTH),
                         .created_at = time(NULL),
                         .game = game_create(start, VARIANT_CHESS)};
    if (!sitting->game)
        return refuse_for_memory(refusal);
    if (control.base_ms > 0)
        chess_clock_init(game_clock(sitting->game), control);
    return true;
}

bool sitting_init(Sitting *sitting, const Setup *setup, Refusal *refusal)
{
    if (!init_empty(sitting, &setup->start, setup->control, refusal))
        return false;

    Ending ending = game_ending(sitting->game);
    Seat seat = {token_fresh(SECRET_LENGTH), setup->name};

    if (ending != ENDING_NONE) {
        sitting_release(sitting);
        return REFUSE(refusal, HTTP_BAD_REQUEST, "in that position the game is over by %s",
                      ending_text(ending));
    }
    sitting->mode = setup->mode;
    sitting->seats[setup->color] = seat;
    if (setup->mode == MODE_ENGINE)
        sitting->level = setup->level;
    else if (setup->mode == MODE_LOCAL)
        sitting->seats[opponent_of(setup->color)].token = seat.token;
    else
        sitting->invitation = token_fresh(SECRET_LENGTH);
    return true;
}

bool sitting_init_copy(Sitting *copy, const Sitting *sitting, Refusal *refusal)
{
    *copy = *sitting;
    copy->game = game_copy(sitting->game);
    return copy->game || refuse_for_memory(refusal);
}

bool sitting_init_rematch(Sitting *next, const Sitting *sitting, Refusal *refusal)
{
    if (!init_empty(next, game_position_at(sitting->game, 0),
                    game_clock_view(sitting->game)->control, refusal))
        return false;
    next->mode = sitting->mode;
    next->level = sitting->level;
    next->seats[WHITE] = sitting->seats[BLACK];
    next->seats[BLACK] = sitting->seats[WHITE];
    return true;
}

void sitting_release(Sitting *sitting)
{
    game_destroy(sitting->game);
    sitting->game = NULL;
}

/* ---- Questions. */

static Color mover_of(const Sitting *sitting)
{
    return game_position(sitting->game)->side;
}

Sides sitting_sides_of(const Sitting *sitting, const Token *token)
{
    return (token_matches(&sitting->seats[WHITE].token, token) ? side_of(WHITE) : NO_SIDES) |
           (token_matches(&sitting->seats[BLACK].token, token) ? side_of(BLACK) : NO_SIDES);
}

bool sitting_seats_engine(const Sitting *sitting, Color color)
{
    return sitting->mode == MODE_ENGINE && !token_exists(&sitting->seats[color].token);
}

bool sitting_awaits_engine(const Sitting *sitting)
{
    return sitting_seats_engine(sitting, mover_of(sitting)) && !sitting_is_over(sitting);
}

/* ---- Clocks and moves. */

void sitting_run_clock(Sitting *sitting, int64_t now_ms)
{
    if (game_plies(sitting->game) >= FREE_PLIES && !sitting_is_over(sitting))
        chess_clock_start(game_clock(sitting->game), mover_of(sitting), now_ms);
}

int64_t sitting_flag_falls_at_ms(const Sitting *sitting)
{
    const ChessClock *clock = game_clock_view(sitting->game);

    return clock->running ? clock->started_at_ms + clock->remaining_ms[clock->side] : INT64_MAX;
}

static bool finish(Sitting *sitting, Result result, Ending ending, int64_t now_ms)
{
    game_declare(sitting->game, result, ending);
    chess_clock_stop(game_clock(sitting->game), now_ms);
    return true;
}

static bool play(Sitting *sitting, Move move, int64_t now_ms, Refusal *refusal)
{
    Game *game = sitting->game;

    /* To move is to decline the opponent's offer; one's own stands. */
    sitting->draw_offers &= side_of(mover_of(sitting));
    if (!(game_plies(game) < FREE_PLIES ? game_play(game, move, &refusal->error)
                                        : game_play_at(game, move, now_ms, &refusal->error)))
        return refuse_as(refusal, HTTP_UNAVAILABLE);
    if (game_plies(game) >= MAX_SITTING_PLIES)
        return finish(sitting, RESULT_DRAW, ENDING_ADJUDICATION, now_ms);
    sitting_run_clock(sitting, now_ms);
    return true;
}

/* ---- Orders. */

static bool join(Sitting *sitting, const Order *order, Token *token, Refusal *refusal)
{
    if (!token_exists(&sitting->invitation))
        return REFUSE(refusal, HTTP_CONFLICT, "both seats are taken");
    if (!token_matches(&sitting->invitation, &order->invitation))
        return REFUSE(refusal, HTTP_FORBIDDEN, "that is not the invitation to this game");

    /* The host knows the invitation, so it cannot serve as the guest's token. */
    *token = token_fresh(SECRET_LENGTH);
    sitting->seats[token_exists(&sitting->seats[WHITE].token) ? BLACK : WHITE] =
        (Seat){*token, order->name};
    sitting->invitation = (Token){0};
    return true;
}

/* Whoever did not hear the answer to a move may safely send it again. */
static bool repeats_own_move(const Sitting *sitting, const Order *order, Sides sides)
{
    Move move = NO_MOVE;

    if (order->verb != VERB_MOVE || order->ply >= game_plies(sitting->game))
        return false;

    const Position *position = game_position_at(sitting->game, order->ply);

    return (sides & side_of(position->side)) &&
           typed_move_parse(&move, position, order->move, NULL) &&
           move == game_move_at(sitting->game, order->ply);
}

static bool try_move(Sitting *sitting, const Order *order, Sides sides, int64_t now_ms,
                     Refusal *refusal)
{
    Move move = NO_MOVE;

    if (!(sides & side_of(mover_of(sitting))))
        return REFUSE(refusal, HTTP_CONFLICT, "it is not your turn");
    if (order->ply != game_plies(sitting->game))
        return REFUSE(refusal, HTTP_CONFLICT, "that move was meant for another position");
    if (!typed_move_parse(&move, game_position(sitting->game), order->move, &refusal->error))
        return refuse_as(refusal, HTTP_BAD_REQUEST);
    return play(sitting, move, now_ms, refusal);
}

static bool resign(Sitting *sitting, Sides sides, int64_t now_ms)
{
    Color loser =
        sides & side_of(mover_of(sitting)) ? mover_of(sitting) : opponent_of(mover_of(sitting));

    return finish(sitting, result_win_for(opponent_of(loser)), ENDING_RESIGNATION, now_ms);
}

static bool offer_draw(Sitting *sitting, Sides sides, int64_t now_ms, Refusal *refusal)
{
    if (sitting->mode == MODE_ENGINE) {
        if (!sitting->engine_content ||
            game_position(sitting->game)->fullmove_number < EARLIEST_ENGINE_DRAW_MOVE)
            return REFUSE(refusal, HTTP_CONFLICT, "Torres declines the draw and plays on");
        sides = BOTH_SIDES;
    }
    sitting->draw_offers |= sides;
    if (sitting->draw_offers == BOTH_SIDES)
        finish(sitting, RESULT_DRAW, ENDING_AGREEMENT, now_ms);
    return true;
}

static bool claim_draw(Sitting *sitting, int64_t now_ms, Refusal *refusal)
{
    Ending ending = game_claimable_draw(sitting->game);

    if (ending == ENDING_NONE)
        return REFUSE(refusal, HTTP_CONFLICT, "there is no draw to claim in this position");
    return finish(sitting, RESULT_DRAW, ending, now_ms);
}

static bool answer_rematch(Sitting *sitting, bool wanted, Sides sides, Refusal *refusal)
{
    if (!sitting_is_over(sitting))
        return REFUSE(refusal, HTTP_CONFLICT, "the game is not over yet");
    if (token_exists(&sitting->rematch))
        return wanted || REFUSE(refusal, HTTP_CONFLICT, "the rematch has begun");
    if (wanted)
        sitting->rematch_offers |= sitting->mode == MODE_ENGINE ? BOTH_SIDES : sides;
    else
        sitting->rematch_offers = NO_SIDES;
    return true;
}

bool sitting_obey(Sitting *sitting, const Order *order, Token *token, int64_t now_ms,
                  Refusal *refusal)
{
    Sides sides = sitting_sides_of(sitting, token);

    if (order->verb == VERB_JOIN)
        return join(sitting, order, token, refusal);
    if (sides == NO_SIDES)
        return REFUSE(refusal, HTTP_FORBIDDEN, "you have no seat in this game");
    if (token_exists(&sitting->invitation))
        return REFUSE(refusal, HTTP_CONFLICT, "your opponent has not joined yet");

    game_check_clock(sitting->game, now_ms);
    if (order->verb == VERB_OFFER_REMATCH || order->verb == VERB_DECLINE_REMATCH)
        return answer_rematch(sitting, order->verb == VERB_OFFER_REMATCH, sides, refusal);
    if (repeats_own_move(sitting, order, sides))
        return true;
    if (sitting_is_over(sitting))
        return REFUSE(refusal, HTTP_CONFLICT, "the game is over");

    switch (order->verb) {
    case VERB_MOVE:
        return try_move(sitting, order, sides, now_ms, refusal);
    case VERB_RESIGN:
        return resign(sitting, sides, now_ms);
    case VERB_OFFER_DRAW:
        return offer_draw(sitting, sides, now_ms, refusal);
    case VERB_CLAIM_DRAW:
        return claim_draw(sitting, now_ms, refusal);
    default:
        sitting->draw_offers = NO_SIDES;
        return true;
    }
}

bool sitting_obey_engine(Sitting *sitting, const Decision *decision, int64_t now_ms,
                         Refusal *refusal)
{
    game_check_clock(sitting->game, now_ms);
    if (sitting_is_over(sitting))
        return true;
    if (decision->action != ACTION_MOVE)
        return resign(sitting, side_of(mover_of(sitting)), now_ms);

    sitting->engine_content = decision->score <= 0; /* NO_SCORE is above every score. */
    if (!play(sitting, decision->move, now_ms, refusal))
        return false;
    if (sitting->engine_content && game_claimable_draw(sitting->game) != ENDING_NONE)
        return claim_draw(sitting, now_ms, refusal);
    return true;
}
