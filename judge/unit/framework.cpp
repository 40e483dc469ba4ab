#include "unit/framework.h"

#include <fnmatch.h>

namespace judge {

bool Framework::can_test(const Language& language) const {
  return has(language.extensions, extension) || has(language.extensions, also_for);
}

bool Framework::is_part_of_a_copy(const fs::path& file) const {
  return std::ranges::any_of(words_of(copy_names), [&](const std::string& glob) {
    return ::fnmatch(("*/" + glob).c_str(), ("/" + file.native()).c_str(), 0) == 0;
  });
}

const std::vector<Framework>& frameworks() {
  static const std::vector<Framework> all{pytest_framework(), unittest_framework(), junit_framework(),
                                          unity_framework(),  check_framework(),    cmocka_framework(),
                                          gtest_framework(),  catch2_framework(),   doctest_framework()};
  return all;
}

}  // namespace judge
