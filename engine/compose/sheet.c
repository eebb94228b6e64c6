#include "engine/compose/sheet.h"

#include "board/base/html.h"
#include "board/fairy/fen.h"
#include "board/fairy/san.h"
#include "board/notation/diagram.h"

static const char style[] =
    "body{font:16px/1.4 Georgia,serif;color:#111;background:#fff;max-width:56em;margin:2em auto;"
    "padding:0 1em}\n"
    "h1,h2{font-weight:normal;margin:0 0 .3em}\n"
    "main{display:grid;grid-template-columns:repeat(auto-fill,minmax(15em,1fr));gap:1.5em}\n"
    "figure{margin:0;break-inside:avoid}\n"
    "figcaption{margin-left:4%}\n"
    "small{display:block;color:#555;overflow-wrap:anywhere}\n"
    "svg{display:block;width:100%}\n"
    "section{break-before:page;margin-top:3em}\n"
    "li{margin:.4em 0;break-inside:avoid}\n"
    "ol{padding-left:4em}li::marker{content:'No.\\a0' counter(list-item) '\\2003'}\n"
    "@page{margin:15mm}\n"
    "@media print{body{font-size:11pt;margin:0;padding:0}"
    "main{grid-template-columns:repeat(3,1fr)}section{margin:0}}\n";

const FileKind sheet_kind = {"a sheet of problems", "<!DOCTYPE html>", "<title>Mate in ", NULL};

static bool uses_type(const Problem *problems, int count, PieceType type)
{
    for (int i = 0; i < count; i++) {
        for (Bitboard pieces = fairy_occupied(&problems[i].position); pieces;) {
            if (fairy_type_at(&problems[i].position, bitboard_pop(&pieces)) == type)
                return true;
        }
    }
    return false;
}

/* Explains the fairy pieces that appear. */
static void write_legend(FILE *out, const Problem *problems, int count)
{
    const PieceSet *piece_set = problems[0].position.piece_set;

    for (PieceType type = BEROLINA; type < piece_set->count; type++) {
        if (uses_type(problems, count, type))
            fprintf(out, "<br><b>%c</b> moves as %s.\n", piece_set->types[type].letter,
                    type == BEROLINA ? "a pawn, but steps diagonally and captures straight ahead"
                                     : piece_set_describe(piece_set, type).text);
    }
}

/* What a diagram cannot show. */
static void write_rights(FILE *out, const FairyPosition *position)
{
    for (Bitboard rooks = position->castling_rooks; rooks;)
        fprintf(out, "The rook on %s may castle. ", square_name(bitboard_pop(&rooks)).text);
    if (position->en_passant != NO_SQUARE)
        fprintf(out, "The pawn on %s may be taken en passant. ",
                square_name(position->en_passant_victim).text);
}

static void write_problem(FILE *out, const Problem *problem, int number)
{
    const FairyPosition *position = &problem->position;
    FenText fen = fairy_fen_format(position);
    Diagram diagram = {.files = position->geometry->files,
                       .ranks = position->geometry->ranks,
                       .flipped = position->side == BLACK,
                       .label = fen.text};

    for (Square square = 0; square < SQUARES; square++)
        diagram.letters[square] = piece_set_letter(position->piece_set, position->pieces[square]);
    fputs("<figure>\n", out);
    diagram_write_svg(out, &diagram);
    fprintf(out, "<figcaption><b>%d.</b> %s to play<small>", number, color_name(position->side));
    write_rights(out, position);
    html_write_text(out, problem->source);
    fputs("</small></figcaption>\n</figure>\n", out);
}

static void write_solution(FILE *out, const Problem *problem)
{
    FairyPosition position = problem->position;

    fputs("<li>", out);
    for (int ply = 0; ply < problem->line.plies; ply++) {
        MoveText san = fairy_san_format(&position, problem->line.moves[ply]);

        if (ply == 0)
            fprintf(out, "<b>1.%s&nbsp;%s!</b>", position.side == WHITE ? "" : "..", san.text);
        else if (position.side == WHITE)
            fprintf(out, " %d.&nbsp;%s", (ply + 1) / 2 + 1, san.text);
        else
            fprintf(out, " %s", san.text);
        fairy_play(&position, problem->line.moves[ply]);
    }
    fprintf(out, "<small>%s</small></li>\n", fairy_fen_format(&problem->position).text);
}

void sheet_write(FILE *out, const Problem *problems, int count, int length)
{
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
            "<title>Mate in %d</title>\n<style>\n%s</style>\n<h1>Mate in %d</h1>\n"
            "<p>Each problem has one key, and it is no capture, check or promotion.\n"
            "Castling and en passant are allowed only where a caption says so.\n",
            length, style, length);
    if (count > 0)
        write_legend(out, problems, count);
    fputs("</p>\n<main>\n", out);
    for (int i = 0; i < count; i++)
        write_problem(out, &problems[i], i + 1);
    fputs("</main>\n<section>\n<h2>Solutions</h2>\n"
          "<p>The key, then the play against a defence that holds out longest.</p>\n<ol>\n",
          out);
    for (int i = 0; i < count; i++)
        write_solution(out, &problems[i]);
    fputs("</ol>\n</section>\n</html>\n", out);
}
