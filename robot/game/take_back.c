#include "robot/game/take_back.h"

#include "board/notation/san.h"
#include "board/notation/typed_move.h"

void take_back_moves(RobotSession *session)
{
    Error error;

    game_undo(session->game);
    game_undo(session->game);
    puts("takeback");
    fflush(stdout);
    if (!game_record_save(&session->record, session->game, &error) ||
        !robot_note_board(session->robot, game_position(session->game), &error))
        session_fail(session, &error);
    session_enter(session, STAGE_CHECKING);
}

void take_back_confirm(RobotSession *session, const char *request)
{
    Error error;

    if (!robot_ask(session->robot, request, &error) && !session->over)
        session_fail(session, &error);
}

const Position *take_back_correctable(const RobotSession *session)
{
    int plies = game_plies(session->game);
    bool arm_is_at_rest = session->stage == STAGE_PERSON || session->stage == STAGE_ARM_READY;

    return arm_is_at_rest && plies >= 2 ? game_position_at(session->game, plies - 2) : NULL;
}

bool take_back_is_correction(const TypedLine *line)
{
    const char *cursor = line->text;

    return word_is_any_case(word_next(&cursor), "correct");
}

bool take_back_correct(RobotSession *session, const TypedLine *line)
{
    const Position *position = take_back_correctable(session);
    const char *text = line->text;
    char request[80];
    Move move;
    Error error = {"you have no move to correct"};

    word_next(&text);
    if (!position || !typed_move_parse(&move, position, text_skip_spaces(text), &error)) {
        session_notify(session, "I cannot take that: %s.", error.message);
        return false;
    }
    snprintf(request, sizeof request, "put the board as it is after %s",
             san_format(position, move).text);
    take_back_moves(session);
    if (!session_can_see(session))
        take_back_confirm(session, request);
    session->correction = move;
    return true;
}
