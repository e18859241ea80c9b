#include "engine/referee/rounding.h"

#include <float.h>

// A number with more decimals than this counts as exact.
enum { MAX_DECIMALS = 6 };

// A decade is the numbers with the same count of digits before the point. The first is all below 1.
enum { DECADES = 10 };

// When this many numbers of a decade all lack a digit, that is no chance.
enum { ENOUGH_NUMBERS = 5 };

static const double powers_of_ten[DECADES] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

typedef struct DigitCount {
    int numbers[DECADES], decimals[DECADES]; // how many, and the most decimals that one has
    bool needs_double;                       // some number is not a float
    double largest;
} DigitCount;

// A rounded number that was then stored as a float is off by a little: 0.1 becomes 0.10000000149.
static int decimals_of(double size, bool is_float) {
    double noise = size * (is_float ? FLT_EPSILON / 2 : 4 * DBL_EPSILON);
    for (int decimals = 0; decimals < MAX_DECIMALS; decimals++) {
        double scale = powers_of_ten[decimals];
        if (fabs(size * scale - round(size * scale)) <= noise * scale) return decimals;
    }
    return MAX_DECIMALS;
}

// Zero shows nothing, and a number that repeats the one before it shows nothing new.
static void count_digits(DigitCount *count, double number, double before) {
    double size = fabs(number);
    if (size == 0 || number == before || !(size < FLT_MAX)) return;
    bool is_float = (double)(float)size == size;
    int decade = 0;
    while (decade + 1 < DECADES && size >= powers_of_ten[decade]) decade++;
    int decimals = decimals_of(size, is_float);
    count->numbers[decade]++;
    if (decimals > count->decimals[decade]) count->decimals[decade] = decimals;
    count->needs_double |= !is_float;
    count->largest = max_of(count->largest, size);
}

// Half of the step between the numbers that could have been written.
static double greatest_error(const DigitCount *count) {
    if (count->largest == 0) return 0;
    int decimals = 0, significant = 0;
    for (int i = 0; i < DECADES; i++) {
        if (count->decimals[i] > decimals) decimals = count->decimals[i];
        if (count->numbers[i] > 0 && i + count->decimals[i] > significant)
            significant = i + count->decimals[i];
    }
    // With a fixed count of significant digits, as %g prints them, larger numbers have fewer decimals.
    for (int i = 0; i < DECADES; i++) {
        if (count->numbers[i] >= ENOUGH_NUMBERS && significant - i < decimals) decimals = significant - i;
    }
    return max_of(0.5 / powers_of_ten[decimals], count->needs_double ? 0 : count->largest * FLT_EPSILON / 2);
}

void poses_find_rounding(PoseList *poses, const VehicleState *given, PoseUnits units) {
    DigitCount positions = {.largest = 0}, headings = {.largest = 0};
    VehicleState before = {.trailer_heading = 0};
    for (int i = 0; i < poses->count; before = given[i++]) {
        count_digits(&positions, given[i].pose.x, before.pose.x);
        count_digits(&positions, given[i].pose.y, before.pose.y);
        count_digits(&headings, given[i].pose.heading, before.pose.heading);
        if (!poses->lacks_trailer_headings)
            count_digits(&headings, given[i].trailer_heading, before.trailer_heading);
    }
    double position = greatest_error(&positions), heading = greatest_error(&headings);
    // A straight path has one heading, and 0.50 looks like 0.5. The positions then show the decimals better.
    if (units.radians == 1 && heading > TWO_DECIMALS && position <= TWO_DECIMALS) heading = TWO_DECIMALS;

    // Rounding a heading moves the axle too, if poses are given for the centre.
    double lever = fabs(units.reference_ahead);
    poses->rounding = THREE_DECIMALS * (max_of(units.metres, 1) + lever);
    poses->digits =
        (Digits){position * units.metres, heading * units.radians, lever, units.metres, units.radians, 0};
}
