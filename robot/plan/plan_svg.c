#include "robot/plan/plan_svg.h"

#include "board/base/html.h"
#include "robot/plan/plan_samples.h"

enum { WIDTH = 1000, HEIGHT = 860, MOST_TICK_LABELS = 12 };

static const char *const joint_colors[MAX_JOINTS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                     "#777777", "#e69f00", "#56b4e9"};

const FileKind plan_svg_kind = {
    .name = "a drawing of a plan", .start = "<svg", .mark = ".carrying{"};

typedef enum Projection { FROM_ABOVE, FROM_THE_SIDE, OVER_TIME } Projection;

/* A box on the page, and the ranges of the two quantities that it shows. */
typedef struct Panel {
    double left, top, width, height;
    double low[2], high[2];
} Panel;

typedef struct Drawing {
    FILE *stream;
    const Plan *plan;
    const Profile *profile;
    const Joints *start;
    const Arrangement *table;
    Panel panels[3];
    Projection view; /* What is being drawn. */
    int joint;
    bool was_carrying;
} Drawing;

static void visit_samples(Drawing *drawing, SampleVisitor *visit)
{
    PlanSample sample = plan_first_sample(drawing->profile, drawing->start);

    visit(drawing, &sample);
    plan_visit_samples(drawing->plan, drawing->profile, &sample, visit, drawing);
}

/* ---- Scales */

static void include(Panel *panel, double across, double up, double margin)
{
    panel->low[0] = fmin(panel->low[0], across - margin);
    panel->high[0] = fmax(panel->high[0], across + margin);
    panel->low[1] = fmin(panel->low[1], up - margin);
    panel->high[1] = fmax(panel->high[1], up + margin);
}

static void include_point(Drawing *drawing, Point point)
{
    double margin = layout_square_mm(&drawing->profile->layout);

    include(&drawing->panels[FROM_ABOVE], point.x, point.y, margin);
    include(&drawing->panels[FROM_THE_SIDE], point.y, point.z, margin);
}

static void include_sample(void *context, const PlanSample *sample)
{
    Drawing *drawing = context;
    include_point(drawing, sample->point);
    for (int i = 0; i < drawing->profile->mechanism.joint_count; i++)
        include(&drawing->panels[OVER_TIME], (double)sample->time_ms / 1000,
                profile_joint_units(drawing->profile, i, sample->joints.at[i]), 1e-3);
}

/* Widens one range, so that a millimetre is as long across as up. */
static void make_true_to_shape(Panel *panel)
{
    double sizes[2] = {panel->width, panel->height};
    double scale = fmin(sizes[0] / (panel->high[0] - panel->low[0]),
                        sizes[1] / (panel->high[1] - panel->low[1]));

    for (int axis = 0; axis < 2; axis++) {
        double middle = (panel->low[axis] + panel->high[axis]) / 2;

        panel->low[axis] = middle - sizes[axis] / scale / 2;
        panel->high[axis] = middle + sizes[axis] / scale / 2;
    }
}

static double page_x(const Panel *panel, double across)
{
    return panel->left + panel->width * (across - panel->low[0]) / (panel->high[0] - panel->low[0]);
}

static double page_y(const Panel *panel, double up)
{
    return panel->top + panel->height * (panel->high[1] - up) / (panel->high[1] - panel->low[1]);
}

static double page_length(const Panel *panel, double mm)
{
    return page_x(panel, mm) - page_x(panel, 0);
}

/* ---- Parts of the picture */

static void draw_axis(FILE *stream, const Panel *panel, int axis)
{
    double span = (panel->high[axis] - panel->low[axis]) / MOST_TICK_LABELS;
    double decade = pow(10, floor(log10(span)));
    double step = decade * (span <= 2 * decade ? 2 : span <= 5 * decade ? 5 : 10);

    for (int i = (int)ceil(panel->low[axis] / step); i * step <= panel->high[axis]; i++) {
        double x = axis ? panel->left : page_x(panel, i * step);
        double y = axis ? page_y(panel, i * step) : panel->top + panel->height;

        fprintf(stream, "<path class='grid' d='M%.1f %.1f%c%.0f'/>", x, y, axis ? 'h' : 'v',
                axis ? panel->width : -panel->height);
        fprintf(stream, "<text x='%.1f' y='%.1f' text-anchor='%s'>%g</text>\n", x - 5 * axis,
                y + (axis ? 4 : 14), axis ? "end" : "middle", i * step);
    }
}

