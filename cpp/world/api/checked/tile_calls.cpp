// Tile layers.

#include <algorithm>

#include "world/api/checked/arguments.h"

namespace carom {

using namespace entities;

namespace {

constexpr const char* kOutsideTile = "a tile's shapes and heights must lie within it";

// Packs a layer's types as the core keeps them.
class TypePacker {
 public:
  TypePacker(Arguments& given, world::Point tile_size) : given_(given), cell_{{0, 0, tile_size.x, tile_size.y}} {}

  void pack(std::span<const TileType> types) {
    if (!given_.require(types.size() <= world::kMaxTileTypes, "a layer may have at most 65,536 tile types")) return;
    Array<const TileType*> sorted;
    for (const TileType& type : types) sorted.push(&type);
    std::ranges::sort(sorted, {}, &TileType::tile);
    uint32_t last = 0;
    for (const TileType* const type : sorted) {
      given_.require(type->tile > last, "each tile type needs a tile of its own, above 0");
      if (given_.refused()) return;
      last = type->tile;
      pack_type(*type);
    }
  }

  world::TileState packed;

 private:
  void pack_type(const TileType& type) {
    world::TileType record{};
    record.tile = type.tile;
    record.solid = static_cast<uint8_t>(type.solid);
    record.one_way = given_.open_side(type.one_way);
    record.friction =
        type.friction ? given_.speed(given_.number(*type.friction, 0, kFastestInPx, "friction must be from 0 to 4,096"))
                      : -1;
    record.surface_speed = given_.speed(type.surface_speed);
    record.first_box = packed.boxes.size();
    record.first_shape = packed.shapes.size();
    given_.require(std::ranges::count(std::initializer_list<bool>{type.floor.has_value(), type.ceiling.has_value(),
                                                                  !type.shapes.empty()},
                                      true) <= 1,
                   "a tile type has at most one of floor, ceiling and shapes");
    if (const auto& heights = type.floor ? type.floor : type.ceiling) {
      record.form = type.floor ? world::TileForm::kFloor : world::TileForm::kCeiling;
      record.height[0] = to_height(heights->left);
      record.height[1] = to_height(heights->right);
    }
    for (const Shape& shape : type.shapes) {
      record.form = world::TileForm::kBoxes;
      if (shape.kind == Shape::Kind::kBox) {
        pack_box(shape);
        given_.require(++record.box_count <= world::kMaxBoxesOfTile, "a tile may have at most 256 boxes");
      } else {
        pack_outline(shape);
        given_.require(++record.shape_count <= world::kMaxShapesOfTile,
                       "a tile may have at most 256 polygons and chains");
      }
    }
    packed.types.push(record);
  }

  // Rounding may carry an edge that is flush with the tile's one unit past it, here and in a box.
  int32_t to_height(double height) {
    const int32_t most = cell_[world::kDown];
    return world::min(most, given_.length(height, 0, (most + 1.0) / world::kPixel, kOutsideTile));
  }

  void pack_box(const Shape& shape) {
    world::Rect box = given_.box(box_of(shape));
    for (const world::Side side : {world::kRight, world::kDown}) box[side] -= box[side] == cell_[side] + 1 ? 1 : 0;
    given_.require(contains(cell_, box) && box.size(world::kX) > 0 && box.size(world::kY) > 0, kOutsideTile);
    packed.boxes.push(box);
  }

  void pack_outline(const Shape& shape) {
    given_.require(shape.kind >= Shape::Kind::kPolygon, "a tile cannot hold a circle or a capsule");
    world::Shape* const record = given_.outline(shape, {}, given_.position(shape.at));
    if (given_.refused()) return;
    auto* const words = reinterpret_cast<world::Point*>(record);
    const Status status = validate_shape(*record, words + world::Shape::kHeader + record->count);
    if (!given_.require(status.ok(), status.reason())) return;
    given_.require(contains(cell_, record->outline({}).bounds()), kOutsideTile);
    for (uint32_t i = 0; i < record->size(); ++i) packed.shapes.push(words[i]);
  }

