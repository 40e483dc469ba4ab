#include "report/console.h"

#include "base/error.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

std::size_t width_without_colour(std::string_view cell) {
  std::size_t width = 0;
  for (std::size_t escape = 0; (escape = cell.find('\x1b')) != std::string_view::npos;
       cell.remove_prefix(cell.find('m', escape) + 1)) {
    width += display_width(cell.substr(0, escape));
  }
  return width + display_width(cell);
}

}  // namespace

std::string Palette::paint(std::string_view colour, std::string_view text) const {
  return coloured_ ? fmt::format("\x1b[{}m{}\x1b[0m", colour, printable_line(text)) : printable_line(text);
}

std::string Palette::as(Verdict verdict, std::string_view text) const {
  if (verdict == Verdict::AC) return good(text);
  return verdict == Verdict::WA || verdict == Verdict::JE ? bad(text) : doubtful(text);
}

std::string table(const std::vector<Strings>& rows, std::string_view alignment, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const Strings& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_without_colour(row[i]));
  }
  std::string text;
  for (const Strings& row : rows) {
    text += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - width_without_colour(row[i]), ' ');
      text += (alignment[std::min(i, alignment.size() - 1)] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string indented(std::string_view text, std::string_view indent) {
  std::string lines;
  for (const std::string_view line : lines_of(text))
    lines.append(line.empty() ? "" : indent).append(printable(line)).append("\n");
  return lines;
}

}  // namespace judge
