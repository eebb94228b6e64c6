/* UCI lines in both directions. An input that starts with "uci" also goes to a whole server. */
#include <stdlib.h>

#include "board/movegen.h"
#include "tests/fuzz/harness.h"
#include "uci/client.h"
#include "uci/parse.h"
#include "uci/server.h"

enum { MOST_SEARCHES = 4, DEEPEST_PERFT = 2, MOST_THREADS_OR_MEGABYTES = 2 };

static void parse_line(Game *game, const char *line, Variant variant)
{
    Error error = {""};
    Score score = 0;
    GoParams order;
    Word name;
    Word value;

    uci_client_read_score(line, &score);
    EXPECT(abs(score) <= score_mate_in(0));
    word_next(&line);
    accepted(uci_parse_position(game, line, variant, &error), &error);
    if (accepted(uci_parse_setoption(&name, &value, line, &error), &error))
        EXPECT(name.length > 0 && value.length >= 0);
    accepted(uci_parse_go(&order, game_position(game), line, &error), &error);
    EXPECT(order.infinite || order.ponder || limits_are_bounded(&order.limits));
    for (int i = 0; i < order.search_moves.count; i++)
        EXPECT(move_is_legal(game_position(game), order.search_moves.moves[i]));
}

/* What follows the first use of the word in the line, or NULL. */
static const char *after_word(const char *line, const char *text)
{
    for (Word word; (word = word_next(&line)).length > 0;) {
        if (word_is(word, text))
            return line;
    }
    return NULL;
}

/* Options are let through by name, so that no input opens a file or takes much memory. */
static bool is_harmless_option(const char *arguments)
{
    static const char *const harmless[] = {
        "MultiPV",     "Ponder",      "Move Overhead", "Clear Hash",        "UCI_Chess960",
        "UCI_ShowWDL", "UCI_Variant", "UCI_Elo",       "UCI_LimitStrength", "SyzygyProbeLimit"};
    int64_t number = 0;
    Word name;
    Word value;

    if (!uci_parse_setoption(&name, &value, arguments, NULL))
        return true;
    if (word_is_any_case(name, "Hash") || word_is_any_case(name, "Threads"))
        return !word_to_integer(value, MOST_THREADS_OR_MEGABYTES + 1, INT32_MAX, &number);
    for (int i = 0; i < LENGTH(harmless); i++) {
        if (word_is_any_case(name, harmless[i]))
            return true;
    }
    return false;
}

/* The last of two limits counts, so one added at the end bounds any search. */
static void add_to_script(FILE *script, const char *line, const Position *position, int *searches)
{
    const char *option = after_word(line, "setoption");
    const char *search = after_word(line, "go");
    GoParams order;

    if (option && (search || !is_harmless_option(option)))
        return;
    if (search) {
        uci_parse_go(&order, position, search, NULL);
        if (++*searches > MOST_SEARCHES || order.perft_depth > DEEPEST_PERFT)
            return;
    }
    fprintf(script, "%s%s\n", line, search ? " nodes 200" : "");
}

static void serve(char *script, size_t size)
{
    char *said = NULL;
    size_t said_size = 0;
    FILE *input = fmemopen(script, size, "r");
    FILE *output = open_memstream(&said, &said_size);

    EXPECT(input && output && uci_serve(input, output, NULL));
    fclose(input);
    fclose(output);
    expect_utf8(said);
    EXPECT(said_size == 0 || said[said_size - 1] == '\n');
    free(said);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = fuzz_text(bytes, size);
    const char *cursor = text;
    char *script = NULL;
    size_t script_size = 0;
    FILE *stream = open_memstream(&script, &script_size);
    int searches = 0;
    Position start;

    position_start(&start);

    Game *game = game_create(&start, VARIANT_CHESS);

    for (char *line; (line = fuzz_next_line(&cursor)); free(line)) {
        parse_line(game, line, size % 2 ? VARIANT_SMALL : VARIANT_CHESS960);
        add_to_script(stream, line, &start, &searches);
    }
    fclose(stream);
    if (strncmp(script, "uci\n", 4) == 0)
        serve(script, script_size);
    game_destroy(game);
    free(script);
    free(text);
    return 0;
}
