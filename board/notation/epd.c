#include "board/notation/epd.h"

#include <string.h>

#include "board/notation/san.h"

bool epd_next_operation(const char **cursor, EpdOperation *out)
{
    const char *at = *cursor + strspn(*cursor, "; \t\r\n");
    Word opcode = {at, (int)strcspn(at, "; \t\r\n")};
    const char *start = text_skip_spaces(at + opcode.length);

    /* A quote that is never closed must not swallow the operations after it. */
    for (at = start; *at && *at != ';'; at++) {
        const char *closing = *at == '"' ? strchr(at + 1, '"') : NULL;

        at = closing ? closing : at;
    }
    *cursor = at;
    while (at > start && text_is_space(at[-1]))
        at--;
    *out = (EpdOperation){opcode, {start, (int)(at - start)}};
    return opcode.length > 0;
}

bool epd_find(const Epd *epd, const char *opcode, Word *operands)
{
    EpdOperation operation;

    for (const char *cursor = epd->operations; epd_next_operation(&cursor, &operation);) {
        Word found = operation.operands;

        if (word_is_any_case(operation.opcode, opcode)) {
            bool quoted =
                found.length >= 2 && found.start[0] == '"' && found.start[found.length - 1] == '"';

            *operands = quoted ? (Word){found.start + 1, found.length - 2} : found;
            return true;
        }
    }
    return false;
}

static bool read_counter(const Epd *epd, const char *opcode, int *counter, Error *error)
{
    int64_t value = *counter;
    Word word;

    if (epd_find(epd, opcode, &word) && !word_to_integer(word, 0, MAX_COUNTER, &value))
        return error_set(error, "%s '%.*s' is not a number from 0 to %d", opcode, WORD_SHOWN(word),
                         MAX_COUNTER);
    *counter = (int)value;
    return true;
}

bool epd_parse(Epd *out, const char *line, Variant variant, Error *error)
{
    Epd epd = {.operations = line};

    if (!fen_parse_prefix(&epd.position, &epd.operations, variant, error) ||
        !read_counter(&epd, "hmvc", &epd.position.halfmove_clock, error) ||
        !read_counter(&epd, "fmvn", &epd.position.fullmove_number, error))
        return false;
    epd.position.fullmove_number = int_max(epd.position.fullmove_number, 1);
    *out = epd;
    return true;
}

bool epd_moves(const Epd *epd, const char *opcode, MoveList *out, Error *error)
{
    MoveList list = {0};
    Word operands = {"", 0};

    if (epd_find(epd, opcode, &operands) && operands.length == 0)
        return error_set(error, "%s names no move", opcode);

    for (const char *at = operands.start, *end = at + operands.length; at < end; at++) {
        Word word = {at, int_min((int)strcspn(at, ", \t"), (int)(end - at))};
        Move move = NO_MOVE;

        if (word.length > 0 && !san_parse(&move, &epd->position, word, error))
            return error_prefix(error, "%s", opcode);
        if (move != NO_MOVE && !move_list_has(&list, move))
            list.moves[list.count++] = move;
        at += int_max(word.length - 1, 0);
    }
    *out = list;
    return true;
}
