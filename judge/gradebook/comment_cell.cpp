#include "gradebook/comment_cell.h"

#include <regex>
#include "base/store/hash.h"
#include "base/text/unicode.h"
#include "report/statement/clean_html.h"

namespace judge {
namespace {

constexpr std::string_view opening = "Automatic feedback:";
constexpr std::size_t longest_comment = 8000;  // Spreadsheets cut a cell at 32767 characters.

// Where earlier feedback lies in a comment.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;
};

// Its last line, with a code that shows whether it has been edited. Moodle's plain text keeps only the letters and
// digits as they were.
std::string closing_for(std::string_view feedback) {
  return fmt::format("End of automatic feedback ({}).", digest_of(folded(feedback)).substr(0, 6));
}

// Feedback with no closing line can be told only by its being the same as today's, apart from its measurements.
std::optional<std::size_t> length_of_same(std::string_view text, std::string_view feedback) {
  std::size_t at = 0;
  const std::size_t last_letter = std::find_if(feedback.rbegin(), feedback.rend(), is_letter).base() - feedback.begin();
  for (std::size_t i = 0; i < feedback.size(); ++i) {
    const auto counts = [&](char c) { return i < last_letter ? is_letter(c) : !is_space(c); };
    if (!counts(feedback[i])) continue;
    while (at < text.size() && !counts(text[at])) ++at;
    if (at == text.size() || text[at++] != feedback[i]) return std::nullopt;
  }
  return at;
}

std::optional<Span> feedback_in_text(std::string_view text, std::string_view feedback) {
  constexpr std::size_t most_tried = 20;
  const std::size_t closing = text.rfind(closing_for("").substr(0, closing_for("").find('(')));
  std::size_t at = text.find(opening);
  for (std::size_t tried = 0; at != std::string_view::npos && tried < most_tried; ++tried) {
    const std::size_t body = at + opening.size();
    if (closing != std::string_view::npos && closing >= body) {
      const std::string wanted = closing_for(text.substr(body, closing - body));
      if (text.substr(closing).starts_with(wanted)) return Span{at, closing + wanted.size()};
    } else if (const auto length = length_of_same(text.substr(body), feedback)) {
      return Span{at, body + *length};
    }
    at = text.find(opening, body);
  }
  return std::nullopt;
}

std::optional<Span> feedback_in_html(std::string_view html) {
  const std::size_t start = html.find(fmt::format("<p>{}</p><pre>", opening));
  const std::size_t end = html.find("</pre>", start);
  if (end == std::string_view::npos) return std::nullopt;
  return Span{start, end + std::string_view("</pre>").size()};
}

std::string with_breaks(std::string_view text) { return replace_all(escaped_html(text), "\n", "<br>"); }

}  // namespace

std::string with_feedback(const std::string& standing, Platform platform, std::string_view feedback) {
  const std::string ours = clipped(trim(feedback), longest_comment);
  // Moodle's worksheet gives a comment as plain text, with this one entity left in it, and imports it as HTML.
  const bool is_text = platform == Platform::moodle;
  const std::string given = is_text ? replace_all(standing, "&apos;", "'") : standing;
  const Span earlier =
      (is_text ? feedback_in_text(given, ours) : feedback_in_html(given)).value_or(Span{given.size(), given.size()});
  const auto kept = [&](std::string_view part) {
    return is_text && !trim(part).empty() ? "<p>" + with_breaks(trim(part)) + "</p>" : std::string(trim(part));
  };
  return fmt::format("{}<p>{}</p><pre>{}</pre>{}{}", kept(given.substr(0, earlier.start)), opening, with_breaks(ours),
                     is_text ? "<p>" + closing_for(ours) + "</p>" : "", kept(given.substr(earlier.end)));
}

std::optional<double> total_in_feedback(std::string_view comment) {
  static const std::regex total(R"(: (\d{1,9}(\.\d{1,9})?) of [\d.]{1,20} points)");
  constexpr std::size_t longest_title = 1000;
  const std::string title(comment.substr(std::min(comment.rfind(opening), comment.size()), longest_title));
  std::smatch found;
  return std::regex_search(title, found, total) ? parse_number<double>(found.str(1)) : std::nullopt;
}

}  // namespace judge
