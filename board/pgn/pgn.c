#include "board/pgn/pgn.h"

#include <assert.h>
#include <stdlib.h>

#include "board/base/memory.h"
#include "board/notation/san.h"

static const char out_of_memory[] = "out of memory";

void pgn_clear(PgnGame *pgn)
{
    pgn->result = RESULT_NONE;
    pgn->item_count = pgn->tag_count = pgn->depth = pgn->main_line.plies = 0;
    pgn->failure = NULL;
    text_buffer_clear(&pgn->strings);
    if (!pgn->usual_start.geometry)
        position_start(&pgn->usual_start);
    pgn_set_start(pgn, &pgn->usual_start, VARIANT_CHESS);
}

void pgn_release(PgnGame *pgn)
{
    free(pgn->items);
    free(pgn->variations);
    text_buffer_release(&pgn->strings);
    *pgn = (PgnGame){0};
}

/* Returns where the string is kept, which means nothing after a failure. */
static int keep(PgnGame *pgn, const char *text)
{
    size_t offset = pgn->strings.length;
    size_t size = strlen(text) + 1;

    if (offset + size > PGN_MAX_TEXT_BYTES)
        pgn->failure = "the game has more than 16 MiB of tags and comments";
    else
        text_buffer_add_bytes(&pgn->strings, text, size);
    if (pgn->strings.failed)
        pgn->failure = out_of_memory;
    if (!pgn->failure && memchr(text, 0xC2, size)) /* The writer sees to the ASCII ones. */
        text_blank_controls(pgn->strings.text + offset);
    return (int)offset;
}

PgnTag pgn_tag_at(const PgnGame *pgn, int index)
{
    const char *strings = text_buffer_text(&pgn->strings);

    return (PgnTag){strings + pgn->tag_names[index], strings + pgn->tag_values[index]};
}

/* The same in any case. */
static unsigned hash_of(const char *name)
{
    unsigned hash = 0;

    for (; *name; name++)
        hash = hash * 31 + (unsigned)(*name | ('a' ^ 'A'));
    return hash;
}

int pgn_tag_index(const PgnGame *pgn, const char *name)
{
    unsigned hash = hash_of(name);

    for (int i = 0; i < pgn->tag_count; i++) {
        if (pgn->tag_hashes[i] == hash && pgn_names_match(pgn_tag_at(pgn, i).name, name))
            return i;
    }
    return pgn->tag_count;
}

const char *pgn_tag(const PgnGame *pgn, const char *name)
{
    int index = pgn_tag_index(pgn, name);

    return index < pgn->tag_count ? pgn_tag_at(pgn, index).value : NULL;
}

const char *pgn_known_tag(const PgnGame *pgn, const char *name)
{
    const char *value = pgn_tag(pgn, name);

    return value && value[strspn(value, "?.- ")] ? value : NULL;
}

void pgn_remove_tag(PgnGame *pgn, const char *name)
{
    int index = pgn_tag_index(pgn, name);

    if (index == pgn->tag_count)
        return;
    pgn->tag_count--;
    pgn->tag_hashes[index] = pgn->tag_hashes[pgn->tag_count];
    pgn->tag_names[index] = pgn->tag_names[pgn->tag_count];
    pgn->tag_values[index] = pgn->tag_values[pgn->tag_count];
}

bool pgn_set_tag(PgnGame *pgn, const char *name, const char *value)
{
    int index = pgn_tag_index(pgn, name);
    bool agrees = index == pgn->tag_count || strcmp(pgn_tag_at(pgn, index).value, value) == 0;
    int name_offset = keep(pgn, name);
    int value_offset = keep(pgn, value);

    if (index == PGN_MAX_TAGS)
        pgn->failure = "the game has more than 256 tags";
    if (pgn->failure)
        return agrees;
    pgn->tag_hashes[index] = hash_of(name);
    pgn->tag_names[index] = name_offset;
    pgn->tag_values[index] = value_offset;
    pgn->tag_count = int_max(pgn->tag_count, index + 1);
    return agrees;
}

void pgn_set_start(PgnGame *pgn, const Position *start, Variant variant)
{
    assert(pgn_plies(pgn) == 0);
    pgn->start = pgn->main_line.positions[0] = *start;
    pgn->variant = variant;
}

/* NULL after a failure. */
static PgnItem *add_item(PgnGame *pgn, PgnItemKind kind, int number)
{
    if (pgn->item_count == PGN_MAX_ITEMS)
        pgn->failure = "the game has more than a million moves and notes";
    if (pgn->failure)
        return NULL;
    if ((size_t)pgn->item_count == pgn->item_capacity) {
        PgnItem *items =
            memory_grow(pgn->items, &pgn->item_capacity, pgn->item_capacity + 1, sizeof *items);

        if (!items) {
            pgn->failure = out_of_memory;
            return NULL;
        }
        pgn->items = items;
    }
    pgn->items[pgn->item_count] = (PgnItem){.kind = kind, .depth = pgn->depth, .number = number};
    return &pgn->items[pgn->item_count++];
}

