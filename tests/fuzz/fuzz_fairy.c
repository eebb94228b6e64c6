/* Each line defines a fairy piece, sets up a fairy FEN or a mate problem, or is a move there. */
#include <stdlib.h>

#include "board/fairy/fen.h"
#include "board/fairy/san.h"
#include "board/movegen.h"
#include "engine/compose/mate_claim.h"
#include "tests/fuzz/harness.h"

static void expect_fen_reads_back(const FairyPosition *position)
{
    FenText fen = fairy_fen_format(position);
    const char *cursor = fen.text;
    FairyPosition again;

    EXPECT(fairy_fen_parse_prefix(&again, &cursor, position->piece_set, NULL) && !*cursor);
    EXPECT(again.key == position->key && again.checkers == position->checkers);
    EXPECT(strcmp(fen.text, fairy_fen_format(&again).text) == 0);
}

static void expect_playable(const FairyPosition *position)
{
    FairyMoves list;
    Position ordinary;

    expect_fen_reads_back(position);
    fairy_list_moves(position, &list);
    EXPECT(list.count == fairy_count_moves(position));
    if (fen_parse(&ordinary, fairy_fen_format(position).text, VARIANT_SMALL, NULL))
        EXPECT(list.count == movegen_count(&ordinary));
    for (int i = 0; i < list.count; i++) {
        FairyPosition child;

        EXPECT(fairy_move_is_legal(position, list.moves[i]));
        fairy_make(&child, position, list.moves[i]);
        EXPECT(child.key == fairy_key_after(position, list.moves[i]));
        expect_fen_reads_back(&child);
    }
}

static void play(FairyPosition *position, Move move)
{
    MoveText san = fairy_san_format(position, move);
    Move again = NO_MOVE;

    EXPECT(fairy_move_is_legal(position, move));
    EXPECT(fairy_san_parse(&again, position, word_of(san.text), NULL) && again == move);
    fairy_play(position, move);
}

static void read_line(VariantRules *rules, FairyPosition *position, const char *line)
{
    Error error = {""};
    Move move = NO_MOVE;
    MateClaim claim;

    accepted(piece_set_define(&rules->piece_set, line, &error), &error);
    if (accepted(mate_claim_parse(&claim, line, rules, &error), &error)) {
        for (int i = 0; i < claim.keys.count; i++)
            EXPECT(fairy_move_is_legal(&claim.position, claim.keys.moves[i]));
    }
    if (accepted(fairy_san_parse(&move, position, word_of(line), &error), &error))
        play(position, move);
    else if (accepted(rules_read_position(rules, position, &line, &error), &error))
        expect_playable(position);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static VariantRules plain, rules;
    char *text = fuzz_text(bytes, size);
    const char *cursor = text;
    FairyPosition position;

    EXPECT(plain.fairy || rules_init(&plain, "fairy", &(TextList){0}, NULL));
    rules = plain;
    EXPECT(rules_parse_fen(&rules, &position, NULL, NULL));
    for (char *line; (line = fuzz_next_line(&cursor)); free(line))
        read_line(&rules, &position, line);
    free(text);
    return 0;
}
