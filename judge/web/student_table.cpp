#include "web/student_table.h"

#include "base/text/unicode.h"
#include "gradebook/search.h"
#include "report/html.h"

namespace judge {
namespace {

constexpr const char* unmarked_choice = "not marked";

Json choices(const std::set<std::string>& values, const std::string& chosen) {
  Json all = Json::array();
  for (const std::string& value : values) {
    if (!value.empty()) all.push_back({{"value", value}, {"chosen", value == chosen}});
  }
  return all;
}

}  // namespace

void StudentTable::add(Row row) {
  ++all_;
  Strings verdicts;
  for (const Cell& cell : row.cells) verdicts.push_back(cell.verdict);
  sections_.insert(row.section);
  verdicts_.insert(verdicts.begin(), verdicts.end());
  const HttpRequest& request = context_.request;
  const std::string section = request.field("section");
  const std::string show = request.field("show");
  const bool is_shown = show.empty() || (show == unmarked_choice ? row.is_unmarked : has(verdicts, show));
  if (is_shown && (section.empty() || section == row.section) &&
      (request.field("search").empty() ||
       Searchable({row.name, row.id, join(row.notes, " ")}, verdicts).matches(request.field("search"))))
    rows_.push_back(std::move(row));
}

// By "name", "id", "section", "total" or a column's place, and downwards after a minus sign.
void StudentTable::sort() {
  const std::string asked = context_.request.field("sort");
  const std::string key = asked.substr(asked.starts_with('-') ? 1 : 0);
  const std::size_t column = parse_number<std::size_t>(key).value_or(columns_.size());
  std::multimap<std::pair<std::optional<double>, std::string>, Row> sorted;
  for (Row& row : rows_) {
    const std::optional<double> points =
        column < columns_.size() ? row.cells[column].points : (key == "total" ? row.total : std::nullopt);
    const std::string text = key == "name" ? row.name : (key == "id" ? row.id : (key == "section" ? row.section : ""));
    sorted.emplace(std::pair(points, without_accents(text)), std::move(row));
  }
  rows_.clear();
  for (auto& entry : sorted) rows_.push_back(std::move(entry.second));
  if (asked.starts_with('-')) std::ranges::reverse(rows_);
}

Json StudentTable::heading(const std::string& key, const std::string& label) const {
  const HttpRequest& request = context_.request;
  const std::string asked = request.field("sort");
  std::string query = "sort=" + (asked == key ? "-" + key : key);
  for (const char* kept : {"search", "section", "show"})
    query += fmt::format("&{}={}", kept, percent_encoded(request.field(kept)));
  return {{"label", label},
          {"query", query},
          {"is_number", key == "total" || is_digit(key.front())},
          {"order", asked == key ? "ascending" : (asked == "-" + key ? "descending" : "")}};
}

Json StudentTable::view() {
  sort();
  sections_.erase("");
  verdicts_.insert(unmarked_choice);
  const HttpRequest& request = context_.request;
  Json view{{"search", request.field("search")},
            {"sort", request.field("sort")},
            {"has_sections", !sections_.empty()},
            {"sections", choices(sections_, request.field("section"))},
            {"shows", choices(verdicts_, request.field("show"))},
            {"shown", rows_.size() < all_ ? fmt::format("{} of {} are shown.", rows_.size(), all_) : ""},
            {"headings", {heading("name", "Name"), heading("id", "Id")}}};
  if (!sections_.empty()) view["headings"].push_back(heading("section", "Section"));
  for (std::size_t i = 0; i < columns_.size(); ++i)
    view["headings"].push_back(heading(std::to_string(i), fmt::format("{} ({})", columns_[i][0], columns_[i][1])));
  view["headings"].push_back(heading("total", "Total"));
  std::string html;
  const auto address = [this](const std::string& link) { return link.empty() ? "" : context_.base() + link; };
  for (const Row& row : rows_) {
    Json shown{{"name", row.name.empty() ? row.id : row.name},
               {"id", row.id},
               {"page", address(row.link)},
               {"has_sections", !sections_.empty()},
               {"section", row.section},
               {"total", points_text(row.total)},
               {"notes", join(row.notes, "; ")}};
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const Cell& cell = row.cells[i];
      shown["cells"].push_back({{"points", points_text(cell.points)},
                                {"code", cell.verdict},
                                {"column", columns_[i][0]},
                                {"link", address(cell.link)}});
    }
    html += render_page("gradebook_row", shown);
  }
  view["rows"] = std::move(html);
  return view;
}

}  // namespace judge
