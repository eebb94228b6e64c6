/* What a person types: each line is a FEN, a time control, or moves in any notation. */
#include <stdlib.h>

#include "board/game/move_line.h"
#include "board/movegen.h"
#include "board/notation/fen.h"
#include "board/notation/opcode.h"
#include "board/notation/san.h"
#include "board/notation/typed_move.h"
#include "tests/fuzz/harness.h"

static void expect_reads_back(const Position *position, Move move)
{
    Move again = NO_MOVE;

    EXPECT(move_is_legal(position, move));
    EXPECT(san_parse(&again, position, word_of(san_format(position, move).text), NULL) &&
           again == move);
    EXPECT(typed_move_parse(&again, position, san_format(position, move).text, NULL) &&
           again == move);
    EXPECT(opcode_parse(&again, position, word_of(opcode_format(position, move).text), NULL) &&
           again == move);
    EXPECT(coordinates_parse(position, word_of(coordinates_format(move, true).text)) == move);
}

static void read_move(const Position *position, const char *line)
{
    Error error = {""};
    Move move = coordinates_parse(position, word_of(line));

    EXPECT(move == NO_MOVE || move_is_legal(position, move));
    if (accepted(san_parse(&move, position, word_of(line), &error), &error))
        expect_reads_back(position, move);
    if (accepted(typed_move_parse(&move, position, line, &error), &error))
        expect_reads_back(position, move);
    typed_move_looks_like_one(line);
}

static void read_line(Game *game, const char *line)
{
    Error error = {""};
    TimeControl control;
    Position start;
    MoveList list;

    if (accepted(time_control_parse(&control, line, &error), &error))
        EXPECT(control.base_ms > 0 && control.increment_ms >= 0);
    if (fen_parse(&start, line, VARIANT_SMALL, NULL)) {
        game_restart(game, &start, VARIANT_SMALL);
        movegen_all(&start, &list);
        for (int i = 0; i < list.count; i++)
            expect_reads_back(&start, list.moves[i]);
    } else {
        read_move(game_position(game), line);
        accepted(move_line_play(game, line, &error), &error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = fuzz_text(bytes, size);
    const char *cursor = text;
    Position start;

    position_start(&start);

    Game *game = game_create(&start, VARIANT_CHESS);

    for (char *line; (line = fuzz_next_line(&cursor)); free(line))
        read_line(game, line);
    game_destroy(game);
    free(text);
    return 0;
}
