#include "engine/web/store.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "board/base/bsd.h"
#include "engine/web/flusher.h"
#include "engine/web/game_row.h"

enum { APPLICATION_ID = 0x546F7257 /* "TorW" */ };

struct Store {
    sqlite3 *database;
    sqlite3_stmt *save, *load, *evict, *save_review, *load_review;
    Flusher *flusher;
    int64_t games, max_games;
};

/* Each takes the file from the version that is its index to the next. A new file has version 0. */
static const char *const migrations[] = {
    game_row_schema_sql, "CREATE TABLE reviews (id TEXT PRIMARY KEY, json TEXT NOT NULL)"};

enum { SCHEMA_VERSION = LENGTH(migrations) };

static const char evict_sql[] =
    "DELETE FROM games WHERE id = (SELECT id FROM games WHERE moves = '' AND updated_at < ? "
    "ORDER BY updated_at LIMIT 1)";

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

static bool query_number(Store *store, const char *sql, int64_t *number, Error *error)
{
    sqlite3_stmt *statement = NULL;
    bool answered = prepare(store, sql, &statement, error) &&
                    (sqlite3_step(statement) == SQLITE_ROW || failed(store, error));

    if (answered)
        *number = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    return answered;
}

/* Reads only, so that a file of another kind stays as it is. */
static bool read_version(Store *store, int64_t *version, Error *error)
{
    int64_t application = 0;
    int64_t objects = 0;

    if (!query_number(store, "PRAGMA application_id", &application, error) ||
        !query_number(store, "PRAGMA user_version", version, error) ||
        !query_number(store, "SELECT count(*) FROM sqlite_master", &objects, error))
        return false;
    if (application == 0 && *version == 0 && objects == 0)
        return true;
    if (application != APPLICATION_ID)
        return error_set(error, "it is not a database of torres-web");
    return (*version >= 1 && *version <= SCHEMA_VERSION) ||
           error_set(error, "its schema is version %d, and this torres-web reads versions 1 to %d",
                     (int)*version, SCHEMA_VERSION);
}

/* Inside a transaction, so that it happens whole or not at all. */
static bool migrate(Store *store, int64_t version, Error *error)
{
    char stamp[96];

    if (version == SCHEMA_VERSION)
        return true;
    for (; version < SCHEMA_VERSION; version++) {
        if (!execute(store, migrations[version], error))
            return false;
    }
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SCHEMA_VERSION);
    return execute(store, stamp, error);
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

static bool make_private(const char *path, Error *error)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return errno == ENOENT || error_from_errno(error, path);
    return (status.st_mode & 077) == 0 || chmod(path, status.st_mode & 0700) == 0 ||
           error_set(error, "others can read %s, and that cannot be changed: %s", path,
                     strerror(errno));
}

