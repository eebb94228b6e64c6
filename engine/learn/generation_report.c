#include "engine/learn/generation_report.h"

#include <inttypes.h>
#include <math.h>

enum { WIDTH = 720, HEIGHT = 420, LEFT = 64, RIGHT = WIDTH - 24, TOP = 24, BOTTOM = HEIGHT - 52 };

bool generation_table_save(const LearnState *state, const char *path, Error *error)
{
    NewFile file;

    if (!new_file_open(&file, path, error))
        return false;
    fputs("generation\tpositions\tgames\tcore-hours\twidth\tking-buckets\tloss\telo\terror\n",
          file.stream);
    for (size_t i = 0; i < state->generation_count; i++) {
        const Generation *row = &state->generations[i];

        fprintf(file.stream,
                "%zu\t%" PRId64 "\t%" PRId64 "\t%.3f\t%" PRId64 "\t%" PRId64 "\t%.6f\t%.0f\t%.0f\n",
                i, row->totals.positions, row->totals.games, totals_core_hours(row->totals),
                row->width, row->king_buckets, row->loss, row->rating.elo, row->rating.margin);
    }
    return new_file_commit(&file, error);
}

/* From `first` to `last` times a round step. */
typedef struct Axis {
    double step;
    int64_t first, last;
} Axis;

static Axis axis_over(double low, double high, double least_span)
{
    double rough = fmax(high - low, least_span) / 8;
    double power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);

    return (Axis){step, (int64_t)floor(low / step), (int64_t)floor(high / step) + 1};
}

static double place_on(Axis axis, double value, int from, int to)
{
    return from + (to - from) * (value / axis.step - (double)axis.first) /
                      (double)(axis.last - axis.first);
}

static void draw_axes(FILE *out, Axis hours, Axis elo)
{
    for (int64_t tick = hours.first; tick <= hours.last; tick++) {
        double value = (double)tick * hours.step;

        fprintf(out, "<text x='%.1f' y='%d' text-anchor='middle'>%g</text>\n",
                place_on(hours, value, LEFT, RIGHT), BOTTOM + 18, value);
    }
    for (int64_t tick = elo.first; tick <= elo.last; tick++) {
        double value = (double)tick * elo.step;
        double y = place_on(elo, value, BOTTOM, TOP);

        fprintf(out, "<path d='M%d %.1fH%d' stroke='#ddd'/>\n", LEFT, y, RIGHT);
        fprintf(out, "<text x='%d' y='%.1f' text-anchor='end'>%g</text>\n", LEFT - 8, y + 4, value);
    }
    fprintf(out, "<text x='%d' y='%d' text-anchor='middle'>Core-hours</text>\n", (LEFT + RIGHT) / 2,
            HEIGHT - 12);
    fprintf(out,
            "<text transform='translate(18 %d) rotate(-90)' text-anchor='middle'>"
            "Elo over generation 0, with 95%% intervals</text>\n",
            (TOP + BOTTOM) / 2);
}

static void draw_curve(FILE *out, const LearnState *state, Axis hours, Axis elo)
{
    double last_x = 0;
    double last_y = 0;

    for (size_t i = 0; i < state->generation_count; i++) {
        EloEstimate rating = state->generations[i].rating;
        double x = place_on(hours, totals_core_hours(state->generations[i].totals), LEFT, RIGHT);
        double y = place_on(elo, rating.elo, BOTTOM, TOP);

        fprintf(out, "<path d='M%.1f %.1fV%.1f' stroke='#9bd'/>\n", x,
                place_on(elo, rating.elo - rating.margin, BOTTOM, TOP),
                place_on(elo, rating.elo + rating.margin, BOTTOM, TOP));
        if (i > 0)
            fprintf(out, "<path d='M%.1f %.1fL%.1f %.1f' stroke='#258'/>\n", last_x, last_y, x, y);
        fprintf(out, "<circle cx='%.1f' cy='%.1f' r='3' fill='#258'/>\n", x, y);
        last_x = x;
        last_y = y;
    }
}

bool generation_plot_save(const LearnState *state, const char *path, Error *error)
{
    const Generation *last = &state->generations[state->generation_count - 1];
    double low = 0;
    double high = 0;
    NewFile file;

    for (const Generation *row = state->generations; row <= last; row++) {
        low = fmin(low, row->rating.elo - row->rating.margin);
        high = fmax(high, row->rating.elo + row->rating.margin);
    }

    Axis elo = axis_over(low, high, 40);
    Axis hours = axis_over(totals_core_hours(state->generations[0].totals),
                           totals_core_hours(last->totals), 0.1);

    if (!new_file_open(&file, path, error))
        return false;
    fprintf(file.stream,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' "
            "font-size='13'>\n<rect width='%d' height='%d' fill='white'/>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT);
    draw_axes(file.stream, hours, elo);
    draw_curve(file.stream, state, hours, elo);
    fputs("</svg>\n", file.stream);
    return new_file_commit(&file, error);
}
