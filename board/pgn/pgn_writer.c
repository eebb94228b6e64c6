#include "board/pgn/pgn_writer.h"

#include "board/notation/fen.h"

enum { LINE_BYTES = 79, WORD_BYTES = 32, SUPPLIED_TAGS = 3 };

/* ---- Tags */

static const PgnTag roster[] = {{"Event", "?"}, {"Site", "?"},  {"Date", "????.??.??"},
                                {"Round", "?"}, {"White", "?"}, {"Black", "?"}};

static bool is_control(char c)
{
    return (unsigned char)c < ' ' || c == '\x7F';
}

static void write_tag(TextBuffer *out, const char *name, const char *value)
{
    text_buffer_add_char(out, '[');
    text_buffer_add(out, name);
    text_buffer_add(out, " \"");
    while (*value) {
        size_t plain = 0;

        while (!is_control(value[plain]) && value[plain] != '"' && value[plain] != '\\')
            plain++;
        text_buffer_add_bytes(out, value, plain);
        value += plain;
        if (*value) {
            text_buffer_add(out, *value == '"' ? "\\\"" : *value == '\\' ? "\\\\" : " ");
            value++;
        }
    }
    text_buffer_add(out, "\"]\n");
}

/* The tags after the roster, in ASCII order. */
typedef struct OtherTags {
    PgnTag tags[PGN_MAX_TAGS + SUPPLIED_TAGS];
    int count;
} OtherTags;

static bool sorts_after(const char *a, const char *b)
{
    return *a != *b ? *a > *b : strcmp(a, b) > 0;
}

static void insert_tag(OtherTags *others, PgnTag tag)
{
    int at = others->count++;

    for (; at > 0 && sorts_after(others->tags[at - 1].name, tag.name); at--)
        others->tags[at] = others->tags[at - 1];
    others->tags[at] = tag;
}

static bool starts_as_usual(const PgnGame *pgn)
{
    return pgn->variant == VARIANT_CHESS && pgn->start.key == pgn->usual_start.key &&
           pgn->start.halfmove_clock == 0 && pgn->start.fullmove_number == 1;
}

/* The value of a tag that is not simply copied, or NULL. */
static const char *place_tag(const PgnGame *pgn, const char *name, bool *placed)
{
    int index = pgn_tag_index(pgn, name);

    placed[index] = true;
    return index < pgn->tag_count ? pgn_tag_at(pgn, index).value : NULL;
}

static void write_tags(TextBuffer *out, const PgnGame *pgn)
{
    bool placed[PGN_MAX_TAGS + 1] = {false};
    const char *given_fen = place_tag(pgn, "FEN", placed);
    OtherTags others;
    FenText fen;

    for (int i = 0; i < LENGTH(roster); i++) {
        const char *value = place_tag(pgn, roster[i].name, placed);

        write_tag(out, roster[i].name, value ? value : roster[i].value);
    }
    write_tag(out, "Result", result_text(pgn->result));
    place_tag(pgn, "Result", placed);
    place_tag(pgn, "SetUp", placed);

    others.count = 0;
    for (int i = 0; i < pgn->tag_count; i++) {
        if (!placed[i])
            insert_tag(&others, pgn_tag_at(pgn, i));
    }
    if (given_fen || !starts_as_usual(pgn)) {
        fen = fen_format(&pgn->start);
        insert_tag(&others, (PgnTag){"FEN", given_fen ? given_fen : fen.text});
        insert_tag(&others, (PgnTag){"SetUp", "1"});
    }
    if (pgn->variant != VARIANT_CHESS && !pgn_tag(pgn, "Variant"))
        insert_tag(&others,
                   (PgnTag){"Variant", pgn->variant == VARIANT_SMALL ? "small" : "Chess960"});
    for (int i = 0; i < others.count; i++)
        write_tag(out, others.tags[i].name, others.tags[i].value);
    text_buffer_add_char(out, '\n');
}

/* ---- Movetext */

/* Fills lines greedily: a space becomes a line end once what follows it proves too long. */
typedef struct LineWrapper {
    TextBuffer *out;
    size_t line_start;
    size_t last_gap; /* Where the line may be broken, if that is after `line_start`. */
    bool glued;      /* The next word follows without a space. */
} LineWrapper;

static void break_if_too_long(LineWrapper *wrapper)
{
    if (wrapper->out->length - wrapper->line_start > LINE_BYTES &&
        wrapper->last_gap > wrapper->line_start && !wrapper->out->failed) {
        wrapper->out->text[wrapper->last_gap] = '\n';
        wrapper->line_start = wrapper->last_gap + 1;
    }
}

static void start_word(LineWrapper *wrapper)
{
    break_if_too_long(wrapper);
    if (!wrapper->glued) {
        wrapper->last_gap = wrapper->out->length;
        text_buffer_add_char(wrapper->out, ' ');
    }
    wrapper->glued = false;
}

static char *put_number(char *at, int number)
{
    if (number >= 10)
        at = put_number(at, number / 10);
    *at = (char)('0' + number % 10);
    return at + 1;
}

