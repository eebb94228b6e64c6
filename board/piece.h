/* Colours, pieces and squares. */
#pragma once

#include "board/base/compiler.h"

typedef int Color;
enum { WHITE, BLACK, COLORS };

typedef int PieceType;
enum { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, PIECE_TYPES, NO_TYPE = PIECE_TYPES };

/* A type and a colour. The type of NO_PIECE is NO_TYPE. */
typedef int Piece;
enum { PIECES = 12, NO_PIECE = PIECES };

/* a1 is 0, b1 is 1 and h8 is 63. A smaller board keeps these numbers and leaves gaps. */
typedef int Square;
enum { SQUARES = 64, NO_SQUARE = SQUARES };

enum { FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H, FILES, RANKS = FILES };

static inline Color opponent_of(Color color)
{
    return color ^ 1;
}

static inline Piece piece_of(Color color, PieceType type)
{
    return type << 1 | color;
}

static inline PieceType piece_type(Piece piece)
{
    return piece >> 1;
}

static inline Color piece_color(Piece piece)
{
    return piece & 1;
}

/* The usual count. Stored networks depend on it. */
static inline int piece_worth_in_pawns(PieceType type)
{
    static const int worth[PIECE_TYPES + 1] = {1, 3, 3, 5, 9};

    return worth[type];
}

/* As in a FEN: upper case for White, and '.' for NO_PIECE. */
static inline char piece_letter(Piece piece)
{
    return "PpNnBbRrQqKk."[piece];
}

/* NO_PIECE if the letter names none. */
static inline Piece piece_from_letter(char letter)
{
    Piece piece = 0;

    while (piece < PIECES && piece_letter(piece) != letter)
        piece++;
    return piece;
}

static inline const char *color_name(Color color)
{
    return color == WHITE ? "White" : "Black";
}

static inline const char *piece_type_name(PieceType type)
{
    static const char *const names[] = {"pawn", "knight", "bishop", "rook", "queen", "king"};

    return names[type];
}

/* Files and ranks count from 0. */
static inline Square square_at(int file, int rank)
{
    return rank * FILES + file;
}

static inline int square_file(Square square)
{
    return square & 7;
}

static inline int square_rank(Square square)
{
    return square >> 3;
}

/* In king moves. */
static inline int square_distance(Square a, Square b)
{
    return int_max(__builtin_abs(square_file(a) - square_file(b)),
                   __builtin_abs(square_rank(a) - square_rank(b)));
}

/* What one step of a pawn adds to its square. */
static inline int pawn_step(Color color)
{
    return color == WHITE ? FILES : -FILES;
}

/* Returned by value, to be used in place: printf("%s", square_name(square).text). */
typedef struct SquareName {
    char text[3];
} SquareName;

static inline SquareName square_name(Square square)
{
    return (SquareName){{(char)('a' + square_file(square)), (char)('1' + square_rank(square))}};
}

/* Reads the first two characters of a string; NO_SQUARE unless they are like "e4". */
static inline Square square_from_name(const char *text)
{
    if (text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8')
        return NO_SQUARE;
    return square_at(text[0] - 'a', text[1] - '1');
}
