#include "core/array.h"

#include <gtest/gtest.h>

#include <new>
#include <thread>

#include "core/memory.h"

namespace carom {
namespace {

TEST(Array, growing_keeps_the_items_and_the_alignment) {
  Array<int32_t> numbers;
  for (int32_t i = 0; i < 1000; ++i) numbers.push(i * 3);
  for (int32_t i = 0; i < 1000; ++i) EXPECT_EQ(numbers[i], i * 3);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(numbers.data()) % 16, 0U);
}

TEST(Array, an_item_of_the_array_itself_can_be_pushed) {
  Array<int32_t> numbers;
  numbers.push(7);
  for (int i = 0; i < 100; ++i) numbers.push(numbers[0]);
  EXPECT_EQ(numbers.back(), 7);
}

TEST(Array, a_copy_is_its_own) {
  Array<int32_t> original;
  original.assign(3, 5);
  Array<int32_t> copy = original;
  copy[1] = 6;
  copy.erase(0);
  EXPECT_EQ(original[1], 5);
  EXPECT_EQ(copy.size(), 2U);
  EXPECT_EQ(copy[0], 6);
}

TEST(Array, all_its_memory_comes_back) {
  const size_t before = bytes_in_use();
  {
    Array<double> numbers;
    numbers.resize(5000);
    EXPECT_GE(bytes_in_use(), before + 5000 * sizeof(double));
  }
  EXPECT_EQ(bytes_in_use(), before);
}

TEST(Array, running_out_of_memory_changes_nothing) {
  Array<int32_t> numbers;
  numbers.assign(4, 9);
  set_memory_limit(bytes_in_use() + 100);
  EXPECT_THROW(numbers.assign(1000, 1), std::bad_alloc);
  set_memory_limit(kNoMemoryLimit);
  EXPECT_THROW(numbers.reserve(SIZE_MAX / 2), std::bad_alloc);
  EXPECT_EQ(numbers.size(), 4U);
  EXPECT_EQ(numbers[3], 9);
}

TEST(Array, a_checked_build_stops_at_an_index_past_the_end) {
  if (!kValidates) GTEST_SKIP() << "CAROM_CHECKED is off";
  Array<int32_t> numbers;
  numbers.assign(4, 9);
  EXPECT_DEATH(numbers[4] = 1, "index < size_");
}

TEST(Array, each_thread_has_its_own_count_and_limit) {
  Array<int32_t> handed_over;
  handed_over.resize(1000);
  const size_t before = bytes_in_use();
  set_memory_limit(before);
  std::thread([&] {
    EXPECT_EQ(bytes_in_use(), 0U);
    handed_over.release();
    Array<int32_t> own;
    EXPECT_NO_THROW(own.resize(5000));
  }).join();
  EXPECT_EQ(bytes_in_use(), before);
  set_memory_limit(kNoMemoryLimit);
}

}  // namespace
}  // namespace carom
