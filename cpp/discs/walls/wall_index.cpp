#include "discs/walls/wall_index.h"

#include <algorithm>

#include "core/sort.h"

namespace carom::discs {

void WallIndex::note_wall(uint32_t id) {
  if (is_stale_ || (!dirty_walls_.empty() && dirty_walls_.back() == id)) return;
  if (dirty_walls_.size() == dirty_walls_.capacity()) return note_everything();
  dirty_walls_.push_reserved(id);
}

void WallIndex::note_outline(uint32_t id, const OutlineChange& change) {
  if (is_stale_) return;
  if (change.is_whole) return note_wall(id);
  const uint32_t count = dirty_edges_.size() + change.removed.size() + change.added.size();
  if (count > most_edits()) return note_everything();
  dirty_edges_.reserve(count);
  for (const OutlineEdge& edge : change.removed) dirty_edges_.push_reserved({edge, id, false});
  for (const OutlineEdge& edge : change.added) dirty_edges_.push_reserved({edge, id, true});
}

void WallIndex::take_in(const StaticGeometry& geometry) {
  // Walls that come and go leave their ids behind, until it is built anew.
  const bool has_many_dead = owners_.size() > 8 * geometry.walls.size() + 1024;
  is_building_ = std::exchange(is_stale_, true) || has_many_dead;
  if (is_building_) {
    build(geometry);
  } else {
    for (const DirtyEdge& dirty : dirty_edges_) {
      const uint32_t wall = find_by_id(geometry.walls, dirty.wall);
      if (wall == kNotFound) continue;
      if (dirty.is_added) {
        add_edge(geometry.walls[wall], dirty.edge.in_px(dirty.wall), order_of(dirty.wall, dirty.edge));
      } else {
        remove_edge(dirty.wall, dirty.edge);
      }
    }
    for (const uint32_t id : dirty_walls_) refresh(geometry, id);
  }
  tracer_.release();
  dirty_edges_.clear();
  dirty_walls_.clear();
  dirty_walls_.reserve(most_edits());
  ordered_.reserve(shapes_.size());
  is_stale_ = false;
}

void WallIndex::build(const StaticGeometry& geometry) {
  ++generation_;
  shapes_.clear();
  sides_.clear();
  links_.clear();
  owners_.clear();
  for (Array<uint32_t>* slots : {&unbounded_, &ordered_, &unordered_}) slots->clear();
  first_vacant_ = kNotFound;
  planes_ = 0;
  tree_.clear();
  for (const Wall& wall : geometry.walls) {
    if (!is_tombstone(wall.id)) add_wall(geometry, wall);
  }
  tree_.pack();
}

void WallIndex::refresh(const StaticGeometry& geometry, uint32_t id) {
  for (const Owner& owner = owner_of(id); owner.first != kNotFound;) remove_shape(owner.first);
  const uint32_t slot = find_by_id(geometry.walls, id);
  if (slot != kNotFound) add_wall(geometry, geometry.walls[slot]);
}

// Few steps need all shapes in order, so that is put off until one does.
void WallIndex::merge_unordered() {
  const auto is_before = [&](uint32_t a, uint32_t b) { return shapes_[a].order < shapes_[b].order; };
  uint32_t kept = 0;
  for (const uint32_t slot : ordered_) {
    if (!links_[slot].is_unordered) ordered_[kept++] = slot;
  }
  sort(unordered_.begin(), unordered_.end(), is_before);
  ordered_.resize_for_overwrite(kept + unordered_.size());
  while (!unordered_.empty()) {
    uint32_t& last = ordered_[kept + unordered_.size() - 1];
    last = kept != 0 && is_before(unordered_.back(), ordered_[kept - 1]) ? ordered_[--kept] : unordered_.pop();
    links_[last].is_unordered = false;
  }
}

WallIndex::Owner& WallIndex::owner_of(uint32_t id) {
  if (owners_.empty() || owners_.back().id < id) return owners_.push({id, kNotFound});
  const auto is_older = [&](const Owner& owner) { return owner.id < id; };
  const uint32_t place = std::partition_point(owners_.begin(), owners_.end(), is_older) - owners_.begin();
  if (owners_[place].id != id) {
    owners_.push({});
    std::copy_backward(owners_.begin() + place, owners_.end() - 1, owners_.end());
    owners_[place] = {id, kNotFound};
  }
  return owners_[place];
}

void WallIndex::validate() const {
  CAROM_ASSERT(!is_stale_ && dirty_walls_.empty() && dirty_edges_.empty());
  tree_.validate();
  uint32_t owned = 0;
  for (const Owner& owner : owners_) {
    for (uint32_t slot = owner.first; slot != kNotFound; slot = links_[slot].next, ++owned) {
      CAROM_ASSERT(shapes_[slot].id == owner.id && shapes_[slot].filter.group != 0);
    }
  }
  CAROM_ASSERT(owned == count());
}

}  // namespace carom::discs