void pgn_add_move(PgnGame *pgn, Move move)
{
    PgnLine *line = pgn->depth ? &pgn->variations[pgn->depth - 1] : &pgn->main_line;
    const Position *before = &line->positions[line->plies & 1];
    Position *after = &line->positions[~line->plies & 1];

    if (line->plies == MAX_GAME_PLIES)
        pgn->failure = "the game is longer than 250000 plies";

    PgnItem *item = add_item(pgn, PGN_MOVE, before->fullmove_number);

    if (!item)
        return;
    item->side = before->side;
    item->move = move;
    item->san = san_format_and_make(after, before, move);
    line->plies++;
}

void pgn_add_glyph(PgnGame *pgn, int glyph)
{
    add_item(pgn, PGN_GLYPH, glyph);
}

void pgn_add_comment(PgnGame *pgn, const char *text)
{
    const char *shown = text;

    while (*shown == ' ' || (*shown && text_control_length(shown, true)))
        shown += int_max(text_control_length(shown, true), 1);
    if (*shown)
        add_item(pgn, PGN_COMMENT, keep(pgn, text));
}

Move pgn_next_main_move(const PgnGame *pgn, int *cursor)
{
    while (*cursor < pgn->item_count) {
        const PgnItem *item = &pgn->items[(*cursor)++];

        if (pgn_item_is_main_move(item))
            return item->move;
    }
    return NO_MOVE;
}

const char *pgn_comment(const PgnGame *pgn, const PgnItem *item)
{
    assert(item->kind == PGN_COMMENT);
    return pgn->strings.text + item->number;
}

void pgn_open_variation(PgnGame *pgn)
{
    if (pgn->depth == PGN_MAX_NESTING)
        pgn->failure = "variations are nested more than 1000 deep";
    if (pgn->failure)
        return;

    PgnLine *lines = memory_grow(pgn->variations, &pgn->variation_capacity, (size_t)pgn->depth + 1,
                                 sizeof *lines);

    if (!lines) {
        pgn->failure = out_of_memory;
        return;
    }
    pgn->variations = lines;

    const PgnLine *parent = pgn_current_line(pgn);

    assert(parent->plies > 0);
    lines[pgn->depth].positions[0] = parent->positions[~parent->plies & 1];
    lines[pgn->depth++].plies = 0;
    add_item(pgn, PGN_OPEN, 0);
}

static void dissolve_variation(PgnGame *pgn)
{
    int open = pgn->item_count - 1;

    while (pgn->items[open].kind != PGN_OPEN)
        open--;
    pgn->item_count--;
    for (int i = open; i < pgn->item_count; i++) {
        pgn->items[i] = pgn->items[i + 1];
        pgn->items[i].depth--;
    }
}

void pgn_close_variation(PgnGame *pgn)
{
    if (pgn->failure)
        return;
    assert(pgn->depth > 0);
    if (pgn_current_line(pgn)->plies == 0)
        dissolve_variation(pgn);
    else
        add_item(pgn, PGN_CLOSE, 0);
    pgn->depth--;
}

void pgn_add_item(PgnGame *pgn, const PgnGame *source, const PgnItem *item)
{
    switch (item->kind) {
    case PGN_MOVE:
        pgn_add_move(pgn, item->move);
        break;
    case PGN_GLYPH:
        pgn_add_glyph(pgn, item->number);
        break;
    case PGN_COMMENT:
        pgn_add_comment(pgn, pgn_comment(source, item));
        break;
    case PGN_OPEN:
        pgn_open_variation(pgn);
        break;
    case PGN_CLOSE:
        pgn_close_variation(pgn);
        break;
    }
}

void pgn_copy_header(PgnGame *pgn, const PgnGame *source)
{
    pgn_clear(pgn);
    for (int i = 0; i < source->tag_count; i++)
        pgn_set_tag(pgn, pgn_tag_at(source, i).name, pgn_tag_at(source, i).value);
    pgn_set_start(pgn, &source->start, source->variant);
    pgn->result = source->result;
}

Game *pgn_to_game(const PgnGame *pgn, Error *error)
{
    Game *game = game_create(&pgn->start, pgn->variant);

    if (!game)
        error_set(error, "%s", out_of_memory);
    for (int i = 0; game && i < pgn->item_count; i++) {
        if (pgn_item_is_main_move(&pgn->items[i]) && !game_play(game, pgn->items[i].move, error)) {
            game_destroy(game);
            return NULL;
        }
    }
    return game;
}

void pgn_from_game(PgnGame *pgn, const Game *game, const PgnTag *tags)
{
    pgn_clear(pgn);
    for (; tags && tags->name; tags++) {
        if (tags->value)
            pgn_set_tag(pgn, tags->name, tags->value);
    }
    pgn_set_start(pgn, game_position_at(game, 0), game_variant(game));
    for (int ply = 0; ply < game_plies(game); ply++)
        pgn_add_move(pgn, game_move_at(game, ply));
    pgn->result = game_result(game);
}
