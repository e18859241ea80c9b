// Box plots and convergence curves as SVG. Text and axes have the colour "currentColor", which a page can
// set.
#include <string.h>

#include "server/experiments/report.h"
#include "server/worlds/svg.h"

// In pixels.
enum { WIDTH = 520, MARGIN = 24, TITLE_HEIGHT = 44, AXIS_HEIGHT = 34, ROW_HEIGHT = 48, LEGEND_ROW = 20 };
enum { CURVES_HEIGHT = 240, CURVES_LEFT = 68 };

static const char *colour_of(int entry) {
    static const char *const colours[] = {SVG_BLUE, SVG_ORANGE, SVG_GREEN, SVG_PURPLE, SVG_RED, SVG_SKY};
    return colours[entry % 6];
}

// For the entries whose colour an earlier one has.
static const char *dashes_of(int entry) {
    return entry < 6 ? "none" : entry < 12 ? "7 4" : "2 3";
}

static void write_escaped(const char *text, Buffer *out) {
    for (; *text; text++) {
        if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0)
            text += 2; // XML has no way to write U+FFFE and U+FFFF
        else if (strchr("<>&", *text))
            buffer_format(out, "&#%d;", *text);
        else
            buffer_char(out, *text);
    }
}

static void begin_plot(int height, const char *title, const char *note, Buffer *out) {
    buffer_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
        "role=\"img\" "
        "color=\"" SVG_INK "\" fill=\"currentColor\" font-family=\"sans-serif\" font-size=\"12\">\n"
        "<title>%s</title>\n<rect class=\"paper\" width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
        WIDTH, height, WIDTH, height, title);
    buffer_format(out, "<text x=\"%d\" y=\"26\" font-size=\"15\" font-weight=\"bold\">%s</text>\n", MARGIN,
                  title);
    buffer_format(out, "<text x=\"%d\" y=\"26\" text-anchor=\"end\" opacity=\"0.7\">%s</text>\n",
                  WIDTH - MARGIN, note);
}

static void write_name(const Summary *summary, int entry, double x, double y, Buffer *out) {
    buffer_format(out, "<text x=\"%.1f\" y=\"%.1f\">", x, y);
    write_escaped(summary->experiment->entries[entry].name.text, out);
    int solved = summary->entries[entry].solved;
    if (solved < summary->rounds)
        buffer_format(out, "<tspan dx=\"8\" opacity=\"0.7\">%d of %d solved</tspan>", solved,
                      summary->rounds);
    buffer_text(out, "</text>\n");
}

// Axes

typedef struct PlotAxis {
    double low, high; // values; for a logarithmic axis, their logarithms
    double from, to;  // pixels
    bool is_logarithmic;
} PlotAxis;

static PlotAxis axis_over(double low, double high, bool is_logarithmic, double from, double to) {
    if (is_logarithmic) {
        low = log10(low);
        high = log10(high);
    }
    // Values that differ only by rounding are drawn as equal.
    bool is_one_value = high - low <= 1e-6 * fabs(high);
    double room = is_one_value ? fmax(0.05 * fabs(high), 1e-3) : 0.04 * (high - low);
    return (PlotAxis){low - room, high + room, from, to, is_logarithmic};
}

static double pixel_of(const PlotAxis *axis, double value) {
    double fraction = ((axis->is_logarithmic ? log10(value) : value) - axis->low) / (axis->high - axis->low);
    return axis->from + clamp(fraction, 0, 1) * (axis->to - axis->from);
}

enum { MAX_TICKS = 12 };

// Round values: powers of 10, or multiples of 1, 2 or 5 times a power of 10. Returns how many.
static int list_ticks(const PlotAxis *axis, double ticks[MAX_TICKS]) {
    double rough = (axis->high - axis->low) / 7, power = pow(10, floor(log10(rough)));
    double step = axis->is_logarithmic ? ceil(rough)
                                       : power * (rough > 5 * power   ? 10
                                                  : rough > 2 * power ? 5
                                                                      : 2);
    int count = 0;
    for (double first = ceil(axis->low / step); count < MAX_TICKS && (first + count) * step <= axis->high;
         count++) {
        double value = (first + count) * step;
        ticks[count] = axis->is_logarithmic ? pow(10, value) : value;
    }
    return count;
}

#define GRID_LINE "stroke=\"currentColor\" opacity=\"0.12\""

static void write_x_axis(const PlotAxis *axis, int top, int bottom, Buffer *out) {
    double ticks[MAX_TICKS];
    for (int i = 0, count = list_ticks(axis, ticks); i < count; i++) {
        double x = pixel_of(axis, ticks[i]);
        buffer_format(out, "<path d=\"M%.1f %dV%d\" " GRID_LINE "/>", x, top, bottom);
        buffer_format(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\" opacity=\"0.7\">%.10g</text>\n",
                      x, bottom + 16, ticks[i]);
    }
}

static void write_y_axis(const PlotAxis *axis, Buffer *out) {
    double ticks[MAX_TICKS];
    for (int i = 0, count = list_ticks(axis, ticks); i < count; i++) {
        double y = pixel_of(axis, ticks[i]);
        buffer_format(out, "<path d=\"M%d %.1fH%d\" " GRID_LINE "/>", CURVES_LEFT, y, WIDTH - MARGIN);
        buffer_format(out, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\" opacity=\"0.7\">%.10g</text>\n",
                      CURVES_LEFT - 8, y + 4, ticks[i]);
    }
}

// Box plots

