#include "world/shapes/shapes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

namespace carom::world {
namespace {

struct Figure {
  ShapeKind kind;
  std::vector<Point> points;
  int32_t radius = 0;
  Point origin{};
  std::vector<Point> storage{};

  std::string fault() {
    const Shape head{kind, 0, static_cast<uint16_t>(points.size()), radius};
    std::vector<Point> record(head.size());
    store(record.data(), head);
    std::copy(points.begin(), points.end(), record.begin() + Shape::kHeader);
    const Status status = validate_shape(Shape::before(&record[Shape::kHeader]), &record[Shape::kHeader + head.count]);
    return status.ok() ? "" : status.reason();
  }
  Outline outline(const Pose& pose = {}) {
    const auto count = static_cast<uint32_t>(points.size());
    storage.resize(outline_size(edge_count(kind, count)));
    place_outline(kind, points.data(), count, pose, storage.data());
    return outline_in(storage.data(), kind, edge_count(kind, count), radius, origin);
  }
};

// With a coarse `unit`, edges often lie exactly on each other.
class Figures {
 public:
  Figures(uint32_t seed, int32_t unit) : random_(seed), unit_(unit) {}

  int32_t pick(int32_t least, int32_t most) { return least + static_cast<int32_t>(random_() % (most - least + 1)); }
  int32_t length(int32_t least, int32_t most) { return pick(least * kPixel / unit_, most * kPixel / unit_) * unit_; }
  Point point(int32_t reach) { return {length(-reach, reach), length(-reach, reach)}; }
  Rect box() {
    const Point corner = point(40);
    return {{corner.x, corner.y, corner.x + length(4, 20), corner.y + length(4, 20)}};
  }
  Figure figure() {
    for (;;) {
      Figure figure{static_cast<ShapeKind>(pick(1, 4)), {}, 0, point(20)};
      const bool round = figure.kind <= ShapeKind::kCapsule;
      const int32_t most = figure.kind == ShapeKind::kChain && pick(0, 3) == 0 ? 40 : 6;
      for (int32_t left = round ? static_cast<int32_t>(figure.kind) : pick(3, most); left > 0; --left) {
        figure.points.push_back(point(24));
      }
      if (round) figure.radius = length(4, 16);
      if (figure.fault().empty()) return figure;
    }
  }

