#include "discs/contacts/contacts.h"

#include <algorithm>

#include "core/sort.h"

namespace carom::discs {
namespace {

// Under these rules a disc that rests on a floor hops, and touches it only every second or third step.
constexpr uint32_t kMostStepsApart = 3;

}  // namespace

void ContactStage::merge(Array<Contact>& contacts, uint32_t between_discs) {
  with_walls_.assign(contacts.begin() + between_discs, contacts.end());
  while (!with_walls_.empty()) {
    Contact& last = contacts[between_discs + with_walls_.size() - 1];
    const bool disc_is_last = between_discs != 0 && contacts[between_discs - 1].disc > with_walls_.back().disc;
    last = disc_is_last ? contacts[--between_discs] : with_walls_.pop();
  }
}

void ContactStage::mark_starts(Array<Contact>& contacts, Array<Touch>& touches) {
  new_touches_.clear();
  for (Contact& contact : contacts) {
    const Touch touch = new_touches_.push({static_cast<uint32_t>(contact.disc), contact.other, contact.feature});
    contact.starts = std::binary_search(touches.begin(), touches.end(), touch) ? 0 : 1;
  }
  // Only a disc's own contacts can be out of order.
  insertion_sort(new_touches_.begin(), new_touches_.end());
  uint32_t lasting = 0;
  for (Touch touch : touches) {
    if (touch.steps_apart++ < kMostStepsApart && !std::binary_search(new_touches_.begin(), new_touches_.end(), touch))
      touches[lasting++] = touch;
  }
  touches.resize_for_overwrite(lasting);
  merged_touches_.resize_for_overwrite(lasting + new_touches_.size());
  std::merge(touches.begin(), touches.end(), new_touches_.begin(), new_touches_.end(), merged_touches_.begin());
  touches.swap(merged_touches_);
}

}  // namespace carom::discs
