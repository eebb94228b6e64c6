#include "board/notation/piece_letters.h"

#include <ctype.h>
#include <string.h>

static const PieceLetters languages[] = {
    {"en", "KQRBN"}, {"de", "KDTLS"}, {"nl", "KDTLP"}, {"fr", "RDTFC"}, {"es", "RDTAC"},
    {"it", "RDTAC"}, {"pt", "RDTBC"}, {"sv", "KDTLS"}, {"da", "KDTLS"}, {"no", "KDTLS"},
    {"fi", "KDTLR"}, {"pl", "KHWGS"}, {"cs", "KDVSJ"}, {"hu", "KVBFH"}};

const PieceLetters *piece_letters_find(const char *language, Error *error)
{
    for (int i = 0; i < LENGTH(languages); i++) {
        if (word_is_any_case(word_of(language), languages[i].language))
            return &languages[i];
    }
    error_set(error, "'%.40s' is not one of the languages " PIECE_LANGUAGES, language);
    return NULL;
}

const PieceLetters *piece_letters_at(int index)
{
    return index < LENGTH(languages) ? &languages[index] : NULL;
}

EnglishMove piece_letters_translate(const PieceLetters *letters, Word move)
{
    const char *english = languages[0].letters;
    EnglishMove out = {""};

    for (int i = 0; i < int_min(move.length, (int)sizeof out.text - 1); i++) {
        char c = move.start[i];
        int capital = i == 0 && c > 'h' ? toupper((unsigned char)c) : c; /* a to h are files. */
        const char *own = strchr(letters->letters, capital);

        if (own)
            c = english[own - letters->letters];
        else if (letters != languages && strchr("KQRBNP", capital))
            c = 'Y';
        out.text[i] = c;
    }
    return out;
}
