// Decides what the numbers of a table without a header mean. Its shape decides where it can. Otherwise a
// reading is taken only if its headings point along its motion.
#include <stdio.h>

#include "engine/geometry/pose.h"
#include "server/paths/reader.h"

enum { POSE_MAX_WIDTH = 4, WIDTH_WITH_QUATERNION = 7 };

// Of the angle between a heading and the motion that counts as along it.
static const double MOST_SINE = 0.1;

// The table with a pose in each row, or transposed with a pose in each column.
typedef struct Poses {
    const Numbers *numbers;
    bool is_transposed;
    int count, width;
} Poses;

static double value_at(const Poses *poses, int pose, int part) {
    size_t row = (size_t)(poses->is_transposed ? part : pose),
           column = (size_t)(poses->is_transposed ? pose : part);
    return poses->numbers->values[row * (size_t)poses->numbers->columns + column];
}

// Whether x and y from column `first` on describe a vehicle that mostly moves along the column `heading`,
// in radians or degrees and in either sense.
static bool moves_along(const Poses *poses, int first, int heading) {
    const double to_radians[] = {1, -1, PI / 180, -PI / 180};
    for (size_t i = 0; i < sizeof to_radians / sizeof *to_radians; i++) {
        int moves = 0, along = 0;
        for (int pose = 1; pose < poses->count; pose++) {
            double dx = value_at(poses, pose, first) - value_at(poses, pose - 1, first);
            double dy = value_at(poses, pose, first + 1) - value_at(poses, pose - 1, first + 1);
            double from = to_radians[i] * value_at(poses, pose - 1, heading);
            double to = to_radians[i] * value_at(poses, pose, heading);
            if (dx == 0 && dy == 0) continue;
            moves++;
            along += fabs(sin(atan2(dy, dx) - from - remainder(to - from, 2 * PI) / 2)) < MOST_SINE;
        }
        if (moves >= 2 && along >= 0.8 * moves) return true;
    }
    return false;
}

static bool moves_along_heading(const Poses *poses, int first) {
    return moves_along(poses, first, first + 2);
}

static bool is_constant(const Poses *poses, int part) {
    for (int pose = 1; pose < poses->count; pose++)
        if (value_at(poses, pose, part) != value_at(poses, 0, part)) return false;
    return true;
}

static bool first_column_rises(const Poses *poses) {
    for (int pose = 1; pose < poses->count; pose++)
        if (value_at(poses, pose, 0) <= value_at(poses, pose - 1, 0)) return false;
    return poses->count > 1;
}

static bool first_column_counts(const Poses *poses) {
    double first = value_at(poses, 0, 0);
    for (int pose = 1; pose < poses->count; pose++)
        if (value_at(poses, pose, 0) != first + pose) return false;
    return poses->count > 2 && (first == 0 || first == 1);
}

// Whether the last four columns are a turn about z as x, y, z, w. With w first, x would not stay 0.
static bool ends_in_quaternion(const Poses *poses) {
    int x = poses->width - 4;
    for (int pose = 0; pose < poses->count; pose++) {
        if (hypot(value_at(poses, pose, x), value_at(poses, pose, x + 1)) > 0.1 ||
            fabs(hypot(value_at(poses, pose, x + 2), value_at(poses, pose, x + 3)) - 1) > 0.02)
            return false;
    }
    return true;
}

static bool add_poses(PathReader *reader, const Poses *poses, const Layout *layout) {
    reader_use_layout(reader, layout);
    for (int part = 0; part < poses->width; part++) {
        bool is_used = false;
        for (int meaning = 0; meaning < MEANING_COUNT; meaning++) is_used |= layout->columns[meaning] == part;
        char name[32];
        (void)snprintf(name, sizeof name, "%s %d", poses->is_transposed ? "row" : "column", part + 1);
        if (!is_used) reader_note_unused(reader, name);
    }
    if (poses->is_transposed)
        reader_warn(reader, "It has %d rows of %d values, so each column was taken for a pose.", poses->width,
                    poses->count);
    for (int pose = 0; pose < poses->count; pose++) {
        double values[MEANING_COUNT] = {0};
        for (int meaning = 0; meaning < MEANING_COUNT; meaning++)
            if (layout->columns[meaning] != NO_COLUMN)
                values[meaning] = value_at(poses, pose, layout->columns[meaning]);
        if (!reader_add_pose(reader, layout, values, poses->numbers->lines[poses->is_transposed ? 0 : pose]))
            return false;
    }
    return true;
}

