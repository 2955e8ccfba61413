#include "core/trigonometry.h"

#include <gtest/gtest.h>

#include <cmath>

namespace carom {
namespace {

TEST(Trigonometry, a_rotation_agrees_with_libm) {
  for (int step = -7000; step <= 7000; ++step) {
    const double angle = step * 0.001;
    EXPECT_NEAR(rotation_by(angle).cos, std::cos(angle), 1e-15);
    EXPECT_NEAR(rotation_by(angle).sin, std::sin(angle), 1e-15);
  }
  EXPECT_NEAR(rotation_by(kMaxAngle).sin, std::sin(kMaxAngle), 1e-9);
}

TEST(Trigonometry, quarter_turns_are_exact) {
  EXPECT_EQ(rotation_by(0).cos, 1);
  EXPECT_EQ(rotation_by(kPi / 2).cos, 0);
  EXPECT_EQ(rotation_by(-kPi / 2).sin, -1);
  EXPECT_EQ(rotation_by(kPi).sin, 0);
}

TEST(Trigonometry, wrapping_keeps_the_direction) {
  EXPECT_EQ(wrap_angle(-kPi), -kPi);
  EXPECT_EQ(wrap_angle(0.3), 0.3);
  EXPECT_NEAR(wrap_angle(0.3 + 20 * kPi), 0.3, 1e-13);
  EXPECT_NEAR(wrap_angle(-4), 2 * kPi - 4, 1e-15);
}

}  // namespace
}  // namespace carom
