#include "core/sort.h"
#include "world/queries/queries.h"

namespace carom::world {
namespace {

constexpr double kNever = __builtin_inf();
// A ball at rest may lie this deep in a wall. A round cast that starts so is only touching.
constexpr int32_t kRestingDepth = kPixel / 16;

// The shares of the way between which a cast is inside a convex shape, narrowed one face at a time.
// Each share is one division of whole numbers, so equal shares compare equal.
struct Passage {
  double enter = -kNever;
  double leave = kNever;
  int32_t normal[2] = {0, 0};
  bool at_corner = false;
  bool slanted = false;  // It was found by outlines, and not a face at a time.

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

// In a tie a face beats a corner, which may be a seam; then a hitbox beats a tile, and the older the newer.
bool comes_first(const CastHit& a, const CastHit& b) {
  if (a.enter != b.enter) return a.enter < b.enter;
  if (a.at_corner != b.at_corner) return b.at_corner != 0;
  return a.contact.other_hitbox_id - 1 < b.contact.other_hitbox_id - 1;
}

// By hitbox, layer, row and column.
int64_t compare_targets(const Contact& a, const Contact& b) {
  if (a.other_hitbox_id != b.other_hitbox_id) return int64_t{a.other_hitbox_id} - b.other_hitbox_id;
  if (a.layer_id != b.layer_id) return int64_t{a.layer_id} - b.layer_id;
  return a.row != b.row ? int64_t{a.row} - b.row : int64_t{a.column} - b.column;
}

void sort_hits(Array<CastHit>& hits, bool by_target) {
  sort(hits.begin(), hits.end(), [by_target](const CastHit& a, const CastHit& b) {
    const int64_t order = compare_targets(a.contact, b.contact);
    return (by_target && order != 0) || (!comes_first(a, b) && !comes_first(b, a)) ? order < 0 : comes_first(a, b);
  });
}

class Caster {
 public:
  Caster(World& world, const Cast& cast, Array<CastHit>& hits)
      : world_(world),
        cast_(cast),
        hits_(hits),
        box_(cast.box),
        way_(cast.way),
        filter_(cast.filter),
        is_ray_(cast.outline == nullptr && cast.box.size(kX) == 0) {
    // A ray along an edge is inside where a point is: on a box's left and top, so that no seam lets it through.
    for (Axis axis = kX; axis <= kY; ++axis) {
      if (is_ray_ && way_[axis] == 0) ++box_[axis + 2];
    }
  }

  void run() {
    const TileMap& tiles = world_.tiles;
    if ((filter_.groups & tiles.groups_in_use) != 0) {
      march(grown(tiles.hull_of_layers, 1), 4.0 * tiles.smallest_tile, 4096, &Caster::meet_tiles);
    }
    march(kWorld, 64 * kPixel, 256, &Caster::meet_hitboxes);
  }

