#include "robot/sim/sim_person.h"

#include <stdio.h>

#include "board/movegen.h"
#include "board/notation/coordinates.h"

enum { PATIENCE_FRAMES = 3, DAWDLES_ONE_IN = 4 };

/* Castling and en passant are the hardest moves to read, so it never passes one up. */
static bool choose_move(SimPerson *person, const Game *game, Error *error)
{
    Decision decision;
    MoveList moves;

    movegen_all(game_position(game), &moves);
    for (int i = 0; i < moves.count; i++) {
        if (move_kind(moves.moves[i]) == MOVE_CASTLE ||
            move_kind(moves.moves[i]) == MOVE_EN_PASSANT) {
            person->move = moves.moves[i];
            return true;
        }
    }
    if (!player_decide(person->player, &(Turn){.game = game}, &decision, error))
        return false;
    person->move = decision.action == ACTION_MOVE ? decision.move : moves.moves[0];
    return true;
}

/* Lifts the piece; in castling and en passant it also lands, and the other piece is left. */
static void make_half(SimPerson *person, const Position *position)
{
    Move move = person->move;
    Square landing = move_kind(move) == MOVE_CASTLE ? castle_king_target(move) : move_to(move);
    bool in_two_parts = move_kind(move) == MOVE_CASTLE || move_kind(move) == MOVE_EN_PASSANT;

    sim_table_put(person->table, move_from(move), NO_PIECE);
    if (in_two_parts && piece_at(position, landing) == NO_PIECE)
        sim_table_put(person->table, landing, piece_at(position, move_from(move)));
}

static void perform(SimPerson *person, const Position *position, MovePhase phase)
{
    Position after;

    person->phase = phase;
    person->view->hand = phase == PHASE_REACHING ? move_from(person->move) : NO_SQUARE;
    position_make(&after, position, person->move);
    if (phase == PHASE_HALF_MADE)
        make_half(person, position);
    else if (phase == PHASE_MADE)
        sim_table_show(person->table, &after);
    else if (phase == PHASE_LIFTED)
        sim_table_put(person->table, move_to(person->move), NO_PIECE);
}

static bool begin_move(SimPerson *person, const Game *game, Error *error)
{
    if (!choose_move(person, game, error))
        return false;

    MoveKind kind = move_kind(person->move);
    bool moves_slowly = random_below(&person->random, DAWDLES_ONE_IN) == 0 || kind == MOVE_CASTLE ||
                        kind == MOVE_EN_PASSANT;

    person->ignored = 0;
    perform(person, game_position(game), moves_slowly ? PHASE_REACHING : PHASE_MADE);
    return true;
}

static void type(SimPerson *person, TypedLine *line, const char *text)
{
    snprintf(line->text, sizeof line->text, "%s", text);
    person->typed_lines++;
    person->ignored = 0;
}

static bool act(void *context, const Game *game, Awaited awaited, Move suggested, TypedLine *line,
                Error *error)
{
    SimPerson *person = context;
    const Position *position = game_position(game);
    bool is_onlooker = awaited == AWAIT_POSITION || awaited == AWAIT_CLEAR_BOARD;

    if (is_onlooker && (person->awaited != awaited || person->ply != game_plies(game)))
        person->ignored = 0;
    person->awaited = awaited;
    person->ply = game_plies(game);
    line->text[0] = '\0';
    if (is_onlooker) {
        if (++person->ignored > PATIENCE_FRAMES)
            type(person, line, "ok");
    } else if (person->phase == PHASE_NONE) {
        return begin_move(person, game, error);
    } else if (person->phase != PHASE_MADE) {
        perform(person, position, person->phase == PHASE_REACHING ? PHASE_HALF_MADE : PHASE_MADE);
    } else if (awaited == AWAIT_ANSWER && suggested == person->move && person->ignored++ == 0) {
        person->gestures++;
        perform(person, position, PHASE_LIFTED);
    } else if (awaited == AWAIT_ANSWER || ++person->ignored > PATIENCE_FRAMES) {
        type(person, line, coordinates_format(person->move, true).text);
    }
    return true;
}

static bool check(void *context, Move recorded, Error *error)
{
    SimPerson *person = context;
    bool finished = person->phase == PHASE_MADE;

    person->phase = PHASE_NONE;
    person->ignored = 0;
    return (finished && recorded == person->move) ||
           error_set(error, "the camera read %s while the simulated person %s %s",
                     coordinates_format(recorded, false).text,
                     finished ? "had played" : "was still playing",
                     coordinates_format(person->move, false).text);
}

PersonProxy sim_person_proxy(SimPerson *person)
{
    return (PersonProxy){act, check, person};
}
