#include "board/fairy/army.h"

#include <ctype.h>
#include <string.h>

#include "board/base/bsd.h"
#include "board/base/text.h"

/* One bit for each way. */
typedef unsigned WaySet;

#define WAY_BIT(way) (1U << (way))
#define QUEEN_WAYS (WAY_BIT(WAY_BISHOP) | WAY_BIT(WAY_ROOK))

enum { CENTIPAWNS_PER_SQUARE = 50 };

static WayNames name_ways(WaySet ways, const char *separator)
{
    WayNames names = {""};

    for (Way way = 0; way < WAYS; way++) {
        if (ways & WAY_BIT(way)) {
            strlcat(names.text, *names.text ? separator : "", sizeof names.text);
            strlcat(names.text, way_rules[way].name, sizeof names.text);
        }
    }
    return names;
}

static void add_way(FairyType *type, Way way)
{
    type->in_way[way] = ALL_SQUARES;
    for (Color color = WHITE; color < COLORS; color++) {
        for (Square from = 0; from < SQUARES; from++) {
            Scope *scope = &type->scope[color][from];
            Bitboard reach = way_reach(way, color, from);

            scope->leaps |= way_rules[way].gait == LEAPS ? reach : 0;
            scope->captures |= way_rules[way].gait == ADVANCES ? reach : 0;
            scope->advances |= way_tables.advance[way][color][from];
            scope->attacks |= reach;
        }
    }
}

/* By the squares attacked on average, with the rim and a few inner squares occupied. */
static int estimate_value(const FairyType *type)
{
    const Bitboard crowd = 0xFF81A58181A581FF;
    int squares = 0;

    for (Square from = 0; from < SQUARES; from++)
        squares += bitboard_count(type_attacks(type, WHITE, from, crowd));
    return squares * CENTIPAWNS_PER_SQUARE / SQUARES;
}

static void add_type(Army *army, char letter, WaySet ways)
{
    FairyType *type = &army->types[army->count++];

    memset(type, 0, sizeof *type);
    type->letter = letter;
    for (Way way = 0; way < WAYS; way++) {
        if (ways & WAY_BIT(way))
            add_way(type, way);
    }
    type->value = estimate_value(type);
}

void army_init(Army *army)
{
    static const WaySet ways[FIRST_USER_TYPE] = {
        [PAWN] = WAY_BIT(WAY_PAWN),
        [KNIGHT] = WAY_BIT(WAY_KNIGHT),
        [BISHOP] = WAY_BIT(WAY_BISHOP),
        [ROOK] = WAY_BIT(WAY_ROOK),
        [QUEEN] = QUEEN_WAYS,
        [KING] = WAY_BIT(WAY_KING),
        [BEROLINA] = WAY_BIT(WAY_BEROLINA),
        [ARCHBISHOP] = WAY_BIT(WAY_BISHOP) | WAY_BIT(WAY_KNIGHT),
        [CHANCELLOR] = WAY_BIT(WAY_ROOK) | WAY_BIT(WAY_KNIGHT),
        [AMAZON] = QUEEN_WAYS | WAY_BIT(WAY_KNIGHT),
    };

    army->count = 0;
    for (PieceType type = 0; type < FIRST_USER_TYPE; type++)
        add_type(army, "PNBRQK.XACZ"[type], ways[type]);
    army->types[BEROLINA].value = army->types[PAWN].value;
}

static WaySet ways_named(Word name)
{
    for (Way way = 0; way < WAYS; way++) {
        if (word_is_any_case(name, way_rules[way].name))
            return WAY_BIT(way);
    }
    return word_is_any_case(name, "queen") ? QUEEN_WAYS : 0;
}

static bool read_ways(WaySet *ways, const char *text, Error *error)
{
    do {
        const char *start = text_skip_spaces(text);
        Word name = {start, (int)strcspn(start, "+")};

        text = start + name.length;
        while (name.length > 0 && text_is_space(start[name.length - 1]))
            name.length--;
        if (!ways_named(name))
            return error_set(error, "'%.*s' is not a way of moving; choose from queen, %s",
                             WORD_SHOWN(name), name_ways(~0U, ", ").text);
        *ways |= ways_named(name);
    } while (*text++ == '+');
    return true;
}

bool army_define(Army *army, const char *definition, Error *error)
{
    const char *start = text_skip_spaces(definition);
    const char *equals = *start ? text_skip_spaces(start + 1) : start;
    char letter = (char)toupper((unsigned char)*start);
    Piece namesake = army_piece(army, letter);
    WaySet ways = 0;

    if (letter < 'A' || letter > 'Z' || *equals != '=')
        return error_set(error, "'%.40s' is not like W=knight+king", definition);
    if (namesake != NO_PIECE)
        return error_set(error, "%c already stands for %s", letter,
                         army_describe(army, piece_type(namesake)).text);
    if (!read_ways(&ways, equals + 1, error))
        return false;
    add_type(army, letter, ways);
    return true;
}

Piece army_piece(const Army *army, char letter)
{
    for (Piece piece = 0; piece < piece_of(WHITE, army->count); piece++) {
        if (army_letter(army, piece) == letter)
            return piece;
    }
    return NO_PIECE;
}

char army_letter(const Army *army, Piece piece)
{
    char letter = army->types[piece_type(piece)].letter;

    return (char)(piece_color(piece) == WHITE ? letter : tolower(letter));
}

WayNames army_describe(const Army *army, PieceType type)
{
    WaySet ways = 0;

    for (Way way = 0; way < WAYS; way++)
        ways |= army->types[type].in_way[way] ? WAY_BIT(way) : 0;
    return name_ways(ways, "+");
}
