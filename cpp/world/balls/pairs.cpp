#include <bit>

#include "core/attributes.h"
#include "world/balls/parts.h"
#include "world/balls/quads.h"

// The pairs of balls, four at a time.
namespace carom::world::balls {
namespace {

// From a to b in each lane.
struct Apart {
  F32x4 x;
  F32x4 y;
  F32x4 radii[2];
  F32x4 inverse_masses[2];
};

inline Apart discs_of(const Disc* discs, const Pair* pairs) {
  const auto a = [&](int lane) { return load<F32x4>(discs + pairs[lane].a); };
  const auto b = [&](int lane) { return load<F32x4>(discs + pairs[lane].b); };
  const Quad first = transposed(a(0), a(1), a(2), a(3));
  const Quad second = transposed(b(0), b(1), b(2), b(3));
  const auto apart = [&](int word) { return to_floats(lanes_as<I32x4>(second[word]) - lanes_as<I32x4>(first[word])); };
  return {apart(0), apart(1), {first[2], second[2]}, {first[3], second[3]}};
}

void pad(Array<Pair>& pairs) {
  pairs.reserve(1);
  for (uint32_t lane = 0; lane < 3; ++lane) pairs.end()[lane] = {};
}

bool is_closed(const World& world, const Member& ball, Vec2 toward_other, double gap) {
  const Side open = world.open_side(ball.hitbox);
  return open == kNoSide || (gap >= -kDeepest && dot(toward_other, way_toward(open)) > 0);
}

void drop_passing_pairs(World& world) {
  BallStep& step = world.balls;
  uint32_t kept = 0;
  for (const Pair pair : step.pairs) {
    if ((world.derived.blocks[step.tags[pair.a].group] & bit(step.tags[pair.b].group)) == 0) continue;
    const Member& a = step.members[pair.a];
    const Member& b = step.members[pair.b];
    if (step.any_picky && ((a.flags | b.flags) & kPicky) != 0) {
      const Vec2 apart = b.path.start - a.path.start;
      const double gap = length_of(apart) - a.radius - b.radius;
      if (ignores(world, world.state.bodies[a.entity], world.state.bodies[b.entity]) ||
          !is_closed(world, a, apart, gap) || !is_closed(world, b, -apart, gap)) {
        continue;
      }
    }
    step.pairs[kept++] = pair;
  }
  step.pairs.resize_for_overwrite(kept);
}

// A constraint for each pair, on the tangent at which the two would meet or pass nearest. So the solver sends them off
// at the true angle, and does not stop a pair that would only just miss. Sets `friction` to 1 for those
// that may be impacts.
void find_tangents(BallStep& step) {
  Array<Constraint>& constraints = step.solver.constraints;
  constraints.reserve(step.pairs.capacity() + 4);
  constraints.resize_for_overwrite(step.pairs.size());
  const Motion* const motions = step.solver.motions.data();
  const F32x4 zero{};
  const F32x4 tiny = splat(1e-30F);
  const I32x4 any_bounce = splat(step.any_bounce ? 1 : 0);
  const Disc* const discs = step.discs.data();
  Constraint* next = constraints.data();
  for (const Pair *pairs = step.pairs.begin(), *const end = step.pairs.end(); pairs < end; pairs += 4, next += 4) {
    Apart apart = discs_of(discs, pairs);
    const auto of = [&](int lane) {
      return load<F32x4>(motions + pairs[lane].b) - load<F32x4>(motions + pairs[lane].a);
    };
    const Quad relative = transposed(of(0), of(1), of(2), of(3));
    apart.x += relative[2];
    apart.y += relative[3];
    const F32x4 radii = apart.radii[0] + apart.radii[1];
    const F32x4 speeds = relative[0] * relative[0] + relative[1] * relative[1];
    const F32x4 closing = -(apart.x * relative[0] + apart.y * relative[1]);
    const F32x4 clear = apart.x * apart.x + apart.y * apart.y - radii * radii;
    const F32x4 early = roots_of(lane_max(zero, closing * closing - speeds * clear));
    const F32x4 time = lane_min(lane_max(zero, closing - early), speeds) / lane_max(speeds, tiny);
    const F32x4 x = apart.x + relative[0] * time;
    F32x4 y = apart.y + relative[1] * time;
    // Of two on one spot, the newer goes up.
    y = select(I32x4((x == zero) & (y == zero)), splat(-1.0F), y);
    const F32x4 length = roots_of(lane_max(x * x + y * y, tiny));
    const F32x4 nx = x / length;
    const F32x4 ny = y / length;
    const F32x4 share = apart.inverse_masses[0] / lane_max(apart.inverse_masses[0] + apart.inverse_masses[1], tiny);
    const F32x4 smaller = lane_min(apart.radii[0], apart.radii[1]);
    const F32x4 fast = lanes_as<F32x4>((I32x4(4 * speeds > smaller * smaller) | any_bounce) & 1);
    const F32x4 normals[2] = {low_zip(nx, ny), high_zip(nx, ny)};
    const Quad rest = transposed(apart.x * nx + apart.y * ny - radii, share, zero, fast);
    for (int lane = 0; lane < 4; ++lane) {
      const auto both = load<F32x4>(pairs + (lane & 2));
      auto* const words = reinterpret_cast<F32x4*>(next + lane);
      store(words, (lane & 1) == 0 ? low_halves(both, normals[lane / 2]) : high_halves(both, normals[lane / 2]));
      store(words + 1, rest[lane]);
    }
  }
}

bool is_left_to_sweep(World& world, const Constraint& constraint) {
  Member& a = world.balls.members[constraint.a];
  Member& b = world.balls.members[constraint.b];
  if (constraint.gap < -kTouch || ((a.flags | b.flags) & kWasJammed) != 0) return false;
  const auto velocity_of = [&](uint32_t ball) {
    const float* const velocity = world.balls.solver.motions[ball].velocity;
    return Vec2{velocity[kX], velocity[kY]};
  };
  const Vec2 relative = velocity_of(constraint.b) - velocity_of(constraint.a);
  const Vec2 normal{constraint.normal[kX], constraint.normal[kY]};
  if (!is_impact(relative, normal, min(a.radius, b.radius), max(a.bounce, b.bounce), pull_of(world, a.entity)))
    return false;
  a.flags |= kLively;
  b.flags |= kLively;
  return true;
}

CAROM_NOINLINE void drop_impacts(World& world, const Array<uint32_t>& doubtful) {
  BallStep& step = world.balls;
  Array<Constraint>& constraints = step.solver.constraints;
  uint32_t dropped = 0;
  for (uint32_t i = 0, next = 0; i < constraints.size() && !doubtful.empty(); ++i) {
    const Constraint constraint = constraints[i - dropped] = constraints[i];
    if (next == doubtful.size() || doubtful[next] != i) continue;
    ++next;
    if (is_left_to_sweep(world, constraint)) {
      ++dropped;
    } else {
      step.tags[constraint.a].solved = step.tags[constraint.b].solved = true;
    }
  }
  constraints.resize_for_overwrite(constraints.size() - dropped);
}

}  // namespace

void find_ball_pairs(World& world) {
  BallStep& step = world.balls;
  bool all_block = !step.any_picky;
  bool any_block = false;
  for (uint32_t groups = step.groups; groups != 0; groups &= groups - 1) {
    const uint32_t blocked = world.derived.blocks[__builtin_ctz(groups)] & step.groups;
    all_block &= blocked == step.groups;
    any_block |= blocked != 0;
  }
  step.pairs.clear();
  if (any_block) step.ball_grid.find_pairs(step.pairs);
  if (!all_block) drop_passing_pairs(world);
  pad(step.pairs);
}

void constrain_pairs(World& world) {
  BallStep& step = world.balls;
  find_tangents(step);
  Array<Constraint>& constraints = step.solver.constraints;
  Array<Impulse>& impulses = world.state.balls.between_balls;
  impulses.reserve(1);
  // Above any key, so that the search needs no other end.
  *impulses.end() = {UINT32_MAX, UINT32_MAX, 0, 0};
  const Impulse* old = impulses.begin();
  const auto key_of = [](const Impulse* impulse) { return std::rotl(load<uint64_t>(impulse), 32); };
  Tag* const tags = step.tags.data();
  Array<uint32_t>& doubtful = step.marks;
  doubtful.reserve(constraints.capacity());
  uint32_t* doubt = doubtful.data();
  const Constraint* const first = constraints.data();
  for (Constraint& constraint : constraints) {
    Tag& a = tags[constraint.a];
    Tag& b = tags[constraint.b];
    const uint64_t key = uint64_t{a.id} << 32 | b.id;
    while (key_of(old) < key) ++old;
    // With no branch: a third of the pairs of a pile do not press, in no pattern.
    const uint32_t pressed = key_of(old) == key ? 1 : 0;
    const bool may_strike = static_cast<uint32_t>(constraint.friction) > pressed;
    store(&constraint.impulse, load<uint64_t>(&old->normal) & -uint64_t{pressed});
    old += pressed;
    if (may_strike) [[unlikely]] {
      *doubt++ = &constraint - first;
    } else {
      a.solved = b.solved = true;
    }
  }
  doubtful.resize_for_overwrite(doubt - doubtful.data());
  drop_impacts(world, doubtful);
  step.ball_constraints = constraints.size();
}

void keep_pair_impulses(World& world) {
  BallStep& step = world.balls;
  Tag* const tags = step.tags.data();
  step.new_impulses.reserve(step.pairs.capacity() + 1);
  Impulse* next = step.new_impulses.data();
  for (const Constraint *constraint = step.solver.constraints.begin(), *const end = constraint + step.ball_constraints;
       constraint != end; ++constraint) {
    Tag& a = tags[constraint->a];
    Tag& b = tags[constraint->b];
    const bool pressed = constraint->impulse > 0;
    next->id = a.id;
    next->other = b.id;
    store(&next->normal, load<uint64_t>(&constraint->impulse));
    a.pressed |= pressed;
    b.pressed |= pressed;
    next += pressed ? 1 : 0;
  }
  step.new_impulses.resize_for_overwrite(next - step.new_impulses.data());
  renew(world, world.state.balls.between_balls, step.new_impulses, step.new_impulses.size());
}

float touch_pairs(World& world) {
  BallStep& step = world.balls;
  Tag* const tags = step.tags.data();
  F32x4 deepest{};
  for (uint32_t i = 0; i < step.pairs.size(); i += 4) {
    const Pair* const pairs = step.pairs.data() + i;
    const Apart apart = discs_of(step.discs.data(), pairs);
    const F32x4 depth = apart.radii[0] + apart.radii[1] - roots_of(apart.x * apart.x + apart.y * apart.y);
    // The spare lanes name the first ball twice.
    const I32x4 near = (depth >= static_cast<float>(-kTouch)) &
                       (I32x4{0, 1, 2, 3} < splat(static_cast<int32_t>(step.pairs.size() - i)));
    deepest = lane_max(deepest, select(near, depth, F32x4{}));
    const I32x4 across = lane_abs(apart.x) > lane_abs(apart.y);
    const I32x4 onward = select(across, apart.x, apart.y) > F32x4{};
    const I32x4 low = near & select(across, splat(1 << kLeft), splat(1 << kUp));
    const I32x4 sides = select(onward, low << 2, low);
    const I32x4 others = select(onward, low, low << 2);
    for (uint32_t lane = 0; lane < 4; ++lane) {
      tags[pairs[lane].a].sides |= sides[lane];
      tags[pairs[lane].b].sides |= others[lane];
    }
  }
  return max(max(deepest[0], deepest[1]), max(deepest[2], deepest[3]));
}

}  // namespace carom::world::balls
