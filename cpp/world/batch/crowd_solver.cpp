#include "world/batch/crowd_solver.h"

#include <utility>

#include "world/batch/pulling_link.h"
#include "world/motion/push_solver.h"

namespace carom::world {
namespace {

using Member = CrowdSolver::Member;
using Link = CrowdSolver::Link;

constexpr uint32_t kCrowdRounds = 12;
// In Member::doubts: it is listed to be checked.
constexpr uint8_t kCheckDue = 4;

// Adding this leaves the nearest whole number, ties to even, in the low bits: no branch, and no test of the range.
inline int32_t round_to_nearest(double value) {
  return static_cast<int32_t>(__builtin_bit_cast(int64_t, value + 6755399441055744.0));
}

}  // namespace

void CrowdSolver::fail(Member* member) {
  any_failed = true;
  for (; member->failed == 0; member = member->next) member->failed = 1;
}

// Moves a block, whose members stand as they should to each other, to the mean of its goals.
inline void CrowdSolver::place(Member* block) {
  double mass = 0;
  double pull = 0;
  I32x4 lows = splat(-kFar);
  I32x4 highs = splat(kFar);
  Member* member = block;
  do {
    const I32x4 away = load<I32x4>(member) - member->at;
    mass += member->mass;
    pull += member->mass * (member->goal - member->at);
    lows = lane_max(lows, away);
    highs = lane_min(highs, away);
    member = member->next;
  } while (member != block);
  const int32_t wish = round_to_nearest(pull / mass);
  const int32_t move = clamp(wish, lows[2], highs[3]);
  do {
    member->at += move;
    member = member->next;
  } while (member != block);
  block->doubts |= move != wish ? 1 : 0;
  if (lows[2] > highs[3]) fail(block);
}

inline void CrowdSolver::merge(Link& link) const {
  Member& behind = *link.member[0];
  Member& ahead = *link.member[1];
  Member* const kept = behind.block;
  Member* const joining = ahead.block;
  const int32_t offset = behind.at - (link.gap & gap_mask_) - ahead.at;
  Member* member = joining;
  do {
    member->block = kept;
    member->at += offset;
    member = member->next;
  } while (member != joining);
  std::swap(kept->next, joining->next);
  joining->tree_link = &link;
  kept->size += joining->size;
  // Only where a block forks can one part pull another.
  kept->doubts |= joining->doubts | (behind.sides & 2) | (ahead.sides & 1);
  behind.sides |= 2;
  ahead.sides |= 1;
}

inline void CrowdSolver::check_later(Member* block) {
  block->doubts |= kCheckDue | 1;
  unchecked_.push(block);
}

void CrowdSolver::cut(Member* block, Link* pulling) {
  Link* tree[kLargestCrowdBlock];
  const uint32_t size = block->size;
  for (uint32_t i = 0; i < size; ++i) {
    Member* const member = std::exchange(block, block->next);
    tree[i] = member->tree_link;
    member->block = member->next = member;
    member->size = 1;
    member->sides = member->doubts = 0;
  }
  for (uint32_t i = 1; i < size; ++i) {
    if (tree[i] != pulling) merge(*tree[i]);
  }
  open_.push_reserved(pulling);
  _Pragma("GCC unroll 1") for (const Member* const end : pulling->member) {
    place(end->block);
    if (end->block->size > 1) check_later(end->block);
  }
}

void CrowdSolver::find_violated() {
  Link** kept = open_.data();
  Link** violated = violated_.data();
  const int32_t gap_mask = gap_mask_;
  for (Link* const link : open_) {
    const int32_t closes = ((link->gap & gap_mask) + link->member[1]->at - link->member[0]->at) >> 31;
    *kept = *violated = link;
    violated -= closes;
    kept += closes + 1;
  }
  open_.resize_for_overwrite(kept - open_.data());
  violated_.resize_for_overwrite(violated - violated_.data());
}

// Most first merges join two lone members, far from any limit.
void CrowdSolver::merge_singles() {
  Link** left = violated_.data();
  for (Link* const link : violated_) {
    Member& behind = *link->member[0];
    Member& ahead = *link->member[1];
    *left++ = link;
    if (((behind.at ^ behind.goal) | (ahead.at ^ ahead.goal) | behind.sides | ahead.sides | behind.failed |
         ahead.failed) != 0) {
      continue;
    }
    // Rounded from the older one's point of view, so that a mirrored scene gives the mirrored answer.
    const int32_t excess = behind.at - link->gap - ahead.at;
    const int32_t behind_is_older = -static_cast<int32_t>(&behind < &ahead);
    const double pull = max(&behind, &ahead)->mass * ((excess ^ behind_is_older) - behind_is_older);
    const int32_t at = ahead.at + (excess & behind_is_older) + round_to_nearest(pull / (behind.mass + ahead.mass));
    if (at + link->gap < behind.low || at > ahead.high) continue;
    --left;
    behind.at = at + link->gap;
    behind.next = &ahead;
    behind.size = behind.sides = 2;
    ahead.at = at;
    ahead.next = ahead.block = &behind;
    ahead.tree_link = link;
    ahead.sides = 1;
  }
  violated_.resize_for_overwrite(left - violated_.data());
}

void CrowdSolver::merge_violated() {
  for (Link* const link : violated_) {
    const Member& behind = *link->member[0];
    const Member& ahead = *link->member[1];
    Member* const block = behind.block;
    if (behind.at - ahead.at <= (link->gap & gap_mask_)) {
      open_.push_reserved(link);
    } else if (block == ahead.block || block->size + ahead.block->size > kLargestCrowdBlock ||
               (behind.failed | ahead.failed) != 0) {
      fail(block);
      fail(ahead.block);
    } else {
      merge(*link);
      place(block);
      if (block->doubts != 0) check_later(block);
    }
  }
}

void CrowdSolver::pool() {
  for (uint32_t round = 0; round < kCrowdRounds; ++round) {
    find_violated();
    const bool merged = !violated_.empty();
    if (round == 0 && gap_mask_ != 0) merge_singles();
    merge_violated();
    // A cut adds to the list, for the next round.
    const uint32_t count = unchecked_.size();
    if (!merged && count == 0) return;
    for (uint32_t i = 0; i < count; ++i) {
      Member* const block = unchecked_[i]->block;
      if ((block->doubts & kCheckDue) == 0 || block->failed != 0) continue;
      block->doubts &= ~kCheckDue;
      Link* const pulling = find_pulling_link(block);
      if (pulling != nullptr) cut(block, pulling);
    }
    for (uint32_t i = count; i < unchecked_.size(); ++i) unchecked_[i - count] = unchecked_[i];
    unchecked_.resize_for_overwrite(unchecked_.size() - count);
  }
  for (Member* const member : unchecked_) fail(member);
  unchecked_.clear();
  for (const Link* const link : open_) {
    if (link->member[0]->at - link->member[1]->at > (link->gap & gap_mask_)) fail(link->member[0]);
  }
}

// What has moved as a block most likely leaves as one, so the blocks are kept.
void CrowdSolver::start_velocities() {
  Link** flush = open_.data();
  for (Link* const link : open_) {
    *flush = link;
    flush += link->member[0]->at - link->member[1]->at == link->gap ? 1 : 0;
  }
  open_.resize_for_overwrite(flush - open_.data());
  Member** listed = listed_.data();
  for (Member& member : members) {
    const int32_t shift = member.at;
    const I32x4 stopped = load<I32x4>(&member) == shift;
    member.shift = shift;
    store(&member, (I32x4{0, 0, -kFar, kFar} & ~stopped) | (I32x4{-1, -1, 0, 0} & member.velocity));
    // A block is named by one member, whose size counts; a lone member at a wall is placed like one.
    *listed = &member;
    listed += static_cast<uint32_t>(member.block == &member) &
              static_cast<uint32_t>(member.size + (lane_bits(stopped) >> 2) > 1);
  }
  listed_.resize_for_overwrite(listed - listed_.data());
}

// Those that are free, without a branch. The others stay listed.
void CrowdSolver::pool_pairs() {
  Member** left = listed_.data();
  for (Member* const block : listed_) {
    Member& a = *block;
    Member& b = *a.next;
    a.at = b.at = round_to_nearest((a.mass * a.goal + b.mass * b.goal) / (a.mass + b.mass));
    *left = block;
    left += ((a.size ^ 2) | ((a.low & a.high & b.low & b.high) ^ kFar)) != 0 ? 1 : 0;
  }
  listed_.resize_for_overwrite(left - listed_.data());
}

void CrowdSolver::pool_velocities() {
  for (Member* const block : listed_) {
    double mass = 0;
    double momentum = 0;
    I32x4 limits = splat(-1);
    int32_t closed = 0;
    Member* member = block;
    do {
      mass += member->mass;
      momentum += member->mass * member->goal;
      limits &= load<I32x4>(member);
      closed |= member->shift ^ block->shift;
      member = member->next;
    } while (member != block);
    const int32_t velocity = clamp(round_to_nearest(momentum / mass), limits[2], limits[3]);
    const bool held = (limits[2] & limits[3]) == 0;
    do {
      member->at = velocity;
      if (held && abs(member->shift) > member->radius) fail(block);
      member = member->next;
    } while (member != block);
    // If no gap closed and no wall is touched, this is the problem that was just checked, but for the scale.
    if (block->size > 1 && (held || (block->doubts != 0 && closed != 0))) check_later(block);
  }
}

// Failure spreads to all that press on a failed member, or count on it to make way.
void CrowdSolver::spread_failure() {
  for (Member& member : members) member.block = &member;
  const auto group_of = [](Member* member) {
    while (member->block != member) member = member->block = member->block->block;
    return member;
  };
  for (const Link& link : links) {
    if (max(link.member[0]->shift, 0) - min(link.member[1]->shift, 0) < link.gap) continue;
    Member* const a = group_of(link.member[0]);
    Member* const b = group_of(link.member[1]);
    max(a, b)->block = min(a, b);
    min(a, b)->failed |= max(a, b)->failed;
  }
  for (Member& member : members) member.failed = member.block->failed;
}

void CrowdSolver::reserve(uint32_t count) {
  links.reserve(count);
  open_.reserve(count);
  violated_.reserve(count);
  listed_.reserve(count);
  unchecked_.reserve(count);
}

void CrowdSolver::solve() {
  // A step that ran out of memory may have left some.
  unchecked_.clear();
  listed_.reserve(members.size() + 1);
  violated_.reserve(links.size() + 1);
  open_.resize_for_overwrite(links.size());
  Link** open = open_.data();
  for (Link& link : links) *open++ = &link;
  gap_mask_ = -1;
  pool();
  gap_mask_ = 0;
  start_velocities();
  pool_pairs();
  pool_velocities();
  pool();
  if (any_failed) spread_failure();
}

}  // namespace carom::world
