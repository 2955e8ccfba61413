#include "world/queries/queries.h"

#include "core/sort.h"

namespace carom::world {
namespace {

constexpr double kNever = __builtin_inf();

// The shares of the way between which a cast is inside a convex shape, narrowed one face at a time.
// Each share is one division of whole numbers, so equal shares compare equal.
struct Passage {
  double enter = -kNever;
  double leave = kNever;
  int32_t normal[2] = {0, 0};
  bool at_corner = false;

  // `outside` is the start's distance from the face and `closing` what the whole way takes off it, in any one unit.
  // Of faces that are entered together, the last gives the normal.
  void clip(double outside, double closing, int32_t normal_x, int32_t normal_y) {
    if (closing == 0) {
      if (outside >= 0) leave = -kNever;
      return;
    }
    const double share = outside / closing;
    if (closing < 0) {
      leave = min(leave, share);
    } else if (share >= enter) {
      at_corner = share == enter && (normal_x == 0 || normal_y == 0);
      enter = share;
      normal[kX] = normal_x;
      normal[kY] = normal_y;
    }
  }
};

class Caster {
 public:
  Caster(World& world, const Rect& box, int32_t dx, int32_t dy, QueryFilter filter)
      : world_(world), box_(box), way_{dx, dy}, filter_(filter), is_ray_(box.size(kX) == 0) {
    // A ray along an edge is inside where a point is: on a box's left and top, so that no seam lets it through.
    for (Axis axis = kX; axis <= kY; ++axis) {
      if (is_ray_ && way_[axis] == 0) ++box_[axis + 2];
    }
  }

  bool run(CastHit& hit) {
    Rect tiled{{kWorldEdge, kWorldEdge, -kWorldEdge, -kWorldEdge}};
    int32_t tile_size = INT32_MAX;
    for (const Layer& layer : world_.tiles.layers) {
      if ((filter_.groups & bit(layer.group)) == 0) continue;
      const int32_t x = layer.origin[kX];
      const int32_t y = layer.origin[kY];
      tiled =
          hull(tiled, {{x, y, x + layer.count[kX] * layer.tile_size[kX], y + layer.count[kY] * layer.tile_size[kY]}});
      tile_size = min(tile_size, min(layer.tile_size[kX], layer.tile_size[kY]));
    }
    if (tile_size != INT32_MAX) march(grown(tiled, 1), 4.0 * tile_size, 4096, &Caster::meet_tiles);
    march(kWorld, 64 * kPixel, 256, &Caster::meet_hitboxes);
    if (best_.enter > 1) return false;

    hit = {{}, max(best_.enter, 0.0), contact_};
    for (Axis axis = kX; axis <= kY; ++axis) {
      hit.contact.normal[axis] = best_.normal[axis];
      hit.position[axis] = box_[axis] + travel(axis, hit.fraction);
    }
    return true;
  }

 private:
  // A box stops on the grid of positions, on the free side of the face.
  [[nodiscard]] double travel(Axis axis, double fraction) const {
    const double exact = way_[axis] * fraction;
    const double whole = __builtin_floor(exact + 0.5);
    // What the division left over is far less than this, and a face is met at a whole distance.
    if (abs(exact - whole) < 1e-6) return whole;
    if (is_ray_) return exact;
    const int32_t back = best_.normal[axis] != 0 ? best_.normal[axis] : -way_[axis];
    return back > 0 ? __builtin_ceil(exact) : __builtin_floor(exact);
  }

  // Looks along the part of the way that is within `bounds`, a stretch at a time, until nothing nearer can come.
  void march(const Rect& bounds, double stretch, double most_stretches, void (Caster::*meet)(const Rect&)) {
    const Passage within = through(bounds, kUp);
    const double start = max(within.enter, 0.0);
    const double end = min(within.leave, 1.0);
    if (start > end) return;
    const double length = max(abs(way_[kX]), abs(way_[kY]));
    const double least = max(stretch, static_cast<double>(max(box_.size(kX), box_.size(kY))));
    const double step = max(least / max(length, 1.0), (end - start) / most_stretches);
    for (double from = start; from <= end && from <= max(best_.enter, 0.0);) {
      const double to = from + step;
      Rect area{};
      for (Side side = kLeft; side <= kDown; ++side) {
        const int32_t way = way_[axis_of(side)];
        const double reach = way * ((way > 0) == (sign_of(side) > 0) ? min(to, end) : from);
        area[side] =
            static_cast<int32_t>(clamp<double>(box_[side] + reach + 2 * sign_of(side), -kWorldEdge, kWorldEdge));
      }
      (this->*meet)(area);
      from = to;
    }
  }

