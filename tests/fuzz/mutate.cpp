#include <algorithm>
#include <cstring>
#include <limits>

#include "discs/scenes.h"
#include "subject.h"
#include "world/geometry.h"

namespace carom::fuzz {
namespace {

template <class T>
T load(const Bytes& bytes, size_t at) {
  T value{};
  if (at + sizeof value <= bytes.size()) std::memcpy(&value, &bytes[at], sizeof value);
  return value;
}

template <class T>
void store(Bytes& bytes, size_t at, T value) {
  if (at + sizeof value <= bytes.size()) std::memcpy(&bytes[at], &value, sizeof value);
}

double odd_double(test::Random& random, double old) {
  using Limits = std::numeric_limits<double>;
  const double size = random.pick({0.0, 1.0, Limits::denorm_min(), 1e-160, 1e-9, 1e3, 4096.0, 1e6, 0x1p31, 0x1p53 - 1,
                                   1e38, 1e39, 1e154, Limits::max(), Limits::infinity(), Limits::quiet_NaN()});
  return random.pick({size, size, -size, -old, old * 1000, old + random.real(-20, 20)});
}

uint32_t odd_word(test::Random& random, uint32_t old) {
  const auto size = random.pick<uint32_t>({0, 1, 2, 4, 255, 65'535, world::kWorldEdge, world::kMaxSpeed, INT32_MAX});
  const uint32_t byte = 8 * random.below(4);
  return random.pick({size, 0 - size, ~size, old + 1, old - 1, old ^ 1U << random.below(32),
                      old ^ 1U << random.below(18), old + random.below(8192) - 4096,
                      (old & ~(0xffU << byte)) | random.below(6) << byte});
}

void change_field(test::Random& random, Bytes& bytes, const Run& run) {
  const size_t field = 4 * random.below(run.record_bytes / 4);
  const bool is_double = field < 8 * run.doubles;
  const size_t offset = is_double ? field / 8 * 8 : field;
  const size_t at = run.start + run.record_bytes * random.below(run.count) + offset;
  if (is_double) {
    store(bytes, at, odd_double(random, load<double>(bytes, at)));
  } else {
    store(bytes, at, odd_word(random, load<uint32_t>(bytes, at)));
  }
  if (!random.chance(0.1)) return;
  // The same in every record: all on one spot, say.
  for (size_t i = 0; i < run.count; ++i) {
    std::memmove(&bytes[run.start + i * run.record_bytes + offset], &bytes[at], is_double ? 8 : 4);
  }
}

// Makes ids name the wrong thing, and things coincide.
void borrow_words(test::Random& random, Bytes& bytes, const Run& to, const Run& from) {
  const size_t offset = 4 * random.below(std::min(to.record_bytes, from.record_bytes) / 4);
  const size_t source = random.chance(0.5) ? offset : 4 * random.below(from.record_bytes / 4);
  const size_t most = std::min(to.record_bytes - offset, from.record_bytes - source);
  std::memmove(&bytes[to.start + to.record_bytes * random.below(to.count) + offset],
               &bytes[from.start + from.record_bytes * random.below(from.count) + source],
               std::min(most, random.pick<size_t>({4, 4, 8, 16})));
}

void drop_or_repeat_record(test::Random& random, Bytes& bytes, const Run& run) {
  const bool drops = random.chance(0.6);
  if (run.count_at != Run::kUncounted) store<uint32_t>(bytes, run.count_at, drops ? run.count - 1 : run.count + 1);
  const auto record = bytes.begin() + run.start + run.record_bytes * random.below(run.count);
  const Bytes copy(record, record + run.record_bytes);
  if (drops) {
    bytes.erase(record, record + run.record_bytes);
  } else {
    bytes.insert(record, copy.begin(), copy.end());
  }
}

void damage_bytes(test::Random& random, Bytes& bytes, const Run& run) {
  const size_t at = random.below(bytes.size());
  if (random.chance(0.3)) {
    bytes.resize(at);
  } else if (run.count_at != Run::kUncounted && random.chance(0.5)) {
    store(bytes, run.count_at, odd_word(random, run.count));
  } else {
    bytes[at] = random.below(256);
  }
}

}  // namespace

uint32_t Survey::word(size_t at) const { return load<uint32_t>(bytes_, at); }

void Survey::take(size_t count_at, size_t count, size_t doubles, size_t record_bytes) {
  const size_t start = at_;
  at_ += count * record_bytes;
  if (count > 0 && at_ <= bytes_.size()) runs.push_back({count_at, start, count, doubles, record_bytes});
}

void mutate(const Subject& subject, Bytes& snapshot, uint32_t seed) {
  test::Random random(seed);
  Survey survey(snapshot);
  subject.survey(survey);
  if (survey.runs.empty()) return;
  const Run& run = survey.runs[random.below(survey.runs.size())];
  const Run& other = survey.runs[random.below(survey.runs.size())];
  const uint32_t choice = random.below(20);
  if (choice < 13) {
    change_field(random, snapshot, run);
  } else if (choice < 17) {
    borrow_words(random, snapshot, run, random.chance(0.6) ? run : other);
  } else if (choice < 19) {
    drop_or_repeat_record(random, snapshot, run);
  } else {
    damage_bytes(random, snapshot, run);
  }
}

}  // namespace carom::fuzz