 private:
  std::mt19937 random_;
  int32_t unit_;
};

template <class Test>
void for_each_case(uint32_t cases, Test test) {
  for (const int32_t unit : {1, 4 * kPixel}) {
    Figures figures(unit, unit);
    for (uint32_t i = 0; i < cases && !testing::Test::HasFailure(); ++i) {
      SCOPED_TRACE(testing::Message() << "unit " << unit << ", case " << i);
      test(figures);
    }
  }
}

Outline moved_by(Outline outline, Vec2 way) {
  outline.origin = outline.origin + Point{nearest(way.x), nearest(way.y)};
  return outline;
}

Outline padded(Outline outline, int32_t margin) {
  outline.radius += margin;
  return outline;
}

// Whether they still overlap after any nudge of a few units.
bool overlap_deeply(const Outline& a, const Outline& b) {
  for (int turn = 0; turn < 64; ++turn) {
    if (!overlaps(moved_by(a, rotated({4, 0}, rotation_by(turn * kPi / 32))), b)) return false;
  }
  return true;
}

TEST(Shapes, what_makes_no_sense_is_refused) {
  const auto polygon = [](std::vector<Point> points) { return Figure{ShapeKind::kPolygon, std::move(points)}.fault(); };
  const std::string tangled = "the polygon crosses or touches itself";
  EXPECT_EQ(polygon({{0, 0}, {4, 0}, {8, 0}, {8, 8}, {4, 2}, {0, 8}}), "");
  EXPECT_EQ(polygon({{0, 0}, {8, 8}, {8, 0}, {0, 8}}), tangled);
  EXPECT_EQ(polygon({{0, 0}, {8, 0}, {8, 8}, {4, 0}, {0, 8}}), tangled);
  EXPECT_EQ(polygon({{0, 0}, {4, 4}, {8, 8}}), tangled);
  EXPECT_EQ(polygon({{0, 0}, {8, 0}, {8, 0}, {0, 8}}), "a point is repeated");
  EXPECT_NE(polygon({{0, 0}, {8, 0}}), "");
  EXPECT_NE(polygon({{0, 0}, {INT32_MIN, 0}, {0, 8}}), "");
  EXPECT_NE((Figure{ShapeKind::kCircle, {{0, 0}}, 0}.fault()), "");
}

TEST(Shapes, a_polygon_faces_outward_in_either_winding_and_mirrored) {
  for_each_case(300, [](Figures& figures) {
    Figure figure = figures.figure();
    const Outline outline = figure.outline({{}, {}, figures.pick(0, 1) == 1});
    for (uint32_t i = 0; outline.filled && i < outline.edges; ++i) {
      const Edge edge = outline.edge(i);
      const Vec2 middle = (to_vec2(edge.from) + to_vec2(edge.to)) * 0.5;
      EXPECT_TRUE(encloses(outline, middle - normalized(to_vec2(edge.outward())) * 1e-4));
    }
  });
}

TEST(Shapes, the_exact_test_of_a_box_agrees_with_the_general_one) {
  for_each_case(4000, [](Figures& figures) {
    Figure figure = figures.figure();
    const Outline outline = figure.outline();
    const Rect box = figures.box();
    Point corners[5];
    EXPECT_EQ(overlaps(box, outline),
              overlaps(outline_of(grown(box, overlaps(box, outline) ? 1 : -2), corners), outline));
  });
}

TEST(Shapes, a_swept_box_stops_in_the_last_free_place) {
  for_each_case(4000, [](Figures& figures) {
    Figure figure = figures.figure();
    const Outline outline = figure.outline();
    const Rect box = figures.box();
    const Side side = figures.pick(0, 3);
    if (overlaps(box, outline)) {
      const int32_t depth = depth_in(box, side, outline);
      EXPECT_FALSE(overlaps(moved(box, side, depth), outline));
      for (int32_t less = depth - 1; less > 0; less = less * 7 / 8)
        EXPECT_TRUE(overlaps(moved(box, side, less), outline));
      return;
    }
    const int32_t reach = 60 * kPixel;
    const Meeting met = sweep_box(box, side, reach, outline);
    EXPECT_FALSE(overlaps(stretched(box, side, min(met.distance, reach)), outline));
    if (met.distance > reach) return;
    EXPECT_TRUE(overlaps(moved(box, side, met.distance + 1), outline));
    EXPECT_LT(met.normal[axis_of(side)] * sign_of(side), 0);
  });
}

TEST(Shapes, a_box_is_raised_just_enough_for_a_slope) {
  Figure ramp{ShapeKind::kPolygon, {{0, 0}, {300, -100}, {300, 0}}};
  const Rect box{{-50, -40, -10, 0}};
  const Meeting met = sweep_box(box, kRight, 110, ramp.outline(), {kDown, 0.5});
  EXPECT_EQ(met.distance, 10);
  EXPECT_TRUE(met.walkable);
  EXPECT_EQ(met.rise, 34);
  EXPECT_FALSE(sweep_box(box, kRight, 110, ramp.outline(), {kDown, 0.3}).walkable);
  EXPECT_FALSE(sweep_box(box, kRight, 110, ramp.outline(), {kUp, 0.5}).walkable);
  EXPECT_EQ(sweep_box(shifted(box, 100, 60), kUp, 110, ramp.outline(), {}, kUp).distance, INT32_MAX);
}

TEST(Shapes, a_cast_passes_through_nothing_and_stops_at_something) {
  for_each_case(1500, [](Figures& figures) {
    Figure first = figures.figure();
    Figure second = figures.figure();
    const Outline moving = moved_by(first.outline(), to_vec2(figures.point(48)));
    const Outline fixed = second.outline();
    if (overlaps(moving, fixed)) return;
    const Vec2 way = to_vec2(figures.point(100));
    Impact impact;
    const bool hit = cast_outline(moving, way, fixed, impact);
    const Vec2 travel = way * min(impact.fraction, 1.0);
    for (int part = 1; part <= 16; ++part)
      EXPECT_FALSE(overlap_deeply(moved_by(moving, travel * (part / 16.0)), fixed));
    if (!hit) return;
    EXPECT_TRUE(overlaps(padded(moved_by(moving, travel), 2), fixed));
    EXPECT_LE(dot(impact.normal, way), 0);
    EXPECT_NEAR(length_of(impact.normal), 1, 1e-12);
  });
}

TEST(Shapes, what_rests_on_a_floor_slides_over_its_seams_and_lifts_off) {
  Figure floor{ShapeKind::kPolygon, {{-900, 0}, {0, 0}, {300, 0}, {900, 0}, {900, 90}, {-900, 90}}};
  Figure line{ShapeKind::kChain, {{-900, 0}, {0, 0}, {300, 0}, {900, 0}}};
  for (Figure rider :
       {Figure{ShapeKind::kCircle, {{0, -50}}, 50}, Figure{ShapeKind::kPolygon, {{0, 0}, {-50, -50}, {50, -50}}},
        Figure{ShapeKind::kPolygon, {{0, 0}, {-50, 0}, {-50, -50}, {0, -50}}}}) {
    for (const Outline& ground : {floor.outline(), line.outline()}) {
      Impact impact;
      EXPECT_FALSE(overlaps(rider.outline(), ground));
      EXPECT_FALSE(cast_outline(rider.outline(), {500, 0}, ground, impact));
      EXPECT_FALSE(cast_outline(rider.outline(), {500, -20}, ground, impact));
      EXPECT_TRUE(cast_outline(rider.outline(), {500, 20}, ground, impact));
      EXPECT_EQ(impact.fraction, 0);
    }
  }
}

TEST(Shapes, no_ray_slips_through_a_corner) {
  for_each_case(2000, [](Figures& figures) {
    Figure figure = figures.figure();
    const Outline outline = figure.outline();
    if (figure.kind != ShapeKind::kChain) return;
    const Vec2 start = to_vec2(figures.point(60)) + Vec2{0.3, 0.1};
    const Vec2 way = (to_vec2(outline.edge(1).from) - start) * 1.7;
    const auto aside = [&](Point point) { return cross(way, to_vec2(point) - start); };
    if (aside(outline.edge(0).from) * aside(outline.edge(1).to) >= 0) return;
    Impact impact;
    EXPECT_TRUE(cast_circle(start, 0, way, outline.edge(0), impact) ||
                cast_circle(start, 0, way, outline.edge(1), impact));
  });
}

TEST(Shapes, proximity_leads_to_the_surface) {
  for_each_case(1000, [](Figures& figures) {
    Figure figure = figures.figure();
    const Outline outline = figure.outline();
    const Vec2 point = to_vec2(figures.point(50));
    const Proximity near = proximity(outline, point, 1e6);
    if (near.distance < 0 && !outline.filled) return;
    EXPECT_NEAR(proximity(outline, point - near.normal * near.distance, 1e6).distance, 0, 1e-6);
  });
}

}  // namespace
}  // namespace carom::world
