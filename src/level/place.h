// Where the editors draw things: cells on each kind of grid, tiles in cells, and objects.
#ifndef CRL_PLACE_H
#define CRL_PLACE_H

#include "model.h"

// Takes (x, y) to origin + x * x_axis + y * y_axis.
typedef struct level_affine {
    carom_vec x_axis, y_axis, origin;
} level_affine;

level_affine crl_shift(carom_vec by);
level_affine crl_turn(double degrees);
level_affine crl_compose(level_affine outer, level_affine inner);
carom_vec crl_apply(level_affine map, carom_vec point);

carom_bounds crl_no_bounds(void);
void crl_include(carom_bounds *bounds, carom_bounds more);

// The top-left of the upright box, one cell in size, on whose bottom edge a cell's tile stands.
carom_vec crl_cell_origin(const model_grid *grid, carom_cell cell);

// A cell as a figure, measured from that corner. It may borrow `corners`.
#define CELL_CORNERS 8
model_figure crl_cell_figure(const model_grid *grid, carom_vec corners[CELL_CORNERS]);

carom_bounds crl_cells_bounds(const model_grid *grid, carom_vec offset, carom_cell first,
                              carom_cell size);

// From a figure's own coordinates, which begin at its position, to the screen.
level_affine crl_place_figure(const model_figure *figure, const model_grid *grid);

// From the pixels of an item's tile to its cell's corner, or for a tile object to its layer's.
level_affine crl_place_tile(const model_item *item, const model_grid *grid);

// From one of a tile's collision shapes to the tile's pixels.
level_affine crl_place_in_tile(const model_figure *figure, const model_tile *tile);

// The size of an item's tile. Where the file does not say, that of the object that shows it.
carom_vec crl_tile_size(const model_item *item);

#endif
