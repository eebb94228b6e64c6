#include "board/fairy/rules.h"

#include "board/base/text.h"
#include "board/fairy/fen.h"

bool rules_init(VariantRules *rules, const char *variant_name, const TextList *pieces, Error *error)
{
    const char *name = variant_name ? variant_name : pieces->count > 0 ? "fairy" : "chess";

    rules->fairy = word_is_any_case(word_of(name), "fairy");
    rules->variant = VARIANT_SMALL;
    if (!rules->fairy && !variant_parse(&rules->variant, name, NULL))
        return error_set(error, "unknown variant '%.40s'; choose chess, chess960, small or fairy",
                         name);
    if (!rules->fairy && pieces->count > 0)
        return error_set(error, "--piece needs the variant 'fairy'");

    piece_set_init(&rules->piece_set);
    for (int i = 0; i < pieces->count; i++) {
        if (!piece_set_define(&rules->piece_set, pieces->items[i], error))
            return error_prefix(error, "--piece");
    }
    return true;
}

bool rules_read_position(const VariantRules *rules, FairyPosition *out, const char **cursor,
                         Error *error)
{
    Position position;

    if (rules->fairy)
        return fairy_fen_parse_prefix(out, cursor, &rules->piece_set, error);
    if (!fen_parse_prefix(&position, cursor, rules->variant, error))
        return false;
    fairy_from_position(out, &position, &rules->piece_set);
    return true;
}

bool rules_parse_fen(const VariantRules *rules, FairyPosition *out, const char *fen, Error *error)
{
    const char *cursor = fen ? fen : variant_start_fen(rules->variant);
    FairyPosition position;

    if (!rules_read_position(rules, &position, &cursor, error))
        return false;
    if (*text_skip_spaces(cursor))
        return error_set(error, "unexpected '%.40s' after the FEN", text_skip_spaces(cursor));
    *out = position;
    return true;
}
