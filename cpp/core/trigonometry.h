#pragma once

namespace carom {

constexpr double kPi = 3.141592653589793;

struct Rotation {
  double cos = 1;
  double sin = 0;
};

// The same bits everywhere, which libm does not promise. Within 1e-15 for a turn or so, and 1e-9 up to kMaxAngle.
constexpr double kMaxAngle = 1e6;
Rotation rotation_by(double radians);

// The same direction, from -pi to pi. An angle in that range is unchanged.
double wrap_angle(double radians);

}  // namespace carom
