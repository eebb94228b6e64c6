#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/book/book.h"
#include "board/book/book_maker.h"
#include "board/notation/san.h"
#include "engine/analysis/game_files.h"
#include "engine/analysis/position_options.h"

enum { DEFAULT_DEPTH = 40 };

/* The old book stays as it was, unless every file has been read to its end. */
static bool make_book(BookMaker *maker, GameFiles *files, const char *output, Error *error)
{
    bool added = true;
    NewFile file;

    if (!game_files_allow_output(files, output, &book_kind, error) ||
        !new_file_open(&file, output, error))
        return false;
    interrupt_catch();
    for (const PgnGame *game; added && (game = game_files_next(files));)
        added = book_maker_add_game(maker, game, error);
    if (added && (interrupt_requested() || files->lacks_file))
        added = error_set(error, "%s: not written, as some games were not read", output);

    BookSize size = added ? book_maker_write(maker, file.stream) : (BookSize){0};

    if (size.moves == 0) {
        new_file_abandon(&file);
        return added && error_set(error, "%s: not written, as no move qualifies for it", output);
    }
    if (!new_file_commit(&file, error))
        return false;
    fprintf(strcmp(output, "-") == 0 ? stderr : stdout, "games %d positions %d moves %d\n",
            maker->tree.games, size.positions, size.moves);
    return true;
}

static int run_make(CommandCall *call)
{
    BookMaker maker = {.depth = DEFAULT_DEPTH, .min_games = 1};
    const char *output = NULL;
    const char *side = "both";
    GameFiles files = {.call = call};
    const Option options[] = {
        OPTION_TEXT("output", "BOOK", &output, "the book to write"),
        OPTION_INT("depth", "N", &maker.depth, 1, MAX_GAME_PLIES,
                   "plies to take from each game (default 40)"),
        OPTION_INT("min-games", "N", &maker.min_games, 1, INT32_MAX,
                   "leave out moves played less often (default 1)"),
        OPTION_TEXT("side", "SIDE", &side, "whose moves to keep: white, black or both (default)"),
        OPTION_FLAG("ignore-results", &maker.ignore_results, "weigh a move by its games alone"),
        OPTION_FLAG("variations", &maker.takes_variations,
                    "also take the side lines, as of a repertoire"),
        GAME_FILES_OPTIONS(&files),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (!output)
        command_usage_error(call, "missing --output BOOK");
    game_files_start(&files);
    for (Color color = WHITE; color < COLORS; color++)
        maker.wanted[color] = word_is_any_case(word_of(side), "both") ||
                              word_is_any_case(word_of(side), color_name(color));
    if (!maker.wanted[WHITE] && !maker.wanted[BLACK])
        command_usage_error(call, "--side is white, black or both, not '%.40s'", side);

    bool made = make_book(&maker, &files, output, &error);
    int status = game_files_close(&files);

    book_maker_release(&maker);
    return made ? status : command_fail(call, &error);
}

static void print_moves(const Book *book, const Game *game)
{
    const Position *position = game_position(game);
    BookMoves list;

    book_moves(book, position, &list);
    if (list.count == 0)
        puts("no book moves");
    for (int i = 0; i < list.count; i++) {
        BookMove entry = list.moves[i];

        printf("%-7s %-5s weight %5d %5.1f%%\n", san_format(position, entry.move).text,
               coordinates_format(entry.move, game_variant(game) == VARIANT_CHESS960).text,
               entry.weight, 100.0 * entry.weight / int_max(list.total_weight, 1));
    }
}

static int run_show(CommandCall *call)
{
    PositionOptions root = {0};
    const Option options[] = {POSITION_OPTIONS(&root), OPTIONS_END};
    Error error;

    command_parse(call, options);

    Game *game = position_options_game(&root, &error);
    Book *book = game ? book_open(call->arguments[0], &error) : NULL;
    int status = book ? STATUS_OK : command_fail(call, &error);

    if (book)
        print_moves(book, game);
    book_close(book);
    game_destroy(game);
    return status;
}

static const Command make_command = {
    .name = "book make",
    .summary = "Make a Polyglot opening book from PGN files",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details = "A move weighs 2 for each win and 1 for each draw or unfinished game, so one that\n"
               "only ever lost is left out.",
    .example = "torres book make games.pgn --output book.bin --min-games 3",
    .run = run_make,
};

static const Command show_command = {
    .name = "book show",
    .summary = "List a Polyglot book's moves for one position",
    .operands = "BOOK",
    .min_operands = 1,
    .max_operands = 1,
    .example = "torres book show book.bin --moves \"e4 c5\"",
    .run = run_show,
};

static int run_book(CommandCall *call)
{
    const char *action = call->count > 0 ? call->arguments[0] : "";
    const Command *command = strcmp(action, "make") == 0   ? &make_command
                             : strcmp(action, "show") == 0 ? &show_command
                                                           : NULL;

    if (command)
        return command->run(
            &(CommandCall){call->program, command, call->arguments + 1, call->count - 1});
    command_parse(call, (const Option[]){OPTIONS_END});
    command_usage_error(call, "'%.40s' is not make or show", call->arguments[0]);
}

const Command book_command = {
    .name = "book",
    .summary = "Make a Polyglot opening book, or show its moves",
    .operands = "make|show ...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .details = "  torres book make FILE... --output BOOK\n"
               "  torres book show BOOK [--fen FEN] [--moves MOVES]\n"
               "Each has its own --help.",
    .example = "torres book make games.pgn --output book.bin",
    .run = run_book,
};
