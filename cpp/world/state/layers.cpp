#include <cstring>

#include "world/state/edits.h"

// Adding, changing and removing tile layers.
namespace carom::world {
namespace {

// Marks the entities that interact with the layer and meet the area.
void mark_near_tiles(World& world, const Layer& layer, const Rect& area, bool solid) {
  const Derived& derived = world.derived;
  for (const uint32_t hitbox :
       world.hitboxes_meeting(area, with_balls(derived.blocks[layer.group] | derived.reports[layer.group]))) {
    const bool intrudes = solid && overlaps(world.box_of(hitbox), area);
    const uint32_t entity = world.state.hitboxes[hitbox].owner;
    if (intrudes) mark_dirty(world, entity);
    world.state.bodies[entity].flags |= intrudes ? kDirty | kPlaced : kDirty;
    world.derived.any_placed |= intrudes;
    world.touching_is_stale = 1;
  }
}

template <class T>
void erase_run(Array<T>& items, uint32_t first, uint32_t count) {
  if (count == 0) return;
  std::memmove(&items[first], &items[first] + count, (items.size() - first - count) * sizeof(T));
  items.resize_for_overwrite(items.size() - count);
}

}  // namespace

const Layer& World::begin_layer(const Layer& wanted) {
  Layer layer = wanted;
  layer.first_cell = tiles.cells.size();
  layer.first_type = tiles.types.size();
  layer.first_box = tiles.boxes.size();
  layer.first_shape = tiles.shapes.size();
  const size_t cell_count = size_t{layer.first_cell} + layer.count[kX] * layer.count[kY];
  queried.reserve(broadphase.proxies.size() + 1);
  tiles.cells.reserve(cell_count);
  tiles.kinds.reserve(cell_count);
  tiles.types.reserve(layer.first_type + layer.type_count);
  tiles.boxes.reserve(layer.first_box + layer.box_count);
  tiles.shapes.reserve(layer.first_shape + layer.shapes_size);
  tiles.bounds.reserve(tiles.layers.size() + 1);
  tiles.layers.reserve(tiles.layers.size() + 1);
  tiles.cells.resize(cell_count);
  tiles.types.resize(layer.first_type + layer.type_count);
  tiles.boxes.resize(layer.first_box + layer.box_count);
  tiles.shapes.resize(layer.first_shape + layer.shapes_size);
  layer.id = state.next_id++;
  return tiles.layers.push(layer);
}

void World::finish_layer() {
  for (uint32_t at = tiles.layers.back().first_shape; at < tiles.shapes.size();) {
    const Shape& shape = Shape::before(&tiles.shapes[at + Shape::kHeader]);
    place_outline(shape.kind, shape.points(), shape.count, {}, &tiles.shapes[at + Shape::kHeader + shape.count]);
    at += shape.size();
  }
  tiles.note_added_layer();
  mark_near_tiles(*this, tiles.layers.back(), tiles.bounds.back(), true);
}

void World::remove_layer(uint32_t layer) {
  const Layer gone = tiles.layers[layer];
  const Rect area = tiles.bounds[layer];
  mark_near_tiles(*this, gone, area, false);
  const uint32_t cell_count = gone.count[kX] * gone.count[kY];
  erase_run(tiles.cells, gone.first_cell, cell_count);
  erase_run(tiles.kinds, gone.first_cell, cell_count);
  erase_run(tiles.types, gone.first_type, gone.type_count);
  erase_run(tiles.boxes, gone.first_box, gone.box_count);
  erase_run(tiles.shapes, gone.first_shape, gone.shapes_size);
  tiles.layers.erase(layer);
  for (; layer < tiles.layers.size(); ++layer) {
    tiles.layers[layer].first_cell -= cell_count;
    tiles.layers[layer].first_type -= gone.type_count;
    tiles.layers[layer].first_box -= gone.box_count;
    tiles.layers[layer].first_shape -= gone.shapes_size;
  }
  tiles.note_removed_layer(area);
}

void World::set_tile(uint32_t layer, uint32_t column, uint32_t row, uint32_t tile) {
  const Layer& grid = tiles.layers[layer];
  const uint32_t cell = row * grid.count[kX] + column;
  if (tiles.cells[grid.first_cell + cell] == tile) return;
  const int32_t x = grid.origin[kX] + static_cast<int32_t>(column) * grid.tile_size[kX];
  const int32_t y = grid.origin[kY] + static_cast<int32_t>(row) * grid.tile_size[kY];
  mark_near_tiles(*this, grid, {{x, y, x + grid.tile_size[kX], y + grid.tile_size[kY]}}, true);
  tiles.put(grid, cell, tile);
}

}  // namespace carom::world
