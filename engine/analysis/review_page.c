#include "engine/analysis/review_page.h"

#include <inttypes.h>

#include "board/base/command.h"
#include "board/base/html.h"
#include "board/game/move_line.h"
#include "board/notation/diagram.h"
#include "board/notation/san.h"

enum { GRAPH_WIDTH = 900, GRAPH_HEIGHT = 200, MAX_TURNING_POINTS = 6, MAX_GRAPH_LABELS = 12 };

static const char style[] =
    ":root{color-scheme:light dark;--soft:#666;--rule:#ddd;--inaccuracy:#1d6fb8;"
    "--mistake:#b45f00;--blunder:#c62828}\n"
    "@media(prefers-color-scheme:dark){:root{--soft:#aaa;--rule:#444;--inaccuracy:#6cb4f0;"
    "--mistake:#f0a640;--blunder:#f27070}}\n"
    "body{font:16px/1.5 system-ui,sans-serif;max-width:58rem;margin:0 auto;padding:0 1rem 2rem;"
    "overflow-wrap:anywhere}\n"
    "article+article{border-top:1px solid var(--rule);margin-top:2.5rem;break-before:page}\n"
    "h1{font-size:1rem;font-weight:400;color:var(--soft);margin:1.5rem 0 0}\n"
    "h2{font-size:1.6rem;line-height:1.25;margin:1rem 0 0}h3{margin:1.6rem 0 .5rem}\n"
    "p{margin:.2rem "
    "0}.soft,thead,footer{color:var(--soft)}footer{margin-top:2rem;font-size:.85rem}\n"
    "table{border-collapse:collapse;margin:1rem 0}thead th{font-weight:400}\n"
    "th,td{padding:.25rem .6rem;text-align:right;border-bottom:1px solid var(--rule)}\n"
    "th:first-child{text-align:left;padding-left:0}td,thead th{white-space:nowrap}\n"
    "@media(max-width:32rem){table{font-size:.78rem}th,td{padding:.25rem}}\n"
    ".inaccuracy{color:var(--inaccuracy)}.mistake{color:var(--mistake)}"
    ".blunder{color:var(--blunder)}\n"
    ".graph{width:100%;overflow:visible}.graph text{fill:var(--soft);font-size:13px}\n"
    ".graph circle{fill:currentColor;stroke:#fff;stroke-width:1.5}\n"
    ".points{display:grid;grid-template-columns:repeat(auto-fill,minmax(16rem,1fr));gap:1.4rem}\n"
    "figure{margin:0;break-inside:avoid}figure:target{explorer:2px solid;explorer-offset:.4rem}\n"
    "figcaption{font-size:.92rem}.moves>*{white-space:nowrap}.moves a,.moves b{font-weight:700}\n";

const FileKind review_page_kind = {"a page of reviews", "<!doctype html>", "<title>Review of ",
                                   NULL};

typedef struct ReviewPage {
    FILE *file;
    const PgnGame *source;
    const Review *review;
    int64_t number;
    int turning_points[MAX_TURNING_POINTS]; /* Plies, the costliest first. */
    int turning_point_count;
} ReviewPage;

void review_page_begin(FILE *file, const char *title)
{
    fputs("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n<title>Review of ",
          file);
    html_write_text(file, title);
    fprintf(file, "</title>\n<style>\n%s</style>\n<h1>Review of ", style);
    html_write_text(file, title);
    fputs("</h1>\n", file);
}

void review_page_end(FILE *file)
{
    fputs("<footer>Reviewed by Torres " TORRES_VERSION ". Evaluations are in pawns, from White's "
          "side; #3 is mate in three. A red arrow is the move played, and a green one the better "
          "move.</footer>\n</html>\n",
          file);
}

static void choose_turning_points(ReviewPage *page)
{
    const ReviewedPly *plies = page->review->plies;
    int *chosen = page->turning_points;

    for (int ply = 0; ply < game_plies(page->review->game); ply++) {
        int at = page->turning_point_count;

        if (plies[ply].verdict == MOVE_SOUND)
            continue;
        page->turning_point_count = int_min(at + 1, MAX_TURNING_POINTS);
        for (; at > 0 && plies[chosen[at - 1]].lost_chances < plies[ply].lost_chances; at--) {
            if (at < MAX_TURNING_POINTS)
                chosen[at] = chosen[at - 1];
        }
        if (at < MAX_TURNING_POINTS)
            chosen[at] = ply;
    }
}

static bool is_turning_point(const ReviewPage *page, int ply)
{
    for (int i = 0; i < page->turning_point_count; i++) {
        if (page->turning_points[i] == ply)
            return true;
    }
    return false;
}