 private:
  // All but a ray that meets a face stop on the grid of positions, on the free side.
  [[nodiscard]] double travel(Axis axis, double fraction, const Passage& passage) const {
    const double exact = way_[axis] * fraction;
    const double whole = __builtin_floor(exact + 0.5);
    // What the division left over is far less than this, and a face is met at a whole distance.
    if (abs(exact - whole) < 1e-6) return whole;
    if (is_ray_ && !passage.slanted) return exact;
    const int32_t back = passage.normal[axis] != 0 ? passage.normal[axis] : -way_[axis];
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
    for (double from = start; from <= end && from <= max(horizon_, 0.0);) {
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

  [[nodiscard]] Passage through(const Outline& fixed) const {
    Point corners[5];
    Outline moving = cast_.outline != nullptr ? *cast_.outline : outline_of(cast_.box, corners);
    if (is_ray_) moving = {corners + 3, nullptr, 1, 0, {}, false};
    Outline sunk = moving;
    sunk.radius = max(moving.radius - kRestingDepth, min(moving.radius, 1));
    const bool inside = is_ray_                    ? proximity(fixed, to_vec2(corners[0]), 0).distance < -1e-6
                        : cast_.outline == nullptr ? overlaps(box_, fixed)
                                                   : overlaps(sunk, fixed);
    if (inside) return {-1};
    Impact impact;
    if (!cast_outline(moving, to_vec2(way_), fixed, impact)) return {kNever};
    const Point normal = to_direction(impact.normal);
    return {impact.fraction, kNever, {normal.x, normal.y}, false, true};
  }

  // Drops those whose bounds lie clear to one side of the way, as most do.
  Array<uint32_t>& keep_in_band(Array<uint32_t>& slots) const {
    const Vec2 way = to_vec2(way_);
    uint32_t* kept = slots.data();
    for (const uint32_t slot : slots) {
      // The offsets at which they meet form a rectangle, whose corners must not all be on one side of the way.
      const I32x4 apart = gaps(box_, world_.box_of(slot));
      const double up = way.x * apart[kUp];
      const double down = -way.x * apart[kDown];
      const double left = way.y * apart[kLeft];
      const double right = -way.y * apart[kRight];
      *kept = slot;
      kept += static_cast<uint32_t>(min(up, down) <= max(left, right)) &
              static_cast<uint32_t>(min(left, right) <= max(up, down));
    }
    slots.resize_for_overwrite(kept - slots.data());
    return slots;
  }

  void meet_hitboxes(const Rect& area) {
    for (const uint32_t slot : keep_in_band(world_.query_grid.find(world_.broadphase, area, filter_.groups))) {
      const Hitbox& hitbox = world_.state.hitboxes[slot];
      if (filter_.skips(world_, hitbox)) continue;
      const Side open = world_.open_side(slot);
      Contact contact{};
      contact.other_hitbox_id = hitbox.id;
      Point corners[5];
      offer(hitbox.kind == ShapeKind::kBox && cast_.outline == nullptr
                ? through(world_.box_of(slot), open == kNoSide ? kUp : open)
                : through(outline_of(world_, slot, corners)),
            open, contact, slot);
    }
  }

  void meet_tiles(const Rect& area) {
    world_.tiles.for_each_shape(area, filter_.groups, kSolidCells, [this](const TileShape& shape) {
      const Side open = shape.type->one_way;
      const Rect bounds = part_between(shape, shape.box[kLeft], shape.box[kRight]);
      if (bounds.size(kY) == 0 && shape.outline == nullptr) return;
      Passage passage;
      if (shape.outline != nullptr || cast_.outline != nullptr) {
        Point corners[5];
        passage = through(outline_of(shape, corners));
      } else {
        passage = through(bounds, open == kNoSide ? kUp : open);
        if (shape.is_slope()) clip_to_line(shape, passage);
      }
      offer(passage, open, {kNoSide, 0, 0, shape.layer->id, shape.column, shape.row, shape.tile, {}, {}}, kNone);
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

  void offer(Passage passage, Side open, const Contact& contact, uint32_t hitbox) {
    // A ray that only grazes a corner still hits, or it would slip between two tiles that meet there.
    const bool passes_by = is_ray_ ? passage.enter > passage.leave : passage.enter >= passage.leave;
    if (passes_by || passage.leave <= 0 || passage.enter > min(max(horizon_, 0.0), 1.0)) return;
    if (passage.enter < 0) passage = {-1, passage.leave, {0, 0}, false};
    if (open != kNoSide && passage.normal[axis_of(open)] * sign_of(open) <= 0) return;
    CastHit hit{{}, max(passage.enter, 0.0), contact, hitbox, passage.enter, passage.at_corner ? 1U : 0U};
    for (Axis axis = kX; axis <= kY; ++axis) {
      hit.contact.normal[axis] = passage.normal[axis];
      hit.shift[axis] = travel(axis, hit.fraction, passage);
    }
    if (!cast_.finds_all) {
      if (!hits_.empty() && !comes_first(hit, hits_[0])) return;
      hits_.clear();
      horizon_ = hit.enter;
    }
    hits_.push(hit);
  }

  World& world_;
  const Cast& cast_;
  Array<CastHit>& hits_;
  Rect box_;
  Point way_;
  QueryFilter filter_;
  bool is_ray_;
  double horizon_ = kNever;  // Nothing that is entered later is wanted.
};

}  // namespace

void cast(World& world, const Cast& wanted, Array<CastHit>& hits) {
  hits.clear();
  Caster(world, wanted, hits).run();
  if (hits.size() < 2) return;
  // A cell may have several pieces, and a hitbox lie in several stretches.
  sort_hits(hits, true);
  uint32_t kept = 1;
  for (const CastHit& hit : hits) {
    if (compare_targets(hit.contact, hits[kept - 1].contact) != 0) hits[kept++] = hit;
  }
  hits.resize_for_overwrite(kept);
  sort_hits(hits, false);
}

}  // namespace carom::world
