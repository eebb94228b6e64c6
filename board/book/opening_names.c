#include "board/book/opening_names.h"

#include "board/base/file.h"

enum { MAX_NAMES_BYTES = 64 << 20 };

void opening_names_release(OpeningNames *names)
{
    key_map_release(&names->offsets);
    text_buffer_release(&names->strings);
}

static const char *value_of(const PgnGame *game, const char *tag)
{
    const char *value = pgn_tag(game, tag);

    return value && strcmp(value, "?") != 0 ? value : "";
}

/* Joins up to three tags' values into one string, with its NUL. */
static void add_joined(TextBuffer *strings, const PgnGame *game, const char *const *tags)
{
    size_t start = strings->length;

    text_buffer_add(strings, "");
    for (int i = 0; tags[i]; i++) {
        const char *value = value_of(game, tags[i]);

        if (*value && strings->length > start)
            text_buffer_add(strings, i == 1 ? ": " : ", ");
        text_buffer_add(strings, value);
    }
    if (!strings->failed)
        text_blank_controls(strings->text + start);
    text_buffer_add_char(strings, '\0');
}

static bool is_eco_code(const char *text)
{
    return text[0] >= 'A' && text[0] <= 'E' && text_is_digit(text[1]) && text_is_digit(text[2]);
}

static bool add_name(OpeningNames *names, const PgnGame *game, Error *error)
{
    static const char *const own_tags[][4] = {{"ECO"}, {"Opening", "Variation", "SubVariation"}};
    static const char *const roster_tags[][4] = {{"Site"}, {"White", "Black"}};
    bool has_own_tags = *value_of(game, "ECO") || *value_of(game, "Opening");
    Key key = pgn_position(game)->key;
    int offset = (int)names->strings.length;

    if ((!has_own_tags && !is_eco_code(value_of(game, "Site"))) ||
        key_map_get(&names->offsets, key) != NO_INDEX)
        return true;
    if (offset > MAX_NAMES_BYTES)
        return error_set(error, "there are more than 64 MiB of opening names");
    for (int part = 0; part < 2; part++)
        add_joined(&names->strings, game, has_own_tags ? own_tags[part] : roster_tags[part]);
    return (!names->strings.failed && key_map_put(&names->offsets, key, offset)) ||
           error_set(error, "out of memory");
}

bool opening_names_load(OpeningNames *names, const char *path, PgnOptions options, Error *error)
{
    PgnReader *reader = pgn_reader_create_with(path, options, error);
    PgnStatus status = PGN_BROKEN;

    while (reader && (status = pgn_reader_next(reader, error)) == PGN_GAME) {
        if (!add_name(names, pgn_reader_game(reader), error))
            break;
    }
    pgn_reader_destroy(reader);
    if (status == PGN_END && names->offsets.count == 0)
        return error_set(error, "%s: no game in it has an ECO or Opening tag", file_name(path));
    return status == PGN_END;
}

bool opening_names_find(const OpeningNames *names, const Position *position, OpeningName *out)
{
    int offset = key_map_get(&names->offsets, position->key);

    if (offset == NO_INDEX)
        return false;
    out->code = names->strings.text + offset;
    out->name = out->code + strlen(out->code) + 1;
    return true;
}
