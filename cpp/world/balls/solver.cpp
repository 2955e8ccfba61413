#include "world/balls/solver.h"

#include <initializer_list>

#include "core/attributes.h"
#include "world/balls/quads.h"
#include "world/geometry.h"

namespace carom::world::balls {
namespace {

// The share of an overlap that a substep mends, and the share of its impulse that a contact forgets in one. With the
// second no less than the first, a pile of any depth is stable.
constexpr float kMend = 0.05F;
constexpr float kLeak = 0.05F;
// Constraints that find all colours taken get a batch each.
constexpr uint32_t kColours = 24;
// A deeper overlap pushes no harder, so balls that were squeezed together do not fly apart.
constexpr float kFastestMend = 2 * kPixel;

// The bodies of a batch. Two velocities fill a vector, and go back with no more shuffling than that.
class Ends {
 public:
  CAROM_INLINE Ends(Motion* const* a, Motion* const* b) : first_(half_of(a, b)), second_(half_of(a + 2, b + 2)) {}

  // For each lane, b's less a's.
  [[nodiscard]] CAROM_INLINE F32x4 velocity(Axis axis) const {
    return unzipped(first_.of_b - first_.of_a, second_.of_b - second_.of_a, axis);
  }
  [[nodiscard]] CAROM_INLINE F32x4 shift(Axis axis) const { return unzipped(first_.shifts, second_.shifts, axis); }

  CAROM_INLINE void apply(F32x4 x, F32x4 y, F32x4 share) const {
    const F32x4 ax = x * share;
    const F32x4 ay = y * share;
    put(first_.a, first_.of_a - low_zip(ax, ay));
    put(second_.a, second_.of_a - high_zip(ax, ay));
    put(first_.b, first_.of_b + low_zip(x - ax, y - ay));
    put(second_.b, second_.of_b + high_zip(x - ax, y - ay));
  }

 private:
  struct Half {
    Motion* a[2];
    Motion* b[2];
    F32x4 of_a;
    F32x4 of_b;
    F32x4 shifts;
  };

  static CAROM_INLINE Half half_of(Motion* const* a, Motion* const* b) {
    const Quad rows{{load<F32x4>(a[0]), load<F32x4>(a[1]), load<F32x4>(b[0]), load<F32x4>(b[1])}};
    return {{a[0], a[1]},
            {b[0], b[1]},
            low_halves(rows[0], rows[1]),
            low_halves(rows[2], rows[3]),
            high_halves(rows[2], rows[3]) - high_halves(rows[0], rows[1])};
  }
  static CAROM_INLINE void put(Motion* const* bodies, F32x4 velocities) {
    store_low(bodies[0], velocities);
    store_high(bodies[1], velocities);
  }

