#include "place.h"

#include <math.h>

level_affine crl_shift(carom_vec by) {
    return (level_affine){{1, 0}, {0, 1}, by};
}

level_affine crl_turn(double degrees) {
    carom_vec turn = carom_direction(fmod(degrees, 360));
    return (level_affine){turn, {-turn.y, turn.x}, {0, 0}};
}

static level_affine scaling(double x, double y) {
    return (level_affine){{x, 0}, {0, y}, {0, 0}};
}

static carom_vec apply_axes(level_affine map, carom_vec v) {
    return (carom_vec){v.x * map.x_axis.x + v.y * map.y_axis.x,
                       v.x * map.x_axis.y + v.y * map.y_axis.y};
}

carom_vec crl_apply(level_affine map, carom_vec point) {
    carom_vec v = apply_axes(map, point);
    return (carom_vec){map.origin.x + v.x, map.origin.y + v.y};
}

level_affine crl_compose(level_affine outer, level_affine inner) {
    return (level_affine){apply_axes(outer, inner.x_axis), apply_axes(outer, inner.y_axis),
                          crl_apply(outer, inner.origin)};
}

carom_bounds crl_no_bounds(void) {
    return (carom_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

void crl_include(carom_bounds *bounds, carom_bounds more) {
    bounds->min = (carom_vec){fmin(bounds->min.x, more.min.x), fmin(bounds->min.y, more.min.y)};
    bounds->max = (carom_vec){fmax(bounds->max.x, more.max.x), fmax(bounds->max.y, more.max.y)};
}

// From the coordinates that a map stores for its objects to the screen.
static level_affine projection(const model_grid *grid) {
    carom_vec cell = grid->cell_size;
    if (grid->kind == GRID_ISOMETRIC) {
        double across = cell.x / cell.y / 2;
        return (level_affine){{across, 0.5}, {-across, 0.5}, {trunc(grid->rows * cell.x / 2), 0}};
    }
    if (grid->kind == GRID_OBLIQUE) {
        return (level_affine){{1, grid->skew.y / cell.x}, {grid->skew.x / cell.y, 1}, {0, 0}};
    }
    return scaling(1, 1);
}

// A hexagon's box has a slanting stretch, a straight one and another slanting one along each axis.
// A staggered map's diamond has no straight one. Tiled rounds these down to whole pixels.
typedef struct hexagon {
    carom_vec slant, side, size;
} hexagon;

static hexagon hexagon_of(const model_grid *grid) {
    carom_vec side = {grid->stagger_x ? grid->hex_side : 0, grid->stagger_x ? 0 : grid->hex_side};
    carom_vec slant = {trunc((grid->cell_size.x - side.x) / 2),
                       trunc((grid->cell_size.y - side.y) / 2)};
    return (hexagon){slant, side, {2 * slant.x + side.x, 2 * slant.y + side.y}};
}

static carom_vec staggered_origin(const model_grid *grid, carom_cell cell) {
    hexagon hex = hexagon_of(grid);
    bool shifted = ((grid->stagger_x ? cell.x : cell.y) & 1) != grid->stagger_even;
    double column = grid->stagger_x ? cell.x : 2.0 * cell.x + shifted;
    double row = grid->stagger_x ? 2.0 * cell.y + shifted : cell.y;
    return (carom_vec){column * (hex.slant.x + hex.side.x),
                       row * (hex.slant.y + hex.side.y) + hex.size.y - grid->cell_size.y};
}

carom_vec crl_cell_origin(const model_grid *grid, carom_cell cell) {
    carom_vec size = grid->cell_size;
    double x = cell.x;
    double y = cell.y;
    switch (grid->kind) {
    case GRID_ISOMETRIC:
        return (carom_vec){projection(grid).origin.x + (x - y - 1) * size.x / 2,
                           (x + y) * size.y / 2};
    case GRID_STAGGERED:
    case GRID_HEXAGONAL:
        return staggered_origin(grid, cell);
    default:
        return (carom_vec){x * size.x + (y + 1) * grid->skew.x, y * size.y + x * grid->skew.y};
    }
}

model_figure crl_cell_figure(const model_grid *grid, carom_vec corners[CELL_CORNERS]) {
    carom_vec size = grid->cell_size;
    model_figure figure = {.kind = CAROM_OBJECT_POLYGON, .points = corners, .point_count = 4};
    if (grid->kind == GRID_ORTHOGONAL) {
        return (model_figure){.kind = CAROM_OBJECT_RECTANGLE, .size = size};
    }
    if (grid->kind == GRID_OBLIQUE) {
        corners[0] = (carom_vec){-grid->skew.x, 0};
        corners[1] = (carom_vec){size.x - grid->skew.x, grid->skew.y};
        corners[2] = (carom_vec){size.x, size.y + grid->skew.y};
        corners[3] = (carom_vec){0, size.y};
        return figure;
    }
    hexagon hex = grid->kind == GRID_ISOMETRIC ? (hexagon){{size.x / 2, size.y / 2}, {0, 0}, size}
                                               : hexagon_of(grid);
    double top = size.y - hex.size.y;
    double xs[] = {0, hex.slant.x, hex.slant.x + hex.side.x, hex.size.x};
    double ys[] = {top, top + hex.slant.y, top + hex.slant.y + hex.side.y, size.y};
    static const uint8_t round[CELL_CORNERS][2] = {{0, 1}, {1, 0}, {2, 0}, {3, 1},
                                                   {3, 2}, {2, 3}, {1, 3}, {0, 2}};
    for (int i = 0; i < CELL_CORNERS; i++) {
        corners[i] = (carom_vec){xs[round[i][0]], ys[round[i][1]]};
    }
    figure.point_count = CELL_CORNERS;
    return figure;
}

carom_bounds crl_cells_bounds(const model_grid *grid, carom_vec offset, carom_cell first,
                              carom_cell size) {
    carom_bounds bounds = crl_no_bounds();
    if (size.x <= 0 || size.y <= 0) {
        return bounds;
    }
    carom_vec corners[CELL_CORNERS] = {{0, 0}, grid->cell_size};
    size_t count = crl_cell_figure(grid, corners).point_count;
    // The extremes are in the corner cells or, where lines are staggered, next to them.
    const int32_t columns[] = {0, size.x > 1, size.x - 1 - (size.x > 1), size.x - 1};
    const int32_t rows[] = {0, size.y > 1, size.y - 1 - (size.y > 1), size.y - 1};
    for (int i = 0; i < 16; i++) {
        carom_vec at =
            crl_cell_origin(grid, (carom_cell){first.x + columns[i % 4], first.y + rows[i / 4]});
        for (size_t k = 0; k < (count ? count : 2); k++) {
            carom_vec point = {offset.x + at.x + corners[k].x, offset.y + at.y + corners[k].y};
            crl_include(&bounds, (carom_bounds){point, point});
        }
    }
    return bounds;
}

static carom_vec pivot_of(const model_figure *figure, const model_grid *grid) {
    if (!figure->tile) {
        return figure->pivot;
    }
    const model_tileset *tileset = figure->tile->tileset;
    return tileset->aligned ? tileset->alignment
                            : (carom_vec){grid->kind == GRID_ISOMETRIC ? 0.5 : 0, 1};
}

level_affine crl_place_figure(const model_figure *figure, const model_grid *grid) {
    level_affine slant = projection(grid);
    level_affine map = crl_turn(figure->rotation);
    map.origin = crl_apply(slant, figure->position);
    if (figure->kind != CAROM_OBJECT_TILE && figure->kind != CAROM_OBJECT_TEXT) {
        slant.origin = (carom_vec){0, 0};
        map = crl_compose(map, slant);
    }
    carom_vec pivot = pivot_of(figure, grid);
    return crl_compose(
        map, crl_shift((carom_vec){-pivot.x * figure->size.x, -pivot.y * figure->size.y}));
}

carom_vec crl_tile_size(const model_item *item) {
    carom_vec size = item->tile->size;
    return (size.x > 0 && size.y > 0) || !item->object ? size : item->object->size;
}

// From a tile's pixels to a box of that size whose top-left is (0, 0).
static level_affine fit_tile(const model_item *item, const model_grid *grid, carom_vec box) {
    const model_tileset *tileset = item->tile->tileset;
    carom_vec size = crl_tile_size(item);
    carom_vec scale = {size.x != 0 ? box.x / size.x : 1, size.y != 0 ? box.y / size.y : 1};
    if (tileset->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
    }
    level_affine map = scaling(item->flips & FLIP_X ? -1 : 1, item->flips & FLIP_Y ? -1 : 1);
    carom_vec center = {box.x / 2 + tileset->offset.x * scale.x,
                        box.y / 2 + tileset->offset.y * scale.y};
    if (grid->kind == GRID_HEXAGONAL) {
        int degrees = (item->flips & FLIP_DIAGONAL ? 60 : 0) + (item->flips & TURN_120 ? 120 : 0);
        map = crl_compose(crl_turn(degrees), map);
    } else if (item->flips & FLIP_DIAGONAL) {
        map = crl_compose(map, (level_affine){{0, 1}, {1, 0}, {0, 0}});
        // The box swaps its sides, and keeps its bottom-left corner.
        double half_difference = (box.y - box.x) / 2;
        center = (carom_vec){center.x + half_difference, center.y + half_difference};
    }
    map = crl_compose(map, scaling(scale.x, scale.y));
    map.origin = center;
    return crl_compose(map, crl_shift((carom_vec){-size.x / 2, -size.y / 2}));
}

level_affine crl_place_tile(const model_item *item, const model_grid *grid) {
    if (item->object) {
        return crl_compose(crl_place_figure(item->object, grid),
                           fit_tile(item, grid, item->object->size));
    }
    carom_vec box = item->tile->tileset->fits_grid ? grid->cell_size : item->tile->size;
    return crl_compose(crl_shift((carom_vec){0, grid->cell_size.y - box.y}),
                       fit_tile(item, grid, box));
}

level_affine crl_place_in_tile(const model_figure *figure, const model_tile *tile) {
    const model_grid *grid = &tile->tileset->grid;
    double lower = grid->kind == GRID_ISOMETRIC ? tile->size.y - grid->cell_size.y : 0;
    return crl_compose(crl_shift((carom_vec){0, lower}), crl_place_figure(figure, grid));
}
