/* The diagrams of the Rules page agree with the move generator. */
#include "tests/support/support.h"

#include "board/base/text.h"
#include "board/movegen.h"
#include "engine/web/pages.h"

typedef struct Value {
    char text[200];
} Value;

/* Of an attribute between `tag` and the next '>'; empty if there is none. */
static Value attribute(const char *tag, const char *name)
{
    const char *found = strstr(tag, name);
    Value value = {0};

    if (found && found < strchr(tag, '>')) {
        found += strlen(name) + strlen("=\"");
        memcpy(value.text, found, strcspn(found, "\""));
    }
    return value;
}

static Bitboard squares_in(Value value)
{
    const char *cursor = value.text;
    Bitboard squares = 0;

    for (Word word; (word = word_next(&cursor)).length > 0;) {
        Square square = square_from_name(word.start);

        ck_assert_int_ne(square, NO_SQUARE);
        squares |= square_bit(square);
    }
    return squares;
}

static Bitboard targets_from(const Position *position, Bitboard origins)
{
    Bitboard targets = 0;
    MoveList list;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        if (bitboard_has(origins, move_from(list.moves[i])))
            targets |= square_bit(move_to(list.moves[i]));
    }
    return targets;
}

START_TEST(dots_checks_and_endings_are_true)
{
    const char *tag = (const char *)asset_find(web_pages, "/rules")->start;
    int diagrams = 0;

    for (; (tag = strstr(tag + 1, "data-fen")); diagrams++) {
        Value fen = attribute(tag, "data-fen");
        Value ending = attribute(tag, "data-ending");
        Game *game = game_from(fen.text, "");
        const Position *position = game_position(game);
        Bitboard king = pieces_of(position, position->side, KING);

        ck_assert_msg(squares_in(attribute(tag, "data-targets")) ==
                          targets_from(position, squares_in(attribute(tag, "data-from"))),
                      "%s", fen.text);
        ck_assert_msg(squares_in(attribute(tag, "data-check")) == (position->checkers ? king : 0),
                      "%s", fen.text);
        ck_assert_str_eq(ending_text(game_ending(game)), *ending.text ? ending.text : "unfinished");
        game_destroy(game);
    }
    ck_assert_int_ge(diagrams, 20);
}
END_TEST

TEST_MAIN(dots_checks_and_endings_are_true)
