#include <cmath>

#include "bindings/worlds.h"
#include "carom/disc_world.h"

// The wrapper has checked every argument and limit that it can, and knows which id comes next.

namespace carom::discs {
namespace {

DiscScene& scene_of(DiscWorld& world) { return world; }

Status add_vertex(DiscScene& scene, double x, double y, double b_coef, uint32_t group, uint32_t mask) {
  return scene.add_vertex({{x, y}, {b_coef, {group, mask}}}).status;
}

Status add_plane(DiscScene& scene, double x, double y, double dist, double b_coef, uint32_t group, uint32_t mask) {
  return scene.add_plane({{x, y}, dist, {b_coef, {group, mask}}}).status;
}

Status add_segment(DiscScene& scene, WallId v0, WallId v1, double curve, double curve_f, double bias, uint32_t color,
                   bool visible, double b_coef, uint32_t group, uint32_t mask) {
  return scene.add_segment({v0, v1, curve_f, bias, {b_coef, {group, mask}}, curve, color, visible}).status;
}

// The transfer buffer holds a TileGrid, the sides, and the tiles if there are any.
Status add_tiles(DiscScene& scene, uint32_t side_count, double b_coef, uint32_t group, uint32_t mask) {
  const auto* const grid = reinterpret_cast<const TileGrid*>(transfer_bytes().begin());
  const auto* const sides = reinterpret_cast<const TileSide*>(grid + 1);
  const auto* const tiles = reinterpret_cast<const uint32_t*>(sides + side_count);
  const auto* const end = reinterpret_cast<const uint32_t*>(transfer_bytes().end());
  return scene.add_tiles({*grid, {tiles, end}, {sides, side_count}, {b_coef, {group, mask}}}).status;
}

Status add_joint(DiscScene& scene, DiscId d0, DiscId d1, bool keeps_distance, double min_length, double max_length,
                 double strength, uint32_t color) {
  return scene.add_joint({d0, d1, keeps_distance, min_length, max_length, strength, color}).status;
}

template <class Id>
Status remove(DiscScene& scene, Id id) {
  return scene.remove(id);
}

Status set_surface(DiscScene& scene, WallId wall, double b_coef, uint32_t group, uint32_t mask) {
  return scene.set_surface(wall, {b_coef, {group, mask}});
}

Status move_vertex(DiscScene& scene, WallId vertex, double x, double y) { return scene.move_vertex(vertex, {x, y}); }

Status check_cells(DiscScene& scene, WallId tiles) { return scene.tile(tiles, {}).status; }
uint32_t tile_at(DiscScene& scene, WallId tiles, int32_t column, int32_t row) {
  return scene.tile(tiles, {column, row}).value;
}
Status set_tile(DiscScene& scene, WallId tiles, int32_t column, int32_t row, uint32_t tile) {
  return scene.set_tile(tiles, {column, row}, tile);
}
const SpanWords* outline_of(DiscScene& scene, WallId tiles) { return words_of(scene.outline(tiles).value); }

// Here, and not in the core: this tan is compiled into the module, while a native one may round differently.
double cotangent(double radians) { return 1 / std::tan(radians); }

}  // namespace

CAROM_EXPORT const Storage* discs_storage(DiscScene& scene) {
  static Storage storage;
  storage = scene.storage();
  return &storage;
}

// JavaScript then writes what differs from the defaults.
CAROM_EXPORT const char* discs_add(DiscScene& scene) { return scene.add_disc({}).status.reason(); }
CAROM_EXPORT const char* discs_remove(DiscScene& scene, uint32_t slot) { return scene.remove_at(slot).reason(); }
CAROM_EXPORT void discs_note_reshaped(DiscScene& scene, uint32_t slot) { scene.note_reshaped(slot); }
CAROM_EXPORT bool discs_note_moved(DiscScene& scene, uint32_t slot) { return scene.note_moved(slot); }

CAROM_EXPORT const SpanWords* discs_query(DiscScene& scene, double left, double top, double right, double bottom,
                                          double margin, uint32_t group, uint32_t mask, uint32_t ignored) {
  return words_of(scene.query_slots({{left, top}, {right, bottom}, margin}, {{group, mask}, ignored}));
}
CAROM_EXPORT DiscId discs_nearest(DiscScene& scene, double x, double y, double reach, uint32_t group, uint32_t mask,
                                  uint32_t ignored) {
  return scene.nearest({x, y}, reach, {{group, mask}, ignored});
}
CAROM_EXPORT const Hit* discs_cast(DiscScene& scene, double x, double y, double dx, double dy, double radius,
                                   uint32_t group, uint32_t mask, uint32_t ignored) {
  return &scene.cast({{x, y}, {dx, dy}, radius}, {{group, mask}, ignored});
}

CAROM_EXPORT void discs_step(DiscWorld& world) { world.step(); }
CAROM_EXPORT void discs_save(DiscWorld& world, DiscCheckpoint& checkpoint) { world.save(checkpoint); }
CAROM_EXPORT const char* discs_rewind(DiscWorld& world, const DiscCheckpoint& checkpoint) {
  return world.rewind(checkpoint).reason();
}

EMSCRIPTEN_BINDINGS(discs) {
  bind<&create_world<DiscWorld>>("discsCreate");
  bind<&destroy_simulation<DiscWorld>>("discsDestroy");
  bind<&scene_of>("discsScene");
  bind<&create<DiscCheckpoint>>("discsCreateCheckpoint");
  bind<&destroy<DiscCheckpoint>>("discsDestroyCheckpoint");
  bind<&take_snapshot<DiscScene>>("discsSnapshot");
  bind<&restore_transferred<DiscWorld>>("discsRestore");
  bind<&DiscScene::checksum>("discsChecksum");

  bind<&add_vertex>("discsAddVertex");
  bind<&add_plane>("discsAddPlane");
  bind<&add_segment>("discsAddSegment");
  bind<&add_tiles>("discsAddTiles");
  bind<&add_joint>("discsAddJoint");
  bind<&remove<WallId>>("discsRemoveWall");
  bind<&remove<JointId>>("discsRemoveJoint");
  bind<&set_surface>("discsSetSurface");
  bind<&move_vertex>("discsMoveVertex");
  bind<&check_cells>("discsCheckCells");
  bind<&tile_at>("discsTile");
  bind<&set_tile>("discsSetTile");
  bind<&outline_of>("discsOutline");
  bind<&DiscScene::compact>("discsCompact");
  bind<&DiscScene::set_next_id>("discsSetNextId");
  bind<&DiscScene::set_continuous>("discsSetContinuous");
  bind<&DiscScene::record>("discsRecord");
  bind<&release_workspace<DiscScene>>("discsReleaseWorkspace");
  bind<&cotangent>("cotangent");
}

}  // namespace carom::discs
