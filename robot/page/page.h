/* The page for a phone: a session's Remote, served from a thread of its own so that Stop is prompt.
 */
#pragma once

#include "engine/http/server.h"
#include "robot/game/game_settings.h"

typedef enum TableActionKind {
    TABLE_PLAY,   /* A legal move. */
    TABLE_SHIFT,  /* Any piece to any square. */
    TABLE_TOPPLE, /* The piece on `from`. */
    TABLE_RESTORE
} TableActionKind;

typedef struct TableAction {
    TableActionKind kind;
    Move move;
    Square from, to;
} TableAction;

/* The person's hands at a simulated table; {0} at a real one. */
typedef struct TableControls {
    /* On the session's thread, with the arm at rest. `position` is the game's. */
    void (*act)(void *context, TableAction action, const Position *position);

    /* On any thread. */
    void (*hold_hand)(void *context, bool is_over_board);
    void *context;
} TableControls;

typedef struct PageOptions {
    char address[64];
    int port;
    TextList names;
    const char *secret_path;
    TableControls table;
} PageOptions;

/* "[ADDRESS:]PORT", with an IPv6 address in brackets. The default address is the loopback. */
bool page_parse_address(PageOptions *options, const char *text);

typedef struct Page Page;

/* Prints the link and its QR code on standard error. The session must have its robot and game. */
Page *page_open(const PageOptions *options, RobotSession *session, Error *error);
void page_close(Page *page);

/* Shows the set-up until the person starts, and takes their choices. False if the session is over.
 */
bool page_await_start(Page *page, GameSettings *settings);

/* Shows the result until the person wants another game. False if the session is over. */
bool page_await_new_game(Page *page);
