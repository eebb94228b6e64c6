#include "engine/web/store.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "board/base/bsd.h"
#include "engine/web/row.h"

enum { APPLICATION_ID = 0x546F7257 /* "TorW" */, SCHEMA_VERSION = 1 };

struct Store {
    sqlite3 *database;
    sqlite3_stmt *save, *load, *evict;
    int64_t games, max_games;
};

static const char evict_sql[] =
    "DELETE FROM games WHERE id = (SELECT id FROM games WHERE updated_at < ?1 AND "
    "(moves = '' OR updated_at < ?2) ORDER BY moves != '', updated_at LIMIT 1)";

/* ---- Opening. */

static bool failed(const Store *store, Error *error)
{
    if (sqlite3_errcode(store->database) == SQLITE_BUSY)
        return error_set(error, "another program, perhaps another torres-web, is using it");
    return error_set(error, "%s", sqlite3_errmsg(store->database));
}

static bool execute(Store *store, const char *sql, Error *error)
{
    return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           failed(store, error);
}

static bool prepare(Store *store, const char *sql, sqlite3_stmt **statement, Error *error)
{
    return sqlite3_prepare_v2(store->database, sql, -1, statement, NULL) == SQLITE_OK ||
           failed(store, error);
}

static bool ask_number(Store *store, const char *sql, int64_t *number, Error *error)
{
    sqlite3_stmt *statement = NULL;
    bool answered = prepare(store, sql, &statement, error) &&
                    (sqlite3_step(statement) == SQLITE_ROW || failed(store, error));

    if (answered)
        *number = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    return answered;
}

static bool create_schema(Store *store, Error *error)
{
    char *sql = sqlite3_mprintf("%s; PRAGMA application_id = %d; PRAGMA user_version = %d",
                                row_schema_sql, APPLICATION_ID, SCHEMA_VERSION);
    bool created = sql ? execute(store, sql, error) : error_set(error, "out of memory");

    sqlite3_free(sql);
    return created;
}

static bool check_or_create_schema(Store *store, Error *error)
{
    int64_t application = 0;
    int64_t version = 0;
    int64_t objects = 0;

    if (!ask_number(store, "PRAGMA application_id", &application, error) ||
        !ask_number(store, "PRAGMA user_version", &version, error) ||
        !ask_number(store, "SELECT count(*) FROM sqlite_master", &objects, error))
        return false;
    if (application == 0 && version == 0 && objects == 0)
        return create_schema(store, error);
    if (application != APPLICATION_ID)
        return error_set(error, "it is not a database of torres-web");
    return version == SCHEMA_VERSION ||
           error_set(error, "its schema is version %d, and this torres-web reads version %d",
                     (int)version, SCHEMA_VERSION);
}

/* The file holds the seats' tokens, so only its owner may read it. */
static bool create_privately(const char *path, Error *error)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

    if (descriptor < 0)
        return error_from_errno(error, path);
    close(descriptor);
    return true;
}

/* SQLite gives names such as ":memory:" and "file:..." a meaning; here each is a file. */
static bool open_file(Store *store, const char *path, Error *error)
{
    char *plain = sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path);
    bool opened =
        plain && sqlite3_open_v2(plain, &store->database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK;

    sqlite3_free(plain);
    return opened || failed(store, error);
}

/*
 * A commit to the write-ahead log has reached the kernel when it returns, so it survives the death
 * of the process without a wait for the disk. Only a checkpoint waits, and small pages keep it
 * short.
 */
static bool set_up(Store *store, const char *path, Error *error)
{
    return open_file(store, path, error) &&
           execute(store,
                   "PRAGMA page_size = 1024; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE",
                   error) &&
           check_or_create_schema(store, error) &&
           execute(store, "COMMIT; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL",
                   error) &&
           ask_number(store, "SELECT count(*) FROM games", &store->games, error) &&
           prepare(store, row_save_sql, &store->save, error) &&
           prepare(store, row_load_sql, &store->load, error) &&
           prepare(store, evict_sql, &store->evict, error);
}

Store *store_create(const char *path, int max_games, Error *error)
{
    if (!create_privately(path, error))
        return NULL;

    Store *store = calloc(1, sizeof *store);

    if (!store) {
        error_set(error, "out of memory");
    } else if (set_up(store, path, error)) {
        store->max_games = max_games;
        return store;
    }
    error_prefix(error, "%s", path);
    store_destroy(store);
    return NULL;
}

void store_destroy(Store *store)
{
    if (!store)
        return;
    sqlite3_finalize(store->save);
    sqlite3_finalize(store->load);
    sqlite3_finalize(store->evict);
    sqlite3_close(store->database);
    free(store);
}

/* ---- Use. */

static bool write_with(Store *store, sqlite3_stmt *statement, Refusal *refusal)
{
    bool written = sqlite3_step(statement) == SQLITE_DONE ||
                   REFUSE(refusal, HTTP_UNAVAILABLE, "the game could not be saved: %s",
                          sqlite3_errmsg(store->database));

    sqlite3_reset(statement);
    return written;
}

bool store_save(Store *store, const Sitting *sitting, int64_t now_ms, Refusal *refusal)
{
    if (!row_bind(store->save, sitting, now_ms))
        return refuse_for_memory(refusal);
    sqlite3_set_last_insert_rowid(store->database, 0);
    if (!write_with(store, store->save, refusal))
        return false;

    /* Not only a new game adds a row: so does one that gave up its place while still open. */
    store->games += sqlite3_last_insert_rowid(store->database) != 0;
    return true;
}

static bool make_room(Store *store, Refusal *refusal)
{
    sqlite3_bind_int64(store->evict, 1, time(NULL) - KEEP_UNPLAYED_SECONDS);
    sqlite3_bind_int64(store->evict, 2, time(NULL) - KEEP_PLAYED_SECONDS);
    if (!write_with(store, store->evict, refusal))
        return false;
    if (sqlite3_changes(store->database) == 0)
        return REFUSE(refusal, HTTP_UNAVAILABLE, "the server holds its limit of %d games",
                      (int)store->max_games);
    store->games--;
    return true;
}

bool store_add(Store *store, const Sitting *sitting, int64_t now_ms, Refusal *refusal)
{
    return (store->games < store->max_games || make_room(store, refusal)) &&
           store_save(store, sitting, now_ms, refusal);
}

bool store_load(Store *store, const Token *id, Sitting *sitting, Refusal *refusal)
{
    sqlite3_bind_text(store->load, 1, id->text, -1, SQLITE_STATIC);

    int found = sqlite3_step(store->load);
    bool loaded = false;

    if (found == SQLITE_DONE) {
        REFUSE(refusal, HTTP_NOT_FOUND, "there is no such game");
    } else {
        loaded = found == SQLITE_ROW ? row_read(store->load, sitting, &refusal->error)
                                     : failed(store, &refusal->error);
        if (!loaded) {
            error_prefix(&refusal->error, "the stored game cannot be read");
            refuse_as(refusal, HTTP_UNAVAILABLE);
        }
    }
    sqlite3_reset(store->load);
    return loaded;
}
