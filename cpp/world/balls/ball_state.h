#pragma once

#include <cstdint>

#include "core/array.h"
#include "world/shapes/shapes.h"

// The joints, and what one step of the balls hands to the next. No record has padding.
namespace carom::world {

constexpr uint32_t kMaxJoints = 65'536;

struct Joint {
  uint32_t id;
  uint32_t end_ids[2];  // The second is 0 for a fixed point, which is then the second offset.
  Point offsets[2];
  int32_t least;
  int32_t most;
  int32_t impulse;  // Like those below.
  double stiffness;
};

// How the last step left a ball, or a box that it or a joint holds.
struct Trace {
  uint32_t id;
  int32_t velocity[2];
  uint16_t calm;   // Steps in a row in which it hardly moved.
  uint8_t flags;   // Those of a balls::Member that last.
  uint8_t effort;  // How many substeps its pile needs, as an index.
};

// A contact's impulses at the end of a step, in speed units, with which the next step starts.
struct Impulse {
  uint32_t id;
  uint32_t other;  // A newer ball's id, or a key for the surface and its direction.
  int32_t normal;
  int32_t friction;
};

// Each list is in order of id. A list that is out of order only finds less, so any bits are safe in all but `joints`.
struct BallState {
  Array<Joint> joints;
  Array<Trace> traces;
  Array<Impulse> between_balls;
  Array<Impulse> against_surfaces;
};

}  // namespace carom::world
