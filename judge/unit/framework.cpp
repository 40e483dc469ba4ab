#include "unit/framework.h"

namespace judge {

Language Framework::adapted(Language row) const {
  adapt(row);
  row.name = fmt::format("{} with {}", row.name, name);
  if (!install.empty()) row.install = install;
  row.smallest.clear();  // The framework's own smallest file shows whether it works.
  return row;
}

const std::vector<Framework>& frameworks() {
  static const std::vector<Framework> all{gtest_framework(), pytest_framework(), unittest_framework(),
                                          junit_framework()};
  return all;
}

}  // namespace judge
