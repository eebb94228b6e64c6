#include "robot/game/person_player.h"

#include "board/notation/fen.h"
#include "board/notation/illegal.h"
#include "board/notation/san.h"
#include "board/notation/typed_move.h"

#define HELP                                                                                  \
    "Make your move on the board, or type it (Nf3, e2e4). Other words: yes and no answer a "  \
    "question, undo takes a move back, ok says that the board is as it should be, fen shows " \
    "the position, resign, quit."

/* One turn of the person's. */
typedef struct Dialogue {
    PersonPlayer *person;
    Sitting *sitting;
    Reading question; /* Its count is 0 if nothing is being asked. */
    bool lifted;      /* The piece asked about has been seen off the board. */
    bool decided;
    Decision decision;
} Dialogue;

static const Position *position_of(const Dialogue *dialogue)
{
    return game_position(dialogue->sitting->game);
}

static void conclude(Dialogue *dialogue, Action action, Move move)
{
    dialogue->decided = true;
    dialogue->decision = (Decision){action, move, NO_SCORE};
}

/* For a move that the last frame shows. */
static void take_seen_move(Dialogue *dialogue, Move move)
{
    Position after;

    position_make(&after, position_of(dialogue), move);
    watcher_accept(dialogue->sitting->eye.watcher, &after);
    dialogue->person->typed = false;
    conclude(dialogue, ACTION_MOVE, move);
}

/* The camera must still find the board clear before the arm moves. */
static void take_typed_move(Dialogue *dialogue, Move move)
{
    dialogue->person->typed = true;
    conclude(dialogue, ACTION_MOVE, move);
}

static void take_back(Dialogue *dialogue, bool seen)
{
    Sitting *sitting = dialogue->sitting;
    SimTable *table = robot_sim_table(sitting->robot);
    Error error;

    game_undo(sitting->game);
    game_undo(sitting->game);
    puts("takeback");
    fflush(stdout);
    if (table)
        visitor_arrange(table, position_of(dialogue));
    if (!record_save(&sitting->record, sitting->game, &error) ||
        !robot_note_board(sitting->robot, position_of(dialogue), &error))
        sitting_fail(sitting, &error);
    if (seen) {
        watcher_accept(sitting->eye.watcher, position_of(dialogue));
    } else {
        sitting_say(sitting, "Please put back my last move and yours.");
        sitting_await_position(sitting, "Put both moves back");
    }
    conclude(dialogue, ACTION_LOOK_AGAIN, NO_MOVE);
}

static bool frame_shows_take_back(const Dialogue *dialogue, const Evidence *evidence)
{
    const Game *game = dialogue->sitting->game;

    return game_plies(game) >= 2 &&
           reading_confirms(evidence, game_position_at(game, game_plies(game) - 2));
}

/* Lifting the moved piece and putting it back answers yes without a keyboard. */
static bool frame_shows_lift(const Dialogue *dialogue, const Evidence *evidence)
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

static void ask(Dialogue *dialogue, const Reading *reading)
{
    MoveText first = san_format(position_of(dialogue), reading->candidates[0]);
    const char *otherwise = "put the board right, or type your move";

    dialogue->lifted &= reading->candidates[0] == dialogue->question.candidates[0];
    dialogue->question = *reading;
    if (reading->strays) {
        sitting_say(dialogue->sitting,
                    "I see %s, but also a change on %s. Put that right, or type yes.", first.text,
                    squares_format(reading->strays).text);
        return;
    }
    if (reading->doubt == DOUBT_PROMOTION)
        otherwise = "type r, b or n";
    if (reading->doubt == DOUBT_CASTLING)
        otherwise = "finish castling";
    sitting_say(dialogue->sitting,
                "Did you play %s? I ask because %s. For yes, take the piece off for a moment, or "
                "type yes; otherwise %s.",
                first.text, doubt_text(reading->doubt), otherwise);
}

static bool has_legal_move_between(const Position *position, Square from, Square to)
{
    char text[5];

    snprintf(text, sizeof text, "%s%s", square_name(from).text, square_name(to).text);
    return coordinates_parse(position, word_of(text)) != NO_MOVE;
}

static void complain(const Dialogue *dialogue, const Reading *reading)
{
    const Position *position = position_of(dialogue);
    Bitboard origins = reading->strays & position->by_color[position->side];
    Bitboard targets = reading->strays & ~origins;
    Error reason;

    if (bitboard_count(origins) == 1 && bitboard_count(targets) == 1 &&
        !has_legal_move_between(position, bitboard_first(origins), bitboard_first(targets))) {
        illegal_explain(position, bitboard_first(origins), bitboard_first(targets), &reason);
        sitting_say(dialogue->sitting, "That is not legal: %s.", reason.message);
    } else if (reading->doubt == DOUBT_OBSTRUCTED) {
        sitting_say(dialogue->sitting, "I am waiting: %s.", doubt_text(reading->doubt));
    } else {
        sitting_say(dialogue->sitting, "I see a change on %s, but no whole legal move.",
                    squares_format(reading->strays).text);
    }
}

