#include "course/line_comments.h"

#include "judging/result_json.h"

namespace judge {

std::string LineComment::target() const {
  return dump(Json::array(
      {submission, problem, note.file, note.line, note.file.empty() ? digest_of(note.text).substr(0, 16) : ""}));
}

std::vector<LineComment> line_comments_in(const StandingChanges& standing) {
  std::vector<LineComment> comments;
  for (const auto& [key, change] : standing) {
    if (change.kind != Change::Kind::line_comment) continue;
    const Json place = Json::parse(change.target);
    comments.push_back({place[0], place[1], {place[2], place[3], change.comment}});
  }
  std::ranges::sort(comments, {},
                    [](const LineComment& comment) { return std::tie(comment.note.file, comment.note.line); });
  return comments;
}

}  // namespace judge
