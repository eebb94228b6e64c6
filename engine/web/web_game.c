#include "engine/web/web_game.h"

#include <time.h>

#include "board/base/bsd.h"
#include "board/game/helpmate.h"
#include "board/notation/typed_move.h"
#include "engine/play/draw_policy.h"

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

const char *web_game_ending_key(const WebGame *web_game)
{
    return web_game->aborted ? ABORTED_KEY : ending_key(game_ending(web_game->game));
}

/* ---- Creation. */

static bool init_empty(WebGame *web_game, const Position *start, TimeControl control,
                       HttpError *error)
{
    *web_game = (WebGame){.id = token_random(ID_LENGTH),
                          .created_at = time(NULL),
                          .game = game_create(start, VARIANT_CHESS)};
    if (!web_game->game)
        return http_out_of_memory(error);
    if (control.base_ms > 0)
        chess_clock_init(game_clock(web_game->game), control);
    return true;
}

bool web_game_init(WebGame *web_game, const GameSettings *settings, HttpError *error)
{
    if (!init_empty(web_game, &settings->start, settings->control, error))
        return false;

    Ending ending = game_ending(web_game->game);
    Seat seat = {token_random(SECRET_LENGTH), settings->name};

    if (ending != ENDING_NONE) {
        web_game_release(web_game);
        return HTTP_FAIL(error, HTTP_BAD_REQUEST, "in that position the game is over by %s",
                         ending_text(ending));
    }
    web_game->mode = settings->mode;
    web_game->seats[settings->color] = seat;
    if (settings->mode == MODE_ENGINE)
        web_game->level = settings->level;
    else if (settings->mode == MODE_LOCAL)
        web_game->seats[opponent_of(settings->color)].token = seat.token;
    else
        web_game->invitation = token_random(SECRET_LENGTH);
    return true;
}

static Seat imported_seat(Token token, const char *name)
{
    Seat seat = {.token = token};

    if (name && strcmp(name, "?") != 0)
        strlcpy(seat.name.text, name, sizeof seat.name.text);
    text_make_printable(seat.name.text);
    return seat;
}

static bool import_moves(Game *game, const PgnGame *pgn, HttpError *error)
{
    int cursor = 0;

    for (int ply = 0; ply < pgn_plies(pgn); ply++) {
        Move move = pgn_next_main_move(pgn, &cursor);

        if (move == NO_MOVE)
            return HTTP_FAIL(error, HTTP_BAD_REQUEST, "the main line has a null move");
        if (!game_play(game, move, &error->cause))
            return http_fail_as(error, HTTP_UNAVAILABLE);
    }
    return true;
}

bool web_game_init_imported(WebGame *web_game, const PgnGame *pgn, HttpError *error)
{
    Token token = token_random(SECRET_LENGTH);

    if (pgn_plies(pgn) == 0 || pgn_plies(pgn) >= MAX_WEB_GAME_PLIES)
        return HTTP_FAIL(error, HTTP_BAD_REQUEST, "the main line must have 1 to %d plies",
                         MAX_WEB_GAME_PLIES - 1);
    if (!init_empty(web_game, &pgn->start, (TimeControl){0}, error))
        return false;
    if (!import_moves(web_game->game, pgn, error)) {
        web_game_release(web_game);
        return false;
    }
    if (pgn->result != RESULT_NONE)
        game_declare(web_game->game, pgn->result, ENDING_ADJUDICATION);
    web_game->mode = MODE_IMPORTED;
    web_game->seats[WHITE] = imported_seat(token, pgn_tag(pgn, "White"));
    web_game->seats[BLACK] = imported_seat(token, pgn_tag(pgn, "Black"));
    return true;
}

bool web_game_init_copy(WebGame *copy, const WebGame *web_game, HttpError *error)
{
    *copy = *web_game;
    copy->game = game_copy(web_game->game);
    return copy->game || http_out_of_memory(error);
}

bool web_game_init_rematch(WebGame *next, const WebGame *web_game, HttpError *error)
{
    if (!init_empty(next, game_position_at(web_game->game, 0),
                    game_clock_view(web_game->game)->control, error))
        return false;
    next->mode = web_game->mode;
    next->level = web_game->level;
    next->seats[WHITE] = web_game->seats[BLACK];
    next->seats[BLACK] = web_game->seats[WHITE];
    return true;
}

