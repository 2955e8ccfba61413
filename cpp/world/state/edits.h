#pragma once

#include <cstdint>

#include "world/state/entity_rules.h"
#include "world/state/hitbox_shapes.h"
#include "world/world.h"

// Changing the state, and keeping what follows from it in line.
namespace carom::world {

// placement.cpp
// After it has moved: its position in px, the bounds of its hitboxes and their proxies.
void place_boxes(World& world, uint32_t entity);
void insert_proxy(World& world, uint32_t hitbox);
void remove_proxy(World& world, uint32_t hitbox);
// After its options or hitboxes have changed: its derived flags and its profile.
void derive_flags(World& world, uint32_t entity);
void derive_groups(World& world);
// Sets kIgnoring, which lets most pairs skip the search for an exemption.
void mark_ignorers(World& world);
// Notes a change that a rewind cannot undo without rebuilding the caches.
void revise(World& world);
// Marks the entity and all that it touches, before and after a change from outside the step.
void mark_dirty(World& world, uint32_t entity);
// Follows each change that may have made an overlap.
void mark_placed(World& world, uint32_t entity);
// The same, where only its position has changed.
void mark_teleported(World& world, uint32_t entity);

// profile.cpp
Profile profile_of(const World& world, uint32_t entity);

// hitboxes.cpp
void reserve_hitbox(World& world);
// The first free slot, which stays on the list of them. Follows reserve_hitbox().
uint32_t vacant_hitbox(World& world);
void free_hitbox(World& world, uint32_t hitbox);

// entities.cpp
void set_exemption(World& world, const Exemption& exemption, bool wanted);

// validate.cpp: for test builds. Asserts that all that is derived is in line with the state.
void validate(const World& world);

}  // namespace carom::world
