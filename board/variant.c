#include "board/variant.h"

#include "board/base/text.h"

static const char *const names[] = {"chess", "chess960", "small"};

bool variant_parse(Variant *out, const char *name, Error *error)
{
    for (int i = 0; i < LENGTH(names); i++) {
        if (word_is_any_case(word_of(name), names[i])) {
            *out = (Variant)i;
            return true;
        }
    }
    return error_set(error, "unknown variant '%.40s'; choose chess, chess960 or small", name);
}

const char *variant_name(Variant variant)
{
    return names[variant];
}

const char *variant_start_fen(Variant variant)
{
    if (variant == VARIANT_SMALL)
        return "rnbqkbnr/pppppppp/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    return "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
}
