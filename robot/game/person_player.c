#include "robot/game/person_player.h"

#include "board/notation/fen.h"
#include "board/notation/illegal.h"
#include "board/notation/san.h"
#include "board/notation/typed_move.h"
#include "engine/play/draw_policy.h"
#include "robot/game/take_back.h"
#include "robot/vision/fallen_pieces.h"

#define HELP                                                                                    \
    "Make your move on the board, or type it (Nf3, e2e4). Other words: yes and no answer a "    \
    "question, undo takes a move back, correct MOVE replaces one that I misread, ok says that " \
    "the board is as it should be, fen shows "                                                  \
    "the position, draw, resign, quit."

/* One turn of the person's. */
typedef struct PersonTurn {
    PersonPlayer *person;
    RobotSession *session;
    MoveReading question; /* Its count is 0 if nothing is being asked. */
    bool lifted;          /* The piece asked about has been seen off the board. */
    bool decided;
    Decision decision;
} PersonTurn;

static const Position *position_of(const PersonTurn *dialogue)
{
    return game_position(dialogue->session->game);
}

static void conclude(PersonTurn *dialogue, Action action, Move move)
{
    dialogue->decided = true;
    dialogue->decision = (Decision){action, move, NO_SCORE};
}

static void drop_question(PersonTurn *dialogue)
{
    dialogue->question.count = 0;
    dialogue->session->prompt = (Prompt){0};
}

/* For a move that the last frame shows. */
static void take_seen_move(PersonTurn *dialogue, Move move)
{
    Position after;

    position_make(&after, position_of(dialogue), move);
    move_detector_accept(dialogue->session->vision.detector, &after);
    dialogue->person->typed = false;
    conclude(dialogue, ACTION_MOVE, move);
}

/* The camera must still find the board clear before the arm moves. */
static void take_typed_move(PersonTurn *dialogue, Move move)
{
    dialogue->person->typed = true;
    conclude(dialogue, ACTION_MOVE, move);
}

static void take_back(PersonTurn *dialogue, bool seen)
{
    RobotSession *session = dialogue->session;

    take_back_moves(session);
    if (seen) {
        move_detector_accept(session->vision.detector, position_of(dialogue));
    } else if (!session_can_see(session)) {
        take_back_confirm(session, "put back my last move and yours");
    } else {
        session_say(session, "Please put back my last move and yours.");
        session_await_position(session, "Put both moves back");
    }
    conclude(dialogue, ACTION_LOOK_AGAIN, NO_MOVE);
}

static bool frame_shows_take_back(const PersonTurn *dialogue, const Evidence *evidence)
{
    const Game *game = dialogue->session->game;

    return game_plies(game) >= 2 &&
           reading_confirms(evidence, game_position_at(game, game_plies(game) - 2));
}

/* Lifting the moved piece and putting it back answers yes without a keyboard. */
static bool frame_shows_lift(const PersonTurn *dialogue, const Evidence *evidence)
{
    Move move = dialogue->question.candidates[0];
    Position after, lifted;

    /* A question raised by a passing hand is not answered by the piece that it then picks up. */
    if (dialogue->question.count == 0 || dialogue->question.strays)
        return false;
    position_make(&after, position_of(dialogue), move);
    position_clear(&lifted, after.geometry);
    for (Bitboard rest = occupied_squares(&after) & ~square_bit(move_to(move)); rest;) {
        Square square = bitboard_pop(&rest);

        position_put(&lifted, piece_at(&after, square), square);
    }
    return reading_confirms(evidence, &lifted);
}

static void ask(PersonTurn *dialogue, const MoveReading *reading)
{
    MoveText first = san_format(position_of(dialogue), reading->candidates[0]);
    const char *otherwise = "put the board right, or type your move";
    Prompt prompt = {.kind = PROMPT_GUESS, .squares = reading->strays, .guesses = *reading};
    char how_to_type[160];

    dialogue->lifted &= reading->candidates[0] == dialogue->question.candidates[0];
    dialogue->question = *reading;
    if (reading->strays) {
        session_prompt(dialogue->session, prompt, " Put that right, or type yes.",
                       "I see %s, but also a change on %s.", first.text,
                       squares_format(reading->strays).text);
        return;
    }
    if (reading->reason == REASON_PROMOTION)
        otherwise = "type r, b or n";
    if (reading->reason == REASON_CASTLING)
        otherwise = "finish castling";
    snprintf(how_to_type, sizeof how_to_type,
             " For yes, take the piece off for a moment, or type yes; otherwise %s.", otherwise);
    session_prompt(dialogue->session, prompt, how_to_type, "Did you play %s? I ask because %s.",
                   first.text, verdict_reason_text(reading->reason));
}