void web_game_release(WebGame *web_game)
{
    game_destroy(web_game->game);
    web_game->game = NULL;
}

/* ---- Questions. */

static Color mover_of(const WebGame *web_game)
{
    return game_position(web_game->game)->side;
}

ColorSet web_game_colors_of(const WebGame *web_game, const Token *token)
{
    return (token_matches(&web_game->seats[WHITE].token, token) ? color_bit(WHITE) : NO_COLORS) |
           (token_matches(&web_game->seats[BLACK].token, token) ? color_bit(BLACK) : NO_COLORS);
}

bool web_game_engine_plays(const WebGame *web_game, Color color)
{
    return web_game->mode == MODE_ENGINE && !token_exists(&web_game->seats[color].token);
}

bool web_game_awaits_engine(const WebGame *web_game)
{
    return web_game_engine_plays(web_game, mover_of(web_game)) && !web_game_is_over(web_game);
}

static bool check_seat(ColorSet colors, HttpError *error)
{
    return colors != NO_COLORS || HTTP_FAIL(error, HTTP_FORBIDDEN, "you have no seat in this game");
}

static bool check_running(const WebGame *web_game, HttpError *error)
{
    return !web_game_is_over(web_game) ||
           HTTP_FAIL(error, HTTP_CONFLICT,
                     web_game->aborted ? "the game was aborted" : "the game is over");
}

static bool check_turn(const WebGame *web_game, ColorSet colors, HttpError *error)
{
    return (colors & color_bit(mover_of(web_game))) ||
           HTTP_FAIL(error, HTTP_CONFLICT, "it is not your turn");
}

static bool check_against_engine(const WebGame *web_game, const char *what, HttpError *error)
{
    return web_game->mode == MODE_ENGINE ||
           HTTP_FAIL(error, HTTP_CONFLICT, "a game between people has no %s", what);
}

bool web_game_allows_hint(const WebGame *web_game, ColorSet colors, HttpError *error)
{
    return check_seat(colors, error) && check_against_engine(web_game, "hints", error) &&
           check_running(web_game, error) && check_turn(web_game, colors, error);
}

/* ---- Clocks and moves. */

void web_game_run_clock(WebGame *web_game, int64_t now_ms)
{
    if (web_game_has_begun(web_game) && !web_game_is_over(web_game))
        chess_clock_start(game_clock(web_game->game), mover_of(web_game), now_ms);
}

int64_t web_game_flag_falls_at_ms(const WebGame *web_game)
{
    const ChessClock *clock = game_clock_view(web_game->game);

    return clock->running ? clock->started_at_ms + clock->remaining_ms[clock->side] : INT64_MAX;
}

static bool finish(WebGame *web_game, Result result, Ending ending, int64_t now_ms)
{
    game_declare(web_game->game, result, ending);
    chess_clock_stop(game_clock(web_game->game), now_ms);
    return true;
}

static bool play(WebGame *web_game, Move move, int64_t now_ms, HttpError *error)
{
    Game *game = web_game->game;

    /* To move is to decline the opponent's offer; one's own stands. */
    web_game->draw_offers &= color_bit(mover_of(web_game));
    if (!(game_plies(game) < UNTIMED_PLIES ? game_play(game, move, &error->cause)
                                           : game_play_at(game, move, now_ms, &error->cause)))
        return http_fail_as(error, HTTP_UNAVAILABLE);
    if (game_plies(game) >= MAX_WEB_GAME_PLIES)
        return finish(web_game, RESULT_DRAW, ENDING_ADJUDICATION, now_ms);
    web_game_run_clock(web_game, now_ms);
    return true;
}

/* ---- Actions. */

