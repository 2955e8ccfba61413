#pragma once

#include <cstdint>

#include "world/geometry.h"

namespace carom::world {

// In the order in which an entity gets them. A listener mask has bit(type) for each.
enum EventType : uint32_t {
  kCrushedEvent,
  kHitEvent,
  kLossUpEvent,
  kLossRightEvent,
  kLossDownEvent,
  kLossLeftEvent,
  kTouchUpEvent,
  kTouchRightEvent,
  kTouchDownEvent,
  kTouchLeftEvent,
  kSeparateEvent,
  kOverlapEvent,
  kCollisionEvent,
  kTileEnterEvent,
  kTileLeaveEvent,
};

// Something touched, hit or entered. With neither an entity nor a layer, it is the edge of the world.
struct Contact {
  Side side;
  uint32_t other_id;  // 0 for none, like the next two.
  uint32_t other_hitbox_id;
  uint32_t layer_id;
  uint32_t column;
  uint32_t row;
  uint32_t tile;
  int32_t normal[2];    // Out of the surface, of any length.
  int32_t velocity[2];  // Of the surface.
};

// Event::detail of `crushed`.
constexpr int32_t kDetailTeleported = 1;
constexpr int32_t kDetailOnY = 2;

// Sixteen 32-bit words.
struct Event {
  EventType type;
  uint32_t entity_id;
  uint32_t slot;       // Of the entity, until the next compact().
  uint32_t hitbox_id;  // Pair and tile events.
  int32_t detail;      // crushed: see above. hit: the speed. Pair events: 1 if primary.
  // hit: all of it. Tile events: the cell. Pair events: the other's ids and, as `column` and `row`, the slots that the
  // two hitboxes last had, which save the reader a search.
  Contact contact;
};

}  // namespace carom::world