  Arguments& given_;
  world::Rect cell_;
};

world::Layer to_layer(Arguments& given, const TileLayerOptions& options, uint32_t cells_in_use) {
  world::Layer layer{};
  layer.group = given.group(options.group);
  store(layer.origin, given.position(options.origin));
  const uint64_t cells = uint64_t{options.columns} * options.rows;
  given.require(cells > 0, "a layer needs a column and a row");
  given.require(cells <= world::kMaxCells - cells_in_use, "a world may have at most 67,108,864 tiles");
  given.require(options.tiles.empty() || options.tiles.size() == cells, "there must be columns * rows tiles");
  for (const world::Axis axis : {world::kX, world::kY}) {
    layer.count[axis] = static_cast<int32_t>(axis == world::kX ? options.columns : options.rows);
    layer.tile_size[axis] =
        given.length(axis == world::kX ? options.tile_size.x : options.tile_size.y, 1.0 / world::kPixel,
                     1.0 * world::kMaxTileSize / world::kPixel, "a tile's size must be from 1/256 to 1,000,000 px");
    given.require(layer.origin[axis] + int64_t{layer.count[axis]} * layer.tile_size[axis] <= world::kWorldEdge,
                  "a layer must end within 4,000,000 px of the origin");
  }
  return layer;
}

bool holds(const world::Layer& layer, Cell cell) {
  return cell.column < static_cast<uint32_t>(layer.count[world::kX]) &&
         cell.row < static_cast<uint32_t>(layer.count[world::kY]);
}

}  // namespace

Result<LayerId> World::add_tile_layer(const TileLayerOptions& options) {
  world::RecordedWorld& own = parts_->world;
  Arguments given(*parts_);
  world::Layer wanted = to_layer(given, options, own.tiles.cells.size());
  TypePacker packer(given, load<world::Point>(wanted.tile_size));
  packer.pack(options.types);
  given.require(own.tiles.layers.size() < world::kMaxLayers, "a world may have at most 4,096 tile layers");
  given.need_ids(1);
  if (given.refused()) return given.status();

  const world::TileState& packed = packer.packed;
  wanted.type_count = packed.types.size();
  wanted.box_count = packed.boxes.size();
  wanted.shapes_size = packed.shapes.size();
  const world::Layer layer = own.open_layer(wanted);
  std::ranges::copy(options.tiles, own.tiles.cells.data() + layer.first_cell);
  std::ranges::copy(packed.types, own.tiles.types.data() + layer.first_type);
  std::ranges::copy(packed.boxes, own.tiles.boxes.data() + layer.first_box);
  std::ranges::copy(packed.shapes, own.tiles.shapes.data() + layer.first_shape);
  own.finish_layer();
  return LayerId{layer.id};
}

Status World::remove(LayerId layer) {
  Arguments given(*parts_);
  const uint32_t slot = given.layer(layer);
  if (!given.refused()) parts_->world.drop_layer(slot);
  return given.status();
}

Result<uint32_t> World::tile(Cell cell) const {
  Arguments given(*parts_);
  const uint32_t slot = given.layer(cell.layer);
  if (given.refused()) return given.status();
  const world::TileMap& tiles = parts_->world.tiles;
  const world::Layer& layer = tiles.layers[slot];
  return holds(layer, cell) ? tiles.cells[layer.first_cell + cell.row * layer.count[world::kX] + cell.column] : 0;
}

Status World::set_tile(Cell cell, uint32_t tile) {
  Arguments given(*parts_);
  const uint32_t slot = given.layer(cell.layer);
  if (!given.refused() && given.require(holds(parts_->world.tiles.layers[slot], cell), "the cell is outside the layer"))
    parts_->world.change_tile(slot, cell.column, cell.row, tile);
  return given.status();
}

}  // namespace carom
