#include <cmath>
#include <cstddef>

#include "bindings/bind.h"
#include "bindings/disc_snapshots.h"
#include "discs/disc_world.h"

namespace carom {
namespace {

// web/src/worlds/discs/layout.ts
static_assert(sizeof(Disc) == 80 && offsetof(Disc, filter) == 64 && offsetof(Disc, id) == 76);
static_assert(sizeof(Wall) == 80 && offsetof(Wall, filter) == 40 && offsetof(Wall, visible) == 68);
static_assert(sizeof(Joint) == 48 && offsetof(Joint, d0) == 24 && offsetof(Joint, id) == 36);
static_assert(sizeof(TileEdge) == 48 && offsetof(TileEdge, wall) == 40);
static_assert(offsetof(Ray, fraction) == 48 && offsetof(Ray, filter) == 56 && offsetof(Ray, hit) == 68);
static_assert(sizeof(Contact) == 32 && offsetof(Contact, disc) == 24);
static_assert(offsetof(DiscState, next_id) == 8 && offsetof(DiscState, continuous) == 12);

// Where a world's lists are now.
struct DiscView {
  const DiscState* state;
  const Vec2* positions;
  const Disc* discs;
  const uint32_t* awake;
  const Wall* walls;
  const Joint* joints;
  const Contact* contacts;
  uint32_t disc_count;
  uint32_t wall_count;
  uint32_t joint_count;
  uint32_t contact_count;
  const TileEdge* edges;
  uint32_t edge_count;
};

// JavaScript fills in the rest of each new record before anything else happens.
void add_wall(DiscWorld& world) { world.add_wall({}); }
void add_joint(DiscWorld& world, uint32_t d0, uint32_t d1) { world.add_joint({.d0 = d0, .d1 = d1}); }

Ray& shared_ray() {
  static Ray ray;
  return ray;
}
void cast_shared_ray(DiscWorld& world) { world.cast(shared_ray()); }

// Here, and not in the core: this tan is compiled into the module, while a native one may round differently.
double cotangent(double radians) { return 1 / std::tan(radians); }

}  // namespace

CAROM_EXPORT const DiscView* discs_view(DiscWorld& world) {
  static DiscView view;
  const DiscState& state = world.state();
  view = {&state,
          state.positions.data(),
          state.discs.data(),
          world.awake_words(),
          state.scenery.walls.data(),
          state.scenery.joints.data(),
          world.contacts().data(),
          state.discs.size(),
          state.scenery.walls.size(),
          state.scenery.joints.size(),
          world.contacts().size(),
          state.scenery.edges.data(),
          state.scenery.edges.size()};
  return &view;
}

CAROM_EXPORT void discs_step(DiscWorld& world) { world.step(); }
CAROM_EXPORT void discs_add(DiscWorld& world) { world.add_disc(Vec2{}, {}); }
CAROM_EXPORT void discs_remove(DiscWorld& world, uint32_t index) { world.remove_disc(index); }
CAROM_EXPORT void discs_reshape(DiscWorld& world, uint32_t index) { world.reshape(index); }
CAROM_EXPORT void discs_save(DiscWorld& world, DiscState& checkpoint) { world.save(checkpoint); }
CAROM_EXPORT void discs_rewind(DiscWorld& world, const DiscState& checkpoint) { world.rewind(checkpoint); }

EMSCRIPTEN_BINDINGS(discs) {
  bind<&create<DiscWorld>>("discsCreate");
  bind<&destroy_simulation<DiscWorld>>("discsDestroy");
  bind<&create<DiscState>>("discsCreateState");
  bind<&destroy<DiscState>>("discsDestroyState");
  bind<&add_wall>("discsAddWall");
  bind<&add_joint>("discsAddJoint");
  bind<&DiscWorld::reserve_edges>("discsReserveEdges");
  bind<&DiscWorld::add_edges>("discsAddEdges");
  bind<&shared_ray>("discsRay");
  bind<&cast_shared_ray>("discsCastRay");
  bind<&DiscWorld::edit_wall>("discsEditWall");
  bind<&DiscWorld::remove_wall>("discsRemoveWall");
  bind<&DiscWorld::remove_joint>("discsRemoveJoint");
  bind<&DiscWorld::close_gaps>("discsCloseGaps");
  bind<&DiscWorld::set_continuous>("discsSetContinuous");
  bind<&DiscWorld::record_contacts>("discsRecordContacts");
  bind<&encode_snapshot<DiscWorld>>("discsEncode");
  bind<&decode_snapshot<DiscWorld, DiscState>>("discsDecode");
  bind<&checksum_of<DiscWorld>>("discsChecksum");
  bind<&cotangent>("cotangent");
}

}  // namespace carom
