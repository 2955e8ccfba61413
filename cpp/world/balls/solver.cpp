#include "world/balls/solver.h"

#include <initializer_list>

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

// For each lane, b's record less a's: one vector for each word.
inline Quad differences(const Motion* motions, const uint32_t* a, const uint32_t* b) {
  const auto of = [&](int lane) { return load<F32x4>(motions + b[lane]) - load<F32x4>(motions + a[lane]); };
  return transposed(of(0), of(1), of(2), of(3));
}

inline void add_velocities(Motion* motions, const uint32_t* bodies, F32x4 x, F32x4 y) {
  const auto add = [&](int lane, F32x4 change) {
    Motion* const motion = motions + bodies[lane];
    store(motion, load<F32x4>(motion) + change);
  };
  const F32x4 low = low_zip(x, y);
  const F32x4 high = high_zip(x, y);
  add(0, low_halves(low, F32x4{}));
  add(1, high_halves(low, F32x4{}));
  add(2, low_halves(high, F32x4{}));
  add(3, high_halves(high, F32x4{}));
}

template <class Batch>
inline void apply(Motion* motions, const Batch& batch, F32x4 x, F32x4 y) {
  const F32x4 ax = x * batch.share;
  const F32x4 ay = y * batch.share;
  add_velocities(motions, batch.a, -ax, -ay);
  add_velocities(motions, batch.b, x - ax, y - ay);
}

// The direction of a link as its ends now lie. Returns its length.
inline float aim(const Link& link, const Motion* motions, float* way) {
  for (Axis axis = 0; axis < 2; ++axis)
    way[axis] = link.apart[axis] + (motions[link.b].shift[axis] - motions[link.a].shift[axis]);
  const float length = __builtin_sqrtf(way[kX] * way[kX] + way[kY] * way[kY]);
  way[kX] = length > 0 ? way[kX] / length : 0;
  way[kY] = length > 0 ? way[kY] / length : 1;
  return length;
}

}  // namespace

// Greedily, so a constraint's colour follows from its neighbours alone. Fills order_ from `place` on, and returns the
// end. The last constraint and the last body fill the spare lanes.
uint32_t Solver::colour(uint32_t first, uint32_t last, uint32_t place) {
  uint32_t places[kColours + 1] = {};
  taken_.assign(motions.size(), 0);
  for (uint32_t i = first; i < last; ++i) {
    uint32_t& a = taken_[constraints[i].a];
    uint32_t& b = taken_[constraints[i].b];
    const uint32_t free = __builtin_ctz(~(a | b));
    const uint32_t mark = bit(free) & (bit(kColours) - 1);
    a |= mark;
    b |= mark;
    colours_[i] = free;
    places[free] += mark != 0 ? 1 : 4;
  }
  for (uint32_t& start : places) place += (std::exchange(start, place) + 3) & ~3U;
  order_.resize(place, constraints.size() - 1);
  for (uint32_t i = first; i < last; ++i) {
    order_[places[colours_[i]]] = i;
    places[colours_[i]] += colours_[i] < kColours ? 1 : 4;
  }
  return place;
}

void Solver::start_batches() {
  batches_.resize_for_overwrite(order_.size() / 4);
  const Constraint* const all = constraints.data();
  Motion* const bodies = motions.data();
  const uint32_t* lanes = order_.data();
  const float substep = 1 / substeps_;
  for (Batch& batch : batches_) {
    for (int half = 0; half < 2; ++half) {
      const auto of = [&](int lane) { return load<F32x4>(reinterpret_cast<const F32x4*>(all + lanes[lane]) + half); };
      const Quad words = transposed(of(0), of(1), of(2), of(3));
      for (int word = 0; word < 4; ++word) store(reinterpret_cast<F32x4*>(&batch) + 4 * half + word, words[word]);
    }
    batch.impulse *= substep;
    batch.friction *= substep;
    apply(bodies, batch, batch.impulse * batch.normal[kX], batch.impulse * batch.normal[kY]);
    lanes += 4;
  }
}

void Solver::push(uint32_t first, uint32_t last, float leak, float fastest_mend) {
  Motion* const bodies = motions.data();
  const F32x4 zero{};
  const F32x4 leaks = splat(leak);
  const F32x4 rate = splat(substeps_);
  const F32x4 mend = rate * kMend;
  const F32x4 least = splat(-fastest_mend);
  for (Batch *batch = batches_.data() + first, *const end = batches_.data() + last; batch != end; ++batch) {
    const Quad relative = differences(bodies, batch->a, batch->b);
    const F32x4 nx = batch->normal[kX];
    const F32x4 ny = batch->normal[kY];
    const F32x4 gap = batch->gap + (relative[2] * nx + relative[3] * ny);
    // A gap may close within the substep. An overlap is mended slowly.
    const F32x4 allowed = lane_max(lane_max(gap * mend, least), gap * rate);
    const F32x4 rigid = batch->impulse - (relative[0] * nx + relative[1] * ny + allowed);
    const F32x4 impulse = lane_max(zero, rigid - select(I32x4(gap < zero), leaks, zero) * rigid);
    const F32x4 change = impulse - batch->impulse;
    batch->impulse = impulse;
    apply(bodies, *batch, change * nx, change * ny);
  }
}

