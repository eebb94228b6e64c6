#include "engine/perft/perft_diff.h"

#include <stdio.h>

#include "board/base/text_buffer.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"
#include "uci/client.h"

enum { LEAST_PATIENCE_MS = 20000, SLOWEST_LEAVES_PER_MS = 20 };

typedef struct Comparison {
    UciClient *client;
    Game *game;
    bool chess960;
    PerftSettings settings;
    PerftResult ours;

    /* The engine's answer. */
    bool listed[MAX_MOVES]; /* By our index of the move. */
    LeafCount leaves_after[MAX_MOVES], leaves;
    TextBuffer extra_moves;
    bool divides;
} Comparison;

static void add_moves_played(TextBuffer *text, const Comparison *comparison)
{
    for (int ply = 0; ply < game_plies(comparison->game); ply++) {
        text_buffer_add(text, " ");
        text_buffer_add(
            text,
            coordinates_format(game_move_at(comparison->game, ply), comparison->chess960).text);
    }
}

static bool send_request(const Comparison *comparison, int depth, Error *error)
{
    TextBuffer text = {0};
    char go[32];

    text_buffer_add(&text, "position fen ");
    text_buffer_add(&text, fen_format(game_position_at(comparison->game, 0)).text);
    text_buffer_add(&text, game_plies(comparison->game) > 0 ? " moves" : "");
    add_moves_played(&text, comparison);
    snprintf(go, sizeof go, "go perft %d", depth);

    bool sent = text.failed ? error_set(error, "out of memory")
                            : uci_client_send(comparison->client, text.text, error) &&
                                  uci_client_send(comparison->client, go, error);

    text_buffer_release(&text);
    return sent;
}

static bool looks_like_move(Word word)
{
    return (word.length == 4 || word.length == 5) && square_from_name(word.start) != NO_SQUARE &&
           square_from_name(word.start + 2) != NO_SQUARE;
}

static void note_move(Comparison *comparison, Word word, LeafCount leaves)
{
    const MoveList *ours = &comparison->ours.moves;
    Move move = coordinates_parse(game_position(comparison->game), word);
    int index = 0;

    while (index < ours->count && ours->moves[index] != move)
        index++;
    comparison->divides = true;
    if (index < ours->count && !comparison->listed[index]) {
        comparison->listed[index] = true;
        comparison->leaves_after[index] = leaves;
    } else if (comparison->extra_moves.length < MAX_MOVES * sizeof(MoveText)) {
        text_buffer_add(&comparison->extra_moves, " ");
        text_buffer_add_bytes(&comparison->extra_moves, word.start, (size_t)word.length);
    }
}

/* Takes "e2e4: 20" and its like, and returns true at "Nodes searched: 400" and its like. */
static bool read_line(Comparison *comparison, char *line)
{
    for (char *at = line; (at = strpbrk(at, ":="));)
        *at = ' ';
    text_make_printable(line);

    const char *cursor = line;
    Word first = word_next(&cursor);
    LeafCount leaves = 0;

    if (*text_skip_spaces(cursor) == '\0')
        return leaf_count_parse(&comparison->leaves, first);
    for (Word word; (word = word_next(&cursor)).length > 0;) {
        if (!leaf_count_parse(&leaves, word))
            continue;
        if (looks_like_move(first))
            note_move(comparison, first, leaves);
        comparison->leaves = leaves;
        return word_is_any_case(first, "nodes") || word_is_any_case(first, "total");
    }
    return false;
}

static bool count_both(Comparison *comparison, int depth, Error *error)
{
    if (!perft_divide(&comparison->ours, game_position(comparison->game), depth,
                      comparison->settings, error) ||
        !send_request(comparison, depth, error))
        return false;

    int64_t patience_ms =
        LEAST_PATIENCE_MS + (int64_t)(comparison->ours.leaves / SLOWEST_LEAVES_PER_MS % INT32_MAX);
    char *line = NULL;

    memset(comparison->listed, 0, sizeof comparison->listed);
    text_buffer_clear(&comparison->extra_moves);
    comparison->divides = false;
    while (uci_client_receive(comparison->client, &line, patience_ms, error) == PIPE_OK) {
        if (strncmp(line, "bestmove", 8) == 0 || strncmp(line, "info depth", 10) == 0)
            return error_set(error,
                             "it searches instead of counting, so it does not know 'go perft'");
        if (read_line(comparison, line))
            return true;
    }
    return error_prefix(error, "no answer to 'go perft %d'", depth);
}