static void draw_frame(FILE *stream, const Panel *panel, const char *title)
{
    draw_axis(stream, panel, 0);
    draw_axis(stream, panel, 1);
    fprintf(stream,
            "<rect class='frame' x='%.0f' y='%.0f' width='%.0f' height='%.0f'/>"
            "<text class='title' x='%.0f' y='%.0f'>%s</text>\n",
            panel->left, panel->top, panel->width, panel->height, panel->left, panel->top - 10,
            title);
}

static void draw_spot(const Drawing *drawing, Spot spot)
{
    static const double corners[][2] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    const Layout *layout = &drawing->profile->layout;
    const Panel *panel = &drawing->panels[FROM_ABOVE];
    Point centre = layout_point(layout, spot);

    if (spot >= SQUARES) {
        fprintf(drawing->stream, "<circle class='slot' cx='%.1f' cy='%.1f' r='%.1f'/>\n",
                page_x(panel, centre.x), page_y(panel, centre.y),
                page_length(panel, layout->diameter_mm * 0.6));
        return;
    }
    fprintf(drawing->stream, "<polygon fill='%s' points='",
            bitboard_has(DARK_SQUARES, spot) ? "#c9b08f" : "#f1e6d2");
    for (int i = 0; i < LENGTH(corners); i++) {
        Point corner = layout_board_point(layout, square_file(spot) + corners[i][0],
                                          square_rank(spot) + corners[i][1]);

        fprintf(drawing->stream, "%.1f,%.1f ", page_x(panel, corner.x), page_y(panel, corner.y));
    }
    fprintf(drawing->stream, "'><title>%s</title></polygon>\n", spot_name(spot).text);
}

static void draw_piece(const Drawing *drawing, Spot spot)
{
    const Layout *layout = &drawing->profile->layout;
    const Panel *above = &drawing->panels[FROM_ABOVE], *side = &drawing->panels[FROM_THE_SIDE];
    Piece piece = drawing->table->on[spot];
    Point base = layout_point(layout, spot);
    const char *fill = piece_color(piece) == WHITE ? "#ffffff" : "#444444";
    double height = layout->height_mm[piece_type(piece)], radius = layout->diameter_mm / 2;

    fprintf(drawing->stream,
            "<circle class='piece' fill='%s' cx='%.1f' cy='%.1f' r='%.1f'/>"
            "<text x='%.1f' y='%.1f' text-anchor='middle' fill='%s'>%c</text>\n",
            fill, page_x(above, base.x), page_y(above, base.y), page_length(above, radius),
            page_x(above, base.x), page_y(above, base.y) + 4,
            piece_color(piece) == WHITE ? "#000000" : "#ffffff",
            piece_letter(piece_of(WHITE, piece_type(piece))));
    fprintf(drawing->stream,
            "<rect class='piece' fill='%s' opacity='0.3' x='%.1f' y='%.1f' width='%.1f' "
            "height='%.1f'/>\n",
            fill, page_x(side, base.y - radius), page_y(side, base.z + height),
            page_length(side, 2 * radius), page_length(side, height));
}

static void continue_line(void *context, const PlanSample *sample)
{
    Drawing *drawing = context;
    const Panel *panel = &drawing->panels[drawing->view];
    double across = drawing->view == FROM_ABOVE ? sample->point.x : sample->point.y;
    double up = drawing->view == FROM_ABOVE ? sample->point.y : sample->point.z;

    if (drawing->view == OVER_TIME) {
        across = (double)sample->time_ms / 1000;
        up = profile_joint_units(drawing->profile, drawing->joint,
                                 sample->joints.at[drawing->joint]);
    } else if (sample->is_closed != drawing->was_carrying) {
        fprintf(drawing->stream, "'/>\n<polyline class='%s' points='",
                sample->is_closed ? "carrying" : "empty");
    }
    drawing->was_carrying = sample->is_closed;
    fprintf(drawing->stream, "%.1f,%.1f ", page_x(panel, across), page_y(panel, up));
}

