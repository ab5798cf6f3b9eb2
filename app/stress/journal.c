#include "journal.h"

#include "program.h"
#include "vec.h"

#include <stdlib.h>
#include <string.h>

static void add_point(trail *line, carom_vec point, size_t most) {
    if (line->count > 0 && vec_length(vec_sub(point, line->points[line->count - 1])) == 0) {
        return;
    }
    // A straight walk of many frames needs only its two ends.
    if (line->count >= 2) {
        carom_vec last = line->points[line->count - 1];
        carom_vec before = vec_sub(last, line->points[line->count - 2]);
        carom_vec after = vec_sub(point, last);
        if (vec_dot(before, after) >= vec_length(before) * vec_length(after) * (1 - 1e-9)) {
            line->count--;
        }
    }
    if (line->count == most) {
        memmove(line->points, line->points + 1, --line->count * sizeof *line->points);
    }
    line->points[line->count++] = point;
}

static void add_move(trail *line, const move_record *move) {
    carom_vec start = carom_shape_anchor(move->start, CAROM_CENTER);
    bool plain = move->deed == DEED_MOVE;
    // Crouching shifts a character's centre, by less than its size.
    double gap = plain ? CAROM_SLOP : vec_length(bounds_size(carom_shape_bounds(move->start)));
    if (line->count > 0 && vec_length(vec_sub(start, line->points[line->count - 1])) > gap) {
        line->count = 0; // the body has started again elsewhere
    }
    size_t most = plain ? JOURNAL_SHORT_TRAIL : JOURNAL_TRAIL_POINTS;
    add_point(line, start, most);
    for (size_t i = 0; i <= move->path_count; i++) {
        add_point(line, vec_add(start, audit_leg(move, i).to), most);
    }
}

static void add_fault(journal *book, size_t body, const move_record *move, verdict result) {
    carom_vec *path = allocate(move->path_count, sizeof *path);
    for (size_t i = 0; i < move->path_count; i++) {
        path[i] = move->path[i];
    }
    fault_entry *entry = &book->faults[book->fault_count++];
    *entry = (fault_entry){.body = body, .move = *move, .fault = result.fault};
    entry->move.path = path;
    entry->move.hits = NULL;
    if (result.obstacle) {
        hull shape = result.obstacle->shape;
        memcpy(entry->obstacle, shape.corners, shape.count * sizeof *shape.corners);
        entry->obstacle_corners = shape.count;
        entry->obstacle_radius = shape.radius;
    }
}

void journal_watch(size_t body, const move_record *move, verdict result, void *user) {
    journal *book = user;
    book->of_characters = move->deed != DEED_MOVE;
    if (body < JOURNAL_BODIES) {
        book->bodies[body] = carom_shape_moved(move->start, move->moved);
    }
    if (body < JOURNAL_TRAILS) {
        add_move(&book->trails[body], move);
    }
    if (result.fault != NO_FAULT && book->fault_count < JOURNAL_FAULTS) {
        add_fault(book, body, move, result);
    }
}

static void print_points(FILE *file, const char *name, const carom_vec *points, size_t count) {
    fprintf(file, "  %-10s", name);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, " (%.17g, %.17g)", points[i].x, points[i].y);
    }
    fputc('\n', file);
}

static void print_hull(FILE *file, const char *name, hull shape) {
    print_points(file, name, shape.corners, shape.count);
    if (shape.radius > 0) {
        fprintf(file, "  %-10s %.17g\n", "  radius", shape.radius);
    }
}

static void print_character(FILE *file, const move_record *move) {
    static const char *const deeds[] = {
        [DEED_WALK] = "moving",
        [DEED_DROP] = "dropping through",
        [DEED_RESHAPE] = "taking this shape",
        [DEED_PUSHED] = "when a platform was pushed by the delta",
        [DEED_SENSED] = "among sensors",
    };
    const carom_character_def *def = &move->character;
    fprintf(file, "  character  %s\n", deeds[move->deed]);
    print_points(file, "  up", &def->up, 1);
    fprintf(file, "    options  floor_angle %.17g, step_height %.17g, nudge %.17g%s%s%s",
            def->floor_angle.value, def->step_height.value, def->nudge.value,
            def->top_down ? ", top_down" : "", def->whole_pixels ? ", whole_pixels" : "",
            move->options.axis_separated ? ", axis_separated" : "");
    fprintf(file, ", sub_step %.17g\n", move->options.sub_step);
    if (vec_length(move->crush) > 0) {
        print_points(file, "  crushed", &move->crush, 1);
    }
}

void journal_print_faults(const journal *book, FILE *file) {
    for (size_t i = 0; i < book->fault_count; i++) {
        const fault_entry *entry = &book->faults[i];
        const move_record *move = &entry->move;
        fprintf(file, "\nBody %zu %s:\n", entry->body, fault_text(entry->fault));
        carom_vec corners[CAROM_MAX_VERTICES];
        print_hull(file, "body", hull_of(move->start, corners));
        if (move->deed != DEED_MOVE) {
            print_character(file, move);
        }
        print_points(file, "delta", &move->delta, 1);
        print_points(file, "path", move->path, move->path_count);
        print_points(file, "moved", &move->moved, 1);
        if (entry->obstacle_corners > 0) {
            print_hull(file, "obstacle",
                       (hull){entry->obstacle, entry->obstacle_corners, entry->obstacle_radius});
        }
    }
}

static bool draw_fault(const fault_entry *entry, svg *picture) {
    const move_record *move = &entry->move;
    trail line = {0};
    add_move(&line, move);
    svg_label(picture, line.points[line.count - 1], fault_text(entry->fault));
    const carom_canvas *canvas = svg_canvas(picture);
    return carom_draw_trail(canvas, line.points, line.count) &&
           carom_draw_shape(canvas, move->start, CAROM_ROLE_CONTACT) &&
           carom_draw_shape(canvas, carom_shape_moved(move->start, move->moved),
                            CAROM_ROLE_CONTACT);
}

bool journal_draw(const journal *book, svg *picture) {
    const carom_canvas *canvas = svg_canvas(picture);
    bool drawn = true;
    for (size_t i = 0; i < JOURNAL_BODIES && book->bodies[i].kind != CAROM_NO_SHAPE; i++) {
        bool trailed = i < JOURNAL_TRAILS;
        carom_role role = trailed || book->of_characters ? CAROM_ROLE_CHARACTER : CAROM_ROLE_SOLID;
        if (trailed) {
            drawn &= carom_draw_trail(canvas, book->trails[i].points, book->trails[i].count);
        }
        drawn &= carom_draw_shape(canvas, book->bodies[i], role);
    }
    for (size_t i = 0; i < book->fault_count; i++) {
        drawn &= draw_fault(&book->faults[i], picture);
    }
    return drawn;
}

void journal_release(journal *book) {
    for (size_t i = 0; i < book->fault_count; i++) {
        free((void *)book->faults[i].move.path);
    }
}
