#include "board/pgn/pgn_setup.h"

#include <ctype.h>
#include <stdio.h>

#include "board/base/bsd.h"
#include "board/notation/fen.h"
#include "board/pgn/pgn_symbols.h"
#include "board/pgn/pgn_tag.h"

enum { FEN_FIELDS = 6, FEN_FIELDS_BEFORE_COUNTERS = 4 };

/* In lower case, and without spaces or punctuation. Servers also put the speed of play here. */
static const char chess_names[] =
    " standard chess normal classical classic orthodox regular fromposition setup custom thematic"
    " odds oddschess blitz lightning bullet rapid untimed correspondence nocastle nocastling"
    " shuffle wild2 wild3 wild4 wild5 wild7 wild8 wild8a ";
static const char chess960_names[] =
    " chess960 960 fischerandom fischerrandom fischerrandomchess fischer frc dfrc wildfr freestyle"
    " freestylechess chess9lx doublefischerrandom ";

static bool read_variant(Variant *variant, const char *value, Error *error)
{
    char key[32] = " ";
    size_t length = 1;

    for (const char *at = value; *at && length < sizeof key - 2; at++) {
        if (isalnum((unsigned char)*at) || (unsigned char)*at >= 0x80)
            key[length++] = (char)tolower((unsigned char)*at);
    }
    key[length] = ' ';
    if (length == 1 || strstr(chess_names, key))
        *variant = VARIANT_CHESS;
    else if (strstr(chess960_names, key))
        *variant = VARIANT_CHESS960;
    else if (strcmp(key, " small ") == 0)
        *variant = VARIANT_SMALL;
    else
        return error_set(error, "the variant '%.40s' is not chess, Chess960 or small", value);
    return true;
}

static int count_fields(const char *text)
{
    int count = 0;

    while (word_next(&text).length > 0)
        count++;
    return count;
}

/* With no Variant tag, KQkq means Chess960 only in a starting array: elsewhere it is a slip. */
static bool is_chess960_array(Position *out, const char *fen)
{
    Position position;

    if (!fen_parse(&position, fen, VARIANT_CHESS960, NULL) || !position_needs_chess960(&position) ||
        position.geometry->end_ranks & ~occupied_squares(&position))
        return false;
    *out = position;
    return true;
}

static bool read_fen(Position *start, Variant *variant, const char *value, Error *error)
{
    static const char *const missing[FEN_FIELDS_BEFORE_COUNTERS] = {"", "", " - -", " -"};
    int fields = count_fields(value);
    char fen[256];

    if (fields == 0 || word_is_any_case(word_of(value), "startpos"))
        value = variant_start_fen(*variant);
    snprintf(fen, sizeof fen, "%.240s%s", value,
             fields < FEN_FIELDS_BEFORE_COUNTERS ? missing[fields] : "");
    if (!fen_parse(start, fen, *variant, error))
        return error_prefix(error, "the FEN tag");
    if (*variant == VARIANT_CHESS &&
        (position_needs_chess960(start) || is_chess960_array(start, fen)))
        *variant = VARIANT_CHESS960;
    return true;
}

/* Chess960 has two ways to write castling rights, and the game's own is kept. */
static bool fen_needs_rewriting(const char *value, const Position *start, Variant variant)
{
    return count_fields(value) != FEN_FIELDS ||
           (variant != VARIANT_CHESS960 && strcmp(value, fen_format(start).text) != 0);
}

bool pgn_setup_start(PgnGame *pgn, Error *error)
{
    const char *name = pgn_tag(pgn, "Variant");
    const char *fen = pgn_tag(pgn, "FEN");
    Variant named = VARIANT_CHESS;
    Position start;

    if (name && !read_variant(&named, name, error))
        return false;
    if (!fen && named == VARIANT_CHESS)
        return true;

    Variant variant = named;

    if (!read_fen(&start, &variant, fen ? fen : "", error))
        return false;
    pgn_set_start(pgn, &start, variant);
    if (fen && fen_needs_rewriting(fen, &start, variant))
        pgn_set_tag(pgn, "FEN", fen_format(&start).text);
    if (name && variant != named)
        pgn_set_tag(pgn, "Variant", "Chess960");
    return true;
}

Result pgn_setup_result(PgnGame *pgn)
{
    const char *value = pgn_tag(pgn, "Result");
    Result result = RESULT_NONE;
    char copy[PGN_MAX_TAG_BYTES + 1];

    if (!value)
        return result;
    strlcpy(copy, value, sizeof copy);
    value = text_trim(copy);
    if (value[pgn_result_length(value, &result)] && strcmp(value, "?") != 0) {
        pgn_set_tag(pgn, "OriginalResult", value);
    }
    return result;
}
