#pragma once

// How snapshots and checksums hold records: a count, then each record's doubles and words.

#include <cstdint>
#include <cstring>

#include "core/array.h"
#include "core/bytes.h"
#include "discs/state/state.h"
#include "discs/tiles/tiles.h"

namespace carom::discs {

struct RecordFormat {
  uint32_t doubles;
  uint32_t words;
  // In memory, where a record may end with more that is not stored.
  uint32_t stride;
};

template <class Record>
constexpr RecordFormat kFormatOf = {Record::kDoubles, Record::kWords, sizeof(Record)};
constexpr RecordFormat kPointFormat = {2, 0, 16};

template <class Out>
void write_records(Out& out, const void* records, uint32_t count, RecordFormat format) {
  const auto* record = static_cast<const uint8_t*>(records);
  for (; count != 0; --count, record += format.stride) {
    for (size_t i = 0; i < format.doubles; ++i) {
      double value = 0;
      std::memcpy(&value, record + i * sizeof value, sizeof value);
      out.write(value);
    }
    out.write_bytes(record + format.doubles * sizeof(double), format.words * sizeof(uint32_t));
  }
}

template <class Out, class Record>
void write_list(Out& out, const Array<Record>& records, RecordFormat format = kFormatOf<Record>) {
  out.write(records.size());
  write_records(out, records.data(), records.size(), format);
}

constexpr size_t stored_bytes(RecordFormat format) {
  return format.doubles * sizeof(double) + format.words * sizeof(uint32_t);
}

template <class Record>
bool have_same_bits(const Record& a, const Record& b) {
  return std::memcmp(static_cast<const void*>(&a), &b, stored_bytes(kFormatOf<Record>)) == 0;
}

template <class Record>
void read_list(ByteReader& in, Array<Record>& records, uint32_t most, RecordFormat format = kFormatOf<Record>) {
  records.resize_for_overwrite(in.read_count(most, stored_bytes(format)));
  for (Record& record : records) in.read_bytes(&record, stored_bytes(format));
}

// snapshot_tiles.cpp. Cells are stored as runs of one tile. The maps' walls must have been read and checked.
void write_tile_maps(ByteWriter& out, const StaticGeometry& geometry);
void read_tile_maps(ByteReader& in, StaticGeometry& geometry, OutlineTracer& tracer);

}  // namespace carom::discs
