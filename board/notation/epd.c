#include "board/notation/epd.h"

#include <string.h>

#include "board/notation/san.h"

static bool is_known_opcode(Word word)
{
    static const char *const opcodes[] = {"bm", "am",  "dm",  "pm",  "sm",   "pv",  "id",
                                          "ce", "acd", "acn", "acs", "hmvc", "fmvn"};

    for (int i = 0; i < LENGTH(opcodes); i++) {
        if (word_is_any_case(word, opcodes[i]))
            return true;
    }
    return false;
}

/* Where a semicolon was left out. A comment's c1 to c8 are moves too, unless a quote follows. */
static bool starts_operation(const char *text)
{
    Word word = word_next(&text);

    return is_known_opcode(word) ||
           (word.length == 2 && word.start[0] == 'c' && text_is_digit(word.start[1]) &&
            *text_skip_spaces(text) == '"');
}

bool epd_next_operation(const char **cursor, EpdOperation *out)
{
    const char *at = *cursor + strspn(*cursor, "; \t\r\n");
    Word opcode = {at, (int)strcspn(at, "; \t\r\n")};
    const char *start = text_skip_spaces(at + opcode.length);
    bool takes_text = !is_known_opcode(opcode) || (word_is_any_case(opcode, "id") && *start != '"');

    /* A quote that is never closed must not swallow the operations after it. */
    for (at = start; *at && *at != ';'; at++) {
        const char *closing = *at == '"' ? strchr(at + 1, '"') : NULL;

        if (!takes_text && text_is_space(at[-1]) && !text_is_space(*at) && starts_operation(at))
            break;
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

static bool take_word(Word *operands, Word *word)
{
    while (operands->length > 0 && strchr(", \t", *operands->start))
        *operands = (Word){operands->start + 1, operands->length - 1};
    *word = (Word){operands->start, 0};
    while (word->length < operands->length && !strchr(", \t", word->start[word->length]))
        word->length++;
    *operands = (Word){operands->start + word->length, operands->length - word->length};
    return word->length > 0;
}

static bool is_mate_count(Word word)
{
    return word.length > 1 && word.start[0] == '#' &&
           (text_is_digit(word.start[1]) || word.start[1] == '-');
}

bool epd_next_move(Word *operands, Word *move)
{
    while (take_word(operands, move)) {
        if (!is_mate_count(*move) && (int)strspn(move->start, "+#!?") < move->length)
            return true;
    }
    return false;
}

bool epd_mate_moves(const Epd *epd, int longest, int *out, Error *error)
{
    Word count = {"0", 1};
    Word operands = {"", 0};
    int64_t moves = 0;

    if (!epd_find(epd, "dm", &count) && epd_find(epd, "bm", &operands)) {
        for (Word word; take_word(&operands, &word);)
            count = is_mate_count(word) ? (Word){word.start + 1, word.length - 1} : count;
    }
    if (!word_to_integer(count, -longest, longest, &moves))
        return error_set(error, "dm '%.*s' is not a number of moves from 1 to %d",
                         WORD_SHOWN(count), longest);
    *out = (int)moves;
    return true;
}

bool epd_moves(const Epd *epd, const char *opcode, MoveList *out, Error *error)
{
    MoveList list = {0};
    Word operands = {"", 0};

    if (epd_find(epd, opcode, &operands) && operands.length == 0)
        return error_set(error, "%s names no move", opcode);
    for (Word word; epd_next_move(&operands, &word);) {
        Move move = NO_MOVE;

        if (!san_parse(&move, &epd->position, word, error))
            return error_prefix(error, "%s", opcode);
        if (!move_list_has(&list, move))
            list.moves[list.count++] = move;
    }
    *out = list;
    return true;
}
