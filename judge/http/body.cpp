#include "http/body.h"

#include <microhttpd.h>

#include "base/os/temp.h"
#include "http/late_library.h"

namespace judge {
namespace {

constexpr Bytes largest_held_body = kibibytes(16);

struct FormPart {
  std::string name;
  std::optional<std::string> file_name;
  std::string content;
};

struct Form {
  std::size_t most_parts = 0;
  std::vector<FormPart> parts;
};

MHD_Result add_form_piece(void* into, MHD_ValueKind /*kind*/, const char* name, const char* file, const char* /*type*/,
                          const char* /*encoding*/, const char* data, std::uint64_t offset, std::size_t size) {
  auto& [most_parts, parts] = *static_cast<Form*>(into);
  FormPart part{name == nullptr ? "" : name, file == nullptr ? std::nullopt : std::optional<std::string>(file)};
  // The first piece of a part may be empty, and then the second is at offset 0 too.
  const bool goes_on = !parts.empty() && parts.back().content.size() == offset && parts.back().name == part.name &&
                       parts.back().file_name == part.file_name;
  if (!goes_on) parts.push_back(std::move(part));
  if (size > 0) parts.back().content.append(data, size);
  return parts.size() <= most_parts ? MHD_YES : MHD_NO;
}

}  // namespace

void RequestBody::add(std::string_view piece) {
  if (!spooled_ && held_.size() + piece.size() > largest_held_body.size()) {
    spooled_ = unnamed_file();
    spooled_.write(std::exchange(held_, {}));
  }
  if (spooled_) return spooled_.write(piece);
  held_ += piece;
}

void RequestBody::read_form(MHD_Connection* connection, HttpRequest& request, std::size_t most_parts) const {
  const std::string body = spooled_ ? spooled_.content() : held_;
  if (body.empty()) return;
  Form form{most_parts};
  MHD_PostProcessor* reader = JUDGE_MHD(create_post_processor)(connection, kibibytes(64).size(), add_form_piece, &form);
  const bool is_read = reader != nullptr && JUDGE_MHD(post_process)(reader, body.data(), body.size()) == MHD_YES;
  if (reader == nullptr || JUDGE_MHD(destroy_post_processor)(reader) != MHD_YES || !is_read)
    throw HttpError(
        Status::bad_request, {"the request is not a whole form of at most {} parts", most_parts},
        R"(send multipart/form-data, with a boundary of several characters and each file in a field called "file")");
  for (FormPart& part : form.parts) {
    if (!part.file_name && (part.name.empty() || part.name == "file") && !part.content.empty())
      throw HttpError(Status::bad_request, "a file has no name", R"(send it with filename="NAME", in quotes)");
    if (!part.file_name) {
      request.fields[part.name] = replace_all(part.content, "\r\n", "\n");  // A browser sends each line feed so.
    } else if (!part.file_name->empty() || !part.content.empty()) {  // A browser sends an empty part if none is chosen.
      request.files.push_back({std::move(*part.file_name), std::move(part.content)});
    }
  }
}

}  // namespace judge
