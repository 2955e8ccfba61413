#include "discs/geometry/bounds_tree.h"

#include <algorithm>

#include "core/sort.h"

namespace carom::discs {
namespace {

// Moves each of 16 bits to twice its place.
uint32_t spread_bits(uint32_t bits) {
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

// Area would not tell apart the flat boxes that most walls have.
float half_perimeter(FloatBox box) { return box[2] - box[0] + box[3] - box[1]; }

}  // namespace

void BoundsTree::clear() {
  nodes_.clear();
  staged_.clear();
  root_ = first_free_ = kVacant;
  size_ = 0;
}

void BoundsTree::pack() {
  if (staged_.empty()) return;
  sort_staged();
  uint32_t last_item = 0;
  for (const Entry& entry : staged_) last_item = std::max(last_item, entry.child);
  places_.resize_for_overwrite(last_item + 1);
  nodes_.reserve(staged_.size() / 3 + 16);
  size_ = staged_.size();
  for (bool is_leaf = true; is_leaf || staged_.size() > 1; is_leaf = false) {
    uint32_t parents = 0;
    for (uint32_t first = 0; first < staged_.size(); first += 4) {
      root_ = new_node(is_leaf);
      for (uint32_t i = first; i < std::min(first + 4, staged_.size()); ++i) {
        put(4 * root_ + i % 4, staged_[i].child, staged_[i].box);
      }
      staged_[parents++] = {nodes_[root_].whole_box(), 0, root_};
    }
    staged_.resize_for_overwrite(parents);
  }
}

// By the Morton codes of their centres, so that boxes which are close in the list are close in the world.
void BoundsTree::sort_staged() {
  FloatBox all = kEmptyBox;
  for (const Entry& entry : staged_) all = united(all, entry.box);
  const float scale = 32000 / std::max(all[2] - all[0], all[3] - all[1]);
  for (Entry& entry : staged_) {
    const F32x4 corners = (entry.box - F32x4{all[0], all[1], all[0], all[1]}) * scale;
    entry.rank = spread_bits(static_cast<uint32_t>(corners[0] + corners[2])) |
                 spread_bits(static_cast<uint32_t>(corners[1] + corners[3])) << 1;
  }
  sort(staged_.begin(), staged_.end(), [](const Entry& a, const Entry& b) { return a.rank < b.rank; });
}

uint32_t BoundsTree::new_node(bool is_leaf) {
  uint32_t node = first_free_;
  if (node == kVacant) {
    node = nodes_.size();
    nodes_.resize_for_overwrite(node + 1);
  } else {
    first_free_ = nodes_[node].parent;
  }
  nodes_[node].parent = kVacant;
  nodes_[node].is_leaf = is_leaf;
  for (uint32_t lane = 0; lane < 4; ++lane) put(4 * node + lane, kVacant, kEmptyBox);
  return node;
}

void BoundsTree::free_node(uint32_t node) { nodes_[node].parent = std::exchange(first_free_, node); }

void BoundsTree::put(uint32_t place, uint32_t child, FloatBox box) {
  Node& node = nodes_[place / 4];
  node.children[place % 4] = child;
  node.set_box(place % 4, box);
  if (child != kVacant) (node.is_leaf ? places_[child] : nodes_[child].parent) = place;
}

void BoundsTree::insert(uint32_t item, FloatBox box) {
  if (item >= places_.size()) places_.resize_for_overwrite(item + 1);
  if (root_ == kVacant) root_ = new_node(true);
  uint32_t node = root_;
  while (!nodes_[node].is_leaf) {
    const Node& parent = nodes_[node];
    float least = kFloatInfinity;
    for (uint32_t lanes = parent.used_lanes(); lanes != 0; lanes &= lanes - 1) {
      const uint32_t lane = std::countr_zero(lanes);
      // Where it adds least, and of those that it adds nothing to, the smallest.
      const float cost = half_perimeter(united(parent.box(lane), box)) - 0.95F * half_perimeter(parent.box(lane));
      if (cost >= least) continue;
      least = cost;
      node = parent.children[lane];
    }
  }
  add_child(node, item, box);
  ++size_;
}

void BoundsTree::add_child(uint32_t node, uint32_t child, FloatBox box) {
  while (nodes_[node].used_lanes() == 15) {
    child = split(node, child, box);
    box = nodes_[child].whole_box();
    if (node == root_) {
      root_ = new_node(false);
      nodes_[node].parent = 4 * root_;
    }
    const uint32_t place = nodes_[node].parent;
    put(place, node, nodes_[node].whole_box());
    node = place / 4;
  }
  put(4 * node + std::countr_one(nodes_[node].used_lanes()), child, box);
  refit_above(node);
}

// Shares a full node's children and one more with a new node, which it returns. It tries every way of taking two.
uint32_t BoundsTree::split(uint32_t node, uint32_t child, FloatBox box) {
  Entry entries[5];
  for (uint32_t lane = 0; lane < 4; ++lane) entries[lane] = {nodes_[node].box(lane), 0, nodes_[node].children[lane]};
  entries[4] = {box, 0, child};
  uint32_t best = 0;
  float least = kFloatInfinity;
  for (const uint32_t taken : {3, 5, 6, 9, 10, 12, 17, 18, 20, 24}) {
    FloatBox halves[2] = {kEmptyBox, kEmptyBox};
    for (uint32_t i = 0; i < 5; ++i) halves[taken >> i & 1] = united(halves[taken >> i & 1], entries[i].box);
    const float cost = half_perimeter(halves[0]) + half_perimeter(halves[1]);
    if (cost >= least) continue;
    least = cost;
    best = taken;
  }
  const uint32_t sibling = new_node(nodes_[node].is_leaf);
  uint32_t places[2] = {4 * node, 4 * sibling};
  for (uint32_t i = 0; i < 5; ++i) put(places[best >> i & 1]++, entries[i].child, entries[i].box);
  put(places[0], kVacant, kEmptyBox);
  return sibling;
}

void BoundsTree::refit_above(uint32_t node) {
  for (uint32_t place = nodes_[node].parent; place != kVacant; place = nodes_[node].parent) {
    const FloatBox box = nodes_[node].whole_box();
    node = place / 4;
    if (!any_lane(nodes_[node].box(place % 4) != box)) return;
    nodes_[node].set_box(place % 4, box);
  }
}

void BoundsTree::remove(uint32_t item) {
  if (--size_ == 0) return clear();
  uint32_t place = places_[item];
  for (put(place, kVacant, kEmptyBox); nodes_[place / 4].used_lanes() == 0; put(place, kVacant, kEmptyBox)) {
    const uint32_t emptied = place / 4;
    place = nodes_[emptied].parent;
    free_node(emptied);
  }
  refit_above(place / 4);
  while (!nodes_[root_].is_leaf && std::has_single_bit(nodes_[root_].used_lanes())) {
    free_node(std::exchange(root_, nodes_[root_].children[std::countr_zero(nodes_[root_].used_lanes())]));
    nodes_[root_].parent = kVacant;
  }
}

uint32_t* BoundsTree::find(FloatBox box, uint32_t* found) const {
  if (size_ == 0) return found;
  uint32_t waiting[kMostWaiting];
  waiting[0] = root_;
  for (uint32_t* top = waiting + 1; top != waiting;) {
    const Node& node = nodes_[*--top];
    const I32x4 reached = (node.side(0) <= box[2]) & (node.side(1) <= box[3]) & (node.side(2) >= box[0]) &
                          (node.side(3) >= box[1]) & (node.side(0) <= node.side(2));
    const uint32_t lanes = lane_bits(reached);
    store_chosen(node.is_leaf ? found : top, load<U32x4>(node.children), lanes);
    found += node.is_leaf ? std::popcount(lanes) : 0;
    top += node.is_leaf ? 0 : std::popcount(lanes);
  }
  return found;
}

void BoundsTree::validate() const {
  uint32_t items = 0;
  uint32_t waiting[kMostWaiting] = {root_};
  for (uint32_t count = size_ == 0 ? 0 : 1; count != 0;) {
    const uint32_t index = waiting[--count];
    const Node& node = nodes_[index];
    for (uint32_t lanes = node.used_lanes(); lanes != 0; lanes &= lanes - 1) {
      const uint32_t lane = std::countr_zero(lanes);
      const uint32_t child = node.children[lane];
      CAROM_ASSERT((node.is_leaf ? places_[child] : nodes_[child].parent) == 4 * index + lane);
      CAROM_ASSERT(node.is_leaf || !any_lane(nodes_[child].whole_box() != node.box(lane)));
      if (node.is_leaf) {
        ++items;
      } else {
        waiting[count++] = child;
      }
    }
  }
  CAROM_ASSERT(items == size_);
}

}  // namespace carom::discs