static bool join(WebGame *web_game, const GameAction *action, Token *token, HttpError *error)
{
    if (web_game->aborted)
        return check_running(web_game, error);
    if (!token_exists(&web_game->invitation))
        return HTTP_FAIL(error, HTTP_CONFLICT, "both seats are taken");
    if (!token_matches(&web_game->invitation, &action->invitation))
        return HTTP_FAIL(error, HTTP_FORBIDDEN, "that is not the invitation to this game");

    /* The host knows the invitation, so it cannot serve as the guest's token. */
    *token = token_random(SECRET_LENGTH);
    web_game->seats[token_exists(&web_game->seats[WHITE].token) ? BLACK : WHITE] =
        (Seat){*token, action->name};
    web_game->invitation = (Token){0};
    return true;
}

/* Whoever did not hear the answer to a move may safely send it again. */
static bool repeats_own_move(const WebGame *web_game, const GameAction *action, ColorSet colors)
{
    Move move = NO_MOVE;

    if (action->kind != GAME_MOVE || action->ply >= game_plies(web_game->game))
        return false;

    const Position *position = game_position_at(web_game->game, action->ply);

    return (colors & color_bit(position->side)) &&
           typed_move_parse(&move, position, action->move, NULL) &&
           move == game_move_at(web_game->game, action->ply);
}

static bool try_move(WebGame *web_game, const GameAction *action, ColorSet colors, int64_t now_ms,
                     HttpError *error)
{
    Move move = NO_MOVE;

    if (!check_turn(web_game, colors, error))
        return false;
    if (action->ply != game_plies(web_game->game))
        return HTTP_FAIL(error, HTTP_CONFLICT, "that move was meant for another position");
    if (!typed_move_parse(&move, game_position(web_game->game), action->move, &error->cause))
        return http_fail_as(error, HTTP_BAD_REQUEST);
    return play(web_game, move, now_ms, error);
}

/* The time that was used stays used, and the increments go back with their moves. */
static bool take_back(WebGame *web_game, ColorSet colors, int64_t now_ms, HttpError *error)
{
    Game *game = web_game->game;
    ChessClock *clock = game_clock(game);
    int plies = colors & color_bit(mover_of(web_game)) ? 2 : 1;

    if (!check_against_engine(web_game, "take-backs", error))
        return false;
    if (game_plies(game) < plies)
        return HTTP_FAIL(error, HTTP_CONFLICT, "you have made no move to take back");
    chess_clock_stop(clock, now_ms);
    for (int i = 0; i < plies; i++) {
        game_undo(game);

        int64_t *remaining_ms = &clock->remaining_ms[mover_of(web_game)];

        if (web_game_has_begun(web_game) && *remaining_ms > clock->control.increment_ms)
            *remaining_ms -= clock->control.increment_ms;
    }
    web_game->engine_content = false;
    web_game_run_clock(web_game, now_ms);
    return true;
}

static bool abort_game(WebGame *web_game, HttpError *error)
{
    if (web_game_has_begun(web_game))
        return HTTP_FAIL(error, HTTP_CONFLICT, "both sides have moved, so it is too late to abort");
    web_game->aborted = true;
    web_game->invitation = (Token){0};
    return true;
}

/* As when a flag falls, someone who could never mate gets a draw. */
static bool claim_win(WebGame *web_game, ColorSet colors, bool abandoned, int64_t now_ms,
                      HttpError *error)
{
    Color claimant = opponent_of(mover_of(web_game));

    if (!abandoned || colors != color_bit(claimant))
        return HTTP_FAIL(error, HTTP_CONFLICT,
                         "your opponent has not been away long enough on their own turn");
    return finish(web_game,
                  !helpmate_is_impossible(game_position(web_game->game), claimant)
                      ? result_win_for(claimant)
                      : RESULT_DRAW,
                  ENDING_FORFEIT, now_ms);
}

static bool resign(WebGame *web_game, ColorSet colors, int64_t now_ms)
{
    Color loser = colors & color_bit(mover_of(web_game)) ? mover_of(web_game)
                                                         : opponent_of(mover_of(web_game));

    return finish(web_game, result_win_for(opponent_of(loser)), ENDING_RESIGNATION, now_ms);
}

