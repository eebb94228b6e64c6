#include "board/book/book.h"

#include <stdlib.h>
#include <string.h>

#include "board/book/polyglot.h"

/* No honest book has more for one position, and a damaged one must not stall a game. */
enum { MAX_ENTRIES_OF_A_KEY = 4096 };

struct Book {
    const uint8_t *bytes;
    uint8_t *owned;
    size_t count;
};

static PolyglotEntry entry_at(const Book *book, size_t index)
{
    return polyglot_entry_read(book->bytes + index * POLYGLOT_ENTRY_BYTES);
}

static bool check_entries(const Book *book, size_t size, Error *error)
{
    if (size == 0)
        return error_set(error, "the book is empty");
    if (size % POLYGLOT_ENTRY_BYTES != 0)
        return error_set(error, "not a Polyglot book, or cut short: its size is not a multiple "
                                "of 16 bytes");
    for (size_t i = 1; i < book->count; i++) {
        if (entry_at(book, i).key < entry_at(book, i - 1).key)
            return error_set(error, "not a Polyglot book: entry %zu is out of order", i + 1);
    }
    return true;
}

/* The format has no signature, but its entries are whole, sorted and, unlike text, hold zeros. */
static bool is_book(FILE *file)
{
    uint8_t bytes[POLYGLOT_ENTRY_BYTES];
    uint64_t last_key = 0;
    bool has_zero = false;
    size_t count = 0;

    while ((count = fread(bytes, 1, sizeof bytes, file)) == sizeof bytes) {
        if (polyglot_entry_read(bytes).key < last_key)
            return false;
        last_key = polyglot_entry_read(bytes).key;
        has_zero |= memchr(bytes, 0, sizeof bytes) != NULL;
    }
    return count == 0 && has_zero;
}

const FileKind book_kind = {.name = "a Polyglot book", .recognizes = is_book};

Book *book_open_memory(const uint8_t *bytes, size_t size, Error *error)
{
    Book checked = {.bytes = bytes, .count = size / POLYGLOT_ENTRY_BYTES};

    if (!check_entries(&checked, size, error))
        return NULL;

    Book *book = malloc(sizeof *book);

    if (book)
        *book = checked;
    else
        error_set(error, "out of memory");
    return book;
}

Book *book_open(const char *path, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = file_read_all(path, MAX_BOOK_BYTES, &size, error);
    Book *book = bytes ? book_open_memory(bytes, size, error) : NULL;

    if (book) {
        book->owned = bytes;
    } else if (bytes) {
        error_prefix(error, "%s", file_name(path));
        free(bytes);
    }
    return book;
}

void book_close(Book *book)
{
    if (book)
        free(book->owned);
    free(book);
}

static size_t first_entry_from(const Book *book, uint64_t key)
{
    size_t low = 0;

    for (size_t high = book->count; low < high;) {
        size_t middle = low + (high - low) / 2;

        if (entry_at(book, middle).key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Merged books may list a move twice; its weights add up. */
static void add_move(BookMoves *list, BookMove added)
{
    int at = 0;

    list->total_weight += added.weight;
    while (at < list->count && list->moves[at].move != added.move)
        at++;
    if (at < list->count)
        added.weight += list->moves[at].weight;
    else
        list->count++;
    for (; at > 0 && list->moves[at - 1].weight < added.weight; at--)
        list->moves[at] = list->moves[at - 1];
    list->moves[at] = added;
}

void book_moves(const Book *book, const Position *position, BookMoves *out)
{
    out->count = out->total_weight = 0;
    if (!polyglot_covers(position))
        return;

    uint64_t key = polyglot_key(position);
    size_t first = first_entry_from(book, key);

    for (size_t i = first; i < book->count && i - first < MAX_ENTRIES_OF_A_KEY; i++) {
        PolyglotEntry entry = entry_at(book, i);

        if (entry.key != key)
            break;

        Move move = polyglot_move(position, entry.move);

        if (move != NO_MOVE)
            add_move(out, (BookMove){move, entry.weight});
    }
}

Move book_pick(const Book *book, const Position *position, Random *random)
{
    BookMoves list;

    book_moves(book, position, &list);

    int ticket = random_below(random, list.total_weight);

    for (int i = 0; i < list.count; i++) {
        ticket -= list.moves[i].weight;
        if (ticket < 0)
            return list.moves[i].move;
    }
    return NO_MOVE;
}
