#include "engine/learn/turn_examples.h"

#include "engine/learn/new_games.h"
#include "engine/learn/replay_window.h"

size_t turn_examples_gather(Learner *learner, Example *examples, size_t room)
{
    const Recipe *recipe = &learner->recipe;
    Shards *shards = &learner->state.shards;
    ReplayWindow window = {learner->options.folder, shards, recipe,
                           int64_max(recipe->window, new_games_positions(shards)),
                           learner->state.totals.positions};
    size_t count = new_games_read(shards, window.folder, recipe->td_lambda, examples,
                                  (size_t)((double)room / recipe->reuse));

    count +=
        replay_window_draw(&window, examples + count, (size_t)((double)count * (recipe->reuse - 1)),
                           random_next(&learner->random), learner->pool);
    examples_shuffle(examples, count, &learner->random);
    return count;
}
