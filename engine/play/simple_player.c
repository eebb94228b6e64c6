#include "engine/play/simple_player.h"

#include "board/base/bsd.h"
#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "board/base/memory.h"
#include "board/base/random.h"
#include "board/movegen.h"
#include "engine/play/search_player.h"
#include "engine/play/textbook.h"
#include "eval/evaluator.h"

typedef struct SimplePlayer {
    Player player;
    SimpleRule rule;
    Random random;
    const Network *network;
    Evaluator *evaluator; /* Only for EVALUATE_NETWORK. */

    const SearchSignals *signals; /* These two are for the present move. */
    int64_t flag_falls_at_ms;
} SimplePlayer;

static Score evaluate(void *context, const Position *position)
{
    SimplePlayer *self = context;

    switch (self->rule.evaluation) {
    case EVALUATE_MATERIAL:
        return textbook_material(position);
    case EVALUATE_LOCATION:
        return textbook_location(position);
    case EVALUATE_NETWORK:
        evaluator_start(self->evaluator, position, self->network);
        return evaluator_score(self->evaluator, position);
    default:
        return textbook_combined(position);
    }
}

/* It cannot budget its time, but it need not think on once it has lost on it. */
static bool must_stop(void *context)
{
    const SimplePlayer *self = context;

    return (self->signals && self->signals->stop) || interrupt_requested() ||
           clock_now_ms() >= self->flag_falls_at_ms;
}

static void shuffle(MoveList *list, Random *random)
{
    for (int i = list->count - 1; i > 0; i--) {
        int other = random_below(random, i + 1);
        Move move = list->moves[i];

        list->moves[i] = list->moves[other];
        list->moves[other] = move;
    }
}

static Decision first_best(SimplePlayer *self, const Position *position, const MoveList *list)
{
    TextbookSearch search = {.evaluate = evaluate, .must_stop = must_stop, .context = self};
    Decision best = {ACTION_MOVE, list->moves[0], NO_SCORE};
    Score alpha = -SCORE_INFINITE;
    int depth = self->rule.depth - 1;

    for (int i = 0; i < list->count && !search.stopped; i++) {
        Position child;

        position_make(&child, position, list->moves[i]);

        Score value = self->rule.prunes
                          ? -textbook_alpha_beta(&search, &child, depth, 1, -SCORE_INFINITE, -alpha)
                          : -textbook_minimax(&search, &child, depth, 1);

        if (value > alpha && !search.stopped) {
            alpha = value;
            best = (Decision){ACTION_MOVE, list->moves[i], value};
        }
    }
    return best;
}

static bool decide(Player *player, const Turn *turn, Decision *decision, Error *error)
{
    SimplePlayer *self = (SimplePlayer *)player;
    const Position *position = game_position(turn->game);
    Limits limits = limits_for_turn((Limits){0}, turn);
    MoveList list;

    movegen_all(position, &list);
    if (list.count == 0)
        return error_set(error, "there is no legal move");
    shuffle(&list, &self->random);
    self->signals = turn->signals;
    self->flag_falls_at_ms = limits.on_clock ? clock_now_ms() + limits.time_ms : INT64_MAX;
    *decision = self->rule.evaluation == EVALUATE_NOTHING
                    ? (Decision){ACTION_MOVE, list.moves[0], NO_SCORE}
                    : first_best(self, position, &list);
    return true;
}

static void new_game(Player *player, uint64_t seed)
{
    ((SimplePlayer *)player)->random = (Random){seed};
}

static void destroy(Player *player)
{
    memory_free_aligned(((SimplePlayer *)player)->evaluator);
    free(player);
}

Player *simple_player_create(const char *name, SimpleRule rule, const Network *network,
                             Error *error)
{
    SimplePlayer *self =
        player_allocate(sizeof *self, (Player){"", decide, new_game, destroy, false}, error);

    if (!self)
        return NULL;
    if (rule.evaluation == EVALUATE_NETWORK &&
        !(self->evaluator = memory_allocate_aligned(sizeof(Evaluator)))) {
        error_set(error, "out of memory");
        free(self);
        return NULL;
    }
    strlcpy(self->player.name, name, sizeof self->player.name);
    self->rule = rule;
    self->network = network;
    return &self->player;
}