/* Opens an <a> in the verdict's colour, which leads to the move's diagram if it has one. */
static void open_link(const ReviewPage *page, int ply)
{
    fprintf(page->file, "<a class=\"%s\"", verdict_noun(page->review->plies[ply].verdict, 1));
    if (is_turning_point(page, ply))
        fprintf(page->file, " href=\"#game%" PRId64 "-ply%d\"", page->number, ply + 1);
    fputs(">", page->file);
}

static NumberedMove played_at(const ReviewPage *page, int ply)
{
    const Game *game = page->review->game;

    return move_line_numbered(game_position_at(game, ply), game_move_at(game, ply));
}

static EvaluationText evaluation_at(const ReviewPage *page, int ply)
{
    return evaluation_format_signed(page->review->plies[ply].analysis.evaluation);
}

/* ---- Heading and accuracy */

static void write_player(const ReviewPage *page, Color color)
{
    const char *name = pgn_known_tag(page->source, color_name(color));

    html_write_text(page->file, name ? name : color_name(color));
}

static void write_heading(const ReviewPage *page)
{
    static const char *const tags[] = {"Event", "Site", "Date", "ECO", "Opening"};

    fputs("<h2>", page->file);
    write_player(page, WHITE);
    fputs(" – ", page->file);
    write_player(page, BLACK);
    fprintf(page->file, "</h2>\n<p class=\"soft\">%s",
            page->source->result == RESULT_NONE ? "Unfinished" : result_text(page->source->result));
    for (int i = 0; i < LENGTH(tags); i++) {
        if (pgn_known_tag(page->source, tags[i])) {
            fputs(" · ", page->file);
            html_write_text(page->file, pgn_known_tag(page->source, tags[i]));
        }
    }
    fputs("</p>\n", page->file);
}

static void write_accuracy(const ReviewPage *page)
{
    fputs("<table><thead><tr><th>Player<th>Accuracy<th class=\"inaccuracy\">Inaccuracies"
          "<th class=\"mistake\">Mistakes<th class=\"blunder\">Blunders<tbody>\n",
          page->file);
    for (Color color = WHITE; color < COLORS; color++) {
        const SideReview *side = &page->review->sides[color];

        fputs("<tr><th>", page->file);
        write_player(page, color);
        if (side->judged_moves > 0)
            fprintf(page->file, "<td><b>%.1f%%</b>", side->accuracy);
        else
            fputs("<td>–", page->file);
        for (MoveVerdict verdict = MOVE_INACCURACY; verdict < MOVE_VERDICTS; verdict++)
            fprintf(page->file, "<td>%d", side->verdicts[verdict]);
        fputs("\n", page->file);
    }
    fputs("</table>\n", page->file);
}

/* ---- The graph */

static double graph_x(const ReviewPage *page, double ply)
{
    return GRAPH_WIDTH * ply / game_plies(page->review->game);
}

static double graph_y(const ReviewPage *page, int ply)
{
    return GRAPH_HEIGHT * (1 - page->review->plies[ply].analysis.evaluation.chances / 100);
}

static void write_move_numbers(const ReviewPage *page)
{
    int plies = game_plies(page->review->game);
    int step = plies <= 2 * MAX_GRAPH_LABELS ? 1 : 5 * (1 + plies / (10 * MAX_GRAPH_LABELS));

    for (int ply = 0; ply < plies; ply++) {
        const Position *position = game_position_at(page->review->game, ply);

        if (position->side == WHITE && position->fullmove_number % step == 0)
            fprintf(page->file, "<text x=\"%.1f\" y=\"%d\">%d</text>", graph_x(page, ply + 1),
                    GRAPH_HEIGHT + 17, position->fullmove_number);
    }
}

/* A strip that names the move when it is pointed at, and a dot if the move was bad. */
static void write_graph_move(const ReviewPage *page, int ply)
{
    MoveVerdict verdict = page->review->plies[ply].verdict;

    if (verdict != MOVE_SOUND) {
        open_link(page, ply);
        fprintf(page->file, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\"/>", graph_x(page, ply + 1),
                graph_y(page, ply + 1), 3 + (int)verdict);
    }
    fprintf(page->file,
            "<rect x=\"%.1f\" width=\"%.1f\" height=\"%d\" opacity=\"0\"><title>%s%s %s</title>"
            "</rect>%s\n",
            graph_x(page, ply + 0.5),
            graph_x(page, ply + 1 < game_plies(page->review->game) ? 1 : 0.5), GRAPH_HEIGHT,
            played_at(page, ply).text, verdict_sign(verdict), evaluation_at(page, ply + 1).text,
            verdict != MOVE_SOUND ? "</a>" : "");
}

