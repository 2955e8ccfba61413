#include "world/batch/pulling_link.h"

namespace carom::world {
namespace {

// A member, with all that has been folded into it.
struct Branch {
  double mass;
  double pull;
  // A bit for each of its links, which is numbered like the member that has it as its `tree_link`.
  uint32_t links;
  uint32_t ends;  // Of the link with its own number: the places of both, the one behind in the low byte.
  CrowdSolver::Link* link;
  uint32_t unused;
};

}  // namespace

// Folds the tree up from its leaves. A member that a wall holds is the root, and takes whatever is left.
CrowdSolver::Link* find_pulling_link(CrowdSolver::Member* block) {
  Branch branches[kLargestCrowdBlock];
  double mass = 0;
  double pull = 0;
  uint32_t size = 0;
  uint32_t stopped[2] = {0, 0};
  CrowdSolver::Member* member = block;
  do {
    Branch& branch = branches[size];
    mass += branch.mass = member->mass;
    pull += branch.pull = member->mass * (member->goal - member->at);
    branch.links = 0;
    branch.link = member->tree_link;
    stopped[0] = member->at == member->low ? size + 1 : stopped[0];
    stopped[1] = member->at == member->high ? size + 1 : stopped[1];
    member->place = size++;
    member = member->next;
  } while (member != block);
  for (uint32_t i = 1; i < size; ++i) {
    const uint32_t behind = branches[i].link->member[0]->place;
    const uint32_t ahead = branches[i].link->member[1]->place;
    branches[behind].links |= bit(i);
    branches[ahead].links |= bit(i);
    branches[i].ends = behind | ahead << 8;
  }
  double mean = pull / mass;
  const uint32_t root = (mean > 0 ? stopped[1] : stopped[0]) - 1;
  const bool held = root != kNone;
  if (held) mean = 0;
  CrowdSolver::Link* pulling = nullptr;
  double hardest = 1;
  for (uint32_t i = 0; i < size; ++i) {
    for (uint32_t leaf = i; leaf != root && __builtin_popcount(branches[leaf].links) == 1;) {
      Branch& branch = branches[leaf];
      const Branch& edge = branches[__builtin_ctz(branch.links)];
      const int32_t away = edge.ends >> 8 == leaf ? 1 : -1;
      const double force = away * (branch.pull - mean * branch.mass);
      if (force > 0) {
        const double strain = force / (held ? branch.mass : max(min(branch.mass, mass - branch.mass), 1e-100));
        if (strain > hardest) {
          hardest = strain;
          pulling = edge.link;
        }
      }
      leaf ^= (edge.ends ^ edge.ends >> 8) & 255;
      Branch& stem = branches[leaf];
      stem.mass += branch.mass;
      stem.pull += branch.pull;
      stem.links ^= branch.links;
      branch.links = 0;
    }
  }
  return pulling;
}

}  // namespace carom::world
