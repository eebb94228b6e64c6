#include "uci/settings.h"

#include <string.h>

#include "board/base/bsd.h"
#include "board/base/file.h"
#include "board/base/text_reader.h"
#include "board/base/thread.h"
#include "eval/network_file.h"
#include "search/level.h"
#include "search/syzygy/tablebase.h"
#include "search/tuning.h"

enum { DEFAULT_OVERHEAD_MS = 10 };

typedef enum Type { SPIN, CHECK, BUTTON, STRING, COMBO } Type;

/* A value that has been checked against its type. */
typedef struct Value {
    int number; /* 0 or 1 for a check. */
    char text[PATH_SIZE];
} Value;

typedef struct Setting {
    const char *name;
    Type type;
    int initial, low, high;
    const char *initial_text; /* For a combo, with its choices after it. */
    bool (*apply)(UciSettings *settings, const Value *value, Error *error);
    size_t plain_field; /* Without `apply`: the offset of the int or bool that takes the value. */
    int *tunable;       /* Takes the value in its stead. */
} Setting;

static bool set_hash(UciSettings *settings, const Value *value, Error *error)
{
    return searcher_set_hash(settings->searcher, value->number, error);
}

static bool set_threads(UciSettings *settings, const Value *value, Error *error)
{
    return searcher_set_threads(settings->searcher, value->number, error);
}

static bool clear_hash(UciSettings *settings, const Value *value, Error *error)
{
    (void)value, (void)error;
    searcher_clear(settings->searcher);
    return true;
}

static bool set_variant(UciSettings *settings, const Value *value, Error *error)
{
    Variant variant = VARIANT_CHESS;

    if (!variant_parse(&variant, value->text, NULL) || variant == VARIANT_CHESS960)
        return error_set(error, "'%.40s' is not chess or small", value->text);
    settings->small_board = variant == VARIANT_SMALL;
    return true;
}

static bool set_eval_file(UciSettings *settings, const Value *value, Error *error)
{
    if (!network_choose(&settings->choice, value->text, error))
        return false;
    searcher_set_network(settings->searcher, settings->choice.network);
    return true;
}

static bool set_book_file(UciSettings *settings, const Value *value, Error *error)
{
    if (strcmp(value->text, "-") == 0)
        return error_set(error, "a book cannot come from standard input");

    Book *book = value->text[0] ? book_open(value->text, error) : NULL;

    if (value->text[0] && !book)
        return false;
    book_close(settings->book);
    settings->book = book;
    return true;
}

static bool set_syzygy_path(UciSettings *settings, const Value *value, Error *error)
{
    TablebaseCount found;

    if (!tablebase_open(value->text, &found, error))
        return false;
    searcher_clear(settings->searcher);
    if (found.files > 0)
        output_line(&settings->output,
                    "info string found %d tablebase files of up to %d men; %d verified by checksum",
                    found.files, tablebase_largest(), found.verified);
    else if (value->text[0] && !tablebase_is_supported())
        output_line(&settings->output,
                    "info string this build has no Fathom, so it plays without tablebases");
    return true;
}

static bool set_debug_log(UciSettings *settings, const Value *value, Error *error)
{
    return debug_log_open(&settings->log, value->text, error);
}

#define FIELD(name) .plain_field = offsetof(UciSettings, name)

static const Setting table[] = {
    {"Hash", SPIN, DEFAULT_HASH_MB, 1, MAX_HASH_MB, .apply = set_hash},
    {"Threads", SPIN, 1, 1, MAX_THREADS, .apply = set_threads},
    {"MultiPV", SPIN, 1, 1, MAX_LINES, FIELD(lines)},
    {"Ponder", CHECK, FIELD(may_ponder)},
    {"Move Overhead", SPIN, DEFAULT_OVERHEAD_MS, 0, 60000, FIELD(overhead_ms)},
    {"Clear Hash", BUTTON, .apply = clear_hash},
    {"UCI_Chess960", CHECK, FIELD(output.chess960)},
    {"UCI_ShowWDL", CHECK, FIELD(output.show_wdl)},
    {"UCI_Variant", COMBO, .initial_text = "chess var chess var small", .apply = set_variant},
    {"EvalFile", STRING, .initial_text = CHOICE_EMBEDDED, .apply = set_eval_file},
    {"SyzygyPath", STRING, .initial_text = "<empty>", .apply = set_syzygy_path},
    {"SyzygyProbeLimit", SPIN, TABLEBASE_MAX_PIECES, 0, TABLEBASE_MAX_PIECES, FIELD(probe_limit)},
    {"SyzygyProbeDepth", SPIN, 1, 1, 100, FIELD(probe_depth)},
    {"Syzygy50MoveRule", CHECK, true, FIELD(heeds_fifty_move_rule)},
    {"UCI_LimitStrength", CHECK, FIELD(limits_strength)},
    {"UCI_Elo", SPIN, 1500, LEVEL_MIN_ELO, LEVEL_MAX_ELO, FIELD(elo)},
    {"Skill Level", SPIN, MAX_SKILL_LEVEL, 0, MAX_SKILL_LEVEL, FIELD(skill_level)},
    {"OwnBook", CHECK, FIELD(own_book)},
    {"BookFile", STRING, .initial_text = "<empty>", .apply = set_book_file},
    {"Debug Log File", STRING, .initial_text = "<empty>", .apply = set_debug_log},
};

