#include "engine/compose/mate_claim.h"

#include "board/fairy/san.h"
#include "board/notation/epd.h"
#include "board/notation/san.h"
#include "engine/compose/prover.h"

static bool read_length(MateClaim *claim, const Epd *epd, Error *error)
{
    return epd_mate_moves(epd, MAX_MATE_MOVES, &claim->length, error) &&
           (claim->length != 0 || error_set(error, "the position has no dm, such as 'dm 3;'"));
}

/* The main core reads moves more loosely, so it is used wherever it can be. */
static bool read_keys(MateClaim *claim, const Epd *epd, bool fairy, Error *error)
{
    Word rest = {"", 0};

    epd_find(epd, "bm", &rest);
    for (Word word; epd_next_move(&rest, &word);) {
        if (claim->keys.count == MAX_FAIRY_MOVES)
            return error_set(error, "bm names more than %d moves", MAX_FAIRY_MOVES);

        Move *key = &claim->keys.moves[claim->keys.count++];

        if (fairy ? !fairy_san_parse(key, &claim->position, word, error)
                  : !san_parse(key, &epd->position, word, error))
            return error_prefix(error, "bm");
    }
    return true;
}

bool mate_claim_parse(MateClaim *out, const char *line, const VariantRules *rules, Error *error)
{
    MateClaim claim = {0};
    Epd epd = {.operations = line};

    if (!rules_read_position(rules, &claim.position, &epd.operations, error) ||
        !(rules->fairy || epd_parse(&epd, line, rules->variant, error)) ||
        !read_length(&claim, &epd, error) || !read_keys(&claim, &epd, rules->fairy, error))
        return false;
    *out = claim;
    return true;
}
