#include "robot/bridge/table_sync.h"

#include <stdarg.h>
#include <string.h>

#include "board/base/interrupt.h"
#include "board/game/move_line.h"
#include "board/movegen.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"

#define ADVICE                                                                                 \
    "Press 'Robot Resume' or run `torres-robot confirm` to let the arm catch up, or make the " \
    "board match by hand and press 'Robot Table Matches'"

static void say(const TableSync *sync, const char *format, ...) PRINTF_LIKE(2, 3);

static void say(const TableSync *sync, const char *format, ...)
{
    char news[2 * ERROR_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(news, sizeof news, format, arguments);
    va_end(arguments);
    sync->say(sync->context, news);
}

void table_sync_release(TableSync *sync)
{
    game_destroy(sync->game);
    sync->game = NULL;
}

static void conclude(TableSync *sync, bool succeeded, const Error *error)
{
    sync->is_in_step = succeeded;
    sync->is_held = !succeeded;
    if (!succeeded)
        say(sync, "%s. %s", error->message,
            interrupt_requested() ? "Leave the pieces; with --state, the game can be resumed"
                                  : ADVICE);
}

static bool arm_plays(TableSync *sync, const Position *position, Move move, Error *error)
{

    Position after;

    position_make(&after, position, move);
    if (!robot_move(sync->robot, position, move, error) ||
        !robot_verify(sync->robot, &after, error))
        return false;
    say(sync, "moved %s", coordinates_format(move, position_needs_chess960(position)).text);
    return true;
}

static bool bring_to_table(TableSync *sync, const Position *position, Move move, Error *error)
{
    char request[64];

    if (move == NO_MOVE)
        return true;
    if (sync->rules.moves_opponent || position->side == sync->engine)
        return arm_plays(sync, position, move, error);
    snprintf(request, sizeof request, "play %s on the board",
             move_line_numbered(position, move).text);
    return (!sync->rules.asks_for_moves || robot_ask(sync->robot, request, error)) &&
           robot_note_move(sync->robot, position, move, error);
}

/* The last ply that the table shows, or at which the arm was stopped; or -1. */
static int ply_on_table(const TableSync *sync, bool may_resume)
{
    int ply = game_plies(sync->game);

    for (; ply >= 0; ply--) {
        const Position *position = game_position_at(sync->game, ply);

        if (robot_shows(sync->robot, position) ||
            (may_resume && robot_was_stopped_at(sync->robot, position)))
            break;
    }
    return ply;
}

static bool catch_up(TableSync *sync, int ply, Error *error)
{
    const Game *game = sync->game;
    bool sound = robot_await_person(sync->robot, false, error) &&
                 robot_arrange(sync->robot, game_position_at(game, ply), error);

    for (; sound && ply < game_plies(game); ply++)
        sound = bring_to_table(sync, game_position_at(game, ply), game_move_at(game, ply), error);
    return sound;
}

static bool have_arm_set_up(TableSync *sync, Error *error)
{
    say(sync, "setting up %s", fen_format(game_position(sync->game)).text);
    return robot_arrange(sync->robot, game_position(sync->game), error);
}

/* Where the arm makes every move, it also makes those of the client's opening book. */
static bool have_person_set_up(TableSync *sync, Error *error)
{
    int ply = sync->rules.moves_opponent ? 0 : game_plies(sync->game);
    const Position *start = game_position_at(sync->game, ply);

    return robot_request_setup(sync->robot, start, error) && catch_up(sync, ply, error);
}

/* UCI never shows the last move of a game, so a person may have made one that the record lacks. */
static bool confirm_board(TableSync *sync, Error *error)
{
    const Position *position = game_position(sync->game);
    char request[ERROR_SIZE];

    snprintf(request, sizeof request,
             "see that the board shows %s, and the slots are as the arm left them",
             fen_format_without_counters(position).text);
    return robot_ask(sync->robot, request, error) && robot_note_board(sync->robot, position, error);
}

/* Some clients send each position as a bare FEN, which leaves the opponent's move to be found. */
static Move move_between(const Position *from, const Position *to)
{
    MoveList list;

    movegen_all(from, &list);
    for (int i = 0; i < list.count; i++) {
        Position after;

        position_make(&after, from, list.moves[i]);
        if (after.side == to->side && memcmp(after.pieces, to->pieces, SQUARES) == 0)
            return list.moves[i];
    }
    return NO_MOVE;
}

static void follow_from(TableSync *sync, const Position *previous)
{
    const Position *position = game_position(sync->game);
    int ply = ply_on_table(sync, previous == NULL);
    bool is_close = ply >= 0 && ply >= game_plies(sync->game) - 1;
    Move unlisted = previous && sync->is_in_step ? move_between(previous, position) : NO_MOVE;
    bool is_new_game = sync->is_new_game || !previous || !robot_has_record(sync->robot);
    Error error;

    sync->is_new_game = false;
    if (is_new_game && is_close && !robot_knows_table(sync->robot)) {
        conclude(sync, confirm_board(sync, &error), &error);
    } else if (is_close ||
               (ply >= 0 && sync->rules.moves_opponent && (!is_new_game || !previous))) {
        conclude(sync, catch_up(sync, ply, &error), &error);
    } else if (unlisted != NO_MOVE && !is_new_game) {
        conclude(sync, bring_to_table(sync, previous, unlisted, &error), &error);
    } else if (sync->rules.sets_up) {
        conclude(sync, have_arm_set_up(sync, &error), &error);
    } else if (is_new_game) {
        conclude(sync, have_person_set_up(sync, &error), &error);
    } else {
        sync->is_in_step = false;
        say(sync, "the position does not match the table, so the arm will not move. " ADVICE);
    }
}

void table_sync_follow(TableSync *sync, Game *game)
{
    Game *last = sync->game;
    Error error;

    error_set(&error, "the game cannot be followed");
    if (!game || !profile_fits(robot_profile(sync->robot), game_position(game), &error)) {
        say(sync, "%s, so the arm will not move", error.message);
        game_destroy(game);
        table_sync_release(sync);
        sync->is_in_step = false;
        return;
    }
    sync->game = game;
    sync->engine = game_position(game)->side;
    if (sync->is_held && !sync->is_new_game)
        say(sync, "the arm is still holding after its fault. " ADVICE);
    else
        follow_from(sync, last ? game_position(last) : NULL);
    game_destroy(last);
}

static bool is_person_to_move(const TableSync *sync)
{
    return !sync->rules.moves_opponent && !sync->rules.has_two_engines &&
           game_result(sync->game) == RESULT_NONE;
}

void table_sync_play(TableSync *sync, Move move)
{
    Error error;

    if (!sync->game || !move_is_legal(game_position(sync->game), move))
        return;

    Position position = *game_position(sync->game);

    if (!game_play(sync->game, move, &error))
        conclude(sync, false, &error);
    else if (sync->is_in_step)
        conclude(sync,
                 arm_plays(sync, &position, move, &error) &&
                     robot_await_person(sync->robot, is_person_to_move(sync), &error),
                 &error);
}

void table_sync_resume(TableSync *sync)
{
    int ply = sync->game ? ply_on_table(sync, true) : -1;
    Error error;

    sync->rules.asks_for_moves = true;
    if (!sync->game)
        conclude(sync, robot_finish(sync->robot, &error), &error);
    else
        conclude(sync, ply >= 0 ? catch_up(sync, ply, &error) : have_arm_set_up(sync, &error),
                 &error);
    if (sync->is_in_step)
        say(sync, "the table is in step with the game");
}

void table_sync_accept_table(TableSync *sync)
{

    Error error;

    if (!sync->game)
        return;

    const Position *position = game_position(sync->game);

    conclude(sync, robot_note_board(sync->robot, position, &error), &error);
    if (sync->is_in_step)
        say(sync, "taking it that the board shows %s", fen_format(position).text);
}
