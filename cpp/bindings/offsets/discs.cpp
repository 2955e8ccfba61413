#include "bindings/offsets/print.h"
#include "carom/disc_world.h"
#include "discs/state/state.h"

using namespace carom::discs;
using namespace carom::offsets;

namespace {

constexpr size_t kY = sizeof(double);
constexpr size_t kMask = offsetof(Filter, mask);
constexpr size_t kRow = offsetof(Cell, row);

void print_records() {
  print_enum("StateDouble", kDoubles, {{"Tick", offsetof(State, tick)}});
  print_enum("StateWord", kWords, {{"NextId", offsetof(State, next_id)}, {"Continuous", offsetof(State, continuous)}});
  print_enum("DiscDouble", kDoubles,
             {{"Vx", offsetof(Disc, velocity)},
              {"Vy", offsetof(Disc, velocity) + kY},
              {"GravityX", offsetof(Disc, gravity)},
              {"GravityY", offsetof(Disc, gravity) + kY},
              {"Damping", offsetof(Disc, damping)},
              {"Radius", offsetof(Disc, radius)},
              {"InvMass", offsetof(Disc, inv_mass)},
              {"BCoef", offsetof(Disc, b_coef)}});
  print_enum("DiscWord", kWords,
             {{"CGroup", offsetof(Disc, filter)},
              {"CMask", offsetof(Disc, filter) + kMask},
              {"Color", offsetof(Disc, color)},
              {"Id", offsetof(Disc, id)}});
  print_enum("WallDouble", kDoubles,
             {{"X", offsetof(Wall, point)},
              {"Y", offsetof(Wall, point) + kY},
              {"Offset", offsetof(Wall, offset)},
              {"CurveF", offsetof(Wall, curve_f)},
              {"BCoef", offsetof(Wall, b_coef)}});
  print_enum("WallWord", kWords,
             {{"CGroup", offsetof(Wall, filter)},
              {"CMask", offsetof(Wall, filter) + kMask},
              {"Color", offsetof(Wall, color)},
              {"Id", offsetof(Wall, id)},
              {"Kind", offsetof(Wall, kind)},
              {"V0", offsetof(Wall, v0)},
              {"V1", offsetof(Wall, v1)},
              {"Visible", offsetof(Wall, visible)},
              {"Links", offsetof(Wall, links)}});
  print_enum("JointDouble", kDoubles,
             {{"MinLength", offsetof(Joint, min_length)},
              {"MaxLength", offsetof(Joint, max_length)},
              {"Strength", offsetof(Joint, strength)}});
  print_enum("JointWord", kWords,
             {{"D0", offsetof(Joint, d0)},
              {"D1", offsetof(Joint, d1)},
              {"Color", offsetof(Joint, color)},
              {"Id", offsetof(Joint, id)}});
}

void print_results() {
  print_enum("ContactDouble", kDoubles,
             {{"NormalX", offsetof(Contact, normal)},
              {"NormalY", offsetof(Contact, normal) + kY},
              {"Speed", offsetof(Contact, speed)}});
  print_enum("ContactWord", kWords,
             {{"Disc", offsetof(Contact, disc)},
              {"Other", offsetof(Contact, other)},
              {"DiscGroup", offsetof(Contact, disc_group)},
              {"OtherGroup", offsetof(Contact, other_group)},
              {"Column", offsetof(Contact, cell)},
              {"Row", offsetof(Contact, cell) + kRow},
              {"Starts", offsetof(Contact, starts)}});
  print_enum("HitDouble", kDoubles,
             {{"NormalX", offsetof(Hit, normal)},
              {"NormalY", offsetof(Hit, normal) + kY},
              {"Fraction", offsetof(Hit, fraction)}});
  print_enum("HitWord", kWords,
             {{"Other", offsetof(Hit, other)},
              {"Slot", offsetof(Hit, slot)},
              {"Column", offsetof(Hit, cell)},
              {"Row", offsetof(Hit, cell) + kRow}});
  print_enum("Storage", kWords,
             {{"State", offsetof(Storage, state)},
              {"Positions", offsetof(Storage, positions)},
              {"Discs", offsetof(Storage, discs)},
              {"Awake", offsetof(Storage, awake)},
              {"Walls", offsetof(Storage, walls)},
              {"Joints", offsetof(Storage, joints)},
              {"Contacts", offsetof(Storage, contacts)},
              {"FixedPair", offsetof(Storage, fixed_pair)},
              {"DiscCount", offsetof(Storage, disc_count)},
              {"WallCount", offsetof(Storage, wall_count)},
              {"JointCount", offsetof(Storage, joint_count)},
              {"ContactCount", offsetof(Storage, contact_count)}});
}

void print_tiles() {
  print_enum("GridWord", kWords,
             {{"X", offsetof(TileGrid, x)},
              {"Y", offsetof(TileGrid, y)},
              {"TileWidth", offsetof(TileGrid, tile_width)},
              {"TileHeight", offsetof(TileGrid, tile_height)},
              {"Columns", offsetof(TileGrid, columns)},
              {"Rows", offsetof(TileGrid, rows)},
              {"Words", sizeof(TileGrid)}});
  print_enum("SideWord", kWords,
             {{"Tile", offsetof(TileSide, tile)},
              {"X0", offsetof(TileSide, x0)},
              {"Y0", offsetof(TileSide, y0)},
              {"X1", offsetof(TileSide, x1)},
              {"Y1", offsetof(TileSide, y1)},
              {"Thickness", offsetof(TileSide, thickness)},
              {"OneWay", offsetof(TileSide, one_way)},
              {"Words", sizeof(TileSide)}});
}

}  // namespace

int main() {
  static_assert(kMaxWalls == kMaxDiscs && kMaxJoints == kMaxDiscs);
  print_constants(kBytes,
                  {{"MOST_OF_A_KIND", kMaxDiscs}, {"MOST_IDS", kMaxId}, {"SNAPSHOT_VERSION", kSnapshotVersion}});
  print_constants(kDoubles, {{"DISC_SIZE", sizeof(Disc)},
                             {"WALL_SIZE", sizeof(Wall)},
                             {"JOINT_SIZE", sizeof(Joint)},
                             {"CONTACT_SIZE", sizeof(Contact)}});
  print_enum("WallKind", kBytes,
             {{"Plane", WallKind::kPlane},
              {"Segment", WallKind::kSegment},
              {"Vertex", WallKind::kVertex},
              {"Tiles", WallKind::kTiles}});
  print_enum("Recording", kBytes,
             {{"Nothing", Recording::kNothing},
              {"Contacts", Recording::kContacts},
              {"ContactsAndStarts", Recording::kContactsAndStarts}});
  print_records();
  print_results();
  print_tiles();
}
