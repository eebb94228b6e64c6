#include "board/fairy/piece_set.h"

#include <ctype.h>
#include <string.h>

#include "board/base/bsd.h"
#include "board/base/text.h"

/* One bit for each movement. */
typedef unsigned MovementSet;

#define MOVEMENT_BIT(movement) (1U << (movement))
#define QUEEN_MOVEMENTS (MOVEMENT_BIT(MOVEMENT_BISHOP) | MOVEMENT_BIT(MOVEMENT_ROOK))

enum { CENTIPAWNS_PER_SQUARE = 50 };

static MovementNames name_movements(MovementSet movements, const char *separator)
{
    MovementNames names = {""};

    for (Movement movement = 0; movement < MOVEMENTS; movement++) {
        if (movements & MOVEMENT_BIT(movement)) {
            strlcat(names.text, *names.text ? separator : "", sizeof names.text);
            strlcat(names.text, movement_rules[movement].name, sizeof names.text);
        }
    }
    return names;
}

static void add_movement(FairyType *type, Movement movement)
{
    type->in_movement[movement] = ALL_SQUARES;
    for (Color color = WHITE; color < COLORS; color++) {
        for (Square from = 0; from < SQUARES; from++) {
            MoveMasks *masks = &type->masks[color][from];
            Bitboard reach = movement_reach(movement, color, from);

            masks->leaps |= movement_rules[movement].kind == LEAPER ? reach : 0;
            masks->captures |= movement_rules[movement].kind == PAWN_LIKE ? reach : 0;
            masks->advances |= movement_tables.advance[movement][color][from];
            masks->attacks |= reach;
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

static void add_type(PieceSet *piece_set, char letter, MovementSet movements)
{
    FairyType *type = &piece_set->types[piece_set->count++];

    memset(type, 0, sizeof *type);
    type->letter = letter;
    for (Movement movement = 0; movement < MOVEMENTS; movement++) {
        if (movements & MOVEMENT_BIT(movement))
            add_movement(type, movement);
    }
    type->value = estimate_value(type);
}

void piece_set_init(PieceSet *piece_set)
{
    static const MovementSet movements[FIRST_USER_TYPE] = {
        [PAWN] = MOVEMENT_BIT(MOVEMENT_PAWN),
        [KNIGHT] = MOVEMENT_BIT(MOVEMENT_KNIGHT),
        [BISHOP] = MOVEMENT_BIT(MOVEMENT_BISHOP),
        [ROOK] = MOVEMENT_BIT(MOVEMENT_ROOK),
        [QUEEN] = QUEEN_MOVEMENTS,
        [KING] = MOVEMENT_BIT(MOVEMENT_KING),
        [BEROLINA] = MOVEMENT_BIT(MOVEMENT_BEROLINA),
        [ARCHBISHOP] = MOVEMENT_BIT(MOVEMENT_BISHOP) | MOVEMENT_BIT(MOVEMENT_KNIGHT),
        [CHANCELLOR] = MOVEMENT_BIT(MOVEMENT_ROOK) | MOVEMENT_BIT(MOVEMENT_KNIGHT),
        [AMAZON] = QUEEN_MOVEMENTS | MOVEMENT_BIT(MOVEMENT_KNIGHT),
    };

    piece_set->count = 0;
    for (PieceType type = 0; type < FIRST_USER_TYPE; type++)
        add_type(piece_set, "PNBRQK.XACZ"[type], movements[type]);
    piece_set->types[BEROLINA].value = piece_set->types[PAWN].value;
}

static MovementSet movements_named(Word name)
{
    for (Movement movement = 0; movement < MOVEMENTS; movement++) {
        if (word_is_any_case(name, movement_rules[movement].name))
            return MOVEMENT_BIT(movement);
    }
    return word_is_any_case(name, "queen") ? QUEEN_MOVEMENTS : 0;
}

static bool read_movements(MovementSet *movements, const char *text, Error *error)
{
    do {
        const char *start = text_skip_spaces(text);
        Word name = {start, (int)strcspn(start, "+")};

        text = start + name.length;
        while (name.length > 0 && text_is_space(start[name.length - 1]))
            name.length--;
        if (!movements_named(name))
            return error_set(error, "'%.*s' is not a movement; choose from queen, %s",
                             WORD_SHOWN(name), name_movements(~0U, ", ").text);
        *movements |= movements_named(name);
    } while (*text++ == '+');
    return true;
}

bool piece_set_define(PieceSet *piece_set, const char *definition, Error *error)
{
    const char *start = text_skip_spaces(definition);
    const char *equals = *start ? text_skip_spaces(start + 1) : start;
    char letter = (char)toupper((unsigned char)*start);
    Piece namesake = piece_set_piece(piece_set, letter);
    MovementSet movements = 0;

    if (letter < 'A' || letter > 'Z' || *equals != '=')
        return error_set(error, "'%.40s' is not like W=knight+king", definition);
    if (namesake != NO_PIECE)
        return error_set(error, "%c already stands for %s", letter,
                         piece_set_describe(piece_set, piece_type(namesake)).text);
    if (!read_movements(&movements, equals + 1, error))
        return false;
    add_type(piece_set, letter, movements);
    return true;
}

Piece piece_set_piece(const PieceSet *piece_set, char letter)
{
    for (Piece piece = 0; piece < piece_of(WHITE, piece_set->count); piece++) {
        if (piece_set_letter(piece_set, piece) == letter)
            return piece;
    }
    return NO_PIECE;
}

char piece_set_letter(const PieceSet *piece_set, Piece piece)
{
    char letter = piece_set->types[piece_type(piece)].letter;

    return (char)(piece_color(piece) == WHITE ? letter : tolower(letter));
}

MovementNames piece_set_describe(const PieceSet *piece_set, PieceType type)
{
    MovementSet movements = 0;

    for (Movement movement = 0; movement < MOVEMENTS; movement++)
        movements |= piece_set->types[type].in_movement[movement] ? MOVEMENT_BIT(movement) : 0;
    return name_movements(movements, "+");
}
