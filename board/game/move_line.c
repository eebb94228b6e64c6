#include "board/game/move_line.h"

#include <string.h>

#include "board/notation/san.h"
#include "board/notation/typed_move.h"

/* "12.", "12..." or a bare "12"; six digits are an operation code, and 0-0 is castling. */
static const char *skip_number(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    size_t dots = strspn(text + digits, ".");

    return dots > 0 || (digits < 4 && !text[digits]) ? text + digits + dots : text;
}

bool move_line_play(Game *game, const char *text, Error *error)
{
    static const char separators[] = ", \t\r\n";

    while (*(text += strspn(text, separators))) {
        int length = (int)strcspn(text, separators);
        char word[64];
        Move move;

        snprintf(word, sizeof word, "%.*s", length, text);
        text += length;

        const char *typed = skip_number(word);

        if (*typed && strcmp(typed, "e.p.") != 0 &&
            (!typed_move_parse(&move, game_position(game), typed, error) ||
             !game_play(game, move, error)))
            return false;
    }
    return true;
}

NumberedMove move_line_numbered(const Position *position, Move move)
{
    NumberedMove out;

    snprintf(out.text, sizeof out.text, "%d%s %s", position->fullmove_number,
             position->side == WHITE ? "." : "...", san_format(position, move).text);
    return out;
}

void move_line_continue(FILE *file, const Position *position, Move move, bool is_first)
{
    fprintf(file, "%s%s", is_first ? "" : " ",
            is_first || position->side == WHITE ? move_line_numbered(position, move).text
                                                : san_format(position, move).text);
}

void move_line_write(FILE *file, const Position *start, const Move *moves, int count)
{
    Position position = *start;

    for (int i = 0; i < count; i++) {
        move_line_continue(file, &position, moves[i], i == 0);
        position_play(&position, moves[i]);
    }
}