static bool has_legal_move_between(const Position *position, Square from, Square to)
{
    char text[5];

    snprintf(text, sizeof text, "%s%s", square_name(from).text, square_name(to).text);
    return coordinates_parse(position, word_of(text)) != NO_MOVE;
}

static void complain(const PersonTurn *dialogue, const MoveReading *reading)
{
    const Position *position = position_of(dialogue);
    Bitboard origins = reading->strays & position->by_color[position->side];
    Bitboard targets = reading->strays & ~origins;
    Prompt prompt = {.kind = PROMPT_PUT_RIGHT, .squares = reading->strays};
    Error reason;

    if (bitboard_count(origins) == 1 && bitboard_count(targets) == 1 &&
        !has_legal_move_between(position, bitboard_first(origins), bitboard_first(targets))) {
        illegal_explain(position, bitboard_first(origins), bitboard_first(targets), &reason);
        session_prompt(dialogue->session, prompt, "", "That is not legal: %s.", reason.message);
    } else if (reading->reason == REASON_OBSTRUCTED) {
        session_prompt(dialogue->session, prompt, "", "I am waiting: %s.",
                       verdict_reason_text(reading->reason));
    } else {
        session_prompt(dialogue->session, prompt, "",
                       "I see a change on %s, but no whole legal move.",
                       squares_format(reading->strays).text);
    }
}

/* A fallen piece counts as a stray change, so it makes a question of any move. */
static MoveReading read_move(const Evidence *evidence, const Position *position)
{
    MoveReading reading = reading_of(evidence, position);
    Position after = *position;

    if (reading.count > 0)
        position_play(&after, reading.candidates[0]);
    reading.strays |= fallen_pieces(evidence, &after);
    if (reading.strays && reading.verdict == VERDICT_MOVE) {
        reading.verdict = VERDICT_UNSURE;
        reading.reason = REASON_STRAY_CHANGES;
    }
    return reading;
}

static void consider_frame(PersonTurn *dialogue)
{
    BoardCamera *vision = &dialogue->session->vision;
    const Evidence *evidence = move_detector_evidence(vision->detector);
    MoveReading reading = read_move(evidence, position_of(dialogue));
    bool put_back = dialogue->lifted && reading.count > 0 && !reading.strays &&
                    reading.candidates[0] == dialogue->question.candidates[0];

    if (board_camera_sees_shift(vision)) {
        session_prompt(dialogue->session, (Prompt){.kind = PROMPT_SHIFTED},
                       ", or type ok if only the camera has moved.",
                       "The board has moved, so my arm would miss. Slide it back");
    } else if (reading.verdict == VERDICT_MOVE || put_back) {
        take_seen_move(dialogue, reading.candidates[0]);
    } else if (reading.strays && frame_shows_take_back(dialogue, evidence)) {
        take_back(dialogue, true);
    } else if (reading.verdict == VERDICT_UNSURE) {
        ask(dialogue, &reading);
    } else if (frame_shows_lift(dialogue, evidence)) {
        dialogue->lifted = true;
        session_notify(dialogue->session, "Thank you. Now put it back.");
    } else if (!reading.strays) {
        drop_question(dialogue);
        dialogue->lifted = false;
        if (reading.reason == REASON_RELIT)
            move_detector_accept(vision->detector, position_of(dialogue));
    } else {
        complain(dialogue, &reading);
    }
}

/* The candidate that a letter or a name picks, if the question is about a promotion. */
static Move promotion_named(const MoveReading *question, const TypedLine *line)
{
    static const char *const names[] = {
        [KNIGHT] = "n knight", [BISHOP] = "b bishop", [ROOK] = "r rook", [QUEEN] = "q queen"};

    for (int i = 0; question->reason == REASON_PROMOTION && i < question->count; i++) {
        if (typed_line_is(line, names[move_promotion(question->candidates[i])]))
            return question->candidates[i];
    }
    return NO_MOVE;
}