/* SQLite gives a new journal the permissions of its database, but leaves an old one as it is. */
static bool make_files_private(Store *store, Error *error)
{
    const char *path = sqlite3_db_filename(store->database, "main");

    return make_private(path, error) && make_private(sqlite3_filename_wal(path), error) &&
           make_private(sqlite3_filename_journal(path), error);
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

static bool start_flusher(Store *store, Error *error)
{
    store->flusher =
        flusher_create(sqlite3_filename_wal(sqlite3_db_filename(store->database, "main")), error);
    return store->flusher != NULL;
}

/*
 * A commit to the write-ahead log has reached the kernel when it returns, and the flusher then
 * forces it to the disk while the games go on. Only a checkpoint waits, and small pages keep it
 * short.
 */
static bool set_up(Store *store, const char *path, Error *error)
{
    int64_t version = 0;

    return open_file(store, path, error) &&
           execute(store,
                   "PRAGMA page_size = 1024; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE",
                   error) &&
           read_version(store, &version, error) && make_files_private(store, error) &&
           migrate(store, version, error) &&
           execute(store, "COMMIT; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL",
                   error) &&
           query_number(store, "SELECT count(*) FROM games", &store->games, error) &&
           prepare(store, game_row_save_sql, &store->save, error) &&
           prepare(store, game_row_load_sql, &store->load, error) &&
           prepare(store, evict_sql, &store->evict, error) &&
           prepare(store, "REPLACE INTO reviews VALUES (?, ?)", &store->save_review, error) &&
           prepare(store, "SELECT json FROM reviews WHERE id = ?", &store->load_review, error) &&
           start_flusher(store, error);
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
    flusher_destroy(store->flusher);
    sqlite3_finalize(store->save);
    sqlite3_finalize(store->load);
    sqlite3_finalize(store->evict);
    sqlite3_finalize(store->save_review);
    sqlite3_finalize(store->load_review);
    sqlite3_close(store->database);
    free(store);
}

/* ---- Use. */

static bool write_with(Store *store, sqlite3_stmt *statement, HttpError *error)
{
    bool written = sqlite3_step(statement) == SQLITE_DONE ||
                   HTTP_FAIL(error, HTTP_UNAVAILABLE, "the game could not be saved: %s",
                             sqlite3_errmsg(store->database));

    sqlite3_reset(statement);
    flusher_request(store->flusher);
    return written;
}

bool store_save(Store *store, const WebGame *web_game, int64_t now_ms, HttpError *error)
{
    if (!game_row_bind(store->save, web_game, now_ms))
        return http_out_of_memory(error);
    sqlite3_set_last_insert_rowid(store->database, 0);
    if (!write_with(store, store->save, error))
        return false;

    /* Not only a new game adds a row: so does one that gave up its place while still open. */
    store->games += sqlite3_last_insert_rowid(store->database) != 0;
    return true;
}

static bool make_room(Store *store, HttpError *error)
{
    sqlite3_bind_int64(store->evict, 1, time(NULL) - KEEP_UNPLAYED_SECONDS);
    if (!write_with(store, store->evict, error))
        return false;
    if (sqlite3_changes(store->database) == 0)
        return HTTP_FAIL(error, HTTP_UNAVAILABLE,
                         "the server holds its limit of %d games; --max-games raises it",
                         (int)store->max_games);
    store->games--;
    return true;
}

bool store_add(Store *store, const WebGame *web_game, int64_t now_ms, HttpError *error)
{
    return (store->games < store->max_games || make_room(store, error)) &&
           store_save(store, web_game, now_ms, error);
}

bool store_load(Store *store, const Token *id, WebGame *web_game, HttpError *error)
{
    sqlite3_bind_text(store->load, 1, id->text, -1, SQLITE_STATIC);

    int found = sqlite3_step(store->load);
    bool loaded = false;

    if (found == SQLITE_DONE) {
        HTTP_FAIL(error, HTTP_NOT_FOUND, "there is no such game");
    } else {
        loaded = found == SQLITE_ROW ? game_row_read(store->load, web_game, &error->cause)
                                     : failed(store, &error->cause);
        if (!loaded) {
            error_prefix(&error->cause, "the stored game cannot be read");
            http_fail_as(error, HTTP_UNAVAILABLE);
        }
    }
    sqlite3_reset(store->load);
    return loaded;
}

bool store_save_review(Store *store, const Token *id, const char *json, HttpError *error)
{
    sqlite3_bind_text(store->save_review, 1, id->text, -1, SQLITE_STATIC);
    sqlite3_bind_text(store->save_review, 2, json, -1, SQLITE_STATIC);
    return write_with(store, store->save_review, error);
}

bool store_load_review(Store *store, const Token *id, char **json, HttpError *error)
{
    sqlite3_bind_text(store->load_review, 1, id->text, -1, SQLITE_STATIC);

    int found = sqlite3_step(store->load_review);
    const char *text =
        found == SQLITE_ROW ? (const char *)sqlite3_column_text(store->load_review, 0) : NULL;

    *json = text ? strdup(text) : NULL;

    bool loaded = *json || found == SQLITE_DONE ||
                  HTTP_FAIL(error, HTTP_UNAVAILABLE, "the stored review cannot be read: %s",
                            sqlite3_errmsg(store->database));

    sqlite3_reset(store->load_review);
    return loaded;
}
