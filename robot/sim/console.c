#include "robot/sim/console.h"

#include "board/base/text.h"

static bool read_square(Square *out, const Layout *layout, const char **cursor, Error *error)
{
    Word word = word_next(cursor);

    *out = word.length == 2 ? square_from_name(word.start) : NO_SQUARE;
    return (*out != NO_SQUARE && layout_has_spot(layout, *out)) ||
           error_set(error, "'%.*s' is not a square of this board", WORD_SHOWN(word));
}

static bool move_piece(SimTable *table, const char *cursor, Error *error)
{
    Square from = NO_SQUARE, to = NO_SQUARE;

    if (!read_square(&from, &table->profile->layout, &cursor, error) ||
        !read_square(&to, &table->profile->layout, &cursor, error))
        return false;

    Piece piece = sim_table_piece_on(table, from);

    if (piece == NO_PIECE)
        return error_set(error, "there is no piece on %s", square_name(from).text);
    sim_table_put(table, from, NO_PIECE);
    sim_table_put(table, to, piece);
    return true;
}

static bool put_piece(SimTable *table, const char *cursor, Error *error)
{
    Word letter = word_next(&cursor);
    Piece piece = piece_from_letter(*letter.start);
    Square square = NO_SQUARE;

    if (letter.length != 1 || *letter.start != piece_letter(piece))
        return error_set(error, "'%.*s' is not a piece's letter or a dot", WORD_SHOWN(letter));
    if (!read_square(&square, &table->profile->layout, &cursor, error))
        return false;
    sim_table_put(table, square, piece);
    return true;
}

static bool set_up(SimTable *table, const char *fen, Error *error)
{
    Position position;

    if (!profile_position(&position, table->profile, *fen ? fen : NULL, error))
        return false;
    sim_table_set_up(table, &position);
    return true;
}

static bool guide(Simulator *simulator, const char *cursor, Error *error)
{
    const Mechanism *mechanism = &simulator->profile->mechanism;
    Joints joints = simulator->joints;
    bool holds = *cursor != '\0';

    if (mechanism->kind == MECHANISM_GANTRY)
        return error_set(error, "a gantry cannot be moved by hand");
    for (int i = 0; holds && i < mechanism->joint_count; i++) {
        Word word = word_next(&cursor);
        char text[48];
        double degrees = 0;

        snprintf(text, sizeof text, "%.*s", WORD_SHOWN(word));
        if (!text_to_real(text, &degrees) || fabs(degrees) > 1000)
            return error_set(error, "expected %d angles in degrees", mechanism->joint_count);
        joints.at[i] = degrees / profile_joint_units(simulator->profile, i, 1);
    }
    simulator->joints = joints;
    simulator->is_guided = holds;
    simulator_tick(simulator); /* So that the sensors show it at once. */
    return true;
}

bool console_execute(Simulator *simulator, const char *line, Error *error)
{
    Word verb = word_next(&line);

    line = text_skip_spaces(line);
    if (word_is(verb, "move"))
        return move_piece(&simulator->table, line, error);
    if (word_is(verb, "put"))
        return put_piece(&simulator->table, line, error);
    if (word_is(verb, "setup"))
        return set_up(&simulator->table, line, error);
    if (word_is(verb, "hand"))
        return guide(simulator, line, error);
    for (Fault fault = FAULT_NONE; fault < FAULTS; fault++) {
        if (!word_is(verb, fault ? fault_name(fault) : "mend"))
            continue;
        if (!simulator_can_have(simulator, fault))
            return error_set(error, "this machine has no way to sense that");
        simulator->fault = fault;
        return true;
    }
    return verb.length == 0 ||
           error_set(error, "unknown word '%.*s'; --help lists them", WORD_SHOWN(verb));
}
