#include "tests/fuzz/harness.h"

#include <ftw.h>
#include <stdlib.h>

#include "board/base/bytes.h"
#include "board/base/text.h"

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "expected %s at %s:%d\n", condition, file, line);
    abort();
}

bool accepted(bool verdict, Error *error)
{
    if (!verdict) {
        Error printable = *error;

        text_make_printable(printable.message);
        EXPECT(error->message[0] && strcmp(printable.message, error->message) == 0);
    }
    error->message[0] = '\0';
    return verdict;
}

void expect_utf8(const char *text)
{
    for (; *text; text += text_utf8_length(text))
        EXPECT(text_utf8_length(text) > 0);
}

void expect_same_position(const Position *a, const Position *b)
{
    EXPECT(a->geometry == b->geometry && memcmp(a->pieces, b->pieces, sizeof a->pieces) == 0);
    EXPECT(a->side == b->side && a->castling_rooks == b->castling_rooks);
    EXPECT(a->en_passant == b->en_passant && a->key == b->key);
    EXPECT(a->checkers == b->checkers && a->pinned == b->pinned);
}

char *fuzz_text(const void *bytes, size_t size)
{
    char *text = calloc(size + 1, 1);

    EXPECT(text);
    return memcpy(text, bytes, size);
}

char *fuzz_next_line(const char **cursor)
{
    const char *line = *cursor;
    size_t length = strcspn(line, "\n");

    *cursor += length + (line[length] == '\n');
    return *line ? fuzz_text(line, length) : NULL;
}

TextReader *fuzz_reader(const void *bytes, size_t size)
{
    TextReader *reader = text_reader_create_from_memory("input", bytes, size, NULL);

    EXPECT(reader);
    return reader;
}

static char folder[PATH_SIZE];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_scratch_path(int number)
{
    static char paths[2][PATH_SIZE + 16];

    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");

        snprintf(folder, sizeof folder, "%s/torres-fuzz-XXXXXX", parent ? parent : "/tmp");
        EXPECT(mkdtemp(folder));
        atexit(remove_folder);
    }
    snprintf(paths[number], sizeof paths[number], "%s/%d", folder, number);
    return paths[number];
}

const char *fuzz_file(const void *bytes, size_t size)
{
    const char *path = fuzz_scratch_path(0);

    remove(path); /* Some file systems wait for the disk when a file is emptied and rewritten. */

    FILE *file = fopen(path, "wb");

    EXPECT(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

void fuzz_seal(uint8_t *bytes, size_t size)
{
    uint8_t *end = bytes + size;

    bytes_put(&end, bytes_crc32(bytes, size), 4);
}
