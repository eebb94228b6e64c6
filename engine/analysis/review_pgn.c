#include "engine/analysis/review_pgn.h"

#include <stdio.h>
#include <stdlib.h>

#include "board/base/bytes.h"
#include "board/base/command.h"
#include "board/game/move_line.h"
#include "board/notation/san.h"

/*
 * Other people and programs write the same words that we do, so ours are signed. This tag says
 * that each move's first [%eval] is ours, and whether the accuracy tags are. Our sentences end in
 * "[%torres GLYPH CHECKSUM]", which also names the glyph that we added, or 0.
 */
#define REVIEW_TAG "TorresReview"
#define WITH_ACCURACY "eval, accuracy"
#define SIGNATURE "[%torres "

static const char *const accuracy_tags[COLORS] = {"WhiteAccuracy", "BlackAccuracy"};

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

/* Spaces do not count, as lines are filled anew whenever a game is saved. */
static unsigned checksum_of(const char *text, const char *end)
{
    char letters[512];
    size_t count = 0;

    for (; text < end && count < sizeof letters; text++) {
        if (!text_is_space(*text))
            letters[count++] = *text;
    }
    return bytes_crc32(letters, count) & 0xFFFF;
}

/* Passes over signed words at the start of a comment, and notes their glyph. */
static const char *skip_signed_words(const char *text, int *glyph)
{
    const char *signature = strstr(text, SIGNATURE);
    char *end = NULL;

    if (!signature)
        return text;

    long signed_glyph = strtol(signature + strlen(SIGNATURE), &end, 10);

    if (strtoul(end, &end, 16) != checksum_of(text, signature) || *end != ']')
        return text;
    *glyph = (int)signed_glyph;
    return end + 1;
}

static const char *skip_evaluation(const char *text)
{
    const char *end = strchr(text, ']');

    return end && strncmp(text_skip_spaces(text), "[%eval ", strlen("[%eval ")) == 0 ? end + 1
                                                                                     : text;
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

/* Returns the glyph that the verdict adds: none if the move has a person's judgement. */
static int add_glyphs(PgnGame *out, MoveNotes notes, MoveVerdict verdict, int old_glyph)
{
    bool is_judged = false;

    for (const PgnItem *item = notes.first; item < notes.end; item++) {
        if (item->kind == PGN_GLYPH && item->depth == 0 &&
            (!old_glyph || item->number != old_glyph)) {
            pgn_add_glyph(out, item->number);
            is_judged |= item->number >= GLYPH_GOOD && item->number <= GLYPH_DUBIOUS;
        }
    }
    if (verdict == MOVE_SOUND || is_judged)
        return 0;
    pgn_add_glyph(out, verdict_glyph(verdict));
    return verdict_glyph(verdict);
}

/* Signs what the comment holds from `start` on. */
static void sign(TextBuffer *comment, size_t start, int glyph)
{
    const char *text = text_buffer_text(comment);
    char signature[40];

    snprintf(signature, sizeof signature, " %s%d %04x]", SIGNATURE, glyph,
             checksum_of(text + start, text + comment->length));
    text_buffer_add(comment, signature);
}

static void add_verdict(TextBuffer *comment, const Position *position, const ReviewedPly *reviewed)
{
    Position shown = position[1];
    char text[192];

    snprintf(text, sizeof text, " %s. %s was best. This %s", verdict_title(reviewed->verdict),
             san_format(position, reviewed->analysis.line[0]).text, reviewed->reason.text);
    text_buffer_add(comment, text);
    for (int i = 0; i < reviewed->reason.plies; i++) {
        Move move = reviewed->refutation.line[i];

        text_buffer_add(comment, i == 0 ? ": " : " ");
        text_buffer_add(comment, i == 0 || shown.side == WHITE
                                     ? move_line_numbered(&shown, move).text
                                     : san_format(&shown, move).text);
        position_play(&shown, move);
    }
    text_buffer_add(comment, ".");
}

static void start_comment(Annotator *annotator, int ply, int glyph)
{
    const ReviewedPly *reviewed = &annotator->review->plies[ply];
    TextBuffer *comment = &annotator->comment;

    text_buffer_clear(comment);
    text_buffer_add(comment, "[%eval ");
    text_buffer_add(comment, evaluation_format(reviewed[1].analysis.evaluation).text);
    text_buffer_add(comment, "]");
    if (reviewed->verdict != MOVE_SOUND) {
        size_t start = comment->length;

        add_verdict(comment, game_position_at(annotator->review->game, ply), reviewed);
        sign(comment, start, glyph);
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
    TextBuffer others = {0};
    int old_glyph = 0;

    for (; item < notes.end && item->depth == 0; item++) {
        if (item->kind != PGN_COMMENT)
            continue;

        const char *text = pgn_comment(annotator->source, item);

        if (others.length == 0 && pgn_tag(annotator->source, REVIEW_TAG))
            text = skip_signed_words(skip_evaluation(text), &old_glyph);
        text_buffer_add_char(&others, ' ');
        text_buffer_add(&others, text);
    }
    start_comment(annotator, ply, add_glyphs(annotator->out, notes, reviewed->verdict, old_glyph));
    text_buffer_add(&annotator->comment, text_buffer_text(&others));
    annotator->comment.failed |= others.failed;
    text_buffer_release(&others);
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

static bool owns_accuracy_tags(const PgnGame *source)
{
    const char *review = pgn_tag(source, REVIEW_TAG);

    return (review && strcmp(review, WITH_ACCURACY) == 0) ||
           (!pgn_tag(source, accuracy_tags[WHITE]) && !pgn_tag(source, accuracy_tags[BLACK]));
}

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
        if (owns_accuracy_tags(annotator->source))
            pgn_set_tag(annotator->out, accuracy_tags[color], text);
        snprintf(text, sizeof text, "%s%s %.1f%%",
                 comment->length ? "; " : "Accuracy: ", color_name(color), side->accuracy);
        text_buffer_add(comment, text);
        for (MoveVerdict verdict = MOVE_INACCURACY; verdict < MOVE_VERDICTS; verdict++) {
            snprintf(text, sizeof text, ", %d %s", side->verdicts[verdict],
                     verdict_noun(verdict, side->verdicts[verdict]));
            text_buffer_add(comment, text);
        }
    }
    if (comment->length > 0)
        sign(comment, 0, 0);
    pgn_add_comment(annotator->out, text_buffer_text(comment));
}

/* A review that was stopped gives what was found so far, but no accuracy. */
void review_to_pgn(PgnGame *out, const PgnGame *source, const Review *review)
{
    Annotator annotator = {out, source, review, {0}};

    pgn_copy_header(out, source);
    if (!pgn_tag(source, "Annotator"))
        pgn_set_tag(out, "Annotator", "Torres " TORRES_VERSION);
    if (review->complete) {
        pgn_set_tag(out, REVIEW_TAG, owns_accuracy_tags(source) ? WITH_ACCURACY : "eval");
        add_accuracy(&annotator);
    }
    for (int i = 0, ply = 0; i < source->item_count; i++) {
        const PgnItem *item = &source->items[i];
        int no_glyph = 0;

        if (ply == 0 && review->complete && item->kind == PGN_COMMENT)
            pgn_add_comment(out, skip_signed_words(pgn_comment(source, item), &no_glyph));
        else
            pgn_add_item(out, source, item);
        if (pgn_item_is_main_move(item) && review->plies[++ply].analysis.done) {
            MoveNotes notes = notes_from(source, i + 1);

            annotate_move(&annotator, ply - 1, notes);
            i += (int)(notes.end - notes.first);
        }
    }
    text_buffer_release(&annotator.comment);
}
