// Reads arguments from a game's bytes. Most are whole and close together, so that shapes touch and
// line up; some are a hair off, and a few are hostile.
#include "monkey/monkey.h"

#include <float.h>

int draw_below(monkey *m, int count) {
    if (m->improvised) {
        return (int)(random_bits(m->improvised) & 255) % count;
    }
    return m->position < m->size ? m->bytes[m->position++] % count : 0;
}

void improvise(monkey *m, rng *random) {
    *random = (rng){(uint64_t)draw_below(m, 256) << 32};
    m->improvised = random;
}

bool draw_one_in(monkey *m, int count) {
    return draw_below(m, count) == count - 1;
}

static bool draw_hostility(monkey *m) {
    return m->hostile && !m->improvised && draw_one_in(m, 24);
}

static double draw_hostile_number(monkey *m) {
    const double most = CAROM_MAX_NUMBER;
    const double numbers[] = {NAN,   INFINITY, DBL_MAX, most + 0x1p-28, most,   most - 1, most / 2,
                              1e6,   30000,    0,       DBL_TRUE_MIN,   1e-300, 1e-160,   1e-30,
                              1e-12, 1e-9,     1e-4,    CAROM_SLOP,     1};
    double number = numbers[draw_below(m, COUNT(numbers))];
    return draw_one_in(m, 3) ? -number : number;
}

double draw_number(monkey *m, int low, int high) {
    int form = draw_below(m, 256);
    double number = low + draw_below(m, high - low + 1);
    if (form >= 248 && m->hostile && !m->improvised) {
        number = draw_hostile_number(m);
    } else if (form >= 232) {
        number += (draw_below(m, 17) - 8) * CAROM_SLOP / 4;
    } else if (form >= 192) {
        number += draw_below(m, 256) / 255.0;
    } else if (form < 96 && high - low >= 8) {
        number = crm_max(4 * floor(number / 4), low);
    }
    if (m->traced) {
        print_error("    %.17g\n", number);
    }
    return number;
}

double draw_seconds(monkey *m) {
    double frames = draw_number(m, 0, 4);
    return draw_one_in(m, 4) ? frames : frames / 60;
}

carom_vec draw_vec(monkey *m, int low, int high) {
    double x = draw_number(m, low, high);
    return vec(x, draw_number(m, low, high));
}

carom_vec draw_wide_place(monkey *m) {
    return crm_add(m->base, draw_vec(m, -212, 40));
}

carom_vec draw_place(monkey *m) {
    return m->crowded && draw_one_in(m, 2) ? draw_wide_place(m)
                                           : crm_add(m->base, draw_vec(m, 0, 40));
}

carom_vec draw_delta(monkey *m) {
    const carom_vec scales[] = {{1, 1}, {1, 0}, {0, 1}, {0.25, 0.25}, {2, 2}, {0, 0}, {60, 60}};
    carom_vec scale = scales[draw_below(m, COUNT(scales))];
    carom_vec delta = draw_vec(m, -24, 24);
    return vec(delta.x * scale.x, delta.y * scale.y);
}

carom_vec draw_one_way(monkey *m) {
    if (!draw_one_in(m, 6)) {
        return vec(0, 0);
    }
    return draw_one_in(m, 2) ? draw_vec(m, -1, 1) : vec(0, -1);
}

int32_t draw_whole(monkey *m, int low, int high) {
    const int32_t hostile[] = {-1, 0, INT32_MAX, INT32_MIN, CAROM_MAX_TILES_SIDE + 1};
    int32_t whole = draw_hostility(m) ? hostile[draw_below(m, COUNT(hostile))]
                                      : low + draw_below(m, high - low + 1);
    if (m->traced) {
        print_error("    %d\n", (int)whole);
    }
    return whole;
}

carom_cell draw_cell(monkey *m, int low, int high) {
    int32_t x = draw_whole(m, low, high);
    return (carom_cell){x, draw_whole(m, low, high)};
}

carom_anchor draw_anchor(monkey *m) {
    return (carom_anchor)draw_whole(m, CAROM_TOP_LEFT, CAROM_BOTTOM_RIGHT);
}

carom_tile draw_tile(monkey *m) {
    const unsigned kinds[] = {0, 1, 0, 2, 0, 1, 3, 4};
    unsigned bits = (unsigned)draw_below(m, 256);
    unsigned flips = bits & 24 ? 0 : (bits & 224) << 8;
    return (carom_tile)(kinds[bits & 7] ? kinds[bits & 7] | flips : 0);
}

static carom_shape draw_upright_shape(monkey *m, carom_vec place) {
    int form = draw_below(m, 12);
    if (form >= 8) {
        carom_shape owned = m->owned[form - 8];
        owned.origin = place;
        if (owned.kind || draw_hostility(m)) {
            return owned;
        }
    }
    carom_vec size = form == 4 || form == 5 ? draw_vec(m, -16, 16) : draw_vec(m, form ? 1 : 0, 16);
    switch (form) {
    case 1:
    case 2:
        return carom_circle(place.x, place.y, size.x / 2);
    case 3:
        return carom_rounded_box(place.x, place.y, size.x, size.y, draw_number(m, 0, 4));
    case 4:
        return carom_segment(place, crm_add(place, size));
    case 5:
        return carom_capsule(place, crm_add(place, size), draw_number(m, 0, 4));
    case 6:
        return carom_point(place.x, place.y);
    default:
        return carom_box(place.x, place.y, size.x, size.y);
    }
}

carom_shape draw_shape_at(monkey *m, carom_vec place) {
    carom_shape shape = draw_upright_shape(m, place);
    if (draw_one_in(m, 6)) {
        carom_shape turned = carom_shape_rotated(shape, 15 * draw_number(m, 0, 23));
        shape = turned.kind ? turned : shape;
        carom_clear_error();
    }
    if (m->traced) {
        bool plain = shape.kind < CAROM_POLYGON;
        print_error("  kind %d at (%.17g, %.17g), extent (%.17g, %.17g), turn (%.17g, %.17g), "
                    "radius %.17g\n",
                    (int)shape.kind, shape.origin.x, shape.origin.y, plain ? shape.extent.x : 0,
                    plain ? shape.extent.y : 0, shape.turn.x, shape.turn.y, shape.radius);
    }
    return shape;
}

carom_shape draw_shape(monkey *m) {
    return draw_shape_at(m, draw_place(m));
}

carom_body draw_body(monkey *m) {
    if (draw_hostility(m)) {
        const carom_body stale[] = {0, m->removed, UINT64_MAX, 1};
        return stale[draw_below(m, COUNT(stale))];
    }
    carom_body bodies[MOST_BODIES];
    int count = (int)carom_world_bodies(m->world, bodies, MOST_BODIES);
    int place = draw_below(m, 256);
    place += count > 256 ? 256 * draw_below(m, 2) : 0;
    carom_body body = count ? bodies[place % count] : 0;
    if (m->traced) {
        print_error("  body %u\n", carom_body_index(body));
    }
    return body;
}

carom_world *draw_world(monkey *m) {
    return draw_hostility(m) ? NULL : m->world;
}
