#include "engine/analysis/game_filter.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* ---- Dates */

/* The first and last day that a date such as 2024, 2024.03.?? or 2024-03-01 may mean. */
static bool read_days(const char *text, int *first, int *last)
{
    static const int most[] = {9999, 12, 31};
    bool is_known = true;

    *first = *last = 0;
    for (int part = 0; part < LENGTH(most); part++) {
        Word word = {text, (int)strcspn(text, ".-/")};
        int64_t value = 0;

        is_known &= part == 0 || (word.length > 0 && *text != '?');
        if (is_known && !word_to_integer(word, part == 0 ? 1000 : 1, most[part], &value))
            return false;
        *first = *first * 100 + (is_known ? (int)value : 1);
        *last = *last * 100 + (is_known ? (int)value : most[part]);
        text += word.length + (text[word.length] != '\0');
    }
    return !*text;
}

static int day_of_option(const CommandCall *call, const char *option, const char *text,
                         bool wants_last)
{
    int first = 0;
    int last = INT32_MAX;

    if (text && !read_days(text, &first, &last))
        command_usage_error(call, "%s takes a date like 2024, 2024-03 or 2024-03-01, not '%.40s'",
                            option, text);
    return wants_last ? last : first;
}

static bool is_in_period(const GameFilter *filter, const PgnGame *game)
{
    const char *date = pgn_known_tag(game, "Date");
    int first = 0;
    int last = 0;

    if (!filter->since && !filter->until)
        return true;
    date = date ? date : pgn_known_tag(game, "UTCDate");
    return date && read_days(date, &first, &last) && first >= filter->first_day &&
           last <= filter->last_day;
}

/* ---- Players */

static bool is_name_letter(char c)
{
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

static Word next_name_part(const char **cursor)
{
    while (**cursor && !is_name_letter(**cursor))
        ++*cursor;

    Word part = {*cursor, 0};

    for (; is_name_letter(**cursor); ++*cursor)
        part.length++;
    return part;
}

static bool has_name_part(const char *name, Word wanted)
{
    for (Word part; (part = next_name_part(&name)).length > 0;) {
        if (part.length == wanted.length &&
            strncasecmp(part.start, wanted.start, (size_t)part.length) == 0)
            return true;
    }
    return false;
}

/* In any order, so that "Judit Polgar" finds "Polgar, Judit". */
static bool has_name(const char *name, const char *wanted)
{
    for (Word part; name && (part = next_name_part(&wanted)).length > 0;) {
        if (!has_name_part(name, part))
            return false;
    }
    return name != NULL;
}

static bool has_rating(const GameFilter *filter, const PgnGame *game, Color color)
{
    const char *tag = pgn_tag(game, color == WHITE ? "WhiteElo" : "BlackElo");
    long rating = tag ? strtol(tag, NULL, 10) : 0;

    return (!filter->min_rating || rating >= filter->min_rating) &&
           (!filter->max_rating || (rating > 0 && rating <= filter->max_rating));
}

/* ---- The whole filter */

static unsigned results_named(const CommandCall *call, const GameFilter *filter, Color color)
{
    enum { WHITE_WINS = 1 << RESULT_WHITE_WINS, BLACK_WINS = 1 << RESULT_BLACK_WINS };
    const struct {
        const char *name;
        unsigned results;
        bool needs_player;
    } names[] = {{"1-0", WHITE_WINS, false},
                 {"0-1", BLACK_WINS, false},
                 {"1/2-1/2", 1 << RESULT_DRAW, false},
                 {"draw", 1 << RESULT_DRAW, false},
                 {"decisive", WHITE_WINS | BLACK_WINS, false},
                 {"*", 1 << RESULT_NONE, false},
                 {"unfinished", 1 << RESULT_NONE, false},
                 {"win", color == WHITE ? WHITE_WINS : BLACK_WINS, true},
                 {"loss", color == WHITE ? BLACK_WINS : WHITE_WINS, true}};

    for (int i = 0; i < LENGTH(names); i++) {
        if (!word_is_any_case(word_of(filter->result), names[i].name))
            continue;
        if (names[i].needs_player && !filter->player && !filter->color)
            command_usage_error(call, "--result %s needs --player or --color", names[i].name);
        return names[i].results;
    }
    command_usage_error(
        call, "--result is 1-0, 0-1, draw, decisive, unfinished, win or loss, not '%.40s'",
        filter->result);
}

void game_filter_finish(GameFilter *filter, const CommandCall *call)
{
    const char *player = filter->player;

    for (Color color = WHITE; color < COLORS; color++) {
        filter->colors[color] =
            !filter->color || word_is_any_case(word_of(filter->color), color_name(color));
        filter->results[color] = filter->result ? results_named(call, filter, color) : ~0U;
    }
    if (!filter->colors[WHITE] && !filter->colors[BLACK])
        command_usage_error(call, "--color is white or black, not '%.40s'", filter->color);
    if (player && next_name_part(&player).length == 0)
        command_usage_error(call, "--player needs a name");
    filter->first_day = day_of_option(call, "--since", filter->since, false);
    filter->last_day = day_of_option(call, "--until", filter->until, true);
}

bool game_filter_takes(const GameFilter *filter, const PgnGame *game, bool sides[COLORS])
{
    for (Color color = WHITE; color < COLORS; color++)
        sides[color] =
            filter->colors[color] && filter->results[color] >> game->result & 1 &&
            (!filter->player || has_name(pgn_tag(game, color_name(color)), filter->player)) &&
            (!(filter->min_rating || filter->max_rating) || has_rating(filter, game, color));

    bool has_players = filter->player || filter->color ? sides[WHITE] || sides[BLACK]
                                                       : sides[WHITE] && sides[BLACK];

    return has_players && is_in_period(filter, game);
}
