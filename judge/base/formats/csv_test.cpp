#include "base/formats/csv.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Csv, NoCellCanRunAsAFormula) {
  EXPECT_EQ(csv_line({"=1+1", " @a", "＋x", "a;=b", "-2.5", "-", "x\n=y"}),
            "\"'=1+1\",\"' @a\",\"'＋x\",\"a;=b\",-2.5,-,x =y\n");
}

TEST(Csv, RowsKeepTheirLinesAndCellsTheirText) {
  const std::vector<CsvRow> rows =
      parse_csv("  a,\"b\n\"\"c\"\"\"\n\n , \n\"Bo\" Probe, \"x,y\" ,5\" disk,\nlast", ',', "r.csv");
  ASSERT_EQ(rows.size(), 3);
  EXPECT_THAT(rows[0].cells, ElementsAre("  a", "b\n\"c\""));
  EXPECT_THAT(rows[1].cells, ElementsAre("\"Bo\" Probe", "x,y", "5\" disk", ""));
  EXPECT_EQ(rows[1].line, 5);
  EXPECT_EQ(rows[2].line, 6);
  EXPECT_THAT(parse_csv("\t\"a\"\t\tb\n", '\t', "r.csv").at(0).cells, ElementsAre("", "a", "", "b"));
}

TEST(Csv, AnOpenQuoteIsRefusedAtItsRow) {
  EXPECT_THAT(refusal_of([] { parse_csv("a\n\"b\nc\n", ',', "r.csv"); }),
              HasSubstr("r.csv:2: a quote is never closed"));
}

}  // namespace
}  // namespace judge
