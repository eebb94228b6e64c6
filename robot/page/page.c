#include "robot/page/page.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "board/base/random.h"
#include "robot/page/assets.h"
#include "robot/page/routes.h"
#include "robot/page/secret_link.h"

enum { POLL_MS = 100, QUALITY_INTERVAL_MS = 1000, CONNECTIONS = 64 };

struct Page {
    Exchange exchange;
    HttpServer *server;
    pthread_t thread;
    atomic_bool is_serving;
    int64_t quality_due_ms;
};

bool page_parse_address(PageOptions *options, const char *text)
{
    const char *colon = strrchr(text, ':');
    Word address = colon ? (Word){text, (int)(colon - text)} : word_of("127.0.0.1");
    int64_t port = 0;

    if (address.length >= 2 && address.start[0] == '[' && address.start[address.length - 1] == ']')
        address = (Word){address.start + 1, address.length - 2};
    if (address.length == 0 || address.length >= (int)sizeof options->address ||
        !word_to_integer(word_of(colon ? colon + 1 : text), 0, UINT16_MAX, &port))
        return false;
    snprintf(options->address, sizeof options->address, "%.*s", address.length, address.start);
    options->port = (int)port;
    return true;
}

/* ---- From the session to the page */

static void show_frame(void *context, const Image *image)
{
    Exchange *exchange = &((Page *)context)->exchange;
    Image copy;

    if (!image_copy(&copy, image, NULL))
        return;
    pthread_mutex_lock(&exchange->lock);
    image_free(&exchange->picture);
    exchange->picture = copy;
    exchange->picture_number++;
    pthread_mutex_unlock(&exchange->lock);
}

/* During the set-up no other thread writes the picture or the snapshot, so both can be read. */
static void judge_picture(Page *page)
{
    Exchange *exchange = &page->exchange;
    Snapshot *snapshot = &exchange->snapshot;
    bool can_judge = snapshot->has_grid && exchange->picture.pixels;

    if (can_judge == snapshot->has_quality && clock_now_ms() < page->quality_due_ms)
        return;
    page->quality_due_ms = clock_now_ms() + QUALITY_INTERVAL_MS;

    PictureQuality quality = can_judge ? picture_quality_assess(&exchange->picture, &snapshot->grid)
                                       : (PictureQuality){0};

    pthread_mutex_lock(&exchange->lock);
    snapshot->has_quality = can_judge;
    snapshot->quality = quality;
    pthread_mutex_unlock(&exchange->lock);
}

static void show(void *context)
{
    Page *page = context;
    Exchange *exchange = &page->exchange;

    pthread_mutex_lock(&exchange->lock);
    exchange->version += snapshot_take(&exchange->snapshot, exchange->session);
    if (exchange->command.version != exchange->version)
        exchange->command.kind = COMMAND_NONE;
    pthread_mutex_unlock(&exchange->lock);
    if (exchange->session->stage == STAGE_SET_UP)
        judge_picture(page);
}

/* ---- From the page to the session */

static PageCommand next_command(Exchange *exchange, int wait_ms)
{
    struct timespec deadline;

    clock_gettime(CLOCK_REALTIME, &deadline);

    int64_t nanoseconds = deadline.tv_nsec + (int64_t)wait_ms * 1000000;

    deadline.tv_sec += nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;
    pthread_mutex_lock(&exchange->lock);
    if (exchange->command.kind == COMMAND_NONE && wait_ms > 0)
        pthread_cond_timedwait(&exchange->command_arrived, &exchange->lock, &deadline);

    PageCommand command = exchange->command;

    exchange->command.kind = COMMAND_NONE;
    if (command.kind == COMMAND_START)
        exchange->snapshot.settings = command.settings;
    pthread_mutex_unlock(&exchange->lock);
    return command;
}

/* A simulated table cannot be talked into being right: it would fail the game a move later. */
static bool is_truthful(RobotSession *session, const TypedLine *line)
{
    Error error;

    if (session->prompt.kind != PROMPT_PUT_RIGHT || !typed_line_is(line, "ok") ||
        robot_verify(session->robot, game_position(session->game), &error))
        return true;
    session_notify(session, "The simulated board is not right: %s.", error.message);
    return false;
}