static bool offer_draw(WebGame *web_game, ColorSet colors, int64_t now_ms, HttpError *error)
{
    if (web_game->mode == MODE_ENGINE) {
        if (!draw_policy_accepts(web_game->game, web_game->engine_content))
            return HTTP_FAIL(error, HTTP_CONFLICT, "Torres declines the draw and plays on");
        colors = BOTH_COLORS;
    }
    web_game->draw_offers |= colors;
    if (web_game->draw_offers == BOTH_COLORS)
        finish(web_game, RESULT_DRAW, ENDING_AGREEMENT, now_ms);
    return true;
}

static bool claim_draw(WebGame *web_game, int64_t now_ms, HttpError *error)
{
    Ending ending = game_claimable_draw(web_game->game);

    if (ending == ENDING_NONE)
        return HTTP_FAIL(error, HTTP_CONFLICT, "there is no draw to claim in this position");
    return finish(web_game, RESULT_DRAW, ending, now_ms);
}

static bool answer_rematch(WebGame *web_game, bool wanted, ColorSet colors, HttpError *error)
{
    if (!web_game_is_over(web_game))
        return HTTP_FAIL(error, HTTP_CONFLICT, "the game is not over yet");
    if (web_game->mode == MODE_IMPORTED)
        return HTTP_FAIL(error, HTTP_CONFLICT, "an imported game has no rematch");
    if (web_game->mode == MODE_ONLINE && !(token_exists(&web_game->seats[WHITE].token) &&
                                           token_exists(&web_game->seats[BLACK].token)))
        return HTTP_FAIL(error, HTTP_CONFLICT, "nobody joined this game");
    if (token_exists(&web_game->rematch))
        return wanted || HTTP_FAIL(error, HTTP_CONFLICT, "the rematch has begun");
    if (wanted)
        web_game->rematch_offers |= web_game->mode == MODE_ENGINE ? BOTH_COLORS : colors;
    else
        web_game->rematch_offers = NO_COLORS;
    return true;
}

bool web_game_apply(WebGame *web_game, const GameAction *action, Token *token, bool abandoned,
                    int64_t now_ms, HttpError *error)
{
    ColorSet colors = web_game_colors_of(web_game, token);

    if (action->kind == GAME_JOIN)
        return join(web_game, action, token, error);
    if (!check_seat(colors, error))
        return false;
    if (token_exists(&web_game->invitation) && action->kind != GAME_ABORT)
        return HTTP_FAIL(error, HTTP_CONFLICT, "your opponent has not joined yet");

    game_check_clock(web_game->game, now_ms);
    if (action->kind == GAME_OFFER_REMATCH || action->kind == GAME_DECLINE_REMATCH)
        return answer_rematch(web_game, action->kind == GAME_OFFER_REMATCH, colors, error);
    if (repeats_own_move(web_game, action, colors))
        return true;
    if (!check_running(web_game, error))
        return false;

    switch (action->kind) {
    case GAME_MOVE:
        return try_move(web_game, action, colors, now_ms, error);
    case GAME_TAKE_BACK:
        return take_back(web_game, colors, now_ms, error);
    case GAME_ABORT:
        return abort_game(web_game, error);
    case GAME_CLAIM_WIN:
        return claim_win(web_game, colors, abandoned, now_ms, error);
    case GAME_RESIGN:
        return resign(web_game, colors, now_ms);
    case GAME_OFFER_DRAW:
        return offer_draw(web_game, colors, now_ms, error);
    case GAME_CLAIM_DRAW:
        return claim_draw(web_game, now_ms, error);
    default:
        web_game->draw_offers = NO_COLORS;
        return true;
    }
}

bool web_game_apply_engine_move(WebGame *web_game, const Decision *decision, int64_t now_ms,
                                HttpError *error)
{
    game_check_clock(web_game->game, now_ms);
    if (web_game_is_over(web_game))
        return true;
    if (decision->action != ACTION_MOVE)
        return resign(web_game, color_bit(mover_of(web_game)), now_ms);

    web_game->engine_content = draw_policy_wants(decision->score);
    if (!play(web_game, decision->move, now_ms, error))
        return false;
    if (web_game->engine_content && game_claimable_draw(web_game->game) != ENDING_NONE)
        return claim_draw(web_game, now_ms, error);
    return true;
}