  Half first_;
  Half second_;
};

inline F32x4 pair_at(const float* pair) { return lanes_as<F32x4>(I64x2{load<int64_t>(pair), 0}); }
inline float sum_of(F32x4 pair) { return pair[kX] + pair[kY]; }

// The direction of a link as its ends now lie. Returns its length.
inline float aim(const Link& link, const Motion* motions, F32x4& way) {
  way = pair_at(link.apart) + (pair_at(motions[link.b].shift) - pair_at(motions[link.a].shift));
  const float length = __builtin_sqrtf(sum_of(way * way));
  way = length > 0 ? way / length : F32x4{0, 1, 0, 0};
  return length;
}

// Moves b's pair one way and a's the other, each by its share.
inline void part(float* a, float* b, F32x4 change, float share) {
  store_low(a, pair_at(a) - change * share);
  store_low(b, pair_at(b) + (change - change * share));
}

}  // namespace

// Greedily, so a constraint's colour follows from its neighbours alone. Fills order_ from `place` on, and returns the
// end. The last constraint and the last body fill the spare lanes.
uint32_t Solver::colour(uint32_t first, uint32_t last, uint32_t place) {
  uint32_t places[kColours + 1] = {};
  taken_.assign(motions.size(), 0);
  const Constraint* const all = constraints.data();
  uint32_t* const taken = taken_.data();
  uint32_t* const ranks = ranks_.data();
  for (uint32_t i = first; i < last; ++i) {
    uint32_t& a = taken[all[i].a];
    uint32_t& b = taken[all[i].b];
    const uint32_t of_a = a;
    const uint32_t of_b = b;
    const uint32_t mark = ~(of_a | of_b) & ((of_a | of_b) + 1);
    const uint32_t free = __builtin_ctz(mark);
    if (free < kColours) [[likely]] {
      a = of_a | mark;
      b = of_b | mark;
    } else {
      places[free] += 3;
    }
    ranks[i] = places[free]++ << 5 | free;
  }
  for (uint32_t& start : places) place += (std::exchange(start, place) + 3) & ~3U;
  order_.resize(place, constraints.size() - 1);
  uint32_t* const order = order_.data();
  for (uint32_t i = first; i < last; ++i) order[places[ranks[i] & 31] + (ranks[i] >> 5)] = i;
  return place;
}

// Each link goes as early as those before it on its bodies allow. That changes no result, and lets the processor work
// on many ropes at once.
void Solver::interleave_links() {
  if (links.empty()) return;
  Array<uint32_t>& depths = taken_;
  depths.assign(motions.size(), 0);
  order_.assign((links.size() + 3) & ~3U, 0);
  ranks_.resize_for_overwrite(links.size());
  uint32_t* rank = ranks_.data();
  for (const Link& link : links) {
    ++order_[*rank = max(depths[link.a], depths[link.b])];
    depths[link.a] = depths[link.b] = *rank++ + 1;
  }
  exclusive_prefix_sums(order_.begin(), order_.end());
  spare_links_.resize_for_overwrite(links.size());
  rank = ranks_.data();
  for (const Link& link : links) spare_links_[order_[*rank++]++] = link;
  links.swap(spare_links_);
}

void Solver::start_batches() {
  batches_.reserve(order_.capacity() / 4);
  batches_.resize_for_overwrite(order_.size() / 4);
  const Constraint* const all = constraints.data();
  Motion* const bodies = motions.data();
  const uint32_t* lanes = order_.data();
  const F32x4 substep = splat(1 / (substeps_ * kSpeedPerLength));
  for (Batch& batch : batches_) {
    const Constraint* const four[] = {all + lanes[0], all + lanes[1], all + lanes[2], all + lanes[3]};
    Motion* const a[] = {bodies + four[0]->a, bodies + four[1]->a, bodies + four[2]->a, bodies + four[3]->a};
    Motion* const b[] = {bodies + four[0]->b, bodies + four[1]->b, bodies + four[2]->b, bodies + four[3]->b};
    const Quad heads =
        transposed(load<F32x4>(four[0]), load<F32x4>(four[1]), load<F32x4>(four[2]), load<F32x4>(four[3]));
    const auto tail = [&](int lane) { return load<F32x4>(&four[lane]->gap); };
    const Quad tails = transposed(tail(0), tail(1), tail(2), tail(3));
    const F32x4 impulse = to_floats(lanes_as<I32x4>(tails[2])) * substep;
    batch = {{a[0], a[1], a[2], a[3]},
             {b[0], b[1], b[2], b[3]},
             {heads[2], heads[3]},
             tails[0],
             tails[1],
             impulse,
             to_floats(lanes_as<I32x4>(tails[3])) * substep};
    Ends(a, b).apply(impulse * heads[2], impulse * heads[3], tails[1]);
    lanes += 4;
  }
}

CAROM_NOINLINE void Solver::push(uint32_t first, uint32_t last, float leak, float fastest_mend) {
  const F32x4 zero{};
  const F32x4 one = splat(1.0F);
  const F32x4 leaks = splat(leak);
  const F32x4 rate = splat(substeps_);
  const F32x4 mend = rate * kMend;
  const F32x4 least = splat(-fastest_mend);
  for (Batch *batch = batches_.data() + first, *const end = batches_.data() + last; batch != end; ++batch) {
    const Ends ends(batch->a, batch->b);
    const F32x4 nx = batch->normal[kX];
    const F32x4 ny = batch->normal[kY];
    const F32x4 gap = batch->gap + (ends.shift(kX) * nx + ends.shift(kY) * ny);
    // A gap may close within the substep. An overlap is mended slowly.
    const F32x4 allowed = lane_max(lane_max(gap * mend, least), gap * rate);
    const F32x4 rigid = batch->impulse - (ends.velocity(kX) * nx + ends.velocity(kY) * ny + allowed);
    const F32x4 impulse = lane_max(rigid * (one - select(I32x4(gap < zero), leaks, zero)), zero);
    const F32x4 change = impulse - batch->impulse;
    batch->impulse = impulse;
    ends.apply(change * nx, change * ny, batch->share);
  }
}

// Coulomb friction. At the start of a step it only applies what was carried over.
void Solver::rub(bool starting) {
  const Motion* const bodies = motions.data();
  Rim* const all = rims.data();
  const auto rims_of = [&](Motion* const* four) {
    const auto of = [&](int lane) { return load<F32x4>(all + (four[lane] - bodies)); };
    return transposed(of(0), of(1), of(2), of(3));
  };
  for (Batch& batch : batches_) {
    const Quad a = rims_of(batch.a);
    const Quad b = rims_of(batch.b);
    const F32x4 turns[2] = {a[2] * batch.share, b[2] * (1 - batch.share)};
    const Ends ends(batch.a, batch.b);
    const F32x4 slip = ends.velocity(kY) * batch.normal[kX] - ends.velocity(kX) * batch.normal[kY] - (a[0] + b[0]);
    const F32x4 most = lane_max(a[3], b[3]) * batch.impulse;
    F32x4 change = batch.friction;
    if (!starting) {
      batch.friction = lane_min(lane_max(change - slip / (1 + turns[0] + turns[1]), -most), most);
      change = batch.friction - change;
    }
    ends.apply(-change * batch.normal[kY], change * batch.normal[kX], batch.share);
    const F32x4 speeds[2] = {a[0] - change * turns[0], b[0] - change * turns[1]};
    for (int lane = 0; lane < 4; ++lane) {
      all[batch.a[lane] - bodies].speed = speeds[0][lane];
      all[batch.b[lane] - bodies].speed = speeds[1][lane];
    }
  }
}

// A link's velocity, which knows nothing of its error: mend_links() sees to that without adding energy.
void Solver::pull() {
  Motion* const bodies = motions.data();
  for (const bool solving : {false, true}) {
    for (Link& link : links) {
      float* const a = bodies[link.a].velocity;
      float* const b = bodies[link.b].velocity;
      F32x4 way = pair_at(link.way);
      if (solving) {
        const float free = sum_of((pair_at(b) - pair_at(a)) * way) - link.impulse;
        const float slack = link.least < link.most ? substeps_ : 0;
        const F32x4 room = F32x4{link.least, link.most, 0, 0} - link.length;
        const float least = lane_min(room, F32x4{})[0] * slack;
        const F32x4 most = lane_max(room, F32x4{}) * slack;
        link.impulse = lane_min(lane_max(splat(free), splat(least)), most)[1] - free;
      } else {
        link.length = aim(link, bodies, way);
        store_low(link.way, way);
      }
      const F32x4 change = link.impulse * way - pair_at(link.applied);
      store_low(link.applied, pair_at(link.applied) + change);
      part(a, b, change, link.share);
    }
  }
}

void Solver::mend_links() {
  Motion* const bodies = motions.data();
  for (const Link& link : links) {
    F32x4 way;
    const float length = aim(link, bodies, way);
    part(bodies[link.a].shift, bodies[link.b].shift, way * (clamp(length, link.least, link.most) - length), link.share);
  }
}

// To warm start the next substep, each body gets again what it got in this one, which takes no pass over the contacts.
void Solver::advance(bool goes_on) {
  const float substep = 1 / substeps_;
  const F32x4 repeats = splat(goes_on ? 1.0F : 0.0F);
  Motion* earlier = loads.data();
  for (Motion& body : motions) {
    const auto motion = load<F32x4>(&body);
    store(&body, motion + low_halves((motion - load<F32x4>(earlier)) * repeats, motion * substep));
    store(earlier++, motion);
  }
  for (Rim& rim : rims) {
    rim.speed += (rim.speed - std::exchange(rim.earlier, rim.speed)) * repeats[0];
  }
}

void Solver::solve(uint32_t first_rigid, uint32_t substeps) {
  substeps_ = static_cast<float>(substeps);
  const uint32_t count = constraints.size();
  const uint32_t spare = motions.size();
  const bool gripping = !rims.empty();
  motions.push({});
  loads.push({});
  if (gripping) rims.push({});
  constraints.push({spare, spare, {}, 1, 0, 0, 0});
  interleave_links();
  ranks_.resize_for_overwrite(constraints.capacity());
  order_.reserve(constraints.capacity());
  order_.clear();
  const uint32_t soft = colour(0, first_rigid, 0) / 4;
  const uint32_t all = colour(first_rigid, count, 4 * soft) / 4;

  // From here on, `loads` holds each body's motion at the end of the substep before.
  const F32x4 share = low_halves(splat(1 / substeps_), F32x4{});
  Motion* earlier = loads.data();
  for (Motion& body : motions) {
    const F32x4 motion = low_halves(load<F32x4>(&body), F32x4{});
    store(&body, motion + load<F32x4>(earlier) * share);
    store(earlier++, motion);
  }
  for (Rim& rim : rims) rim.earlier = rim.speed;
  for (Link& link : links) link.impulse /= substeps_;
  start_batches();
  if (gripping) rub(true);
  for (uint32_t substep = 1; substep <= substeps; ++substep) {
    pull();
    if (gripping) rub(false);
    push(0, soft, kLeak, kFastestMend);
    push(soft, all, 0, 0);
    advance(substep < substeps);
    mend_links();
  }
  const uint32_t* lanes = order_.data();
  Constraint* const results = constraints.data();
  const F32x4 rate = splat(substeps_ * kSpeedPerLength);
  const auto in_speed_units = [rate](F32x4 impulses) {
    const F32x4 most = splat(float{kMaxSpeed});
    return lanes_as<F32x4>(to_integers(lane_min(lane_max(-most, impulses * rate), most)));
  };
  for (const Batch& batch : batches_) {
    const F32x4 impulses = in_speed_units(batch.impulse);
    const F32x4 frictions = in_speed_units(batch.friction);
    for (const F32x4 two : {low_zip(impulses, frictions), high_zip(impulses, frictions)}) {
      store_low(&results[*lanes++].impulse, two);
      store_high(&results[*lanes++].impulse, two);
    }
  }
  for (Link& link : links) link.impulse *= substeps_;
  constraints.pop();
}

}  // namespace carom::world::balls
