#include "valley.h"
#include "view/view.h"

static void live(Valley *v, int days) {
  for (int day = 0; day < days; day++) {
    pass_day(v);
    if (day % 30 == 0) note("day %d", day);
  }
}

int main(int count, char **words) {
  Options options = read_options(count, words);
  Valley *v = create_valley(options.size, options.seed);
  live(v, options.days);
  print_survey(v);
  Picture picture = draw_valley(v);
  print_sketch(&picture);
  if (options.picture[0]) save_picture(&picture, options.picture);
  free_picture(&picture);
  destroy_valley(v);
  note("%zu bytes were allocated", bytes_allocated);
  return 0;
}
