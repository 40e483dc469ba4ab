#include "web/mount.h"

#include <fmt/format.h>

#include "base/text/strings.h"

namespace judge {
namespace {

// Takes `start` and the plain word after it off the path, and returns that word.
std::string take_word(std::string_view& path, std::string_view start) {
  const std::string_view word =
      path.starts_with(start) ? path.substr(start.size(), path.find('/', start.size()) - start.size()) : "";
  if (word.empty() || !std::ranges::all_of(word, is_name_char)) return "";
  path.remove_prefix(start.size() + word.size());
  return std::string(word);
}

std::string from_hexadecimal(std::string_view digits) {
  std::string text;
  for (; digits.size() >= 2; digits.remove_prefix(2)) {
    unsigned char byte = 0;
    std::from_chars(digits.data(), digits.data() + 2, byte, 16);
    text += static_cast<char>(byte);
  }
  return text;
}

}  // namespace

Mount Mount::of(std::string_view path) {
  Mount mount{.token = take_word(path, "/in/")};
  if (!mount.token.empty()) mount.prefix = mount.in_frame = "/in/" + mount.token;
  if (const std::string word = take_word(path, "/as/"); !word.empty()) {
    const std::string who = from_hexadecimal(word);
    mount.prefix += "/as/" + word;
    mount.viewed_course = who.substr(0, who.find('\n'));
    mount.viewed_student = who.substr(who.find('\n') + 1);
  }
  return mount;
}

// In hexadecimal, as an id may hold a slash.
std::string Mount::viewing(const std::string& course, const std::string& student) {
  std::string prefix = "/as/";
  const std::string both = course + "\n" + student;
  for (const char c : both) prefix += fmt::format("{:02x}", static_cast<unsigned char>(c));
  return prefix;
}

}  // namespace judge