  // At a corner, the face `favoured` is the one that is hit.
  [[nodiscard]] Passage through(const Rect& shape, Side favoured) const {
    Passage passage;
    for (Side turn = 1; turn <= 4; ++turn) {
      const Side face = (favoured + turn) & 3;
      const int32_t sign = sign_of(face);
      const Axis axis = axis_of(face);
      passage.clip(gap(shape, box_, face), -1.0 * sign * way_[axis], axis == kX ? sign : 0, axis == kY ? sign : 0);
    }
    return passage;
  }

  void meet_hitboxes(const Rect& area) {
    for (const uint32_t slot : world_.hitboxes_meeting(area, filter_.groups)) {
      const Hitbox& hitbox = world_.state.hitboxes[slot];
      if (hitbox.owner == filter_.ignored) continue;
      const Side open = world_.open_side(slot);
      Contact contact{};
      contact.other_hitbox_id = hitbox.id;
      offer(through(world_.box_of(slot), open == kNoSide ? kUp : open), open, contact);
    }
  }

  void meet_tiles(const Rect& area) {
    world_.tiles.for_each_shape(area, filter_.groups, kSolidCells, [this](const TileShape& shape) {
      const Side open = shape.type->one_way;
      const Rect bounds = part_between(shape, shape.box[kLeft], shape.box[kRight]);
      if (bounds.size(kY) == 0) return;
      Passage passage = through(bounds, open == kNoSide ? kUp : open);
      if (shape.is_slope()) clip_to_line(shape, passage);
      offer(passage, open, {kNoSide, 0, 0, shape.layer->id, shape.column, shape.row, shape.tile, {}, {}});
    });
  }

  void clip_to_line(const TileShape& shape, Passage& passage) const {
    const Side face = shape.face();
    const int32_t rise = shape.type->height[1] - shape.type->height[0];
    if (rise == 0) return;
    const int32_t normal_y = sign_of(face) * shape.box.size(kX);
    // From the line's left end to the corner of the box that is nearest to the line.
    const int32_t corner_x = is_ray_ || rise < 0 ? box_[kLeft] : box_[kRight];
    const int32_t corner_y = is_ray_ ? box_[kUp] : box_[opposite(face)];
    const double x = corner_x - shape.box[kLeft];
    const double y = corner_y - (shape.box[opposite(face)] + sign_of(face) * shape.type->height[0]);
    passage.clip(y * normal_y - x * rise, 1.0 * way_[kX] * rise - 1.0 * way_[kY] * normal_y, -rise, normal_y);
  }

  void offer(Passage passage, Side open, const Contact& contact) {
    // A ray that only grazes a corner still hits, or it would slip between two tiles that meet there.
    const bool passes_by = is_ray_ ? passage.enter > passage.leave : passage.enter >= passage.leave;
    if (passes_by || passage.leave <= 0 || passage.enter > 1) return;
    if (passage.enter < 0) passage = {-1, passage.leave, {0, 0}, false};
    if (open != kNoSide && passage.normal[axis_of(open)] * sign_of(open) <= 0) return;
    if (!comes_first(passage, contact)) return;
    best_ = passage;
    contact_ = contact;
  }

  // In a tie a face beats a corner, which may be a seam; then a hitbox beats a tile, and the older the newer.
  [[nodiscard]] bool comes_first(const Passage& passage, const Contact& contact) const {
    if (passage.enter != best_.enter) return passage.enter < best_.enter;
    if (passage.at_corner != best_.at_corner) return best_.at_corner;
    return contact.other_hitbox_id - 1 < contact_.other_hitbox_id - 1;
  }

  World& world_;
  Rect box_;
  int32_t way_[2];
  QueryFilter filter_;
  bool is_ray_;
  Passage best_{kNever};
  Contact contact_{};
};

}  // namespace

void query_box(World& world, const Rect& area, QueryFilter filter, Array<uint32_t>& ids) {
  ids.clear();
  for (const uint32_t slot : world.hitboxes_meeting(area, filter.groups)) {
    const Hitbox& hitbox = world.state.hitboxes[slot];
    if (hitbox.owner != filter.ignored && overlaps(area, world.box_of(slot))) ids.push(hitbox.id);
  }
  sort(ids.begin(), ids.end());
}

bool cast(World& world, const Rect& box, int32_t dx, int32_t dy, QueryFilter filter, CastHit& hit) {
  return Caster(world, box, dx, dy, filter).run(hit);
}

}  // namespace carom::world
