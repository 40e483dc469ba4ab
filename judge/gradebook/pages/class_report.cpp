#include <numeric>

#include <set>
#include "gradebook/mistakes.h"
#include "gradebook/pages/pages.h"
#include "gradebook/search.h"
#include "report/html.h"
#include "report/listing.h"

namespace judge {
namespace {

constexpr std::size_t most_hard_tests = 20;
constexpr std::size_t most_mistakes = 12;

template <typename Map, typename Size>
std::vector<const typename Map::value_type*> largest_first(const Map& map, std::size_t most, Size size) {
  std::vector<const typename Map::value_type*> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) entries.push_back(&entry);
  std::ranges::stable_sort(entries, std::greater(), [&](const auto* entry) { return size(entry->second); });
  entries.resize(std::min(entries.size(), most));
  return entries;
}

void add_distribution(const Gradebook& book, Json& view) {
  constexpr double tallest_rem = 9;
  std::vector<double> totals;
  std::array<std::size_t, 11> bins{};
  std::size_t students = 0;
  std::size_t results = 0;
  std::size_t accepted = 0;
  for (const StudentRow& student : book.students) {
    if (student.has_left) continue;
    ++students;
    for (const ProblemGrade& grade : student.marks) {
      results += grade.result ? 1 : 0;
      accepted += grade.result && grade.result->verdict == Verdict::AC ? 1 : 0;
    }
    if (const std::optional<double> total = student.total()) totals.push_back(*total);
  }
  std::ranges::sort(totals);
  for (const double total : totals)
    ++bins.at(static_cast<std::size_t>(std::min(total * 10 / std::max(book.total_points(), 1e-9) + 1e-9, 10.0)));
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const double height =
        tallest_rem * static_cast<double>(bins.at(i)) / std::max(static_cast<double>(std::ranges::max(bins)), 1.0);
    view["bins"].push_back({{"from", i * 10}, {"count", bins.at(i)}, {"height", decimal(height)}});
  }
  const auto figure = [&](const std::string& label, const std::string& value) {
    view["figures"].push_back({{"label", label}, {"value", value}});
  };
  figure("students", std::to_string(students));
  figure("submissions accepted", fmt::format("{} of {}", accepted, results));
  if (totals.empty()) return;
  figure("median, of " + points_text(book.total_points()),
         points_text((totals[totals.size() / 2] + totals[(totals.size() - 1) / 2]) / 2));
  figure("mean", points_text(std::accumulate(totals.begin(), totals.end(), 0.0) / static_cast<double>(totals.size())));
}

Json hardest_tests(const Gradebook& book) {
  struct Tally {
    std::size_t failed = 0;
    std::map<std::int64_t, std::size_t> first_wrong;
  };
  std::map<std::pair<std::string, std::string>, Tally> tallies;
  for (const Result* result : book.results()) {
    for (const TestResult& test : result->tests) {
      if (test.verdict == Verdict::AC) continue;
      Tally& tally = tallies[{result->problem, test.name}];
      ++tally.failed;
      if (test.cases && test.cases->first_wrong) ++tally.first_wrong[*test.cases->first_wrong];
    }
  }
  Json rows = Json::array();
  for (const auto* entry : largest_first(tallies, most_hard_tests, [](const Tally& tally) { return tally.failed; })) {
    const auto worst = largest_first(entry->second.first_wrong, 1, std::identity());
    const std::string case_text =
        worst.empty() ? ""
                      : fmt::format("case {} ({})", worst.front()->first, counted(worst.front()->second, "student"));
    rows.push_back({{"problem", entry->first.first},
                    {"test", entry->first.second},
                    {"count", entry->second.failed},
                    {"case", case_text}});
  }
  return rows;
}

Json student_link(const Gradebook& book, std::size_t index) {
  return {{"index", index}, {"name", book.students[index].shown_name()}};
}