// x y z qx qy qz qw, after a time if there are eight columns.
static bool add_with_quaternions(PathReader *reader, const Poses *poses) {
    Layout layout = layout_empty();
    layout.columns[MEANS_X] = poses->width - WIDTH_WITH_QUATERNION;
    layout.columns[MEANS_Y] = layout.columns[MEANS_X] + 1;
    for (int i = 0; i < 4; i++) layout.columns[MEANS_QX + i] = poses->width - 4 + i;
    return add_poses(reader, poses, &layout);
}

static bool add_with_height(PathReader *reader, const Poses *poses) {
    reader_warn(reader, "The third value of each pose never changes, so it was taken for z.");
    Layout layout = layout_empty();
    layout.columns[MEANS_X] = 0;
    layout.columns[MEANS_Y] = 1;
    layout.columns[MEANS_HEADING] = 3;
    return add_poses(reader, poses, &layout);
}

static bool add_plain(PathReader *reader, const Poses *poses) {
    bool is_doubtful = poses->width > 2 && !moves_along_heading(poses, 0);
    int first = is_doubtful && poses->width == POSE_MAX_WIDTH && first_column_rises(poses) &&
                moves_along_heading(poses, 1);
    // After a time, a constant third value is y. Then the heading is constant too.
    if (is_doubtful && poses->width == POSE_MAX_WIDTH && is_constant(poses, 2) && moves_along(poses, 0, 3) &&
        !(first && is_constant(poses, 3)))
        return add_with_height(reader, poses);
    if (first)
        reader_warn(reader, "The first value of each pose was taken for a time or an index.");
    else if (first_column_counts(poses) &&
             (is_doubtful || (poses->width == POSE_MAX_WIDTH && moves_along_heading(poses, 1))))
        reader_warn(reader,
                    "The first value of each pose was taken for x, though it counts up like an index. "
                    "If it is one, name the columns in a first row.");
    Layout layout = layout_empty();
    for (int part = first; part < poses->width; part++) layout.columns[MEANS_X + part - first] = part;
    return add_poses(reader, poses, &layout);
}

static bool is_surely_transposed(const Poses *by_row, const Poses *by_column) {
    if (by_column->width < 2 || by_column->width > POSE_MAX_WIDTH) return false;
    if (by_row->width > UNNAMED_MAX_WIDTH) return true;
    if (by_column->width == 2) return by_row->width > POSE_MAX_WIDTH && by_row->numbers->has_brackets;
    if (by_row->width <= POSE_MAX_WIDTH && (by_row->width < 3 || moves_along_heading(by_row, 0)))
        return false;
    return by_row->width > by_column->width && moves_along_heading(by_column, 0);
}

// Whether the first pose's heading points straight at the second pose, or straight away from it.
static bool faces_second_pose(const Poses *poses) {
    double dx = value_at(poses, 1, 0) - value_at(poses, 0, 0),
           dy = value_at(poses, 1, 1) - value_at(poses, 0, 1);
    return fabs(sin(atan2(dy, dx) - value_at(poses, 0, 2))) < MOST_SINE;
}

bool unnamed_table_read(PathReader *reader, const Numbers *numbers) {
    Poses by_row = {numbers, false, numbers->rows, numbers->columns};
    Poses by_column = {numbers, true, numbers->columns, numbers->rows};
    int width = by_row.width, line = numbers->lines[0];
    bool has_quaternions =
        width >= WIDTH_WITH_QUATERNION && width <= UNNAMED_MAX_WIDTH && ends_in_quaternion(&by_row);
    if (reader->result->may_be_grid && width > POSE_MAX_WIDTH) return reader_refuse_map(reader);
    if (has_quaternions) return add_with_quaternions(reader, &by_row);
    if (is_surely_transposed(&by_row, &by_column)) return add_plain(reader, &by_column);
    if (by_row.count == 2 && (width == 3 || width == POSE_MAX_WIDTH) && !faces_second_pose(&by_row))
        reader_warn(reader,
                    "Its two rows were taken for two poses. If they are all x and all y, transpose it.");
    if (width >= 2 && width <= POSE_MAX_WIDTH) return add_plain(reader, &by_row);
    if (width == 1 || by_row.count == 1)
        return file_error(
            &reader->file, line,
            "it is one list of %d numbers, which does not say where a pose ends. Give each pose "
            "a row of its own",
            width * by_row.count);
    return file_error(
        &reader->file, line,
        "it has %d columns, and a pose has 2 to 4. Name the columns x, y and heading in a first "
        "row%s",
        width, by_row.count <= POSE_MAX_WIDTH ? ", or transpose it if each column is a pose" : "");
}
