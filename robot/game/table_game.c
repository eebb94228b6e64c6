#include "robot/game/table_game.h"

#include "board/base/interrupt.h"
#include "board/notation/san.h"
#include "engine/play/draw_policy.h"
#include "engine/play/match.h"
#include "robot/game/arm_interlock.h"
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
static bool ask_person(RobotSession *session, const char *request)
{
    bool may_watch =
        robot_awaits_pieces(session->robot) && move_is_promotion(game_last_move(session->game));
    Prompt prompt = {.kind = PROMPT_CONFIRM};
    TypedLine line;

    for (Square square = 0; robot_awaits_pieces(session->robot) && square < SQUARES; square++) {
        if (robot_arrangement(session->robot)->on[square] !=
            piece_at(game_position(session->game), square))
            prompt.squares |= square_bit(square);
    }
    while (!session->over) {
        bool watches = may_watch && session_can_see(session);

        session_prompt(session, prompt,
                       watches ? " Then type yes, unless I notice first." : " Then type yes.",
                       "Please %s.", request);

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

/* The person's hands are about to be on the table, so the arm then starts as from any pause. */
bool table_game_ask(void *context, const char *request)
{
    RobotSession *session = context;
    bool is_moving = session->stage == STAGE_ARM_MOVING;

    if (is_moving)
        arm_interlock_end(session);
    return ask_person(session, request) &&
           (!is_moving || arm_interlock_continue(session) == CLEARANCE_GIVEN);
}

/* `fault` is why the move is unfinished. True if the arm is to go on with it. */
static bool ask_to_retry(RobotSession *session, const char *fault, bool *made_by_hand)
{
    char how_to_type[120];
    TypedLine line;

    snprintf(how_to_type, sizeof how_to_type,
             "\nType yes to let me finish %s, done if you have finished it for me, or quit.",
             last_move_text(session->game).text);
    session_enter(session, STAGE_ARM_PAUSED);
    do {
        session_prompt(session, (Prompt){.kind = PROMPT_HALTED}, how_to_type, "%s", fault);
        if (!session_wait_for_line(session, &line))
            return false;
    } while (!typed_line_is(&line, "yes y done"));
    *made_by_hand = typed_line_is(&line, "done");
    return !*made_by_hand;
}

/* One stretch of motion, for which the interlock has given clearance. */
static bool try_move(RobotSession *session, Error *error)
{
    const Game *game = session->game;
    bool moved =
        robot_shows(session->robot, game_position(game))
            ? robot_finish(session->robot, error)
            : robot_move(session->robot, position_before_last(game), game_last_move(game), error);

    arm_interlock_end(session);
    if (!moved && session->watch.has_halted)
        error_prefix(error, "%s", session->watch.cause.message);
    return moved;
}

/* Only a person's yes lets the arm go on. A simulated person gives it after a hand alone. */
static Clearance ask_to_continue(RobotSession *session, const char *fault)
{
    bool made_by_hand = false;

    if (interrupt_requested() || (session->proxy.act && !session->watch.has_halted))
        return CLEARANCE_REFUSED;
    if (session->proxy.act)
        session_say(session, "%s", fault);
    else if (!ask_to_retry(session, fault, &made_by_hand))
        return made_by_hand ? CLEARANCE_MADE_BY_HAND : CLEARANCE_REFUSED;
    return arm_interlock_continue(session);
}

/* If the person leaves before the arm has stirred, the session is over, but that is no failure. */
static bool move_arm(RobotSession *session, Clearance clearance, Error *error)
{
    while (clearance == CLEARANCE_GIVEN && !try_move(session, error)) {
        clearance = ask_to_continue(session, error->message);
        if (clearance == CLEARANCE_REFUSED)
            return false;
    }
    session->over |= clearance == CLEARANCE_REFUSED;
    return clearance != CLEARANCE_MADE_BY_HAND ||
           robot_note_board(session->robot, game_position(session->game), error);
}

static bool play_robots_move(RobotSession *session, Error *error)
{
    char request[96];

    if (!move_arm(session, arm_interlock_begin(session, position_before_last(session->game)),
                  error))
        return false;
    if (session->correction || !robot_shows(session->robot, game_position(session->game)))
        return true;
    if (!robot_await_person(session->robot, game_result(session->game) == RESULT_NONE, error))
        return false;
    snprintf(request, sizeof request, "I do not see my move %s on the board. Please put it right",
             last_move_text(session->game).text);
    session->vision.motion.started = false;
    session_await_position(session, request);
    return true;
}

static bool follow_persons_move(const PersonPlayer *person, Error *error)
{
    RobotSession *session = person->session;
    const Game *game = session->game;
    char request[128];

    if (session->proxy.check &&
        !session->proxy.check(session->proxy.context, game_last_move(game), error))
        return false;

    if (!robot_note_move(session->robot, position_before_last(game), game_last_move(game), error))
        return false;
    if (person->typed) {
        snprintf(request, sizeof request,
                 person->corrected ? "Put the board as it is after %s, and take your hand away"
                                   : "Make %s on the board and take your hand away",
                 last_move_text(game).text);
        session->frame_unread = session_can_see(session) && session->vision.detector &&
                                !session->vision.camera->is_video;
        session_await_position(session, request);
    }
    return true;
}

/* The person's own turn enters its stage. */
static void await_next_move(RobotSession *session)
{
    bool engine_moves = game_position(session->game)->side != session->person;

    if (engine_moves && game_result(session->game) == RESULT_NONE)
        session_enter(session, STAGE_THINKING);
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

    bool is_persons = before->side == session->person;

    if (!is_persons)
        session->engine_wants_draw = draw_policy_wants(decision->score);

    bool done =
        (is_persons ? follow_persons_move(person, error) : play_robots_move(session, error)) &&
        (session->over || robot_verify(session->robot, game_position(session->game), error));

    await_next_move(session);
    if (!done)
        session_fail(session, error);
    return !session->over;
}

/* The record may be one move ahead of the arm. */
static bool bring_arm_up_to_date(RobotSession *session, Error *error)
{
    const Position *position = game_position(session->game);
    bool is_cut_short = robot_was_stopped_at(session->robot, position);

    if (robot_shows(session->robot, position) && !is_cut_short)
        return true;
    if (game_plies(session->game) == 0)
        return robot_request_setup(session->robot, position, error);
    if (position->side != session->person)
        return robot_note_board(session->robot, position, error);
    return move_arm(session, ask_to_continue(session, "My last move was cut short."), error);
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
    session->engine_wants_draw = false;
    session_enter(session, STAGE_CHECKING);
    match.players[session->person] = &person.player;
    match.players[opponent_of(session->person)] = engine;
    if (!game_record_save(&session->record, session->game, error) ||
        (arm_remembers && !bring_arm_up_to_date(session, error)))
        return false;
    session_await_position(session, "Set up the position");
    if (!arm_remembers && !session->over && !learn_table(session, error) && !session->over)
        return false;

    await_next_move(session);

    /* An engine that breaks down forfeits, but that is not saved: the game can be resumed. */
    if (!session->over && !match_play(&match, error) && !session->over)
        return false;
    if (session->failed) {
        *error = session->failure;
        return false;
    }
    return game_record_save(&session->record, session->game, error);
}
