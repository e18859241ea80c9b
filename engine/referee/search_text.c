// The fault of a search in words.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/referee/search_referee.h"

#define CELL(cell) (cell).column, (cell).row

enum { FIGURE_BYTES = 40, MAX_DECIMALS = 9 };

typedef struct Figures {
    const char *name;
    char value[FIGURE_BYTES], other[FIGURE_BYTES];
} Figures;

// The two get as many decimals as it takes to tell them apart.
static Figures figures_of(const CellSearch *search, const SearchVerdict *verdict) {
    bool counts_steps = search->algorithm == SEARCH_BFS;
    bool is_f = search->algorithm == SEARCH_ASTAR && verdict->fault != SEARCH_FAULT_PARENT;
    Figures figures = {.name = counts_steps ? "depth" : is_f ? "f" : "g"};
    for (int decimals = counts_steps ? 0 : 1; decimals <= MAX_DECIMALS; decimals++) {
        (void)snprintf(figures.value, FIGURE_BYTES, "%.*f", decimals, verdict->value);
        (void)snprintf(figures.other, FIGURE_BYTES, "%.*f", decimals, verdict->other_value);
        if (strcmp(figures.value, figures.other) != 0) break;
    }
    return figures;
}

__attribute__((format(printf, 2, 3))) static void append(char *detail, const char *format, ...) {
    size_t used = strlen(detail);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(detail + used, SEARCH_DETAIL_BYTES - used, format, arguments);
    va_end(arguments);
}

static void describe_expansion(const CellSearch *search, const SearchVerdict *verdict, char *detail) {
    Figures figures = figures_of(search, verdict);
    append(detail, "At expansion %d, you expanded [%d, %d]", verdict->index, CELL(verdict->cell));
    switch (verdict->fault) {
    case SEARCH_FAULT_NOT_START:
        append(detail, ", but the list must begin with the start, [%d, %d].", CELL(search->way.start));
        break;
    case SEARCH_FAULT_NOT_FREE:
        append(detail, ", which is %s.",
               grid_contains(search->way.grid, verdict->cell) ? "blocked" : "outside the grid");
        break;
    case SEARCH_FAULT_NOT_OPEN:
        if (cell_equals(verdict->other, verdict->cell))
            append(detail, ", which was not open: none of its neighbours had been expanded.");
        else
            append(detail, ", which was not open: the step from [%d, %d] %s.", CELL(verdict->other),
                   search->way.moves.neighbours == 4 ? "is diagonal, and \"moves\" allows only 4 neighbours"
                                                     : "cuts a corner that \"moves\" does not allow");
        break;
    case SEARCH_FAULT_REPEATED:
        append(detail, " again, more often than it can have been put on the open list.");
        break;
    case SEARCH_FAULT_AFTER_GOAL:
        append(detail, " after the goal. The search must stop at the goal.");
        break;
    default:
        if (search->algorithm == SEARCH_DFS)
            append(detail, " while [%d, %d] was open and had been pushed later.", CELL(verdict->other));
        else
            append(detail, " with %s = %s while [%d, %d] was open with %s.", figures.name, figures.value,
                   CELL(verdict->other), figures.other);
    }
}

static void describe_early_end(const CellSearch *search, const SearchVerdict *verdict, char *detail) {
    Figures figures = figures_of(search, verdict);
    if (isinf(verdict->value)) {
        append(detail, "You returned a way, but none of the cells that you expanded has a step to the goal.");
    } else if (search->algorithm == SEARCH_DFS) {
        append(detail, "You stopped while [%d, %d] was open and had been pushed later than the goal.",
               CELL(verdict->other));
    } else {
        append(detail, "You stopped with the goal at %s = %s while [%d, %d] was open with %s.", figures.name,
               figures.value, CELL(verdict->other), figures.other);
        if (search->algorithm != SEARCH_BFS)
            append(detail, " Stop when the goal leaves the open list, and not when it joins it.");
    }
}

static void describe_parent(const CellSearch *search, const SearchVerdict *verdict, char *detail) {
    Figures figures = figures_of(search, verdict);
    append(detail, "Your way steps from [%d, %d] to [%d, %d]", CELL(verdict->other), CELL(verdict->cell));
    if (isinf(verdict->other_value)) {
        append(detail, ", but you never expanded [%d, %d].", CELL(verdict->other));
    } else if (search->algorithm == SEARCH_DFS) {
        append(detail, ", but your search came to that cell from another one.");
    } else {
        append(detail, ", which gives %s = %s, but your search reached that cell with %s. Check its parent.",
               figures.name, figures.other, figures.value);
    }
}

void search_fault_describe(const CellSearch *search, const SearchVerdict *verdict,
                           char detail[SEARCH_DETAIL_BYTES]) {
    detail[0] = '\0';
    if (verdict->fault == SEARCH_FAULT_NONE) {
        append(detail, "The search is valid.");
    } else if (verdict->fault == SEARCH_FAULT_GAVE_UP && isfinite(verdict->value)) {
        append(detail, "You returned no way, but your search reached the goal.");
    } else if (verdict->fault == SEARCH_FAULT_GAVE_UP) {
        append(detail, "You returned no way while [%d, %d] was still open.", CELL(verdict->other));
    } else if (verdict->fault == SEARCH_FAULT_ENDS_EARLY) {
        describe_early_end(search, verdict, detail);
    } else if (verdict->fault == SEARCH_FAULT_PARENT) {
        describe_parent(search, verdict, detail);
    } else {
        describe_expansion(search, verdict, detail);
    }
}
