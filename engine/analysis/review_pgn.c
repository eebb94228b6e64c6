#include "engine/analysis/review_pgn.h"

#include <stdio.h>

#include "board/notation/san.h"

#define SUMMARY_START "Accuracy: "
#define VERDICT_END " was best."

typedef struct Annotator {
    PgnGame *out;
    const PgnGame *source;
    const Review *review;
    TextBuffer comment;
} Annotator;

/* The items after one main-line move and before the next. */
typedef struct MoveNotes {
    const PgnItem *first, *end;
} MoveNotes;

static MoveNotes notes_from(const PgnGame *source, int index)
{
    int end = index;

    while (end < source->item_count && !pgn_item_is_main_move(&source->items[end]))
        end++;
    return (MoveNotes){source->items + index, source->items + end};
}

/* ---- What an earlier review left */

/* The length of a sentence like "Blunder. Nf3 was best." at the start of the text, or 0. */
static size_t old_verdict_length(const char *text)
{
    const char *at = text;
    Word title = word_next(&at);

    for (MoveVerdict verdict = MOVE_INACCURACY; verdict < MOVE_VERDICTS && title.length > 1;
         verdict++) {
        if (word_is((Word){title.start, title.length - 1}, verdict_title(verdict)) &&
            word_next(&at).length && word_is(word_next(&at), "was") &&
            word_is(word_next(&at), "best."))
            return (size_t)(at - text);
    }
    return 0;
}

/* Adds a comment without its evaluation and verdict, and says whether it had a verdict. */
static bool add_own_words(TextBuffer *comment, const char *text)
{
    bool had_verdict = false;

    text_buffer_add_char(comment, ' ');
    while (*text) {
        size_t verdict = *text >= 'A' && *text <= 'Z' ? old_verdict_length(text) : 0;

        if (strncmp(text, "[%eval", strlen("[%eval")) == 0 && strchr(text, ']'))
            text = strchr(text, ']') + 1;
        else if (verdict)
            text += verdict;
        else
            text_buffer_add_char(comment, *text++);
        had_verdict |= verdict > 0;
    }
    return had_verdict;
}

static bool has_variation(MoveNotes notes, Move move)
{
    bool awaits_first_move = false;

    for (const PgnItem *item = notes.first; item < notes.end; item++) {
        if (awaits_first_move && item->kind == PGN_MOVE && item->move == move)
            return true;
        if (item->kind == PGN_OPEN || item->kind == PGN_MOVE)
            awaits_first_move = item->kind == PGN_OPEN && item->depth == 1;
    }
    return false;
}

/* ---- One move */

static void add_glyphs(PgnGame *out, MoveNotes notes, MoveVerdict verdict, bool had_verdict)
{
    bool is_judged = false;

    for (const PgnItem *item = notes.first; item < notes.end; item++) {
        bool judges = item->number >= GLYPH_GOOD && item->number <= GLYPH_DUBIOUS;

        if (item->kind == PGN_GLYPH && item->depth == 0 && !(judges && had_verdict)) {
            pgn_add_glyph(out, item->number);
            is_judged |= judges;
        }
    }
    if (verdict != MOVE_SOUND && !is_judged)
        pgn_add_glyph(out, verdict_glyph(verdict));
}

static void add_evaluation(TextBuffer *comment, Evaluation evaluation)
{
    text_buffer_add(comment, "[%eval ");
    text_buffer_add(comment, evaluation_format(evaluation).text);
    text_buffer_add(comment, "]");
}

static void start_comment(Annotator *annotator, int ply)
{
    const ReviewedPly *reviewed = &annotator->review->plies[ply];
    const Position *position = game_position_at(annotator->review->game, ply);
    TextBuffer *comment = &annotator->comment;

    text_buffer_clear(comment);
    add_evaluation(comment, reviewed[1].analysis.evaluation);
    if (reviewed->verdict != MOVE_SOUND) {
        text_buffer_add(comment, " ");
        text_buffer_add(comment, verdict_title(reviewed->verdict));
        text_buffer_add(comment, ". ");
        text_buffer_add(comment, san_format(position, reviewed->analysis.line[0]).text);
        text_buffer_add(comment, VERDICT_END);
    }
}

