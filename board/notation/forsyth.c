#include "board/notation/forsyth.h"

#include <stdio.h>

#include "board/base/bsd.h"
#include "board/base/text.h"
#include "board/notation/fen.h"

/* The position so far, respelt as a FEN. */
typedef struct Draft {
    char placement[RANKS * (FILES + 1) + 1];
    int length;
    int ranks, squares; /* Finished ranks, and the squares of the one being read. */
    char fields[128];   /* Whatever follows the board. */
} Draft;

static bool is_separator(char c)
{
    return c == ';' || c == '/' || c == '.';
}

/* Separators may pile up, as a semicolon before a line end does. */
static bool end_rank(Draft *draft, Error *error)
{
    if (draft->squares == 0)
        return true;
    if (draft->squares < FILES)
        return error_set(error, "rank %d has %d squares, not 8", RANKS - draft->ranks,
                         draft->squares);
    draft->squares = 0;
    if (++draft->ranks < RANKS)
        draft->placement[draft->length++] = '/';
    return true;
}

static bool add_squares(Draft *draft, const char *at, Error *error)
{
    bool is_run = *at >= '1' && *at <= '9';

    if (!is_run && piece_from_letter(*at) == NO_PIECE)
        return error_set(error, "'%.*s' in rank %d is neither a piece (KQRBNP, kqrbnp) nor 1 to 8",
                         int_max(text_utf8_length(at), 1), at, RANKS - draft->ranks);
    draft->squares += is_run ? *at - '0' : 1;
    if (draft->squares > FILES)
        return error_set(error, "rank %d has more than 8 squares", RANKS - draft->ranks);
    draft->placement[draft->length++] = *at;
    return true;
}

static bool starts_with_side(const char *text)
{
    Word word = word_next(&text);

    return word_is_any_case(word, "w") || word_is_any_case(word, "b");
}

static bool add_fields(Draft *draft, const char *text, Error *error)
{
    if (!draft->fields[0] && !starts_with_side(text))
        return error_set(error, "unexpected '%.40s' after the 8 ranks", text);
    strlcat(draft->fields, " ", sizeof draft->fields);
    return strlcat(draft->fields, text, sizeof draft->fields) < sizeof draft->fields ||
           error_set(error, "there is too much text after the position");
}

static bool read_line(Draft *draft, const char *line, Error *error)
{
    for (const char *at = text_skip_spaces(line); *at; at = text_skip_spaces(at + 1)) {
        bool board_is_full = draft->ranks == RANKS - 1 && draft->squares == FILES;

        if (is_separator(*at) && !draft->fields[0]) {
            if (!end_rank(draft, error))
                return false;
        } else if (draft->ranks == RANKS || (board_is_full && at > line && text_is_space(at[-1]))) {
            return end_rank(draft, error) && add_fields(draft, at, error);
        } else if (!add_squares(draft, at, error)) {
            return false;
        }
    }
    return end_rank(draft, error);
}

/* Fields that were left out get their usual values. */
static bool finish(Position *out, Draft *draft, Error *error)
{
    static const char *const missing[] = {" w KQkq -", " KQkq -", " -"};
    char fen[sizeof *draft + 16];
    size_t length = strlen(draft->fields);
    int given = 0;

    if (draft->ranks == 0)
        return error_set(error, "there is no position in it");
    if (draft->ranks < RANKS)
        return error_set(error, "the board has only %d of its 8 ranks", draft->ranks);
    if (length > 0 && draft->fields[length - 1] == '.')
        draft->fields[length - 1] = '\0';
    for (const char *cursor = draft->fields; word_next(&cursor).length > 0;)
        given++;
    snprintf(fen, sizeof fen, "%s%s%s", draft->placement, draft->fields,
             given < LENGTH(missing) ? missing[given] : "");
    return fen_parse(out, fen, VARIANT_CHESS, error);
}

bool forsyth_read(Position *out, TextReader *reader, Error *error)
{
    Draft draft = {.length = 0};
    ReadStatus status = READ_OK;
    char *line = NULL;

    while ((status = text_reader_next_entry(reader, &line, error)) == READ_OK) {
        if (!read_line(&draft, line, error))
            return text_reader_blame(reader, error);
    }
    return status == READ_END &&
           (finish(out, &draft, error) || error_prefix(error, "%s", text_reader_name(reader)));
}
