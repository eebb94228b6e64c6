#include "board/notation/diagram.h"

#include <ctype.h>
#include <math.h>

#include "board/base/html.h"

enum { SIDE = 40, MARGIN = 14 }; /* Of a square, and for the coordinates. */

/* An outline to fill, and lines on it in the opposite colour, within one square. */
typedef struct PieceShape {
    const char *outline, *detail;
} PieceShape;

static const PieceShape shapes[PIECE_TYPES] = {
    [PAWN] = {"M11 35v-3q6-3 6.5-11H15v-2.5h2.5a5 5 0 1 1 5 0H25V21h-2.5q.5 8 6.5 11v3z", ""},
    [KNIGHT] = {"M11 35q0-7 8-12l1-4-6 3-3 3-5-3 1-3 7-9V5l4 3 2-3 2 4q11 4 10 26z",
                "M14.5 14.5l1-1M24 13q5 5 5 18"},
    [BISHOP] = {"M9 35v-3l7-2-1-4q-7-7 3.5-16a2.6 2.6 0 1 1 3 0Q32 19 25 26l-1 4 7 2v3z",
                "M23 14l-3.5 6M16.5 26h7M17.5 30h5"},
    [ROOK] = {"M9 35v-4l4-3 1-12-3-3V7h4v3h3V7h4v3h3V7h4v6l-3 3 1 12 4 3v4z",
              "M15 16h10M14.5 28h11"},
    [QUEEN] = {"M10 35l1-7L6 14a2 2 0 1 1 1 0l6 8V10a2 2 0 1 1 1 0l4 11 1.5-13a2 2 0 1 1 1 0"
               "L22 21l4-11a2 2 0 1 1 1 0v12l6-8a2 2 0 1 1 1 0l-5 14 1 7z",
               "M12.5 28h15M12 31.5h16"},
    [KING] = {"M11 35v-7C1 19 9 11 17 17l1.7-4V9.5H16V7h2.7V4h2.6v3H24v2.5h-2.7V13"
              "l1.7 4c8-6 16 2 6 11v7z",
              "M12.5 28h15M12.5 31.5h15M20 18v10"}};

typedef struct SvgPoint {
    int x, y;
} SvgPoint;

Diagram diagram_of(const Position *position)
{
    Diagram diagram = {.files = position->geometry->files, .ranks = position->geometry->ranks};

    for (Square square = 0; square < SQUARES; square++)
        diagram.letters[square] = piece_letter(piece_at(position, square));
    return diagram;
}

void diagram_add_move(Diagram *diagram, Move move, ArrowColor color)
{
    bool king_moves = move_kind(move) == MOVE_CASTLE && castle_king_target(move) != move_from(move);

    if (move != NO_MOVE && diagram->arrow_count < MAX_DIAGRAM_ARROWS)
        diagram->arrows[diagram->arrow_count++] =
            (Arrow){move_from(move), king_moves ? castle_king_target(move) : move_to(move), color};
}

/* The top left of a square. */
static SvgPoint corner_of(const Diagram *diagram, Square square)
{
    int file = square_file(square);
    int rank = square_rank(square);

    return (SvgPoint){SIDE * (diagram->flipped ? diagram->files - 1 - file : file),
                      SIDE * (diagram->flipped ? rank : diagram->ranks - 1 - rank)};
}

static void write_piece(FILE *file, char letter, SvgPoint at)
{
    bool is_white = isupper((unsigned char)letter);
    const char *fill = is_white ? "#fff" : "#222";
    const char *ink = is_white ? "#222" : "#fff";
    PieceType type = piece_type(piece_from_letter(letter));

    fprintf(file, "<g transform=\"translate(%d %d)\" stroke=\"#111\" fill=\"%s\">", at.x, at.y,
            fill);
    if (type == NO_TYPE)
        fprintf(file,
                "<circle cx=\"20\" cy=\"20\" r=\"14\"/><text x=\"20\" y=\"26.5\" "
                "font-size=\"19\" font-weight=\"bold\" stroke=\"none\" fill=\"%s\">%c</text>",
                ink, toupper((unsigned char)letter));
    else
        fprintf(file, "<path d=\"%s\"/>", shapes[type].outline);
    if (type != NO_TYPE && *shapes[type].detail)
        fprintf(file, "<path d=\"%s\" fill=\"none\" stroke=\"%s\"/>", shapes[type].detail, ink);
    fputs("</g>\n", file);
}

