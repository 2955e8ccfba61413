#include "world/tiles/tiles.h"

namespace carom::world {
namespace {

uint8_t kind_of_type(const TileType& type) {
  if (type.solid == 0) return kOpenCell;
  const uint8_t surface = type.friction >= 0 || type.surface_speed != 0 ? kSurfaceCell : 0;
  if (type.form != TileForm::kBlock) return surface | kShapedCell;
  return surface | (type.one_way == kNoSide ? kBlockCell : type.one_way == kUp ? kLedgeCell : kShapedCell);
}

}  // namespace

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
  occupancy.repaint(*this, TileShape{{}, &layer, nullptr, index % layer.count[kX], index / layer.count[kX], 0}.cell());
}

void TileMap::survey_layers() {
  index.invalidate();
  groups_in_use = 0;
  smallest_tile = INT32_MAX;
  hull_of_layers = {{kWorldEdge, kWorldEdge, -kWorldEdge, -kWorldEdge}};
  bounds.resize_for_overwrite(layers.size());
  has_open_cells = has_surfaces = false;
  for (const TileType& type : types) {
    has_open_cells |= kind_of_type(type) == kOpenCell;
    has_surfaces |= (kind_of_type(type) & kSurfaceCell) != 0;
  }
  for (uint32_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    groups_in_use |= bit(layer.group);
    for (Axis axis = 0; axis < 2; ++axis) {
      bounds[i][axis] = layer.origin[axis];
      bounds[i][axis + 2] = layer.origin[axis] + layer.count[axis] * layer.tile_size[axis];
      smallest_tile = min(smallest_tile, layer.tile_size[axis]);
    }
    hull_of_layers = hull(hull_of_layers, bounds[i]);
  }
}

void TileMap::find_kinds(const Layer& layer) {
  kinds.resize_for_overwrite(cells.size());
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
}

void TileMap::rebuild() {
  occupancy.invalidate();
  kinds.clear();
  survey_layers();
  for (const Layer& layer : layers) find_kinds(layer);
}

void TileMap::note_added_layer() {
  survey_layers();
  find_kinds(layers.back());
  occupancy.repaint(*this, bounds.back());
}

void TileMap::note_removed_layer(Rect area) {
  survey_layers();
  occupancy.repaint(*this, area);
}

void TileMap::walk(const Rect& area, uint32_t groups, uint8_t wanted, void* context, Visitor visit) const {
  index.for_each(bounds, area, [&](uint32_t at) {
    const Layer& layer = layers[at];
    Rect range;
    if ((groups & bit(layer.group)) == 0 || !cells_under(layer, area, range)) return;
    for (int32_t row = range[kUp]; row <= range[kDown]; ++row) {
      for (int32_t column = range[kLeft]; column <= range[kRight]; ++column) {
        const uint32_t cell = layer.first_cell + row * layer.count[kX] + column;
        if ((kinds[cell] & wanted) == 0) continue;
        const TileType& type = kinds[cell] == kBlockCell ? kPlainBlock : type_of(layer, cells[cell]);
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
  });
}

}  // namespace carom::world