/* If it is the board that has moved, the person's move may already be on it. */
static void trust_board(PersonTurn *dialogue)
{
    BoardCamera *vision = &dialogue->session->vision;

    drop_question(dialogue);
    if (!vision->detector)
        return;
    if (board_camera_sees_shift(vision)) {
        vision->home = *move_detector_grid(vision->detector);
        dialogue->session->frame_unread = true;
    } else {
        move_detector_accept(vision->detector, position_of(dialogue));
    }
}

static void offer_draw(PersonTurn *dialogue)
{
    RobotSession *session = dialogue->session;

    if (draw_policy_accepts(session->game, session->engine_wants_draw)) {
        game_declare(session->game, RESULT_DRAW, ENDING_AGREEMENT);
        conclude(dialogue, ACTION_LOOK_AGAIN, NO_MOVE);
    } else {
        session_notify(session, "No, thank you. I agree to a draw from move %d, unless I am ahead.",
                       EARLIEST_AGREED_DRAW_MOVE);
    }
}

static void consider_line(PersonTurn *dialogue, const TypedLine *line)
{
    RobotSession *session = dialogue->session;
    Move move = promotion_named(&dialogue->question, line);
    Error error;

    if (!move && dialogue->question.count > 0 && typed_line_is(line, "yes y"))
        move = dialogue->question.candidates[0];
    if (take_back_is_correction(line)) {
        if (take_back_correct(session, line))
            conclude(dialogue, ACTION_LOOK_AGAIN, NO_MOVE);
    } else if (move || typed_move_parse(&move, position_of(dialogue), line->text, &error)) {
        take_typed_move(dialogue, move);
    } else if (typed_line_is(line, "no n")) {
        drop_question(dialogue);
        session_say(session, "Then please put the board right, or type your move.");
    } else if (typed_line_is(line, "undo takeback back")) {
        if (game_plies(session->game) >= 2)
            take_back(dialogue, false);
        else
            session_notify(session, "You have no move to take back.");
    } else if (typed_line_is(line, "ok")) {
        trust_board(dialogue);
    } else if (typed_line_is(line, "resign")) {
        conclude(dialogue, ACTION_RESIGN, NO_MOVE);
    } else if (typed_line_is(line, "draw")) {
        offer_draw(dialogue);
    } else if (typed_line_is(line, "fen")) {
        session_say(session, "%s", fen_format(position_of(dialogue)).text);
    } else if (typed_move_looks_like_one(line->text)) {
        session_notify(session, "I cannot take that: %s.", error.message);
    } else if (line->text[0]) {
        session_say(session, HELP);
    }
}

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    PersonPlayer *person = (PersonPlayer *)player;
    PersonTurn dialogue = {.person = person, .session = person->session};
    TypedLine line;

    (void)error;
    person->corrected = dialogue.session->correction != NO_MOVE;
    if (person->corrected) {
        take_typed_move(&dialogue, dialogue.session->correction);
        dialogue.session->correction = NO_MOVE;
    } else {
        session_enter(dialogue.session, STAGE_PERSON);
        session_say(dialogue.session,
                    game_position(turn->game)->checkers ? "Check. Your move." : "Your move.");
    }
    while (!dialogue.decided) {
        Awaited awaited = dialogue.question.count > 0 ? AWAIT_ANSWER : AWAIT_MOVE;
        Event event =
            session_wait(dialogue.session, awaited, dialogue.question.candidates[0], &line);

        if (event == EVENT_FRAME)
            consider_frame(&dialogue);
        else if (event == EVENT_LINE)
            consider_line(&dialogue, &line);
        else if (event == EVENT_TIME_UP)
            conclude(&dialogue, ACTION_LOOK_AGAIN, NO_MOVE);
        else if (event == EVENT_OVER)
            conclude(&dialogue, ACTION_LEAVE, NO_MOVE);
    }
    dialogue.session->last_notice.message[0] = '\0';
    *decision = dialogue.decision;
    return true;
}

void person_player_init(PersonPlayer *person, RobotSession *session)
{
    *person = (PersonPlayer){.player = {.name = "Person", .decide = decide}, .session = session};
}