static void draw_path(Drawing *drawing, Projection view)
{
    drawing->view = view;
    drawing->was_carrying = false;
    fputs("<polyline class='empty' points='", drawing->stream);
    visit_samples(drawing, continue_line);
    fputs("'/>\n", drawing->stream);
}

static void draw_joint(Drawing *drawing, int joint)
{
    const Panel *panel = &drawing->panels[OVER_TIME];

    drawing->view = OVER_TIME;
    drawing->joint = joint;
    fprintf(drawing->stream, "<text class='title' x='%.0f' y='%.0f' fill='%s'>",
            panel->left + 240 + 100 * joint, panel->top - 10, joint_colors[joint]);
    html_write_text(drawing->stream, profile_joint_name(drawing->profile, joint));
    fprintf(drawing->stream, "</text>\n<polyline stroke='%s' points='", joint_colors[joint]);
    visit_samples(drawing, continue_line);
    fputs("'/>\n", drawing->stream);
}

static void set_scales(Drawing *drawing)
{
    static const Panel boxes[] = {{50, 40, 480, 440, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}},
                                  {580, 40, 400, 440, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}},
                                  {50, 545, 930, 285, {0, 0}, {0, 0}}};

    for (int i = 0; i < LENGTH(boxes); i++)
        drawing->panels[i] = boxes[i];
    for (Spot spot = 0; spot < SPOTS; spot++) {
        if (layout_has_spot(&drawing->profile->layout, spot))
            include_point(drawing, layout_point(&drawing->profile->layout, spot));
    }
    visit_samples(drawing, include_sample);
    make_true_to_shape(&drawing->panels[FROM_ABOVE]);
    make_true_to_shape(&drawing->panels[FROM_THE_SIDE]);
}

void plan_svg_write(FILE *stream, const Plan *plan, const Profile *profile, const Joints *start,
                    const Arrangement *table)
{
    Drawing drawing = {
        .stream = stream, .plan = plan, .profile = profile, .start = start, .table = table};

    set_scales(&drawing);
    fprintf(stream,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' "
            "font-size='11'>\n<style>polyline{fill:none;stroke-width:2;stroke-linejoin:round}"
            ".empty{stroke:#0072b2;stroke-dasharray:5 3}.carrying{stroke:#d55e00;stroke-width:3}"
            ".grid{stroke:#e8e8e8}.frame,.slot{fill:none;stroke:#999999}.piece{stroke:#222222}"
            ".title{font-size:14px}</style>\n<rect width='%d' height='%d' fill='#ffffff'/>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT);
    draw_frame(stream, &drawing.panels[FROM_ABOVE],
               "From above: x and y in mm. Solid while carrying");
    draw_frame(stream, &drawing.panels[FROM_THE_SIDE], "From the side: y and z in mm");
    draw_frame(stream, &drawing.panels[OVER_TIME],
               profile->mechanism.kind == MECHANISM_GANTRY ? "Axes in mm, against seconds"
                                                           : "Joints in degrees, against seconds");
    for (Spot spot = 0; spot < SPOTS; spot++) {
        if (layout_has_spot(&profile->layout, spot))
            draw_spot(&drawing, spot);
        if (table->on[spot] != NO_PIECE)
            draw_piece(&drawing, spot);
    }
    draw_path(&drawing, FROM_ABOVE);
    draw_path(&drawing, FROM_THE_SIDE);
    for (int joint = 0; joint < profile->mechanism.joint_count; joint++)
        draw_joint(&drawing, joint);
    fputs("</svg>\n", stream);
}
