#include "robot/commands/play_rig.h"

#include "engine/play/factory.h"

#define SECRET_FILE "robot-page.secret"

enum { PAGE_WATCH_SHRINK = 2 };

static bool create_sim_person(PlayRig *parts, RobotSession *session, const PlayOptions *options,
                              Error *error)
{
    const char *spec = options->person ? options->person : options->web ? "human" : "level:1";
    PlayerSettings settings = {.limits.movetime_ms = options->settings.movetime_ms};
    SimPerson *person = &parts->person;

    if (strcmp(spec, "human") == 0)
        return true;
    *person = (SimPerson){.player = player_create(spec, settings, error),
                          .table = &parts->rig.simulator->table,
                          .view = &parts->view,
                          .random = random_stream((uint64_t)options->seed, 1)};
    if (person->player)
        player_new_game(person->player, random_next(&person->random));
    session->proxy = sim_person_proxy(person);
    return person->player;
}

static bool open_sim_camera(PlayRig *parts, RobotSession *session, const PlayOptions *options,
                            Error *error)
{
    sim_view_init(&parts->view, &parts->rig.simulator->table, (uint64_t)options->seed);
    session->vision.camera = sim_camera_open(&parts->view, 1, options->speed, error);
    parts->small_camera = sim_camera_open(
        &parts->view, options->web ? PAGE_WATCH_SHRINK : SIM_WATCH_SHRINK, 0, error);
    session->watch.camera = parts->small_camera;
    session->watch.is_stepped = true;
    parts->pacer.watch = &session->watch;
    return session->vision.camera && parts->small_camera &&
           create_sim_person(parts, session, options, error);
}

static bool open_camera(PlayRig *parts, RobotSession *session, const PlayOptions *options,
                        const CommandCall *call, Error *error)
{
    BoardCamera *vision = &session->vision;

    if (!hints_load(&vision->hints, &options->hints, game_position(session->game)->geometry, call,
                    error))
        return false;
    vision->timeout_ms = options->timeout_s * 1000LL;
    session->watch.robot = session->robot;
    if (play_camera_is_simulated(options))
        return open_sim_camera(parts, session, options, error);
    vision->camera = camera_open(options->camera, game_plies(session->game) > 0, error);
    if (vision->camera && vision->camera->is_video)
        session->watch.camera = vision->camera;
    return vision->camera || error_prefix(error, "--camera");
}

static void act_on_table(void *context, TableAction action, const Position *position)
{
    SimTable *table = &((PlayRig *)context)->rig.simulator->table;
    Piece piece = sim_table_piece_on(table, action.from);
    Position shown = *position;

    if (action.kind == TABLE_PLAY)
        position_play(&shown, action.move);
    if (action.kind == TABLE_PLAY || action.kind == TABLE_RESTORE) {
        sim_table_show(table, &shown);
    } else if (action.kind == TABLE_TOPPLE) {
        sim_table_topple(table, action.from);
    } else if (piece != NO_PIECE) {
        sim_table_put(table, action.from, NO_PIECE);
        sim_table_put(table, action.to, piece);
    }
}

static void hold_hand(void *context, bool is_over_board)
{
    SimView *view = &((PlayRig *)context)->view;

    view->hand = is_over_board ? square_at(view->setup.files / 2, 1) : NO_SQUARE;
}

static bool open_page(PlayRig *parts, RobotSession *session, const PlayOptions *options,
                      Error *error)
{
    PageOptions page = options->page;
    char secret_path[PATH_SIZE];

    profile_resolve_path(secret_path, session->record.path, SECRET_FILE);
    page.secret_path = secret_path;
    if (play_camera_is_simulated(options) && !parts->person.player)
        page.table = (TableControls){act_on_table, hold_hand, parts};
    parts->page = page_open(&page, session, error);
    return parts->page || error_prefix(error, "--web");
}

bool play_rig_open(PlayRig *parts, RobotSession *session, const PlayOptions *options,
                   const CommandCall *call, Error *error)
{
    Simulator *simulator = parts->rig.simulator;

    if (simulator) {
        parts->pacer.speed = options->speed;
        simulator->on_tick = sim_pacer_tick;
        simulator->tick_context = &parts->pacer;
    }
    return (!options->camera || open_camera(parts, session, options, call, error)) &&
           (!options->web || open_page(parts, session, options, error));
}

void play_rig_close(PlayRig *parts)
{
    page_close(parts->page);
    player_destroy(parts->person.player);
    camera_destroy(parts->small_camera);
    rig_close(&parts->rig);
}