static void consider_frame(Dialogue *dialogue)
{
    Eye *eye = &dialogue->sitting->eye;
    const Evidence *evidence = watcher_evidence(eye->watcher);
    Reading reading = reading_of(evidence, position_of(dialogue));
    bool put_back = dialogue->lifted && reading.count > 0 && !reading.strays &&
                    reading.candidates[0] == dialogue->question.candidates[0];

    if (eye_sees_board_moved(eye)) {
        sitting_say(dialogue->sitting,
                    "The board has moved, so my arm would miss. Slide it back, or "
                    "type ok if only the camera has moved.");
    } else if (reading.verdict == VERDICT_MOVE || put_back) {
        take_seen_move(dialogue, reading.candidates[0]);
    } else if (reading.strays && frame_shows_take_back(dialogue, evidence)) {
        take_back(dialogue, true);
    } else if (reading.verdict == VERDICT_UNSURE) {
        ask(dialogue, &reading);
    } else if (frame_shows_lift(dialogue, evidence)) {
        dialogue->lifted = true;
        sitting_say(dialogue->sitting, "Thank you. Now put it back.");
    } else if (!reading.strays) {
        dialogue->question.count = 0;
        dialogue->lifted = false;
        if (reading.doubt == DOUBT_RELIT)
            watcher_accept(eye->watcher, position_of(dialogue));
    } else {
        complain(dialogue, &reading);
    }
}

/* The candidate that a letter or a name picks, if the question is about a promotion. */
static Move promotion_named(const Reading *question, const TypedLine *line)
{
    static const char *const names[] = {
        [KNIGHT] = "n knight", [BISHOP] = "b bishop", [ROOK] = "r rook", [QUEEN] = "q queen"};

    for (int i = 0; question->doubt == DOUBT_PROMOTION && i < question->count; i++) {
        if (typed_line_is(line, names[move_promotion(question->candidates[i])]))
            return question->candidates[i];
    }
    return NO_MOVE;
}

/* If it is the board that has moved, the person's move may already be on it. */
static void trust_board(Dialogue *dialogue)
{
    Eye *eye = &dialogue->sitting->eye;

    dialogue->question.count = 0;
    if (!eye->watcher)
        return;
    if (eye_sees_board_moved(eye)) {
        eye->home = *watcher_grid(eye->watcher);
        dialogue->sitting->frame_unread = true;
    } else {
        watcher_accept(eye->watcher, position_of(dialogue));
    }
}

static void consider_line(Dialogue *dialogue, const TypedLine *line)
{
    Sitting *sitting = dialogue->sitting;
    Move move = promotion_named(&dialogue->question, line);
    Error error;

    if (!move && dialogue->question.count > 0 && typed_line_is(line, "yes y"))
        move = dialogue->question.candidates[0];
    if (move || typed_move_parse(&move, position_of(dialogue), line->text, &error)) {
        take_typed_move(dialogue, move);
    } else if (typed_line_is(line, "no n")) {
        dialogue->question.count = 0;
        sitting_say(sitting, "Then please put the board right, or type your move.");
    } else if (typed_line_is(line, "undo takeback back")) {
        if (game_plies(sitting->game) >= 2)
            take_back(dialogue, false);
        else
            sitting_say(sitting, "You have no move to take back.");
    } else if (typed_line_is(line, "ok")) {
        trust_board(dialogue);
    } else if (typed_line_is(line, "resign")) {
        conclude(dialogue, ACTION_RESIGN, NO_MOVE);
    } else if (typed_line_is(line, "fen")) {
        sitting_say(sitting, "%s", fen_format(position_of(dialogue)).text);
    } else if (typed_move_looks_like_one(line->text)) {
        sitting_say(sitting, "I cannot take that: %s.", error.message);
    } else if (line->text[0]) {
        sitting_say(sitting, HELP);
    }
}

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    PersonPlayer *person = (PersonPlayer *)player;
    Dialogue dialogue = {.person = person, .sitting = person->sitting};
    TypedLine line;

    (void)error;
    sitting_say(dialogue.sitting,
                game_position(turn->game)->checkers ? "Check. Your move." : "Your move.");
    while (!dialogue.decided) {
        Wish wish = dialogue.question.count > 0 ? WISH_ANSWER : WISH_MOVE;
        Event event = sitting_wait(dialogue.sitting, wish, dialogue.question.candidates[0], &line);

        if (event == EVENT_FRAME)
            consider_frame(&dialogue);
        else if (event == EVENT_LINE)
            consider_line(&dialogue, &line);
        else if (event == EVENT_OVER)
            conclude(&dialogue, ACTION_LEAVE, NO_MOVE);
    }
    dialogue.sitting->last_notice.message[0] = '\0';
    *decision = dialogue.decision;
    return true;
}

void person_player_init(PersonPlayer *person, Sitting *sitting)
{
    *person = (PersonPlayer){.player = {.name = "Person", .decide = decide}, .sitting = sitting};
}
