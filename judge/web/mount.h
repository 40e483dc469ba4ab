#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

// What may stand between the site's base and a route. Every link of the page then starts with it too.
//
//   /in/TOKEN   A sign-in inside a platform's frame, where a browser may send no cookie.
//   /as/WHO     A teacher looks at the pages as one of their students would.
struct Mount {
  static Mount of(std::string_view path);
  static std::string viewing(const std::string& course, const std::string& student);

  std::string in_frame;  // The first part, or empty.
  std::string prefix;    // Both.
  std::string token;
  std::optional<std::string> viewed_course;
  std::string viewed_student;  // Empty: one who has done nothing yet.
};

}  // namespace judge
