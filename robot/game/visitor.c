#include "robot/game/visitor.h"

#include <stdio.h>

#include "board/movegen.h"
#include "board/notation/coordinates.h"

enum { PATIENCE_FRAMES = 3, DAWDLES_ONE_IN = 4 };

void visitor_arrange(SimTable *table, const Position *position)
{
    for (Bitboard rest = position->geometry->area; rest;) {
        Square square = bitboard_pop(&rest);

        if (sim_table_piece_on(table, square) != piece_at(position, square))
            sim_table_put(table, square, piece_at(position, square));
    }
}

/* Castling and en passant are the hardest moves to read, so it never passes one up. */
static bool choose_move(Visitor *visitor, const Game *game, Error *error)
{
    Decision decision;
    MoveList moves;

    movegen_all(game_position(game), &moves);
    for (int i = 0; i < moves.count; i++) {
        if (move_kind(moves.moves[i]) == MOVE_CASTLE ||
            move_kind(moves.moves[i]) == MOVE_EN_PASSANT) {
            visitor->move = moves.moves[i];
            return true;
        }
    }
    if (!player_decide(visitor->mind, &(Turn){.game = game}, &decision, error))
        return false;
    visitor->move = decision.action == ACTION_MOVE ? decision.move : moves.moves[0];
    return true;
}

/* Lifts the piece; in castling and en passant it also lands, and the other piece is left. */
static void make_half(Visitor *visitor, const Position *position)
{
    Move move = visitor->move;
    Square landing = move_kind(move) == MOVE_CASTLE ? castle_king_target(move) : move_to(move);
    bool in_two_parts = move_kind(move) == MOVE_CASTLE || move_kind(move) == MOVE_EN_PASSANT;

    sim_table_put(visitor->table, move_from(move), NO_PIECE);
    if (in_two_parts && piece_at(position, landing) == NO_PIECE)
        sim_table_put(visitor->table, landing, piece_at(position, move_from(move)));
}

static void perform(Visitor *visitor, const Position *position, Deed deed)
{
    Position after;

    visitor->deed = deed;
    sim_camera_show_hand(visitor->camera,
                         deed == DEED_REACHING ? move_from(visitor->move) : NO_SQUARE);
    position_make(&after, position, visitor->move);
    if (deed == DEED_HALF_MADE)
        make_half(visitor, position);
    else if (deed == DEED_MADE)
        visitor_arrange(visitor->table, &after);
    else if (deed == DEED_LIFTED)
        sim_table_put(visitor->table, move_to(visitor->move), NO_PIECE);
}

static bool begin_move(Visitor *visitor, const Game *game, Error *error)
{
    if (!choose_move(visitor, game, error))
        return false;

    MoveKind kind = move_kind(visitor->move);
    bool dawdles = random_below(&visitor->random, DAWDLES_ONE_IN) == 0 || kind == MOVE_CASTLE ||
                   kind == MOVE_EN_PASSANT;

    visitor->ignored = 0;
    perform(visitor, game_position(game), dawdles ? DEED_REACHING : DEED_MADE);
    return true;
}

static void type(Visitor *visitor, TypedLine *line, const char *text)
{
    snprintf(line->text, sizeof line->text, "%s", text);
    visitor->typed_lines++;
    visitor->ignored = 0;
}

bool visitor_act(Visitor *visitor, const Game *game, Wish wish, Move suggested, TypedLine *line,
                 Error *error)
{
    const Position *position = game_position(game);

    line->text[0] = '\0';
    if (wish == WISH_POSITION) {
        if (++visitor->ignored > PATIENCE_FRAMES)
            type(visitor, line, "ok");
    } else if (visitor->deed == DEED_NONE) {
        return begin_move(visitor, game, error);
    } else if (visitor->deed != DEED_MADE) {
        perform(visitor, position, visitor->deed == DEED_REACHING ? DEED_HALF_MADE : DEED_MADE);
    } else if (wish == WISH_ANSWER && suggested == visitor->move && visitor->ignored++ == 0) {
        visitor->gestures++;
        perform(visitor, position, DEED_LIFTED);
    } else if (wish == WISH_ANSWER || ++visitor->ignored > PATIENCE_FRAMES) {
        type(visitor, line, coordinates_format(visitor->move, true).text);
    }
    return true;
}

bool visitor_check(Visitor *visitor, Move recorded, Error *error)
{
    bool finished = visitor->deed == DEED_MADE;

    visitor->deed = DEED_NONE;
    visitor->ignored = 0;
    return (finished && recorded == visitor->move) ||
           error_set(error, "the camera read %s while the simulated person %s %s",
                     coordinates_format(recorded, false).text,
                     finished ? "had played" : "was still playing",
                     coordinates_format(visitor->move, false).text);
}
