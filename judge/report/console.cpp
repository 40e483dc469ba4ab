#include "report/console.h"

#include <unistd.h>

#include "base/error.h"
#include "base/os/process.h"
#include "base/text/unicode.h"
#include "base/units.h"

namespace judge {
namespace {

bool is_capable_terminal(int descriptor) { return ::isatty(descriptor) == 1 && environment("TERM") != "dumb"; }

std::size_t width_without_colour(std::string_view cell) {
  std::size_t width = 0;
  for (std::size_t escape = 0; (escape = cell.find('\x1b')) != std::string_view::npos;
       cell.remove_prefix(cell.find('m', escape) + 1)) {
    width += display_width(cell.substr(0, escape));
  }
  return width + display_width(cell);
}

}  // namespace

void print(std::string_view text) { print_verbatim(without_workflow_commands(text)); }

void print_verbatim(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw_system_fault("write to standard output");
}

Palette Palette::for_standard_output() {
  Palette palette;
  palette.coloured_ = is_capable_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty();
  return palette;
}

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

ProgressBar::ProgressBar(std::string label, bool wanted)
    : label_(std::move(label)), visible_(wanted && is_capable_terminal(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() {
  if (drawn_ != start_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(std::size_t done, std::size_t total) {
  constexpr std::size_t width = 24;
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (!visible_ || now - drawn_ < 100ms || total == 0) return;
  drawn_ = now;
  const auto left =
      std::chrono::ceil<std::chrono::seconds>((now - start_) * (total - done) / std::max<std::size_t>(done, 1)).count();
  const std::string estimate = done == 0    ? ""
                               : left < 120 ? fmt::format(", about {} s left", left)
                                            : fmt::format(", about {} min left", left / 60);
  std::fputs(fmt::format("\r\x1b[K{} [{:<{}}] {}/{}{}", label_, std::string(done * width / total, '#'), width, done,
                         total, estimate)
                 .c_str(),
             stderr);
}

}  // namespace judge
