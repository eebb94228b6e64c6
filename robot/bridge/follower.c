#include "robot/bridge/follower.h"

#include <stdarg.h>
#include <string.h>

#include "board/base/interrupt.h"
#include "board/movegen.h"
#include "board/notation/coordinates.h"

#define ADVICE                                                                                 \
    "Press 'Robot Resume' to let the arm catch up, or make the board match by hand and press " \
    "'Robot Table Matches'"

static void say(const Follower *follower, const char *format, ...) PRINTF_LIKE(2, 3);

static void say(const Follower *follower, const char *format, ...)
{
    char news[2 * ERROR_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(news, sizeof news, format, arguments);
    va_end(arguments);
    follower->say(follower->context, news);
}

void follower_release(Follower *follower)
{
    game_destroy(follower->game);
    follower->game = NULL;
}

static void conclude(Follower *follower, bool succeeded, const Error *error)
{
    follower->is_in_step = succeeded;
    follower->is_held = !succeeded;
    if (!succeeded)
        say(follower, "%s. %s", error->message,
            interrupt_requested() ? "Leave the pieces; with --state, the game can be resumed"
                                  : ADVICE);
}

static bool arm_plays(Follower *follower, const Position *position, Move move, Error *error)
{
    SimTable *table = robot_sim_table(follower->robot);
    Position after;

    position_make(&after, position, move);
    if (!robot_move(follower->robot, position, move, error) ||
        (table && !sim_table_matches(table, &after, error)))
        return false;
    say(follower, "moved %s", coordinates_format(move, position_needs_chess960(position)).text);
    return true;
}

static bool person_plays(Follower *follower, const Position *position, Move move, Error *error)
{
    if (robot_sim_table(follower->robot))
        sim_table_play(robot_sim_table(follower->robot), position, move);
    return robot_note_move(follower->robot, position, move, error);
}

static bool bring_to_table(Follower *follower, const Position *position, Move move, Error *error)
{
    if (move == NO_MOVE)
        return true;
    if (follower->rules.moves_opponent || position->side == follower->engine)
        return arm_plays(follower, position, move, error);
    return person_plays(follower, position, move, error);
}

/* The last ply that the table shows, or at which the arm was stopped; or -1. */
static int ply_on_table(const Follower *follower, bool may_resume)
{
    int ply = game_plies(follower->game);

    for (; ply >= 0; ply--) {
        const Position *position = game_position_at(follower->game, ply);

        if (robot_shows(follower->robot, position) ||
            (may_resume && robot_was_stopped_at(follower->robot, position)))
            break;
    }
    return ply;
}

static bool catch_up(Follower *follower, int ply, Error *error)
{
    const Game *game = follower->game;
    bool sound = robot_arrange(follower->robot, game_position_at(game, ply), error);

    for (; sound && ply < game_plies(game); ply++)
        sound =
            bring_to_table(follower, game_position_at(game, ply), game_move_at(game, ply), error);
    return sound;
}

static bool have_arm_set_up(Follower *follower, Error *error)
{
    say(follower, "setting up %s", fen_format(game_position(follower->game)).text);
    return robot_arrange(follower->robot, game_position(follower->game), error);
}

/* Where the arm makes every move, it also makes those of the client's opening book. */
static bool trust_person_set_up(Follower *follower, Error *error)
{
    int ply = follower->rules.moves_opponent ? 0 : game_plies(follower->game);
    const Position *start = game_position_at(follower->game, ply);

    say(follower, "taking it that the board shows %s, with the graveyard empty",
        fen_format(start).text);
    return robot_assume(follower->robot, start, error) && catch_up(follower, ply, error);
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

static void follow_from(Follower *follower, const Position *previous)
{
    const Position *position = game_position(follower->game);
    int ply = ply_on_table(follower, previous == NULL);
    bool is_close = ply >= 0 && ply >= game_plies(follower->game) - 1;
    Move unlisted = previous && follower->is_in_step ? move_between(previous, position) : NO_MOVE;
    bool is_new_game = follower->is_new_game;
    Error error;

    follower->is_new_game = false;
    if (is_close || (ply >= 0 && follower->rules.moves_opponent && (!is_new_game || !previous))) {
        conclude(follower, catch_up(follower, ply, &error), &error);
    } else if (unlisted != NO_MOVE && !is_new_game) {
        conclude(follower, bring_to_table(follower, previous, unlisted, &error), &error);
    } else if (follower->rules.sets_up) {
        conclude(follower, have_arm_set_up(follower, &error), &error);
    } else if (is_new_game) {
        conclude(follower, trust_person_set_up(follower, &error), &error);
    } else {
        follower->is_in_step = false;
        say(follower, "the position does not match the table, so the arm will not move. " ADVICE);
    }
}

void follower_follow(Follower *follower, Game *game)
{
    Game *last = follower->game;
    Error error;

    if (!profile_fits(robot_profile(follower->robot), game_position(game), &error)) {
        say(follower, "%s, so the arm will not move", error.message);
        game_destroy(game);
        follower_release(follower);
        follower->is_in_step = false;
        return;
    }
    follower->game = game;
    follower->engine = game_position(game)->side;
    if (follower->is_held && !follower->is_new_game)
        say(follower, "the arm is still holding after its fault. " ADVICE);
    else
        follow_from(follower, last ? game_position(last) : NULL);
    game_destroy(last);
}

void follower_play(Follower *follower, Move move)
{
    Error error;

    if (!follower->game || !move_is_legal(game_position(follower->game), move))
        return;

    Position position = *game_position(follower->game);

    if (!game_play(follower->game, move, &error))
        conclude(follower, false, &error);
    else if (follower->is_in_step)
        conclude(follower, arm_plays(follower, &position, move, &error), &error);
}

void follower_resume(Follower *follower)
{
    int ply = follower->game ? ply_on_table(follower, true) : -1;
    Error error;

    if (!follower->game)
        conclude(follower, robot_finish(follower->robot, &error), &error);
    else
        conclude(follower,
                 ply >= 0 ? catch_up(follower, ply, &error) : have_arm_set_up(follower, &error),
                 &error);
    if (follower->is_in_step)
        say(follower, "the table is in step with the game");
}

void follower_accept_table(Follower *follower)
{
    SimTable *table = robot_sim_table(follower->robot);
    Error error;

    if (!follower->game)
        return;

    const Position *position = game_position(follower->game);

    if (table && table->is_held)
        sim_table_retrieve(table);
    for (Square square = 0; table && square < SQUARES; square++) {
        if (layout_has_spot(&table->profile->layout, square))
            sim_table_put(table, square, piece_at(position, square));
    }
    conclude(follower, robot_note_board(follower->robot, position, &error), &error);
    if (follower->is_in_step)
        say(follower, "taking it that the board shows %s", fen_format(position).text);
}