/* Moves are most of a file, so they go straight into the buffer. */
static void write_move(LineWrapper *wrapper, const PgnItem *item, bool interrupted)
{
    TextBuffer *out = wrapper->out;

    start_word(wrapper);
    if (out->length + WORD_BYTES >= out->capacity && !text_buffer_reserve(out, WORD_BYTES))
        return;

    char *at = out->text + out->length;

    if (item->side == WHITE || interrupted) {
        at = put_number(at, item->number);
        for (int dots = item->side == WHITE ? 1 : 3; dots > 0; dots--)
            *at++ = '.';
        *at++ = ' ';
    }
    memcpy(at, item->san.text, sizeof item->san.text);
    out->length = (size_t)(at - out->text) + strlen(item->san.text);
}

static void write_glyph(LineWrapper *wrapper, int glyph)
{
    char text[WORD_BYTES] = "$";

    put_number(text + 1, glyph);
    start_word(wrapper);
    text_buffer_add(wrapper->out, text);
}

static const char *skip_blanks(const char *text)
{
    while (*text == ' ' || (*text && is_control(*text)))
        text++;
    return text;
}

/* At the start of a line, other programs would take these for an escape, a tag or a mark. */
static bool may_start_line(const char *word)
{
    return word[0] != '%' && (word[0] != '[' || word[1] == '%') &&
           strncmp(word, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) != 0;
}

/* Measured as it will be written, with one space for each run of blanks. */
static bool command_ends_soon(const char *text)
{
    for (int length = 0; length <= LINE_BYTES / 2; length++) {
        const char *word = skip_blanks(text);

        if (*text == ']' || !*word)
            return true;
        text = word > text ? word : text + 1;
    }
    return false;
}

/* Braces cannot be escaped, so they become parentheses. [%name value] stays on one line. */
static void write_comment(LineWrapper *wrapper, const char *text)
{
    bool in_command = false;

    start_word(wrapper);
    text_buffer_add_char(wrapper->out, '{');
    for (const char *at = skip_blanks(text); *at;) {
        const char *word = skip_blanks(at);

        if (word == at) {
            in_command = (in_command && *at != ']') || (at[0] == '[' && at[1] == '%');
            text_buffer_add_char(wrapper->out, (char)(*at == '{' ? '(' : *at == '}' ? ')' : *at));
            at++;
            continue;
        }
        at = word;
        if (*word && may_start_line(word) && (!in_command || !command_ends_soon(word)))
            start_word(wrapper);
        else if (*word)
            text_buffer_add_char(wrapper->out, ' ');
    }
    text_buffer_add_char(wrapper->out, '}');
}

static void write_movetext(TextBuffer *out, const PgnGame *pgn)
{
    LineWrapper wrapper = {.out = out, .line_start = out->length, .glued = true};
    bool interrupted = true; /* Black's next move needs its number. */

    for (int i = 0; i < pgn->item_count; i++) {
        const PgnItem *item = &pgn->items[i];

        switch (item->kind) {
        case PGN_MOVE:
            write_move(&wrapper, item, interrupted);
            break;
        case PGN_GLYPH:
            write_glyph(&wrapper, item->number);
            continue;
        case PGN_COMMENT:
            write_comment(&wrapper, pgn_comment(pgn, item));
            break;
        case PGN_OPEN:
            start_word(&wrapper);
            text_buffer_add_char(out, '(');
            wrapper.glued = true;
            break;
        case PGN_CLOSE:
            if (pgn->items[i - 1].kind == PGN_CLOSE && out->length - wrapper.last_gap > LINE_BYTES)
                start_word(&wrapper);
            text_buffer_add_char(out, ')');
            break;
        }
        interrupted = item->kind != PGN_MOVE;
    }
    start_word(&wrapper);
    text_buffer_add(out, result_text(pgn->result));
    break_if_too_long(&wrapper);
    text_buffer_add(out, "\n\n");
}

bool pgn_format(TextBuffer *out, const PgnGame *pgn, Error *error)
{
    if (pgn->failure)
        return error_set(error, "%s", pgn->failure);
    write_tags(out, pgn);
    write_movetext(out, pgn);
    return !out->failed || error_set(error, "out of memory");
}

bool pgn_write(FILE *file, const PgnGame *pgn, Error *error)
{
    TextBuffer text = {0};
    bool done = pgn_format(&text, pgn, error);

    if (done)
        fwrite(text.text, 1, text.length, file);
    text_buffer_release(&text);
    return done;
}

bool pgn_write_game(FILE *file, const Game *game, const PgnTag *tags, Error *error)
{
    PgnGame pgn = {0};

    pgn_from_game(&pgn, game, tags);

    bool done = pgn_write(file, &pgn, error);

    pgn_release(&pgn);
    return done;
}

char *pgn_format_game(const Game *game, const PgnTag *tags, Error *error)
{
    PgnGame pgn = {0};
    TextBuffer text = {0};

    pgn_from_game(&pgn, game, tags);
    if (!pgn_format(&text, &pgn, error))
        text_buffer_release(&text);
    pgn_release(&pgn);
    return text.text;
}

const char *pgn_termination(Ending ending)
{
    switch (ending) {
    case ENDING_NONE:
        return "unterminated";
    case ENDING_TIME:
        return "time forfeit";
    case ENDING_FORFEIT:
        return "rules infraction";
    case ENDING_ADJUDICATION:
        return "adjudication";
    default:
        return "normal";
    }
}
