#include "world/tiles/tiles.h"

namespace carom::world {
namespace {

uint8_t kind_of_type(const TileType& type) {
  if (type.solid == 0) return kOpenCell;
  const uint8_t surface = type.friction >= 0 || type.surface_speed != 0 ? kSurfaceCell : 0;
  return surface | (type.form == TileForm::kBlock && type.one_way == kNoSide ? kBlockCell : kShapedCell);
}

}  // namespace

Rect part_between(const TileShape& shape, int32_t left, int32_t right) {
  Rect part = shape.box;
  part[kLeft] = max(part[kLeft], left);
  part[kRight] = min(part[kRight], right);
  if (!shape.is_slope()) return part;
  const int32_t* const heights = shape.type->height;
  const int64_t width = shape.box.size(kX);
  const int64_t run = heights[1] > heights[0] ? part[kRight] - shape.box[kLeft] : shape.box[kRight] - part[kLeft];
  const auto height =
      static_cast<int32_t>(min(heights[0], heights[1]) + (abs(heights[1] - heights[0]) * run + width - 1) / width);
  const Side face = shape.face();
  part[face] = part[opposite(face)] + sign_of(face) * height;
  return part;
}

Outline outline_of(const TileShape& shape, Point* corners) {
  if (shape.outline != nullptr) return shape.outline->outline(shape.corner());
  const Outline outline = outline_of(shape.box, corners);
  const int32_t* const heights = shape.type->height;
  if (shape.type->form == TileForm::kFloor) {
    corners[0].y = corners[4].y = shape.box[kDown] - heights[0];
    corners[1].y = shape.box[kDown] - heights[1];
  } else if (shape.type->form == TileForm::kCeiling) {
    corners[3].y = shape.box[kUp] + heights[0];
    corners[2].y = shape.box[kUp] + heights[1];
  }
  return outline;
}

bool overlaps(const Rect& box, const TileShape& shape) {
  if (shape.outline != nullptr) return overlaps(box, shape.outline->outline(shape.corner()));
  if (!overlaps(box, shape.box)) return false;
  const Rect part = part_between(shape, box[kLeft], box[kRight]);
  return part.size(kY) > 0 && overlaps(box, part);
}

const TileType& TileMap::type_of(const Layer& layer, uint32_t tile) const {
  uint32_t low = layer.first_type;
  uint32_t high = low + layer.type_count;
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    if (types[middle].tile == tile) return types[middle];
    if (types[middle].tile < tile) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return kPlainBlock;
}

void TileMap::put(const Layer& layer, uint32_t index, uint32_t tile) {
  cells[layer.first_cell + index] = tile;
  kinds[layer.first_cell + index] = tile == 0 ? kEmptyCell : kind_of_type(type_of(layer, tile));
  const auto column = static_cast<int32_t>(index % layer.count[kX]);
  const auto row = static_cast<int32_t>(index / layer.count[kX]);
  if (has_near_shapes) mark_near_shapes(layer, {{column - 1, row - 1, column + 1, row + 1}});
}

// For these first and last columns and rows, as far as the layer has them.
void TileMap::mark_near_shapes(const Layer& layer, const Rect& range) {
  const int32_t columns = layer.count[kX];
  const int32_t last_row = layer.count[kY] - 1;
  const int32_t first = max(range[kLeft], 0);
  for (int32_t row = max(range[kUp], 0); row <= min(range[kDown], last_row); ++row) {
    uint8_t* const here = &kinds[layer.first_cell + row * columns];
    const uint8_t* const above = row > 0 ? here - columns : here;
    const uint8_t* const below = row < last_row ? here + columns : here;
    const auto in_column = [&](int32_t column) { return above[column] | here[column] | below[column]; };
    uint32_t window = in_column(max(first - 1, 0)) << 8 | in_column(first);
    for (int32_t column = first; column <= min(range[kRight], columns - 1); ++column) {
      window = window << 8 | in_column(min(column + 1, columns - 1));
      const bool near = (window & (kShapedCell | kSurfaceCell) * 0x10101) != 0;
      here[column] = (here[column] & ~kNearShapeCell) | (near ? kNearShapeCell : 0);
    }
  }
}

void TileMap::rebuild(uint32_t first_layer) {
  kinds.resize_for_overwrite(cells.size());
  groups_in_use = 0;
  smallest_tile = INT32_MAX;
  bounds.resize_for_overwrite(layers.size());
  grids.resize_for_overwrite(layers.size());
  has_shapes = has_slopes = has_open_cells = has_surfaces = false;
  for (const TileType& type : types) {
    const uint8_t kind = kind_of_type(type);
    has_shapes |= (kind & kShapedCell) != 0;
    has_slopes |= (kind & kShapedCell) != 0 && (type.form >= TileForm::kFloor || type.shape_count > 0);
    has_open_cells |= kind == kOpenCell;
    has_surfaces |= (kind & kSurfaceCell) != 0;
  }
  has_near_shapes = has_shapes || has_surfaces;
  for (uint32_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    LayerGrid& grid = grids[i];
    groups_in_use |= bit(layer.group);
    for (Axis axis = 0; axis < 2; ++axis) {
      bounds[i][axis] = layer.origin[axis];
      bounds[i][axis + 2] = layer.origin[axis] + layer.count[axis] * layer.tile_size[axis];
      smallest_tile = min(smallest_tile, layer.tile_size[axis]);
      grid.reciprocal_shift[axis] = 63 - __builtin_clz(layer.tile_size[axis]);
      grid.reciprocal[axis] = (uint64_t{1} << grid.reciprocal_shift[axis]) / layer.tile_size[axis] + 1;
      grid.origin[axis] = layer.origin[axis];
      grid.tile_size[axis] = layer.tile_size[axis];
    }
    grid.columns = layer.count[kX];
    grid.first_cell = layer.first_cell;
    grid.group_bit = bit(layer.group);
    // A shorter move cannot reach a slope from a cell that is not near it.
    grid.longest_move = min(layer.tile_size[kX], layer.tile_size[kY]) / (has_near_shapes ? 2 : 1) - 1;
    if (i < first_layer) continue;
    const uint32_t end = layer.first_cell + layer.count[kX] * layer.count[kY];
    uint32_t last_tile = 0;
    uint8_t last_kind = kEmptyCell;
    for (uint32_t cell = layer.first_cell; cell < end; ++cell) {
      if (cells[cell] != 0 && cells[cell] != last_tile) {
        last_tile = cells[cell];
        last_kind = kind_of_type(type_of(layer, last_tile));
      }
      kinds[cell] = cells[cell] == 0 ? kEmptyCell : last_kind;
    }
    if (has_near_shapes) mark_near_shapes(layer, {{0, 0, layer.count[kX], layer.count[kY]}});
  }
}

void TileMap::walk(const Rect& area, uint32_t groups, uint8_t wanted, void* context, Visitor visit) const {
  for (uint32_t at = 0; (at = next_layer_under(area, at)) < layers.size(); ++at) {
    const Layer& layer = layers[at];
    Rect range;
    if ((groups & bit(layer.group)) == 0 || !cells_under(layer, area, range)) continue;
    for (int32_t row = range[kUp]; row <= range[kDown]; ++row) {
      for (int32_t column = range[kLeft]; column <= range[kRight]; ++column) {
        const uint32_t cell = layer.first_cell + row * layer.count[kX] + column;
        if ((kinds[cell] & wanted) == 0) continue;
        const TileType& type = type_of(layer, cells[cell]);
        const int32_t x = layer.origin[kX] + column * layer.tile_size[kX];
        const int32_t y = layer.origin[kY] + row * layer.tile_size[kY];
        TileShape shape{{{x, y, x + layer.tile_size[kX], y + layer.tile_size[kY]}},
                        &layer,
                        &type,
                        static_cast<uint32_t>(column),
                        static_cast<uint32_t>(row),
                        cells[cell]};
        const bool pieces = type.form == TileForm::kBoxes;
        for (uint32_t i = 0; i < (pieces ? type.box_count : 1); ++i) {
          if (pieces) shape.box = shifted(boxes[layer.first_box + type.first_box + i], x, y);
          visit(context, shape);
        }
        for (uint32_t i = 0, first = layer.first_shape + type.first_shape; i < type.shape_count; ++i) {
          shape.outline = &Shape::before(&shapes[first + Shape::kHeader]);
          shape.box = shape.outline->outline({x, y}).bounds();
          first += shape.outline->size();
          visit(context, shape);
        }
      }
    }
  }
}

}  // namespace carom::world