static void write_box(const PlotAxis *axis, const Distribution *values, const double *sorted, int y,
                      Buffer *out) {
    double left = pixel_of(axis, values->lower_quartile), right = pixel_of(axis, values->upper_quartile);
    buffer_format(out, "<path d=\"M%.1f %dv8m0 -4H%.1fM%.1f %dH%.1fm0 -4v8\"/>",
                  pixel_of(axis, values->whiskers.low), y - 4, left, right, y,
                  pixel_of(axis, values->whiskers.high));
    buffer_format(out, "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"16\" fill-opacity=\"0.25\"/>", left,
                  y - 8, right - left);
    buffer_format(out, "<path d=\"M%.1f %dv16\" stroke-width=\"3\"/>", pixel_of(axis, values->median), y - 8);
    double last_x = -1;
    for (int i = 0; i < values->count; i++) {
        double x = pixel_of(axis, sorted[i]);
        if (x < last_x + 1 || (sorted[i] >= values->whiskers.low && sorted[i] <= values->whiskers.high))
            continue;
        buffer_format(out, "<circle cx=\"%.1f\" cy=\"%d\" r=\"2\" stroke=\"none\" opacity=\"0.7\"/>", x, y);
        last_x = x;
    }
}

// Over more than this factor an axis is logarithmic. It then spans at least two powers of 10.
#define WIDE_RANGE 100

void box_plot_write(const Summary *summary, Metric metric, Buffer *out) {
    int count = summary->experiment->entry_count, bottom = TITLE_HEIGHT + count * ROW_HEIGHT;
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) {
        low = fmin(low, summary->entries[i].metrics[metric].min);
        high = fmax(high, summary->entries[i].metrics[metric].max);
    }
    PlotAxis axis = axis_over(low, high, low > 0 && high > WIDE_RANGE * low, MARGIN, WIDTH - MARGIN);
    begin_plot(bottom + AXIS_HEIGHT, metric_names[metric].title,
               axis.is_logarithmic ? "logarithmic scale" : "", out);
    write_x_axis(&axis, TITLE_HEIGHT, bottom, out);
    for (int i = 0; i < count; i++) {
        const EntrySummary *entry = &summary->entries[i];
        int top = TITLE_HEIGHT + i * ROW_HEIGHT;
        write_name(summary, i, MARGIN, top + 14, out);
        if (entry->metrics[metric].count == 0) continue;
        buffer_format(out, "<g stroke=\"%s\" fill=\"%s\" stroke-width=\"1.3\">", colour_of(i), colour_of(i));
        write_box(&axis, &entry->metrics[metric], entry->sorted[metric], top + 30, out);
        buffer_text(out, "</g>\n");
    }
    buffer_text(out, "</svg>\n");
}

// Convergence curves

static void write_point(const PlotAxis *x, const PlotAxis *y, int64_t expansions, double cost, Buffer *out) {
    buffer_format(out, "%.1f,%.1f ", pixel_of(x, (double)expansions), pixel_of(y, cost));
}

static void write_curve(const EntrySummary *entry, int index, const PlotAxis *x, const PlotAxis *y,
                        Buffer *out) {
    const CurvePoint *points = curve_points(entry);
    int count = curve_point_count(entry), first = 0;
    if (count == 0) return;
    while (first < count && !isfinite(points[first].interval.high)) first++;
    buffer_format(out, "<polygon fill=\"%s\" opacity=\"0.16\" points=\"", colour_of(index));
    for (int i = first; i < count; i++) write_point(x, y, points[i].expansions, points[i].interval.high, out);
    for (int i = count - 1; i >= first; i--)
        write_point(x, y, points[i].expansions, points[i].interval.low, out);
    buffer_format(
        out,
        "\"/>\n<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\" points=\"",
        colour_of(index), dashes_of(index));
    for (int i = 0; i < count; i++) write_point(x, y, points[i].expansions, points[i].median, out);
    buffer_format(out, "\"/>\n<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"/>\n",
                  pixel_of(x, (double)points->expansions), pixel_of(y, points->median), colour_of(index));
}

void convergence_plot_write(const Summary *summary, Buffer *out) {
    int count = summary->experiment->entry_count, bottom = TITLE_HEIGHT + CURVES_HEIGHT;
    double first = INFINITY, last = 0, low = INFINITY, high = 0;
    for (const EntrySummary *entry = summary->entries; entry < summary->entries + count; entry++) {
        for (int i = 0; i < curve_point_count(entry); i++) {
            const CurvePoint *point = &curve_points(entry)[i];
            first = fmin(first, (double)point->expansions);
            last = fmax(last, (double)point->expansions);
            low = fmin(low, fmin(point->median, point->interval.low));
            high = fmax(high, isfinite(point->interval.high) ? point->interval.high : point->median);
        }
    }
    PlotAxis x = axis_over(first, last, last > WIDE_RANGE * first, CURVES_LEFT, WIDTH - MARGIN);
    PlotAxis y = axis_over(low, high, false, bottom, TITLE_HEIGHT);
    int legend = bottom + AXIS_HEIGHT + LEGEND_ROW;
    begin_plot(legend + count * LEGEND_ROW, "Best cost so far", "median, with its 95% interval", out);
    write_x_axis(&x, TITLE_HEIGHT, bottom, out);
    write_y_axis(&y, out);
    buffer_format(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\" opacity=\"0.7\">expansions%s</text>\n",
                  WIDTH - MARGIN, bottom + AXIS_HEIGHT, x.is_logarithmic ? ", logarithmic scale" : "");
    for (int i = 0; i < count; i++) {
        write_curve(&summary->entries[i], i, &x, &y, out);
        buffer_format(out, "<path d=\"M%d %dh24\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\"/>",
                      CURVES_LEFT, legend + i * LEGEND_ROW - 4, colour_of(i), dashes_of(i));
        write_name(summary, i, CURVES_LEFT + 32, legend + i * LEGEND_ROW, out);
    }
    buffer_text(out, "</svg>\n");
}
