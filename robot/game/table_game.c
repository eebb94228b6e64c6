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
    RobotSession *session = context;
    bool may_watch =
        robot_awaits_pieces(session->robot) && move_is_promotion(game_last_move(session->game));
    TypedLine line;

    while (!session->over) {
        bool watches = may_watch && session_can_see(session);

        session_say(session, "Please %s. Then type yes%s.", request,
                    watches ? ", unless I notice first" : "");

        Event event = watches ? session_wait(session, AWAIT_POSITION, NO_MOVE, &line)
                      : session_wait_for_line(session, &line) ? EVENT_LINE
                                                              : EVENT_OVER;

        if (event == EVENT_OVER || (event == EVENT_LINE && typed_line_is(&line, "no n")))
            return false;
        if (event == EVENT_LINE && typed_line_is(&line, "yes y"))
            return true;
        if (event == EVENT_FRAME &&
            reading_confirms(move_detector_evidence(session->vision.detector),
                             game_position(session->game)))
            return true;
    }
    return false;
}

/* `fault` is why the move is unfinished. True if the arm is to go on with it. */
static bool ask_to_retry(RobotSession *session, const char *fault, bool *made_by_hand)
{
    TypedLine line;

    do {
        session_say(
            session,
            "%s\nType yes to let me finish %s, done if you have finished it for me, or quit.",
            fault, last_move_text(session->game).text);
        if (!session_wait_for_line(session, &line))
            return false;
    } while (!typed_line_is(&line, "yes y done"));
    *made_by_hand = typed_line_is(&line, "done");
    return !*made_by_hand;
}

static bool move_arm(RobotSession *session, bool made_by_hand, Error *error)
{
    const Game *game = session->game;

    while (!made_by_hand &&
           !robot_move(session->robot, position_before_last(game), game_last_move(game), error)) {
        if (interrupt_requested() || session->proxy.act ||
            (!ask_to_retry(session, error->message, &made_by_hand) && !made_by_hand))
            return false;
    }
    return !made_by_hand || robot_note_board(session->robot, game_position(game), error);
}

static bool play_robots_move(RobotSession *session, Error *error)
{
    char request[96];

    if (!move_arm(session, false, error) ||
        !robot_await_person(session->robot, game_result(session->game) == RESULT_NONE, error))
        return false;
    snprintf(request, sizeof request, "I do not see my move %s on the board. Please put it right",
             last_move_text(session->game).text);
    session->vision.motion.started = false;
    session_await_position(session, request);
    return true;
}

static bool follow_persons_move(RobotSession *session, bool typed, Error *error)
{
    const Game *game = session->game;

    char request[96];

    if (session->proxy.check &&
        !session->proxy.check(session->proxy.context, game_last_move(game), error))
        return false;

    if (!robot_note_move(session->robot, position_before_last(game), game_last_move(game), error))
        return false;
    if (typed) {
        snprintf(request, sizeof request, "Make %s on the board and take your hand away",
                 last_move_text(game).text);
        session->frame_unread = session_can_see(session) && session->vision.detector &&
                                !session->vision.camera->is_video;
        session_await_position(session, request);
    }
    return true;
}

static bool after_move(void *context, const Decision *decision, Error *error)
{
    const PersonPlayer *person = context;
    RobotSession *session = person->session;
    const Position *before = position_before_last(session->game);

    if (!game_record_save(&session->record, session->game, error))
        return session_fail(session, error);
    printf("%d%s %s\n", before->fullmove_number, before->side == WHITE ? "." : "...",
           san_format(before, decision->move).text);
    fflush(stdout);

    bool done =
        (before->side == session->person ? follow_persons_move(session, person->typed, error)
                                         : play_robots_move(session, error)) &&
        robot_verify(session->robot, game_position(session->game), error);

    if (!done)
        session_fail(session, error);
    return !session->over;
}

/* The record may be one move ahead of the arm. */
static bool bring_arm_up_to_date(RobotSession *session, Error *error)
{
    const Position *position = game_position(session->game);
    bool made_by_hand = false;

    if (robot_shows(session->robot, position))
        return robot_finish(session->robot, error);
    if (game_plies(session->game) == 0)
        return robot_request_setup(session->robot, position, error);
    if (position->side != session->person)
        return robot_note_board(session->robot, position, error);
    if (!ask_to_retry(session, "My last move was cut short.", &made_by_hand) && !made_by_hand)
        session->over = true;
    return session->over || move_arm(session, made_by_hand, error);
}

/* The camera does not see the slots, but with every piece on the board the graveyard is empty. */
static bool learn_table(RobotSession *session, Error *error)
{
    const Position *position = game_position(session->game);
    const MoveDetector *detector = session->vision.detector;

    if (session_can_see(session) && detector && !move_detector_mismatches(detector, position) &&
        bitboard_count(occupied_squares(position)) == 4 * position->geometry->files)
        return robot_assume(session->robot, position, error);
    return robot_request_setup(session->robot, position, error);
}

bool table_game_play(RobotSession *session, Player *engine, bool arm_remembers, Error *error)
{
    PersonPlayer person;
    Match match = {
        .game = session->game, .claims_draws = true, .on_move = after_move, .context = &person};

    person_player_init(&person, session);
    match.players[session->person] = &person.player;
    match.players[opponent_of(session->person)] = engine;
    if (!game_record_save(&session->record, session->game, error) ||
        (arm_remembers && !bring_arm_up_to_date(session, error)))
        return false;
    session_await_position(session, "Set up the position");
    if (!arm_remembers && !session->over && !learn_table(session, error) && !session->over)
        return false;

    /* An engine that breaks down forfeits, but that is not saved: the game can be resumed. */
    if (!session->over && !match_play(&match, error) && !session->over)
        return false;
    if (session->failed) {
        *error = session->failure;
        return false;
    }
    return game_record_save(&session->record, session->game, error);
}
