#pragma once

#include <cstdint>

#include "core/array.h"
#include "discs/state/state.h"

namespace carom::discs {

// Makes what the stages have recorded ready for the game.
class ContactStage {
 public:
  // Merges the contacts with walls, which follow the first `between_discs`, into those, as if each disc had met its
  // walls in its own turn.
  void merge(Array<Contact>& contacts, uint32_t between_discs);
  // Marks those that are not among the touches of the last few steps, and brings these up to date.
  void mark_starts(Array<Contact>& contacts, Array<Touch>& touches);

 private:
  Array<Contact> with_walls_;
  Array<Touch> new_touches_;
  Array<Touch> merged_touches_;
};

}  // namespace carom::discs
