/*
 * An arm at a table: chess moves in, moved pieces out. It keeps track of what stands on every
 * square and slot. One thread at a time may call, apart from robot_halt().
 */
#pragma once

#include "robot/link/arm.h"
#include "robot/plan/plan.h"
#include "robot/plan/table_state.h"

/* Whoever is at the table. The arm is at rest, clear of the board, when it asks. */
typedef struct Person {
    /* Shows a request such as "put a white queen on e8"; true once the person says it is done. */
    bool (*ask)(void *context, const char *request);
    void (*tell)(void *context, const char *request); /* What a proxy does; may be NULL. */
    void *context;
} Person;

/* An `ask` that needs no context. */
bool robot_ask_at_terminal(void *context, const char *request);

/* Something that handles and inspects the pieces in a person's place; {0} if there is none. */
typedef struct TableProxy {
    /* Makes the same changes to the table. With no `before`, it starts from an empty one. */
    void (*arrange)(void *context, const Arrangement *before, const Arrangement *after);
    bool (*verify)(void *context, const Position *position, Error *error);
    void *context;
} TableProxy;

typedef struct RobotParts {
    Arm *arm; /* It must outlive the robot. */
    TableState state;
    const char *state_path; /* Where the state is saved after every step; or NULL. */
    TableProxy proxy;
} RobotParts;

typedef struct Robot Robot;

/* Connects, without moving. Until it is given a person, it asks at the terminal. */
Robot *robot_create(const RobotParts *parts, Error *error);

/* Leaves the arm holding where it is. Takes NULL. */
void robot_destroy(Robot *robot);

void robot_set_person(Robot *robot, Person person);
const Profile *robot_profile(const Robot *robot);

/*
 * A person has set up this position, with the spares in their slots and the graveyard empty.
 * Fails if the position is for another board.
 */
bool robot_assume(Robot *robot, const Position *position, Error *error);

/* Asks a person to set up the position in that way, and then assumes it. */
bool robot_request_setup(Robot *robot, const Position *position, Error *error);

/* Fails unless a person says yes to a request such as "play e5 on the board". */
bool robot_ask(Robot *robot, const char *request, Error *error);

/* Whether the open request is for pieces that the arm needs brought or taken away. */
bool robot_awaits_pieces(const Robot *robot);

/* Whether a person is to move. If so, the arm asks before it trusts its record again. */
bool robot_await_person(Robot *robot, bool is_awaited, Error *error);

/* Whether it has any account of the table, and whether that is beyond doubt. */
bool robot_has_record(const Robot *robot);
bool robot_knows_table(const Robot *robot);

/* A person has made this legal move and kept any captured piece. */
bool robot_note_move(Robot *robot, const Position *position, Move move, Error *error);

/* A person has changed the board to show this, as in a take-back, and left the slots alone. */
bool robot_note_board(Robot *robot, const Position *position, Error *error);

/*
 * Carries out a legal move and returns to rest. After a failure or Ctrl-C the arm holds still, and
 * the message says what to do and where any carried piece is. Calling again with the same move
 * reconnects and does only what is left of it.
 */
bool robot_move(Robot *robot, const Position *position, Move move, Error *error);

/* Sets up a position. It asks first about a table that it does not know, and for missing pieces. */
bool robot_arrange(Robot *robot, const Position *position, Error *error);

/* Does what is left of a move or set-up that was cut short, if there is one. */
bool robot_finish(Robot *robot, Error *error);

/* Whether work that was cut short began or was to end in this position. */
bool robot_was_stopped_at(const Robot *robot, const Position *position);

const Arrangement *robot_arrangement(const Robot *robot);

/* Whether the board is believed to show this position. */
bool robot_shows(const Robot *robot, const Position *position);

/* From any thread: makes the move in progress stop and fail, as Ctrl-C does. */
void robot_halt(Robot *robot);

/* Withdraws a halt that came while the arm was still, and would otherwise stop its next move. */
void robot_cancel_halt(Robot *robot);

/* Fails if a proxy finds the table to differ from the position. */
bool robot_verify(const Robot *robot, const Position *position, Error *error);

/* For a bare arm that is prepared: up, across above any pieces, and down to rest. */
bool robot_return_to_rest(Arm *arm, Error *error);

/* For a bare arm: carries out one step of a plan that is no request. */
bool robot_execute_step(Arm *arm, const Plan *plan, int index, Error *error);