static void store_plainly(UciSettings *settings, const Setting *setting, int number)
{
    void *field =
        setting->tunable ? setting->tunable : (void *)((char *)settings + setting->plain_field);

    if (setting->type == SPIN)
        *(int *)field = number;
    else
        *(bool *)field = number;
}

bool settings_init(UciSettings *settings, FILE *stream, Error *error)
{
    *settings = (UciSettings){.searcher = searcher_create(DEFAULT_HASH_MB, error),
                              .choice = {.network = network_embedded()},
                              .output = {.stream = stream, .log = &settings->log},
                              .log = {.lock = PTHREAD_MUTEX_INITIALIZER}};
    for (const Setting *setting = table; setting < table + LENGTH(table); setting++) {
        if (!setting->apply)
            store_plainly(settings, setting, setting->initial);
    }
    return settings->searcher != NULL;
}

void settings_release(UciSettings *settings)
{
    searcher_destroy(settings->searcher);
    network_choice_release(&settings->choice);
    book_close(settings->book);
    debug_log_open(&settings->log, "", NULL);
}

/* The table's settings, and after them those of a tuning build. False beyond the last. */
static bool setting_at(Setting *setting, int index)
{
    if (index < LENGTH(table)) {
        *setting = table[index];
        return true;
    }

    const Tunable *tunable = tunable_at(index - LENGTH(table));

    if (tunable)
        *setting = (Setting){tunable->name, SPIN,          tunable->initial,
                             tunable->low,  tunable->high, .tunable = tunable->value};
    return tunable != NULL;
}

void settings_list(const UciSettings *settings)
{
    const UciOutput *output = &settings->output;
    Setting setting;

    for (int i = 0; setting_at(&setting, i); i++) {
        if (setting.type == SPIN)
            output_line(output, "option name %s type spin default %d min %d max %d", setting.name,
                        setting.initial, setting.low, setting.high);
        else if (setting.type == CHECK)
            output_line(output, "option name %s type check default %s", setting.name,
                        setting.initial ? "true" : "false");
        else if (setting.type == BUTTON)
            output_line(output, "option name %s type button", setting.name);
        else
            output_line(output, "option name %s type %s default %s", setting.name,
                        setting.type == COMBO ? "combo" : "string", setting.initial_text);
    }
}

/* Some clients, Arena among them, send a path's accents in a Windows code page. */
static void mend_accents(char path[PATH_SIZE])
{
    TextReader *reader = text_reader_create_from_memory("", path, strlen(path), NULL);
    char *line = NULL;

    if (reader && !text_is_utf8(path) && !file_exists(path) &&
        text_reader_set_encoding(reader, "cp1252", NULL) &&
        text_reader_next(reader, &line, NULL) == READ_OK)
        strlcpy(path, line, PATH_SIZE);
    text_reader_destroy(reader);
}

static bool read_value(Value *value, const Setting *setting, Word word, Error *error)
{
    int64_t number = word_is_any_case(word, "true");

    if (setting->type == SPIN && !word_to_integer(word, setting->low, setting->high, &number))
        return error_set(error, "'%.*s' is not a whole number from %d to %d", WORD_SHOWN(word),
                         setting->low, setting->high);
    if (setting->type == CHECK && !number && !word_is_any_case(word, "false"))
        return error_set(error, "'%.*s' is not true or false", WORD_SHOWN(word));
    if (word.length >= PATH_SIZE)
        return error_set(error, "the value is longer than %d bytes", PATH_SIZE - 1);

    value->number = (int)number;
    if (!word_is(word, "<empty>")) /* The protocol's way to write an empty string. */
        memcpy(value->text, word.start, (size_t)word.length);
    if (setting->type == STRING)
        mend_accents(value->text);
    return true;
}

static bool find_setting(Setting *setting, Word name)
{
    for (int i = 0; setting_at(setting, i); i++) {
        if (word_is_any_case(name, setting->name))
            return true;
    }
    return false;
}

bool settings_set(UciSettings *settings, Word name, Word value, Error *error)
{
    Setting setting;
    Value checked = {0};

    if (!find_setting(&setting, name))
        return error_set(error, "there is no option '%.*s'", WORD_SHOWN(name));
    if (!read_value(&checked, &setting, value, error) ||
        (setting.apply && !setting.apply(settings, &checked, error)))
        return error_prefix(error, "%s", setting.name);
    if (!setting.apply)
        store_plainly(settings, &setting, checked.number);
    return true;
}

Variant settings_variant(const UciSettings *settings)
{
    if (settings->small_board)
        return VARIANT_SMALL;
    return settings->output.chess960 ? VARIANT_CHESS960 : VARIANT_CHESS;
}