static bool lacks_move(const Comparison *comparison, int index)
{
    return !comparison->listed[index] && (comparison->divides || comparison->leaves == 0);
}

static bool move_lists_differ(const Comparison *comparison)
{
    bool differ = comparison->extra_moves.length > 0;

    for (int i = 0; i < comparison->ours.moves.count; i++)
        differ |= lacks_move(comparison, i);
    return differ;
}

static void print_difference(const Comparison *comparison, int depth)
{
    TextBuffer played = {0};

    add_moves_played(&played, comparison);
    printf("Moves:%s\nFEN: %s\n", text_buffer_text(&played),
           fen_format(game_position(comparison->game)).text);
    text_buffer_release(&played);
    for (int i = 0; i < comparison->ours.moves.count; i++) {
        if (lacks_move(comparison, i))
            printf("Missing: %s\n",
                   coordinates_format(comparison->ours.moves.moves[i], comparison->chess960).text);
    }

    const char *cursor = text_buffer_text(&comparison->extra_moves);

    for (Word word; (word = word_next(&cursor)).length > 0;)
        printf("Extra: %.*s\n", WORD_SHOWN(word));
    if (!move_lists_differ(comparison))
        printf("At depth %d it counts %s, not %s, but no move of its answer explains that\n", depth,
               leaf_count_format(comparison->leaves).text,
               leaf_count_format(comparison->ours.leaves).text);
}

/* Leaves the game at the first difference, having printed it, or else as it was. */
static bool descend(Comparison *comparison, int depth, bool *agrees, Error *error)
{
    if (!count_both(comparison, depth, error))
        return false;

    MoveList suspects = {0};
    bool totals_agree = comparison->leaves == comparison->ours.leaves;

    /* Of an engine that gives only its total, every move is suspect. */
    for (int i = 0; i < comparison->ours.moves.count; i++) {
        if (comparison->listed[i] ? comparison->leaves_after[i] != comparison->ours.leaves_after[i]
                                  : !totals_agree)
            suspects.moves[suspects.count++] = comparison->ours.moves.moves[i];
    }
    *agrees = totals_agree && suspects.count == 0 && !move_lists_differ(comparison);
    if (*agrees)
        return true;
    for (int i = 0, lists_differ = move_lists_differ(comparison);
         i < suspects.count && depth > 1 && !lists_differ; i++) {
        bool child_agrees = false;

        if (!game_play(comparison->game, suspects.moves[i], error) ||
            !descend(comparison, depth - 1, &child_agrees, error))
            return false;
        if (!child_agrees)
            return true;
        game_undo(comparison->game);
    }
    if (!count_both(comparison, depth, error))
        return false;
    print_difference(comparison, depth);
    return true;
}

bool perft_diff(const char *command, Game *game, int depth, PerftSettings settings, bool *agrees,
                Error *error)
{
    Comparison comparison = {.client = uci_client_create(command, error),
                             .game = game,
                             .chess960 = game_variant(game) == VARIANT_CHESS960,
                             .settings = settings};
    bool sound = comparison.client && uci_client_handshake(comparison.client, error) &&
                 uci_client_new_game(comparison.client, game_variant(game), error);

    /* The shallowest difference is the quickest to find, and the easiest to understand. */
    *agrees = true;
    for (int shallow = 1; sound && *agrees && shallow <= depth; shallow++) {
        sound = descend(&comparison, shallow, agrees, error);
        if (sound)
            printf("Depth %d: %s\n", shallow, *agrees ? "they agree" : "they differ");
        fflush(stdout);
    }
    if (sound && *agrees)
        printf("Nodes searched: %s\n", leaf_count_format(comparison.ours.leaves).text);
    uci_client_destroy(comparison.client);
    text_buffer_release(&comparison.extra_moves);
    return sound;
}
