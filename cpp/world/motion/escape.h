#pragma once

#include <cstdint>

#include "world/world.h"

// What an entity is in, and how far it is to get out.
namespace carom::world {

// Of a distance for each side, gives the shortest way that has not been tried yet, or kNoSide.
Side take_shortest(const int32_t* distances, uint32_t& tried);
// Like a tile, it never gives way, and may lie over others of its kind and over tiles.
bool is_level_wall(const World& world, const Body& body);
// Whether two hitboxes that block each other may not lie as they would with `own` at `box`.
bool intrudes(const World& world, uint32_t own, const Rect& box, uint32_t other);
bool is_in_tiles(const World& world, uint32_t entity);

// How far the entity, put at this offset, must go that way to leave one other entity or, given kNone, all immovable
// ones.
int32_t depth_in_entities(World& world, uint32_t entity, const int32_t* offset, Side side, uint32_t other);
// The same to be out of the tiles and the immovable entities. More than `most` if that is not enough.
int32_t way_out(World& world, uint32_t entity, const int32_t* offset, Side side, int32_t most);
// Whether going so far that way would take it through a wall, and not just out of one.
bool passes_through_wall(World& world, uint32_t entity, Side side, int32_t distance);
// How deep that side is in the shallowest one-way thing that would have stopped it, or kFar.
int32_t depth_in_ledges(World& world, uint32_t entity, Side side);

}  // namespace carom::world
