#include "base/text/unicode.h"
#include "gradebook/pages/pages.h"

namespace judge {
namespace {

constexpr std::size_t most_rows_printed = 200;
constexpr std::size_t most_items_printed = 40;
constexpr std::size_t widest_cell = 40;

std::string students_table(const Gradebook& book, const Palette& palette) {
  const bool named =
      std::ranges::any_of(book.students, [](const StudentRow& student) { return !student.name.empty(); });
  std::vector<Strings> rows{{palette.bold("student"), named ? palette.bold("name") : ""}};
  for (const ProblemColumn& column : book.columns()) rows.front().push_back(palette.bold(column.id));
  append(rows.front(), {palette.bold("total"), palette.bold("notes")});
  for (const StudentRow& student : book.students) {
    Strings row{clipped(printable_line(student.id), widest_cell), clipped(printable_line(student.name), widest_cell)};
    for (const ProblemGrade& mark : student.marks) {
      row.push_back(
          points_text(mark.points) + " " +
          (mark.result ? palette.as(mark.result->verdict, fmt::format("{:3}", code_of(mark.result->verdict))) : "-  "));
    }
    for (const HandMark& item : student.items) row.push_back(points_text(item.points));
    append(row, {points_text(student.total()), palette.faint(book.notes_of(student))});
    rows.push_back(std::move(row));
  }
  return table(rows, "ll" + std::string(book.columns().size() + 1, 'r') + "l");
}

std::string list_text(const std::string& heading, const Strings& items) {
  std::string text = items.empty() ? "" : "\n" + heading + "\n";
  for (std::size_t i = 0; i < std::min(items.size(), most_items_printed); ++i) text += indented(items[i], "  ");
  return items.size() > most_items_printed
             ? text + fmt::format("  and {} more, in report.html\n", items.size() - most_items_printed)
             : text;
}

}  // namespace

std::string summary_text(const Gradebook& book, const Palette& palette) {
  const std::vector<const Result*> results = book.results();
  std::string text =
      fmt::format("{}: {}, {} (from {})\n", palette.bold(book.name), counted(book.students.size(), "student"),
                  counted(results.size(), "submission"), book.platform);
  if (book.students.size() <= most_rows_printed) text += students_table(book, palette);
  Strings faults;
  for (const Result* result : results) {
    const std::string fault = result->problem + ": " + result->message;
    if (result->verdict == Verdict::JE && !has(faults, fault)) faults.push_back(fault);
  }
  const std::vector<Attention> attention = book.all_attention();
  Strings items;
  for (std::size_t i = 0; i < attention.size(); ++i) {
    const Attention& item = attention[i];
    const bool shares_suggestion = i + 1 < attention.size() && attention[i + 1].suggestion == item.suggestion;
    items.push_back(printable_line((item.student.empty() ? "" : item.student + ": ") +
                                   (item.file.empty() ? "" : item.file + ": ") + item.reason) +
                    "\n" + (shares_suggestion ? "" : indented(item.suggestion, "    ")));
  }
  return text + list_text(palette.doubtful("Note:"), book.notices) +
         list_text(
             palette.doubtful("Needs attention (to settle an item, add the lines below it to the assignment file):"),
             items) +
         list_text(palette.bad("Judge errors, whose cells are left empty:"), faults);
}

}  // namespace judge
