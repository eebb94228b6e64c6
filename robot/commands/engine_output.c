#include "robot/commands/engine_output.h"

#include <stdlib.h>

#include "board/base/console.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"

enum { MAX_BYTES = 1 << 20 };

bool engine_output_next(EngineOutput *output)
{
    char *line = malloc(MAX_BYTES);
    LineState state = {0};
    bool has_move = false;

    output->skipped.failed |= !line;
    while (line && !has_move &&
           console_read_into(stdin, line, MAX_BYTES, &state, WAIT_FOREVER) == PIPE_OK) {
        const char *cursor = line;
        Word first = word_next(&cursor), move = word_next(&cursor);

        output->line_number++;
        output->skipped.failed |= state.too_long || output->skipped.length > MAX_BYTES;
        if (word_is(first, "bestmove")) {
            output->answers++;
            snprintf(output->word, sizeof output->word, "%.*s", WORD_SHOWN(move));
            has_move = !word_is(move, "0000") && !word_is(move, "(none)");
        } else if (output->answers == 0 && !output->skipped.failed) {
            text_buffer_add(&output->skipped, line);
            text_buffer_add_char(&output->skipped, '\n');
        }
    }
    free(line);
    return has_move;
}

bool engine_output_move(const EngineOutput *output, const Position *position, Move *out,
                        Error *error)
{
    *out = coordinates_parse(position, word_of(output->word));
    return *out != NO_MOVE ||
           error_set(error,
                     "standard input:%d: bestmove %s is not legal in %s; --fen gives the engine's "
                     "position",
                     output->line_number, output->word, fen_format(position).text);
}

void engine_output_release(EngineOutput *output)
{
    text_buffer_release(&output->skipped);
}
