#pragma once

#include <cstdint>

#include "core/array.h"
#include "core/lanes.h"

// Resting contacts and rigid joints, in small substeps of one pass each (Macklin et al., "Small Steps in Physics
// Simulation"), with soft constraints and warm starting (Catto, "Solver2D"). Lengths count 1/256 px, and time steps.
// An impulse is measured by the relative velocity that it would make in a step, so no mass appears but as a share.
namespace carom::world::balls {

struct Motion {
  float velocity[2];
  float shift[2];  // From its position at the start of the step. The solver starts it at 0.
};

struct Rim {
  float speed;    // Clockwise.
  float earlier;  // The solver's own.
  float share;    // Of a change of velocity along a contact, how much the rim gets as well: 2 for a disc, or 0.
  float grip;
};

struct Constraint {
  uint32_t a;
  uint32_t b;
  float normal[2];  // From a to b.
  float gap;
  float share;      // How much of a push moves a.
  int32_t impulse;  // In speed units, like the next.
  int32_t friction;
};

// Keeps the distance between two points from `least` to `most`.
struct Link {
  uint32_t a;
  uint32_t b;
  float apart[2];  // From a's point to b's, at the start of the step.
  float least;
  float most;
  float share;
  float impulse;
  uint32_t joint;
  float applied[2] = {};  // The solver's own, like the next two.
  float way[2] = {};
  float length = 0;
};

class Solver {
 public:
  // Moves the bodies through the step, and leaves the impulses of the last substep. The constraints from `first_rigid`
  // on are with walls, which do not yield and are solved last. Twice the substeps leave a quarter of the overlap.
  void solve(uint32_t first_rigid, uint32_t substeps);

  // For each body.
  Array<Motion> motions;
  Array<Motion> loads;  // `velocity` is added evenly over the step.
  Array<Rim> rims;      // Empty unless something grips.

  Array<Constraint> constraints;
  Array<Link> links;  // solve() changes their order.

 private:
  // Four constraints that share no body.
  struct Batch {
    Motion* a[4];
    Motion* b[4];
    F32x4 normal[2];
    F32x4 gap;
    F32x4 share;
    F32x4 impulse;
    F32x4 friction;
  };

  uint32_t colour(uint32_t first, uint32_t last, uint32_t place);
  void interleave_links();
  void start_batches();
  void push(uint32_t first, uint32_t last, float leak, float fastest_mend);
  void rub(bool starting);
  void pull();
  void mend_links();
  void advance(bool goes_on);

  float substeps_ = 0;
  Array<uint32_t> taken_;  // For each body, a bit for each colour.
  Array<uint32_t> ranks_;  // For each constraint, its lane within its colour, and in five bits that colour.
  Array<uint32_t> order_;  // The constraint in each lane of each batch.
  Array<Batch> batches_;
  Array<Link> spare_links_;
};

}  // namespace carom::world::balls
