#include "bindings/offsets/print.h"
#include "discs/state.h"

int main() {
  using namespace carom;
  using namespace carom::offsets;
  print_constants(kDoubles, {{"DISC_SIZE", sizeof(Disc)}});
  print_enum("DiscWord", kWords, {{"Id", offsetof(Disc, id)}});
}