Json shared_mistakes(const Gradebook& book) {
  std::map<Digest, std::vector<std::pair<std::size_t, const Result*>>> groups;
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    for (const ProblemGrade& mark : book.students[i].marks) {
      if (const auto mistake = mark.result && !book.students[i].has_left ? Mistake::of(*mark.result) : std::nullopt)
        groups[mistake->key()].emplace_back(i, &*mark.result);
    }
  }
  Json rows = Json::array();
  for (const auto* group : largest_first(groups, most_mistakes, [](const auto& members) { return members.size(); })) {
    const Result& first = *group->second.front().second;
    const Mistake mistake = *Mistake::of(first);
    Json row{{"problem", mistake.problem},
             {"count", counted(group->second.size(), "student")},
             {"what", mistake.title()},
             {"code", code_of(first.verdict)},
             {"key", group->first}};
    if (mistake.kind == Mistake::Kind::failing_input) {
      const auto prints_the_same = [&](const auto& member) {
        return member.second->counterexample->got == first.counterexample->got;
      };
      row["failing"] = failing_input_view(*first.counterexample);
      row["failing"]["differs_by_student"] = !std::ranges::all_of(group->second, prints_the_same);
    }
    for (const auto& member : group->second) row["who"].push_back(student_link(book, member.first));
    rows.push_back(std::move(row));
  }
  return rows;
}

std::string identical_sources_html(const Gradebook& book) {
  std::map<std::pair<std::size_t, Digest>, std::vector<std::size_t>> groups;
  for (std::size_t student = 0; student < book.students.size(); ++student) {
    for (std::size_t problem = 0; problem < book.problems.size(); ++problem) {
      const Source& source = book.students[student].marks[problem].source;
      std::multiset<std::string_view> texts;
      for (const NamedFile& file : source.files) {
        if (!has(source.data, file.name)) texts.insert(trim(file.content));
      }
      if (!texts.empty()) groups[{problem, key_for(texts)}].push_back(student);
    }
  }
  std::string html;
  for (const auto& [key, students] : groups) {
    const std::string& team = book.students[students.front()].group;
    const auto is_in_it = [&](std::size_t student) { return !team.empty() && book.students[student].group == team; };
    if (students.size() < 2 || std::ranges::all_of(students, is_in_it)) continue;
    Json twins{{"problem", book.problems[key.first].id}};
    for (const std::size_t student : students) twins["who"].push_back(student_link(book, student));
    html += render_page("class_twins", twins);
  }
  return html;
}

Json table_row(const Gradebook& book, std::size_t index) {
  const StudentRow& student = book.students[index];
  Json row{{"index", index},
           {"name", student.shown_name()},
           {"id", student.id},
           {"total", points_text(student.total())},
           {"notes", book.notes_of(student)}};
  const std::vector<ProblemColumn> columns = book.columns();
  const std::vector<std::optional<double>> points = student.points();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    row["cells"].push_back({{"points", points_text(points[i])}, {"column", columns[i].id}, {"code", ""}});
    if (i < student.marks.size())
      row["cells"].back()["code"] = student.marks[i].result ? code_of(student.marks[i].result->verdict) : "none";
  }
  Strings verdicts;
  for (const ProblemGrade& mark : student.marks)
    verdicts.emplace_back(mark.result ? code_of(mark.result->verdict) : "none");
  row["search"] = Searchable({student.name, student.id, book.notes_of(student)}, verdicts).text;
  return row;
}

}  // namespace

void write_class_report(const Sink& sink, const Gradebook& book, const std::string& page, Json view) {
  view.update({{"title", book.name},
               {"hardest", hardest_tests(book)},
               {"mistakes", shared_mistakes(book)},
               {"attention", Json::array()}});
  add_distribution(book, view);
  for (const std::string& notice : book.notices) view["attention"].push_back({{"reason", notice}});
  for (const Attention& item : book.all_attention()) {
    view["attention"].push_back(
        {{"file", item.file}, {"student", item.student}, {"reason", item.reason}, {"suggestion", item.suggestion}});
  }
  view["has_attention"] = !view["attention"].empty();
  view["has_mistakes"] = !view["mistakes"].empty();
  view["similar"] = similar_view(book);
  view["twins"] = identical_sources_html(book);
  for (const ProblemColumn& problem : book.columns())
    view["columns"].push_back(fmt::format("{} ({})", problem.id, points_text(problem.points)));
  view["columns"].push_back("Total");
  std::string rows;  // One by one, as a template's data takes many times the room of its text.
  for (std::size_t i = 0; i < book.students.size(); ++i) rows += render_page("class_row", table_row(book, i));
  view["rows"] = std::move(rows);
  sink(render_page(page, view));
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    sink(fmt::format("<script type=\"text/plain\" id=\"student-{}\">{}</script>\n", i,
                     render_page("student", student_view(book, book.students[i], std::nullopt))));
  }
  if (page == "class") sink("<script>" + with_language_modes() + "</script>\n");
}

}  // namespace judge