static void write_square(FILE *file, const Diagram *diagram, Square square)
{
    SvgPoint at = corner_of(diagram, square);
    bool is_dark = bitboard_has(DARK_SQUARES, square);
    bool is_marked = bitboard_has(diagram->marks, square);

    if (is_dark || is_marked)
        fprintf(file, "<path d=\"M%d %dh%dv%dh-%dz\" fill=\"%s\"/>", at.x, at.y, SIDE, SIDE, SIDE,
                !is_marked ? "#bfa07c"
                : is_dark  ? "#cdbb52"
                           : "#efe388");
    if (isalpha((unsigned char)diagram->letters[square]))
        write_piece(file, diagram->letters[square], at);
}

static void write_coordinates(FILE *file, const Diagram *diagram)
{
    fputs("<g font-size=\"10\" fill=\"#777\">", file);
    for (int i = 0; i < diagram->files; i++)
        fprintf(file, "<text x=\"%d\" y=\"%d\">%c</text>",
                corner_of(diagram, square_at(i, 0)).x + SIDE / 2, diagram->ranks * SIDE + 11,
                'a' + i);
    for (int i = 0; i < diagram->ranks; i++)
        fprintf(file, "<text x=\"%d\" y=\"%d\">%d</text>", -MARGIN / 2,
                corner_of(diagram, square_at(0, i)).y + SIDE / 2 + 4, i + 1);
    fputs("</g>\n", file);
}

/* Drawn pointing right from the origin, then turned into place. */
static void write_arrow(FILE *file, const Diagram *diagram, Arrow arrow)
{
    static const char *const colors[] = {"#15803d", "#c62828", "#1d5fb8"};
    SvgPoint from = corner_of(diagram, arrow.from);
    SvgPoint to = corner_of(diagram, arrow.to);
    double degrees = atan2(to.y - from.y, to.x - from.x) * 45 / atan(1);

    fprintf(file,
            "<path transform=\"translate(%d %d) rotate(%.0f)\" d=\"M9-3H%.0fv-6l15 9-15 9v-6H9z\" "
            "fill=\"%s\" opacity=\".8\"/>\n",
            from.x + SIDE / 2, from.y + SIDE / 2, degrees, hypot(to.x - from.x, to.y - from.y) - 18,
            colors[arrow.color]);
}

void diagram_write_svg(FILE *file, const Diagram *diagram)
{
    int width = diagram->files * SIDE;
    int height = diagram->ranks * SIDE;

    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" viewBox=\"%d -1 %d %d\" "
            "font-family=\"sans-serif\" text-anchor=\"middle\" stroke-width=\"1.2\" "
            "stroke-linejoin=\"round\" stroke-linecap=\"round\" role=\"img\" aria-label=\"",
            -MARGIN, width + MARGIN + 1, height + MARGIN + 1);
    html_write_text(file, diagram->label ? diagram->label : "Chess diagram");
    fprintf(file, "\">\n<rect width=\"%d\" height=\"%d\" fill=\"#f1e6d0\" stroke=\"#555\"/>\n",
            width, height);
    for (int rank = 0; rank < diagram->ranks; rank++) {
        for (int i = 0; i < diagram->files; i++)
            write_square(file, diagram, square_at(i, rank));
    }
    write_coordinates(file, diagram);
    for (int i = 0; i < diagram->arrow_count; i++)
        write_arrow(file, diagram, diagram->arrows[i]);
    fputs("</svg>\n", file);
}
