#include "robot/game/table_game.h"

#include "board/base/interrupt.h"
#include "board/notation/san.h"
#include "engine/play/match.h"
#include "robot/game/person_player.h"

static const Position *position_before_last(const Game *game)
{
    return game_position_at(game, game_plies(game) - 1);
}

static MoveText last_move_text(const Game *game)
{
    return san_format(position_before_last(game), game_last_move(game));
}

/* A promotion ends with the person's help, so there the camera can tell that it has been given. */
bool table_game_ask(void *context, const char *request)
{
    Sitting *sitting = context;
    bool may_watch = move_is_promotion(game_last_move(sitting->game));
    TypedLine line;

    sitting_say(sitting, "Please %s. Then press Enter%s.", request,
                may_watch && sitting_can_see(sitting) ? ", unless I notice first" : "");
    while (may_watch && sitting_can_see(sitting) && !sitting->over) {
        Event event = sitting_wait(sitting, WISH_POSITION, NO_MOVE, &line);

        if (event == EVENT_LINE)
            return !typed_line_is(&line, "no n");
        if (event == EVENT_FRAME &&
            reading_confirms(watcher_evidence(sitting->eye.watcher), game_position(sitting->game)))
            return true;
    }
    return sitting_wait_for_line(sitting, &line) && !typed_line_is(&line, "no n");
}

/* `trouble` is why the move is unfinished. True if the arm is to go on with it. */
static bool ask_to_retry(Sitting *sitting, const char *trouble, bool *made_by_hand)
{
    TypedLine line;

    sitting_say(sitting,
                "%s\nPress Enter to let me finish %s, type done if you have finished it for me, or "
                "type quit.",
                trouble, last_move_text(sitting->game).text);
    if (!sitting_wait_for_line(sitting, &line))
        return false;
    *made_by_hand = typed_line_is(&line, "done");
    return !*made_by_hand;
}

static bool move_arm(Sitting *sitting, bool made_by_hand, Error *error)
{
    const Game *game = sitting->game;

    while (!made_by_hand &&
           !robot_move(sitting->robot, position_before_last(game), game_last_move(game), error)) {
        if (interrupt_requested() || robot_sim_table(sitting->robot) ||
            (!ask_to_retry(sitting, error->message, &made_by_hand) && !made_by_hand))
            return false;
    }
    return !made_by_hand || robot_note_board(sitting->robot, game_position(game), error);
}

static bool play_robots_move(Sitting *sitting, Error *error)
{
    char request[96];

    if (!move_arm(sitting, false, error))
        return false;
    snprintf(request, sizeof request, "I do not see my move %s on the board. Please put it right",
             last_move_text(sitting->game).text);
    sitting->eye.stillness.started = false;
    sitting_await_position(sitting, request);
    return true;
}

static bool follow_persons_move(Sitting *sitting, bool typed, Error *error)
{
    const Game *game = sitting->game;
    SimTable *table = robot_sim_table(sitting->robot);
    char request[96];

    if (sitting->visitor.mind && !visitor_check(&sitting->visitor, game_last_move(game), error))
        return false;
    if (table && !sitting->visitor.mind)
        sim_table_play(table, position_before_last(game), game_last_move(game));
    if (!robot_note_move(sitting->robot, position_before_last(game), game_last_move(game), error))
        return false;
    if (typed) {
        snprintf(request, sizeof request, "Make %s on the board and take your hand away",
                 last_move_text(game).text);
        sitting->frame_unread =
            sitting_can_see(sitting) && sitting->eye.watcher && !sitting->eye.camera->is_video;
        sitting_await_position(sitting, request);
    }
    return true;
}

static bool after_move(void *context, const Decision *decision, Error *error)
{
    const PersonPlayer *person = context;
    Sitting *sitting = person->sitting;
    const Position *before = position_before_last(sitting->game);
    const SimTable *table = robot_sim_table(sitting->robot);

    if (!record_save(&sitting->record, sitting->game, error))
        return sitting_fail(sitting, error);
    printf("%d%s %s\n", before->fullmove_number, before->side == WHITE ? "." : "...",
           san_format(before, decision->move).text);
    fflush(stdout);

    bool done =
        (before->side == sitting->person ? follow_persons_move(sitting, person->typed, error)
                                         : play_robots_move(sitting, error)) &&
        (!table || sim_table_matches(table, game_position(sitting->game), error));

    if (!done)
        sitting_fail(sitting, error);
    return !sitting->over;
}

/* The record may be one move ahead of the arm. */
static bool bring_arm_up_to_date(Sitting *sitting, Error *error)
{
    const Position *position = game_position(sitting->game);
    bool made_by_hand = false;

    if (robot_shows(sitting->robot, position))
        return robot_finish(sitting->robot, error);
    if (game_plies(sitting->game) == 0 || position->side != sitting->person)
        return robot_note_board(sitting->robot, position, error);
    ask_to_retry(sitting, "My last move was cut short.", &made_by_hand);
    return sitting->over || move_arm(sitting, made_by_hand, error);
}

bool table_game_play(Sitting *sitting, Player *engine, bool arm_remembers, Error *error)
{
    PersonPlayer person;
    Match match = {
        .game = sitting->game, .claims_draws = true, .on_move = after_move, .context = &person};

    person_player_init(&person, sitting);
    match.players[sitting->person] = &person.player;
    match.players[opponent_of(sitting->person)] = engine;
    if (!record_save(&sitting->record, sitting->game, error) ||
        !(arm_remembers ? bring_arm_up_to_date(sitting, error)
                        : robot_assume(sitting->robot, game_position(sitting->game), error)))
        return false;
    sitting_await_position(sitting, "Set up the position");

    /* An engine that breaks down forfeits, but that is not saved: the game can be resumed. */
    if (!sitting->over && !match_play(&match, error) && !sitting->over)
        return false;
    if (sitting->failed) {
        *error = sitting->failure;
        return false;
    }
    return record_save(&sitting->record, sitting->game, error);
}