static void write_graph(const ReviewPage *page)
{
    int plies = game_plies(page->review->game);

    fprintf(page->file,
            "<h3>White's winning chances</h3>\n<svg class=\"graph\" viewBox=\"0 0 %d %d\" "
            "text-anchor=\"middle\" aria-label=\"Evaluation graph\">\n"
            "<rect width=\"%d\" height=\"%d\" fill=\"#3a3a3a\"/>\n<path d=\"M0 %d",
            GRAPH_WIDTH, GRAPH_HEIGHT + 22, GRAPH_WIDTH, GRAPH_HEIGHT, GRAPH_HEIGHT);
    for (int ply = 0; ply <= plies; ply++)
        fprintf(page->file, " %.1f %.1f", graph_x(page, ply), graph_y(page, ply));
    fprintf(page->file,
            "V%dz\" fill=\"#ececec\"/>\n<path d=\"M0 0H%dV%dH0zM0 %dH%d\" fill=\"none\" "
            "stroke=\"#888\"/>\n",
            GRAPH_HEIGHT, GRAPH_WIDTH, GRAPH_HEIGHT, GRAPH_HEIGHT / 2, GRAPH_WIDTH);
    write_move_numbers(page);
    for (int ply = 0; ply < plies; ply++)
        write_graph_move(page, ply);
    fputs("</svg>\n", page->file);
}

/* ---- Turning points and moves */

static void write_line(const ReviewPage *page, const char *title, int ply, const Analysis *analysis)
{
    if (analysis->length == 0)
        return;
    fprintf(page->file, "<p><span class=\"soft\">%s</span> ", title);
    move_line_write(page->file, game_position_at(page->review->game, ply), analysis->line,
                    analysis->length);
    fputs("</p>", page->file);
}

static void write_turning_point(const ReviewPage *page, int ply)
{
    const ReviewedPly *reviewed = &page->review->plies[ply];
    Diagram diagram = diagram_of(game_position_at(page->review->game, ply));
    char label[64];

    snprintf(label, sizeof label, "The position before %s", played_at(page, ply).text);
    diagram.label = label;
    diagram_add_move(&diagram, game_move_at(page->review->game, ply), ARROW_RED);
    diagram_add_move(&diagram, reviewed->analysis.line[0], ARROW_GREEN);
    fprintf(page->file, "<figure id=\"game%" PRId64 "-ply%d\">\n", page->number, ply + 1);
    diagram_write_svg(page->file, &diagram);
    fprintf(page->file, "<figcaption><p><b class=\"%s\">%s%s</b> %s, from %s to %s. It %s.</p>",
            verdict_noun(reviewed->verdict, 1), played_at(page, ply).text,
            verdict_sign(reviewed->verdict), verdict_title(reviewed->verdict),
            evaluation_at(page, ply).text, evaluation_at(page, ply + 1).text,
            reviewed->reason.text);
    write_line(page, "Better:", ply, &reviewed->analysis);
    write_line(page, "It allows:", ply + 1, &reviewed->refutation);
    fputs("</figcaption></figure>\n", page->file);
}

static void write_turning_points(const ReviewPage *page)
{
    fputs("<h3>Turning points</h3>\n<div class=\"points\">\n", page->file);
    if (page->turning_point_count == 0)
        fputs("<p>Neither side went wrong.</p>\n", page->file);
    for (int ply = 0; ply < game_plies(page->review->game); ply++) {
        if (is_turning_point(page, ply))
            write_turning_point(page, ply);
    }
    fputs("</div>\n", page->file);
}

static void write_moves(const ReviewPage *page)
{
    const Game *game = page->review->game;

    fputs("<h3>Moves</h3>\n<p class=\"moves\">\n", page->file);
    for (int ply = 0; ply < game_plies(game); ply++) {
        const Position *position = game_position_at(game, ply);
        MoveVerdict verdict = page->review->plies[ply].verdict;

        fprintf(page->file, "<span title=\"%s\">", evaluation_at(page, ply + 1).text);
        if (verdict != MOVE_SOUND)
            open_link(page, ply);
        fprintf(page->file, "%s%s%s</span>\n",
                ply == 0 || position->side == WHITE
                    ? played_at(page, ply).text
                    : san_format(position, game_move_at(game, ply)).text,
                verdict_sign(verdict), verdict != MOVE_SOUND ? "</a>" : "");
    }
    fprintf(page->file, "<b>%s</b></p>\n", result_text(page->source->result));
}

void review_page_add(FILE *file, const PgnGame *source, const Review *review, int64_t number)
{
    ReviewPage page = {.file = file, .source = source, .review = review, .number = number};

    choose_turning_points(&page);
    fprintf(file, "<article id=\"game%" PRId64 "\">\n", number);
    write_heading(&page);
    if (game_plies(review->game) == 0) {
        fputs("<p>The game has no moves.</p>\n", file);
    } else {
        write_accuracy(&page);
        write_graph(&page);
        write_turning_points(&page);
        write_moves(&page);
    }
    fputs("</article>\n", file);
}
