#pragma once

#include <cstdint>

#include "world/state/entity_rules.h"
#include "world/state/hitbox_shapes.h"
#include "world/world.h"

// What the files of the step offer each other, in the order in which a step uses them.
namespace carom::world {

// placement.cpp: keeping boxes, positions and the index in line with the state.
void loosen(World& world, uint32_t hitbox, const Rect& needed);
void place_boxes(World& world, uint32_t entity);
void enter_index(World& world, uint32_t hitbox);
void leave_index(World& world, uint32_t hitbox);
void refresh_index(World& world);
void derive_flags(World& world, uint32_t entity);
void derive_groups(World& world);
// Sets kIgnoring. It chooses how an entity is moved, so it must be cleared wherever an exemption ends.
void mark_ignorers(World& world);
void revise(World& world);
// Marks the entity and all that it touches, before and after a change from outside the step.
void mark_dirty(World& world, uint32_t entity);
// Moves it with no test, inside a step or between two.
void displace(World& world, uint32_t entity, Side side, int32_t distance);

// hitboxes.cpp
void reserve_hitbox(World& world);
void free_hitbox(World& world, uint32_t hitbox);

// entities.cpp
// Follows each change that may have made an overlap.
void mark_placed(World& world, uint32_t entity);
void set_exemption(World& world, const Exemption& exemption, bool wanted);

// separate.cpp
void separate_intruders(World& world, uint32_t flags);
void crush(Body& body, bool teleported, Axis axis);
// How far the entity, put at this offset, must go that way to be out of the tiles and immovable entities that it is in.
// More than `most` if that is not enough.
int32_t way_out(World& world, uint32_t entity, const int32_t* offset, Side side, int32_t most);

// accelerate.cpp
void accelerate_all(World& world);
// Brings a sleeper into the step.
void wake(World& world, uint32_t entity);
// Wakes what leans on an entity that is about to move.
void wake_neighbours(World& world, uint32_t entity);
void release_movers(World& world);

// Stage 2 in full. The result may be the entity's own velocity.
void apply_traits(World& world, uint32_t entity, uint32_t touching, int32_t* result);
// walkers.cpp: the whole step of a plain, slow entity that only blocks can stop, with the same result as the passes
// would give. Returns false, having changed nothing, if that does not describe it.
bool walk(World& world, uint32_t entity);

// rides.cpp
void find_rides(World& world);
void follow_carriers(World& world, Axis axis);
void lower_riders(World& world, uint32_t carrier, Side down, int32_t distance);
void end_rides(World& world);

// move.cpp
void move_all(World& world);
// Gives an entity its next micro-step, if it needs one before the last.
void schedule(World& world, uint32_t entity);
uint32_t micro_steps(int32_t vx, int32_t vy);

// near_pairs.cpp
// Whether so many moving entities make a list of all pairs worth its cost.
bool is_busy(const World& world, uint32_t movers);
// If they do, fills scratch.near with those of its pairs that are within scratch.near_margin.
bool filter_all_pairs(World& world, uint32_t movers);
// Whether any two hitboxes report each other.
bool has_reporters(const World& world);
// Fills scratch.near with pairs that block each other and are within scratch.near_margin: at least those whose loose
// boxes meet, of which one belongs to an entity with that in its tally. There are `movers` such, each with one hitbox.
void find_near_pairs(World& world, uint32_t status, uint32_t movers);
// Adds the pairs of scratch.passed, and empties that. False if finding all pairs anew is quicker, or has to be done.
bool mend_near_pairs(World& world);
void note_passed(World& world, uint32_t entity);

// admission.cpp: marks the members of the crowd, and finds the pairs near them.
void admit_crowd(World& world);
// Before the move along y, takes in what the pass along x has changed.
void readmit_crowd(World& world);
// crowd_links.cpp
// Fills scratch.crowd_gaps, and scratch.facing with the pairs of a member's entity and a hitbox that is no member's.
void find_crowd_gaps(World& world, Axis axis);
// Gives the solver the entities in scratch.rescans, and the gaps between them.
void link_crowd(World& world, Axis axis);
// crowd_limits.cpp
void limit_members(World& world, Axis axis);
// crowd.cpp: the last micro-step of most entities. Lists the others in scratch.due.
void move_crowd(World& world, Axis axis);
// pass.cpp: one micro-step along one axis, for these entities and all that they reach.
void run_pass(World& world, const Array<uint32_t>& entities, Axis axis);
void react(World& world, const Node& node, Axis axis);
void dismiss_nodes(World& world);
// scan.cpp: fills scratch.nodes and scratch.gaps.
void enlist_due(World& world, const Array<uint32_t>& entities, Axis axis);
// Returns whether any node met something that it may climb.
bool scan_nodes(World& world, Axis axis, bool may_climb);
// clusters.cpp: gives each node that has a gap its shift and leaving velocity.
void solve_clusters(World& world, Axis axis);
// impacts.cpp: `hit` and bouncing, for an entity that has moved. Velocities are along the axis.
void report_hits(World& world, uint32_t entity, Side side, int32_t velocity);
void bounce(World& world, uint32_t entity, Axis axis, int32_t change);

// sweep.cpp: exact moves of one entity.
constexpr int32_t kNoOffset[2] = {0, 0};
// The nearest tile, immovable entity or edge of the world. Fills scratch.ahead with all the entities within reach.
Obstacle look_ahead(World& world, uint32_t entity, const int32_t* offset, Side side, int32_t reach,
                    bool through_tiles = false);
int32_t free_distance(World& world, uint32_t entity, Side side, int32_t reach);
// Pushes nothing. Returns how far it got.
int32_t slide(World& world, uint32_t entity, Side side, int32_t reach);
// How far it can go if it pushes all that can be pushed but `firm`. Fills scratch.shoved for apply_shove().
int32_t plan_shove(World& world, uint32_t entity, Side side, int32_t reach, uint32_t firm, bool through_tiles);
void apply_shove(World& world, Side side, int32_t distance);

// climb.cpp
int32_t lift_needed(World& world, uint32_t entity, Side side, int32_t reach, bool grounded);
// After a move along x: down again to the y of its start, and further to keep to a slope. Returns whether it stands.
bool keep_to_ground(World& world, uint32_t entity, int32_t start, int32_t shift, bool grounded);
void slip_past_corner(World& world, uint32_t entity, Side side, int32_t reach);

// touching.cpp
uint32_t find_touching(World& world, uint32_t entity, bool tends_sleepers);
// Fills scratch.touches with what touches that side.
const Array<Touch>& gather_touches(World& world, uint32_t entity, Side side);
// The one that is under the most of it, or null.
const Touch* widest_touch(const Array<Touch>& touches);
bool touches_tile(const TileCast& sweep, const Body& body, const TileShape& shape, Side side, bool on_hill);

// plain_touches.cpp
// Returns whether the entity is plain. A member of the crowd needs no call, unless it is kPassed.
bool start_touches(World& world, uint32_t entity);
void find_plain_touches(World& world, uint32_t plain);

// rest.cpp
void update_touches(World& world);
// For an entity that is awake and touches one that is not.
void tend_sleeper(World& world, uint32_t entity, uint32_t sleeper, Side sleepers_side);
// For a sleeper that may have gained or lost a touch.
void recheck(World& world, uint32_t sleeper);

// paths.cpp
void log_waypoint(World& world, uint32_t entity, int32_t time);
void trace_path(const World& world, uint32_t entity, Array<Waypoint>& path);
// The shares of a straight move between which a box overlaps another. False if it never does.
bool crossing(const Rect& box, const int32_t* from, const int32_t* to, const Rect& other, double& enter, double& leave);
// Whether two boxes, each given at the end of its path, overlapped on the way, and when first.
bool paths_meet(const Rect& a, const Rect& b, const Array<Waypoint>* paths, double& time);

// crossed_paths.cpp: fills scratch.near with the pairs that report each other and may have overlapped in this step.
void find_crossed_paths(World& world);

// overlaps.cpp and triggers.cpp
void update_overlaps(World& world);
void update_tile_triggers(World& world);

// notices.cpp
// Queues an event. An entity gets those of one type in the order of the keys.
Event& queue_event(World& world, uint32_t entity, EventType type, uint32_t key0 = 0, uint32_t key1 = 0,
                   uint32_t key2 = 0);
void notify_touches(World& world, uint32_t entity, uint32_t before, uint32_t after);
void order_events(World& world);

}  // namespace carom::world
