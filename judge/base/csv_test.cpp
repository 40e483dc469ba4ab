#include "base/csv.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Csv, NoCellCanRunAsAFormula) {
  EXPECT_EQ(csv_line({"=1+1", " @a", "＋x", "a;=b", "-2.5", "-", "x\n=y"}),
            "\"'=1+1\",\"' @a\",\"'＋x\",\"a;=b\",-2.5,-,x =y\n");
}

}  // namespace
}  // namespace judge
