#include "board/pgn/pgn_symbols.h"

#include <string.h>

typedef struct Spelling {
    const char *text;
    int meaning;
} Spelling;

/* The bytes of the longest spelling that starts the text. */
static int longest(const Spelling *spellings, int count, const char *text, int *meaning)
{
    int best = 0;

    for (int i = 0; i < count; i++) {
        if (spellings[i].text[0] != text[0])
            continue;

        int length = (int)strlen(spellings[i].text);

        if (length > best && strncmp(text, spellings[i].text, (size_t)length) == 0) {
            best = length;
            *meaning = spellings[i].meaning;
        }
    }
    return best;
}

int pgn_space_length(const char *text)
{
    const unsigned char *at = (const unsigned char *)text;

    if (at[0] < 0x80)
        return text_is_space(*text) || at[0] == 0x1A; /* DOS's end of file, in joined files. */
    if (at[0] == 0xC2 && at[1] == 0xA0)
        return 2;
    if (at[0] == 0xE2 && at[1] == 0x80) /* U+2000 to U+200F and U+2028 to U+202F. */
        return (at[2] >= 0x80 && at[2] <= 0x8F) || (at[2] >= 0xA8 && at[2] <= 0xAF) ? 3 : 0;
    return strncmp(text, "\u3000", 3) == 0 || strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
}

int pgn_dash_length(const char *text)
{
    const unsigned char *at = (const unsigned char *)text;

    if (at[0] == 0xE2 && at[1] == 0x80) /* U+2010 to U+2015. */
        return at[2] >= 0x90 && at[2] <= 0x95 ? 3 : 0;
    return at[0] == '-' ? 1 : at[0] == 0xE2 && at[1] == 0x88 && at[2] == 0x92 ? 3 : 0;
}

/* One side's score, in half points. */
static int score_length(const char *text, int *halves)
{
    static const Spelling scores[] = {{"0", 0},   {"1", 2},   {"1/2", 1},
                                      {"0.5", 1}, {"0,5", 1}, {"½", 1}};

    return longest(scores, LENGTH(scores), text, halves);
}

int pgn_result_length(const char *text, Result *result)
{
    int white = 0;
    int black = 0;
    int first = score_length(text, &white);

    *result = RESULT_NONE;
    if (first == 0)
        return *text == '*';

    const char *at = text_skip_spaces(text + first);
    int separator = *at == ':' ? 1 : pgn_dash_length(at);
    int second = 0;

    if (separator) {
        at = text_skip_spaces(at + separator);
        second = score_length(at, &black);
    }
    if (second ? white + black != 2 || text_is_digit(at[second]) : white != 1 || separator)
        return 0;
    *result = white == 1 ? RESULT_DRAW : result_win_for(white ? WHITE : BLACK);
    return second ? (int)(at + second - text) : first;
}

int pgn_sign_length(const char *text, int *glyph)
{
    // clang-format off
    static const Spelling signs[] = {
        {"!", 1}, {"?", 2}, {"!!", 3}, {"??", 4}, {"!?", 5}, {"?!", 6}, {"!!!", 3}, {"???", 4},
        {"‼", 3}, {"⁇", 4}, {"⁉", 5}, {"⁈", 6}, {"□", 7}, {"=", 10}, {"∞", 13}, {"~", 13},
        {"+=", 14}, {"+/=", 14}, {"⩲", 14}, {"=+", 15}, {"=/+", 15}, {"⩱", 15},
        {"+/-", 16}, {"+/−", 16}, {"+/–", 16}, {"±", 16},
        {"-/+", 17}, {"−/+", 17}, {"–/+", 17}, {"∓", 17},
        {"+-", 18}, {"+−", 18}, {"+–", 18}, {"-+", 19}, {"−+", 19}, {"–+", 19},
        {"+--", 20}, {"--+", 21}, {"⨀", 22}, {"⊙", 22}, {"○", 26}, {"⟳", 32}, {"↑", 36},
        {"→", 40}, {"=∞", 44}, {"=/∞", 44}, {"~=", 44}, {"⇆", 132}, {"⇄", 132}, {"⊕", 138},
        {"⨁", 138}, {"∆", 140}, {"Δ", 140}, {"∇", 141}, {"⌓", 142}, {"≤", 143},

        {"+", NO_GLYPH}, {"#", NO_GLYPH}, {"†", NO_GLYPH}, {"‡", NO_GLYPH}, {":", NO_GLYPH},
        {".", NO_GLYPH}, {"…", NO_GLYPH}, {",", NO_GLYPH}, {"e.p.", NO_GLYPH}, {"e.p", NO_GLYPH},
        {"e. p.", NO_GLYPH}, {"(e.p.)", NO_GLYPH}, {"(ep)", NO_GLYPH},
        {"\uFE0E", NO_GLYPH}, {"\uFE0F", NO_GLYPH},
        {"[pgn]", NO_GLYPH}, {"[/pgn]", NO_GLYPH}, {"[PGN]", NO_GLYPH}, {"[/PGN]", NO_GLYPH},
        {"<br>", NO_GLYPH}, {"<br/>", NO_GLYPH}, {"<br />", NO_GLYPH}};
    // clang-format on

    return longest(signs, LENGTH(signs), text, glyph);
}

int pgn_glyph_of_word(Word word)
{
    enum { UNCLEAR = 13, EDITORIAL_COMMENT = 145, NOVELTY = 146, DIAGRAM = 201 };

    if (word_is(word, "N") || word_is(word, "TN"))
        return NOVELTY;
    if (word_is(word, "inf"))
        return UNCLEAR;
    if (word_is(word, "RR"))
        return EDITORIAL_COMMENT;
    return word_is(word, "D") ? DIAGRAM : NO_GLYPH;
}

bool pgn_word_looks_like_move(Word word)
{
    if (word.length < 2 || square_from_name(word.start + word.length - 2) == NO_SQUARE)
        return word_is(word, "O-O") || word_is(word, "O-O-O");
    for (int i = 0; i < word.length; i++) {
        if ((unsigned char)word.start[i] < 0x80 &&
            !strchr("KQRBNPkqrnabcdefgh12345678x:-", word.start[i]))
            return false;
    }
    return true;
}

static bool is_among(Word word, const char *const *words, int count)
{
    for (int i = 0; i < count; i++) {
        if (word_is_any_case(word, words[i]))
            return true;
    }
    return false;
}

bool pgn_word_is_null_move(Word word)
{
    static const char *const words[] = {"--",   "----", "Z0",   "0000", "000000",
                                        "@@@@", "<>",   "null", "pass"};

    return is_among(word, words, LENGTH(words));
}

bool pgn_word_is_remark(Word word)
{
    static const char *const words[] = {"White", "Black", "resigns", "resigned",  "wins",
                                        "draw",  "drawn", "agreed",  "stalemate", "checkmate",
                                        "mate",  "check", "ch",      "forfeit"};

    return is_among(word, words, LENGTH(words));
}
