#include "core/trigonometry.h"

#include <cstdint>

namespace carom {

Rotation rotation_by(double radians) {
  const double quarters = __builtin_floor(radians * (2 / kPi) + 0.5);
  const double rest = radians - quarters * (kPi / 2);
  // Taylor's series by Horner's rule. Within an eighth of a turn, further terms are below the last bit.
  double cos = 1;
  double sin = 1;
  for (int32_t term = 16; term > 0; term -= 2) {
    cos = 1 - cos * (rest * rest / (term * (term - 1)));
    sin = 1 - sin * (rest * rest / (term * (term + 1)));
  }
  sin *= rest;
  const auto quadrant = static_cast<int32_t>(quarters);
  const Rotation within_half = (quadrant & 1) != 0 ? Rotation{-sin, cos} : Rotation{cos, sin};
  return (quadrant & 2) != 0 ? Rotation{-within_half.cos, -within_half.sin} : within_half;
}

double wrap_angle(double radians) {
  if (__builtin_fabs(radians) <= kPi) return radians;
  return radians - 2 * kPi * __builtin_floor(radians / (2 * kPi) + 0.5);
}

}  // namespace carom