static bool read_line(void *context, TypedLine *line, int wait_ms)
{
    Exchange *exchange = &((Page *)context)->exchange;
    RobotSession *session = exchange->session;
    PageCommand command = next_command(exchange, wait_ms);

    switch (command.kind) {
    case COMMAND_LINE:
        *line = command.line;
        return is_truthful(session, line);
    case COMMAND_START:
        *line = (TypedLine){"start"};
        return true;
    case COMMAND_CORNERS:
        session->vision.hints.has_grid = command.has_grid;
        session->vision.hints.grid = command.grid;
        board_camera_forget_board(&session->vision);
        board_camera_hurry(&session->vision);
        return false;
    case COMMAND_TABLE:
        session->notice.message[0] = '\0';
        exchange->table.act(exchange->table.context, command.action, game_position(session->game));
        return false;
    default:
        return false;
    }
}

bool page_await_start(Page *page, GameSettings *settings)
{
    Exchange *exchange = &page->exchange;
    RobotSession *session = exchange->session;
    BoardCamera *vision = &session->vision;
    TypedLine line;

    pthread_mutex_lock(&exchange->lock);
    exchange->snapshot.settings = *settings;
    pthread_mutex_unlock(&exchange->lock);
    vision->is_being_aimed = true;
    session_enter(session, STAGE_SET_UP);
    session_say(session, "Press Start on the page, or type start.");
    while (!session->over) {
        if (session_wait(session, AWAIT_POSITION, NO_MOVE, &line) == EVENT_LINE &&
            typed_line_is(&line, "start"))
            break;
    }
    vision->is_being_aimed = false;
    *settings = exchange->snapshot.settings;

    /* The last look may be from before the pieces stood right. A folder has no newer one to give.
     */
    if (vision->camera && vision->camera->is_video)
        board_camera_forget_board(vision);
    else
        session->frame_unread = vision->detector != NULL;
    return !session->over;
}

bool page_await_new_game(Page *page)
{
    RobotSession *session = page->exchange.session;
    TypedLine line;

    session_enter(session, STAGE_OVER);
    session_say(session, "Press New game on the page, or type new or quit.");
    while (session_wait_for_line(session, &line)) {
        if (typed_line_is(&line, "new"))
            return true;
    }
    return false;
}

/* ---- The server */

static void *serve(void *context)
{
    Page *page = context;

    while (page->is_serving)
        http_server_poll(page->server, -1, POLL_MS);
    return NULL;
}

static bool start_server(Page *page, const PageOptions *options, Error *error)
{
    HttpSettings settings = {options->names, 1000, CONNECTIONS};
    HttpSite site = {robot_page_assets, routes_handle, routes_limits, &page->exchange};
    Listener listener;

    if (!listener_open(&listener, options->address, options->port, error))
        return false;
    if (!secret_link_load(&page->exchange.secret, options->secret_path, error)) {
        close(listener.socket);
        return false;
    }
    signal(SIGPIPE, SIG_IGN);
    page->server = http_server_create(&listener, &settings, site, error);
    if (!page->server)
        return false;
    page->is_serving = true;
    if (!page->exchange.snapshot.game || !thread_start(&page->thread, serve, page)) {
        page->is_serving = false;
        return error_set(error, "there is no memory for the page");
    }
    secret_link_announce(&listener, &page->exchange.secret);
    return true;
}

Page *page_open(const PageOptions *options, RobotSession *session, Error *error)
{
    Page *page = calloc(1, sizeof *page);

    if (!page) {
        error_set(error, "there is no memory for the page");
        return NULL;
    }

    /* Counting from chance, a tap that was meant for an earlier run answers nothing in this one. */
    page->exchange = (Exchange){.session = session,
                                .table = options->table,
                                .version = (int)(random_fresh_seed() % (1 << 30))};
    pthread_mutex_init(&page->exchange.lock, NULL);
    pthread_cond_init(&page->exchange.command_arrived, NULL);
    session->remote = (Remote){show, read_line, page};
    session->vision.observer = session->watch.observer = (FrameObserver){show_frame, page};
    show(page);
    if (start_server(page, options, error))
        return page;
    page_close(page);
    return NULL;
}

void page_close(Page *page)
{
    if (!page)
        return;

    RobotSession *session = page->exchange.session;

    if (atomic_exchange(&page->is_serving, false))
        pthread_join(page->thread, NULL);
    session->remote = (Remote){0};
    session->vision.observer = session->watch.observer = (FrameObserver){0};
    http_server_destroy(page->server);
    snapshot_release(&page->exchange.snapshot);
    image_free(&page->exchange.picture);
    pthread_cond_destroy(&page->exchange.command_arrived);
    pthread_mutex_destroy(&page->exchange.lock);
    free(page);
}