// Coulomb friction. At the start of a step it only applies what was carried over.
void Solver::rub(bool starting) {
  Motion* const bodies = motions.data();
  for (Batch& batch : batches_) {
    F32x4 grip{};
    F32x4 rolling{};
    F32x4 turns[2] = {};
    for (int lane = 0; lane < 4; ++lane) {
      const Rim& a = rims[batch.a[lane]];
      const Rim& b = rims[batch.b[lane]];
      grip[lane] = max(grips[batch.a[lane]], grips[batch.b[lane]]);
      rolling[lane] = a.speed + b.speed;
      turns[0][lane] = a.share;
      turns[1][lane] = b.share;
    }
    turns[0] *= batch.share;
    turns[1] *= 1 - batch.share;
    const Quad relative = differences(bodies, batch.a, batch.b);
    const F32x4 slip = relative[1] * batch.normal[kX] - relative[0] * batch.normal[kY] - rolling;
    const F32x4 most = grip * batch.impulse;
    F32x4 change = batch.friction;
    if (!starting) {
      batch.friction = lane_min(lane_max(change - slip / (1 + turns[0] + turns[1]), -most), most);
      change = batch.friction - change;
    }
    apply(bodies, batch, -change * batch.normal[kY], change * batch.normal[kX]);
    for (int lane = 0; lane < 4; ++lane) {
      rims[batch.a[lane]].speed -= change[lane] * turns[0][lane];
      rims[batch.b[lane]].speed -= change[lane] * turns[1][lane];
    }
  }
}

// A link's velocity, which knows nothing of its error: mend_links() sees to that without adding energy.
void Solver::pull() {
  for (const bool solving : {false, true}) {
    for (Link& link : links) {
      float* const a = motions[link.a].velocity;
      float* const b = motions[link.b].velocity;
      float way[2];
      const float length = aim(link, motions.data(), way);
      if (solving) {
        const float free = (b[kX] - a[kX]) * way[kX] + (b[kY] - a[kY]) * way[kY] - link.impulse;
        const float slack = link.least < link.most ? substeps_ : 0;
        link.impulse =
            clamp(free, min(link.least - length, 0.0F) * slack, max(link.most - length, 0.0F) * slack) - free;
      }
      for (Axis axis = 0; axis < 2; ++axis) {
        const float change = link.impulse * way[axis] - link.applied[axis];
        link.applied[axis] += change;
        a[axis] -= change * link.share;
        b[axis] += change - change * link.share;
      }
    }
  }
}

void Solver::mend_links() {
  for (const Link& link : links) {
    float way[2];
    const float length = aim(link, motions.data(), way);
    const float error = clamp(length, link.least, link.most) - length;
    for (Axis axis = 0; axis < 2; ++axis) {
      motions[link.a].shift[axis] -= error * way[axis] * link.share;
      motions[link.b].shift[axis] += error * way[axis] * (1 - link.share);
    }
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
  if (gripping) {
    rims.push({});
    grips.push(0);
  }
  constraints.push({spare, spare, {}, 1, 0, 0, 0});
  colours_.resize_for_overwrite(count);
  order_.clear();
  const uint32_t soft = colour(0, first_rigid, 0) / 4;
  const uint32_t all = colour(first_rigid, count, 4 * soft) / 4;

  // From here on, `loads` holds each body's motion at the end of the substep before.
  for (uint32_t i = 0; i < spare; ++i) {
    const F32x4 motion = low_halves(load<F32x4>(&motions[i]), F32x4{});
    store(&motions[i], motion + low_halves(load<F32x4>(&loads[i]) * (1 / substeps_), F32x4{}));
    store(&loads[i], motion);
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
  for (const Batch& batch : batches_) {
    const F32x4 impulses = batch.impulse * substeps_;
    const F32x4 frictions = batch.friction * substeps_;
    for (const F32x4 two : {low_zip(impulses, frictions), high_zip(impulses, frictions)}) {
      store(&constraints[*lanes++].impulse, lanes_as<I64x2>(two)[0]);
      store(&constraints[*lanes++].impulse, lanes_as<I64x2>(two)[1]);
    }
  }
  for (Link& link : links) link.impulse *= substeps_;
  constraints.pop();
}

}  // namespace carom::world::balls
