#include "engine/play/factory.h"

#include <string.h>

#include "board/base/text.h"
#include "engine/play/search_player.h"
#include "engine/play/simple_player.h"
#include "engine/play/uci_player.h"
#include "eval/network_file.h"
#include "search/level.h"

enum { MAX_TEXTBOOK_DEPTH = 10, LOW_LEVEL_HASH_MB = 1 };

static const char *const one_ply_names[] = {[EVALUATE_NOTHING] = "random",
                                            [EVALUATE_MATERIAL] = "material",
                                            [EVALUATE_LOCATION] = "location",
                                            [EVALUATE_COMBINED] = "combined",
                                            [EVALUATE_NETWORK] = "network"};

/* The number after the colon, or 0 with an error. */
static int read_number(Word kind, const char *argument, int most, Error *error)
{
    int64_t number = 0;

    if (word_to_integer(word_of(argument), 1, most, &number))
        return (int)number;
    error_set(error, "'%.*s' needs a number from 1 to %d, as in %.*s:3", WORD_SHOWN(kind), most,
              WORD_SHOWN(kind));
    return 0;
}

static Player *create_level(int level, const PlayerSettings *settings, Error *error)
{
    int usual_mb = level < LEVELS ? LOW_LEVEL_HASH_MB : DEFAULT_HASH_MB;

    return level_player_create(level, settings->limits,
                               settings->hash_mb ? settings->hash_mb : usual_mb, network_embedded(),
                               error);
}

static Limits bounded_limits(const PlayerSettings *settings)
{
    Limits limits = settings->limits;

    if (!settings->timed && !limits_are_bounded(&limits))
        limits.movetime_ms = DEFAULT_MOVETIME_MS;
    return limits;
}

Player *player_create(const char *spec, PlayerSettings settings, Error *error)
{
    Word whole = word_of(spec);
    Word kind = {spec, (int)strcspn(spec, ":")};
    const char *argument = spec + kind.length + (spec[kind.length] == ':');
    bool prunes = word_is_any_case(kind, "alphabeta");

    for (int evaluation = 0; evaluation < LENGTH(one_ply_names); evaluation++) {
        if (word_is_any_case(whole, one_ply_names[evaluation]))
            return simple_player_create(one_ply_names[evaluation],
                                        (SimpleRule){(SimpleEvaluation)evaluation, 1, false},
                                        network_embedded(), error);
    }
    if (prunes || word_is_any_case(kind, "minimax")) {
        SimpleRule rule = {EVALUATE_COMBINED,
                           read_number(kind, argument, MAX_TEXTBOOK_DEPTH, error), prunes};

        return rule.depth ? simple_player_create(spec, rule, NULL, error) : NULL;
    }
    if (word_is_any_case(kind, "level")) {
        int level = read_number(kind, argument, LEVELS, error);

        return level ? create_level(level, &settings, error) : NULL;
    }
    if (word_is_any_case(whole, "torres"))
        return search_player_create(bounded_limits(&settings),
                                    settings.hash_mb ? settings.hash_mb : DEFAULT_HASH_MB,
                                    network_embedded(), error);
    if (word_is_any_case(kind, "uci"))
        return uci_player_create(argument, bounded_limits(&settings), error);
    if (word_is_any_case(whole, "human") && settings.create_human)
        return settings.create_human(settings.context, error);

    error_set(
        error,
        "'%.*s' is not a player here; choose %slevel:1 to level:%d, torres, random, material, "
        "location, combined, network, minimax:DEPTH, alphabeta:DEPTH or uci:COMMAND",
        WORD_SHOWN(whole), settings.create_human ? "human, " : "", LEVELS);
    return NULL;
}
