#include "robot/game/game_settings.h"

#include <time.h>

#include "engine/play/factory.h"
#include "search/level.h"

bool side_parse(Side *out, const char *text)
{
    static const char *const names[] = {
        [SIDE_WHITE] = "white", [SIDE_BLACK] = "black", [SIDE_RANDOM] = "random"};

    for (Side side = SIDE_WHITE; side <= SIDE_RANDOM; side++) {
        if (word_is_any_case(word_of(text), names[side])) {
            *out = side;
            return true;
        }
    }
    return false;
}

static Color choose_color(Side side, const PgnGame *saved, uint64_t seed)
{
    const char *type = pgn_tag(saved, "BlackType");
    Random random = random_stream(seed, 0);

    if (side == SIDE_WHITE || side == SIDE_BLACK)
        return side == SIDE_BLACK ? BLACK : WHITE;
    if (type)
        return strcmp(type, "human") == 0 ? BLACK : WHITE;
    return side == SIDE_RANDOM ? random_below(&random, COLORS) : WHITE;
}

static Player *create_engine(const GameSettings *settings, PgnGame *tags, bool is_timed,
                             Error *error)
{
    const char *saved = pgn_tag(tags, "Level");
    int64_t level = settings->level ? settings->level : DEFAULT_LEVEL;
    char spec[PATH_SIZE];

    if (saved && !settings->level)
        word_to_integer(word_of(saved), 1, LEVELS, &level);
    if (settings->engine) {
        snprintf(spec, sizeof spec, "uci:%s", settings->engine);
    } else {
        snprintf(spec, sizeof spec, "level:%d", (int)level);
        pgn_set_tag(tags, "Level", strchr(spec, ':') + 1);
    }
    return player_create(
        spec, (PlayerSettings){.limits.movetime_ms = settings->movetime_ms, .timed = is_timed},
        error);
}

static void name_players(PgnGame *tags, Color person, const Player *engine)
{
    static const char *const type_tags[COLORS] = {"WhiteType", "BlackType"};
    const char *old_type = pgn_tag(tags, type_tags[person]);
    time_t now = time(NULL);
    struct tm today;
    char date[16];

    if (!pgn_tag(tags, "Date") && localtime_r(&now, &today) &&
        strftime(date, sizeof date, "%Y.%m.%d", &today))
        pgn_set_tag(tags, "Date", date);
    if (!pgn_tag(tags, color_name(person)) || (old_type && strcmp(old_type, "human") != 0))
        pgn_set_tag(tags, color_name(person), "Person");
    pgn_set_tag(tags, color_name(opponent_of(person)), engine->name);
    pgn_set_tag(tags, type_tags[person], "human");
    pgn_set_tag(tags, type_tags[opponent_of(person)], "program");
}

Player *game_settings_apply(const GameSettings *settings, RobotSession *session, uint64_t seed,
                            Error *error)
{
    PgnGame *tags = &session->record.pgn;
    ChessClock *clock = game_clock(session->game);

    if (settings->clock.base_ms && !clock->timed)
        chess_clock_init(clock, settings->clock);
    session->person = choose_color(settings->side, tags, seed);

    Player *engine = create_engine(settings, tags, clock->timed, error);

    if (engine) {
        player_new_game(engine, seed);
        name_players(tags, session->person, engine);
    }
    return engine;
}
