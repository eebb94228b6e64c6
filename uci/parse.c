#include "uci/parse.h"

#include <string.h>

#include "board/notation/coordinates.h"
#include "board/notation/fen.h"
#include "board/perft/perft.h"

static bool read_start(Position *start, const char **cursor, Variant variant, Error *error)
{
    Word kind = word_next(cursor);

    if (word_is(kind, "startpos"))
        return fen_parse(start, variant_start_fen(variant), variant, error);
    if (word_is(kind, "fen"))
        return fen_parse_prefix(start, cursor, variant, error);
    return error_set(error, "expected startpos or fen, not '%.*s'", WORD_SHOWN(kind));
}

bool uci_parse_position(Game *game, const char *arguments, Variant variant, Error *error)
{
    Position start;

    if (!read_start(&start, &arguments, variant, error))
        return false;
    game_restart(game, &start, variant);

    Word word = word_next(&arguments);

    if (word.length > 0 && !word_is(word, "moves"))
        return error_set(error, "expected moves, not '%.*s'", WORD_SHOWN(word));
    while ((word = word_next(&arguments)).length > 0) {
        const Position *position = game_position(game);
        Move move = coordinates_parse(position, word);
        bool passes = word_is(word, "0000") && !position->checkers;

        if (move == NO_MOVE && !passes)
            return error_set(error, "move %d, '%.*s', is not legal in %s", game_plies(game) + 1,
                             WORD_SHOWN(word), fen_format(position).text);
        if (!game_play(game, move, error))
            return false;
    }
    return true;
}

typedef enum Field {
    WTIME,
    BTIME,
    WINC,
    BINC,
    MOVESTOGO,
    DEPTH,
    NODES,
    MATE,
    MOVETIME,
    PERFT, /* These take a number. */
    SEARCHMOVES,
    PONDER,
    UNTIL_STOP,
    FIELDS
} Field;

typedef struct Fields {
    bool given[FIELDS];
    int64_t value[FIELDS];
} Fields;

/* FIELDS if the word is no keyword. */
static Field field_named(Word word)
{
    static const char *const names[FIELDS] = {
        "wtime", "btime",    "winc",  "binc",        "movestogo", "depth",   "nodes",
        "mate",  "movetime", "perft", "searchmoves", "ponder",    "infinite"};
    Field field = WTIME;

    while (field < FIELDS && !word_is(word, names[field]))
        field++;
    return field;
}

/* Takes the next word unless it is a keyword. */
static Word next_value(const char **cursor)
{
    const char *after = *cursor;
    Word word = word_next(&after);

    if (field_named(word) != FIELDS)
        return (Word){"", 0};
    *cursor = after;
    return word;
}

static bool read_moves(MoveList *list, const Position *position, const char **cursor, Error *error)
{
    bool sound = true;

    for (Word word; (word = next_value(cursor)).length > 0;) {
        Move move = coordinates_parse(position, word);

        if (move == NO_MOVE)
            sound = error_set(error, "searchmoves: '%.*s' is not a legal move", WORD_SHOWN(word));
        else if (!move_list_has(list, move))
            list->moves[list->count++] = move;
    }
    return sound;
}

static bool read_number(Fields *fields, Field field, Word keyword, const char **cursor,
                        Error *error)
{
    Word word = next_value(cursor);

    if (!word_to_integer(word, -INT64_MAX, INT64_MAX, &fields->value[field]))
        return error_set(error, "%.*s needs a whole number, not '%.*s'", WORD_SHOWN(keyword),
                         WORD_SHOWN(word));
    fields->given[field] = true;
    return true;
}

/* A limit of zero or less asks for the least search there is; 0 in Limits would mean none. */
static int64_t limit_of(const Fields *fields, Field field, int64_t most)
{
    return fields->given[field] ? int64_min(int64_max(fields->value[field], 1), most) : 0;
}

static Limits limits_from(const Fields *fields, Color mover)
{
    Field own = mover == WHITE ? WTIME : BTIME;
    Field clock = fields->given[own] ? own : mover == WHITE ? BTIME : WTIME; /* The best guess. */

    /* Some clients send clocks of zero to mean none, beside the limit that they want. */
    bool has_no_clock = fields->value[WTIME] == 0 && fields->value[BTIME] == 0 &&
                        (fields->given[DEPTH] || fields->given[MOVETIME] || fields->given[NODES] ||
                         fields->given[MATE]);

    return (Limits){.depth = (int)limit_of(fields, DEPTH, MAX_DEPTH),
                    .mate = (int)limit_of(fields, MATE, MAX_PLY),
                    .nodes = limit_of(fields, NODES, INT64_MAX),
                    .movetime_ms = limit_of(fields, MOVETIME, INT64_MAX),
                    .on_clock = fields->given[clock] && !has_no_clock,
                    .time_ms = fields->value[clock],
                    .increment_ms = fields->value[mover == WHITE ? WINC : BINC],
                    .moves_to_go =
                        fields->value[MOVESTOGO] > 0 ? (int)limit_of(fields, MOVESTOGO, 1000) : 0};
}

bool uci_parse_go(GoParams *params, const Position *position, const char *arguments, Error *error)
{
    Fields fields = {0};
    bool sound = true;

    *params = (GoParams){0};
    for (Word word; (word = word_next(&arguments)).length > 0;) {
        Field field = field_named(word);

        params->is_perft |= field == PERFT;
        if (field == FIELDS)
            sound = error_set(error, "unknown word '%.*s'", WORD_SHOWN(word));
        else if (field == SEARCHMOVES)
            sound &= read_moves(&params->search_moves, position, &arguments, error);
        else if (field > SEARCHMOVES)
            fields.given[field] = true;
        else
            sound &= read_number(&fields, field, word, &arguments, error);
    }
    if (fields.value[PERFT] < 0 || fields.value[PERFT] > MAX_PERFT_DEPTH)
        sound = error_set(error, "perft takes a depth from 0 to %d", MAX_PERFT_DEPTH);
    else
        params->perft_depth = (int)fields.value[PERFT];

    params->limits = limits_from(&fields, position->side);
    params->ponder = fields.given[PONDER];
    if (fields.given[UNTIL_STOP])
        params->limits.on_clock = false;
    else if (!sound && !limits_are_bounded(&params->limits))
        params->limits.depth = 1;
    params->infinite =
        fields.given[UNTIL_STOP] || (!limits_are_bounded(&params->limits) && !params->ponder);
    return sound;
}

bool uci_parse_setoption(Word *name, Word *value, const char *arguments, Error *error)
{
    Word word = word_next(&arguments);
    Word whole = {text_skip_spaces(arguments), 0};
    bool is_named = word_is_any_case(word, "name");

    while ((word = word_next(&arguments)).length > 0 && !word_is_any_case(word, "value"))
        whole.length = (int)(arguments - whole.start);
    if (!is_named || whole.length == 0)
        return error_set(error, "expected: setoption name NAME [value VALUE]");

    *name = whole;
    *value = word_of(text_skip_spaces(arguments));
    while (value->length > 0 && text_is_space(value->start[value->length - 1]))
        value->length--;
    return true;
}
