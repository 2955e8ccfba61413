#include "world/contacts/sensors.h"
#include "world/state/hitbox_shapes.h"

// The sensors' narrow phase for what is no box, or turns.
namespace carom::world {
namespace {

// What turns is followed in stretches of its way down to this length, or to this share of a step if that is longer.
constexpr double kFinestStretch = kPixel / 32.0;
constexpr double kFinestShare = 1.0 / 1024;

// Where it was at a share of the step, but for its owner's move since.
Outline outline_at(World& world, uint32_t hitbox, double travel, double share, Array<Point>& storage) {
  if (travel == 0 || share == 1) return outline_of(world, hitbox, storage.data());
  storage.reserve(shape_of(world, world.state.hitboxes[hitbox]).size());
  return turned_outline(world, hitbox, 1 - share, storage.data());
}

}  // namespace

ShapedPair::ShapedPair(World& world, uint32_t own, uint32_t other, const TileShape* tile)
    : world_(world), hitboxes_{own, other}, tile_(tile) {
  for (uint32_t i = 0; i < 2; ++i) {
    world.contact_scratch.outlines[i].reserve(5);
    travels_[i] = hitboxes_[i] == kNone ? 0 : swing_of(world, hitboxes_[i]).travel;
  }
}

void ShapedPair::place(Vec2 offset, double share, Outline* outlines) const {
  Array<Point>* const storage = world_.contact_scratch.outlines;
  outlines[0] = outline_at(world_, hitboxes_[0], travels_[0], share, storage[0]);
  outlines[1] = tile_ != nullptr ? outline_of(*tile_, storage[1].data())
                                 : outline_at(world_, hitboxes_[1], travels_[1], share, storage[1]);
  outlines[0].origin = outlines[0].origin + Point{nearest(offset.x), nearest(offset.y)};
}

bool ShapedPair::overlaps_at(Vec2 offset, double share, double margin) const {
  Outline outlines[2];
  place(offset, share, outlines);
  outlines[0].radius += static_cast<int32_t>(margin);
  return overlaps(outlines[0], outlines[1]);
}

bool ShapedPair::meets_on(const Leg& leg, double& enter) const {
  const Vec2 way = leg.to - leg.from;
  const double swing = (travels_[0] + travels_[1]) * (leg.end - leg.start);
  enter = 0;
  if (swing == 0) {
    Outline outlines[2];
    place(leg.from, leg.start, outlines);
    Impact impact{1};
    if (overlaps(outlines[0], outlines[1])) return true;
    const bool hit = cast_outline(outlines[0], way, outlines[1], impact);
    enter = impact.fraction;
    return hit;
  }
  // In a stretch, no point gets farther from where it is in the middle than half the stretch's length. So one in which
  // they are never that near is passed whole, and any other is halved.
  const double length = swing + length_of(way);
  for (double stretch = 1; enter < 1;) {
    stretch = min(stretch, 1 - enter);
    const double middle = enter + stretch / 2;
    const bool finest = stretch * length <= kFinestStretch || stretch <= kFinestShare;
    const double margin = finest ? 0 : min<double>(stretch * length / 2 + 2, kMaxShapeReach);
    if (!overlaps_at(leg.from + way * middle, leg.start + (leg.end - leg.start) * middle, margin)) {
      enter += stretch;
      stretch *= 2;
    } else if (finest) {
      return true;
    } else {
      stretch /= 2;
    }
  }
  return false;
}

}  // namespace carom::world