static void add_better_line(PgnGame *out, const Analysis *analysis)
{
    pgn_open_variation(out);
    for (int i = 0; i < analysis->length; i++)
        pgn_add_move(out, analysis->line[i]);
    pgn_close_variation(out);
}

/* Some programs show one comment a move, so those before the first variation are joined. */
static void annotate_move(Annotator *annotator, int ply, MoveNotes notes)
{
    const ReviewedPly *reviewed = &annotator->review->plies[ply];
    const PgnItem *item = notes.first;
    bool had_verdict = false;

    start_comment(annotator, ply);
    for (; item < notes.end && item->depth == 0; item++) {
        if (item->kind == PGN_COMMENT)
            had_verdict |= add_own_words(&annotator->comment, pgn_comment(annotator->source, item));
    }
    add_glyphs(annotator->out, notes, reviewed->verdict, had_verdict);
    pgn_add_comment(annotator->out, text_buffer_text(&annotator->comment));
    if (annotator->comment.failed)
        annotator->out->failure = "out of memory";
    if (reviewed->verdict != MOVE_SOUND && !has_variation(notes, reviewed->analysis.line[0]))
        add_better_line(annotator->out, &reviewed->analysis);
    for (; item < notes.end; item++) {
        if (item->kind != PGN_GLYPH || item->depth > 0)
            pgn_add_item(annotator->out, annotator->source, item);
    }
}

/* ---- The whole game */

static void add_accuracy(Annotator *annotator)
{
    TextBuffer *comment = &annotator->comment;

    text_buffer_clear(comment);
    for (Color color = WHITE; color < COLORS; color++) {
        const SideReview *side = &annotator->review->sides[color];
        char text[64];

        if (side->judged_moves == 0)
            continue;
        snprintf(text, sizeof text, "%.1f", side->accuracy);
        pgn_set_tag(annotator->out, color == WHITE ? "WhiteAccuracy" : "BlackAccuracy", text);
        snprintf(text, sizeof text, "%s%s %.1f%%", comment->length ? "; " : SUMMARY_START,
                 color_name(color), side->accuracy);
        text_buffer_add(comment, text);
        for (MoveVerdict verdict = MOVE_INACCURACY; verdict < MOVE_VERDICTS; verdict++) {
            snprintf(text, sizeof text, ", %d %s", side->verdicts[verdict],
                     verdict_noun(verdict, side->verdicts[verdict]));
            text_buffer_add(comment, text);
        }
    }
    pgn_add_comment(annotator->out, text_buffer_text(comment));
}

static bool is_old_summary(const PgnGame *source, const PgnItem *item)
{
    return item->kind == PGN_COMMENT &&
           (pgn_tag(source, "WhiteAccuracy") || pgn_tag(source, "BlackAccuracy")) &&
           strncmp(pgn_comment(source, item), SUMMARY_START, strlen(SUMMARY_START)) == 0;
}

static void copy_header(PgnGame *out, const PgnGame *source)
{
    pgn_clear(out);
    for (int i = 0; i < source->tag_count; i++)
        pgn_set_tag(out, pgn_tag_at(source, i).name, pgn_tag_at(source, i).value);
    pgn_set_start(out, &source->start, source->variant);
    out->result = source->result;
}

/* A game that Ctrl-C cut short gets what was found so far, but no accuracy. */
void review_to_pgn(PgnGame *out, const PgnGame *source, const Review *review)
{
    Annotator annotator = {out, source, review, {0}};

    copy_header(out, source);
    if (!pgn_tag(source, "Annotator"))
        pgn_set_tag(out, "Annotator", "Torres " TORRES_VERSION);
    if (review->complete)
        add_accuracy(&annotator);
    for (int i = 0, ply = 0; i < source->item_count; i++) {
        const PgnItem *item = &source->items[i];

        if (ply > 0 || !review->complete || !is_old_summary(source, item))
            pgn_add_item(out, source, item);
        if (pgn_item_is_main_move(item) && review->plies[++ply].analysis.done) {
            MoveNotes notes = notes_from(source, i + 1);

            annotate_move(&annotator, ply - 1, notes);
            i += (int)(notes.end - notes.first);
        }
    }
    text_buffer_release(&annotator.comment);
}
