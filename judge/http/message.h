#pragma once

#include <map>
#include <optional>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text/strings.h"

namespace judge {

enum class Status {
  ok = 200,
  accepted = 202,
  found = 302,
  see_other = 303,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  wrong_method = 405,
  conflict = 409,
  too_large = 413,
  too_many = 429,
  unavailable = 503,
};

struct HttpRequest {
  using Values = std::map<std::string, std::string, std::less<>>;

  std::string method;
  std::string path;
  std::string peer;  // Its address; empty on a Unix socket.
  Values headers;    // By their names in lower case. The values of a repeated one are joined by a line feed.
  Values fields;     // Of the query, and then of a form.
  std::vector<NamedFile> files;      // A form's, as its sender names them.
  std::chrono::sys_seconds arrived;  // Of its last byte.

  [[nodiscard]] std::string header(std::string_view name) const { return value_in(headers, name); }
  // libmicrohttpd 1.0 gives up on all the cookies if another site's has a comma in it.
  [[nodiscard]] std::string cookie(const std::string& name) const {
    const std::string all = replace_all(header("cookie"), "\n", ";");
    for (const std::string_view pair : split(all, ';')) {
      if (trim(pair).starts_with(name + "=")) return std::string(trim(pair).substr(name.size() + 1));
    }
    return {};
  }
  [[nodiscard]] std::string field(std::string_view name) const { return value_in(fields, name); }

 private:
  static std::string value_in(const Values& values, std::string_view name) {
    const auto found = values.find(name);
    return found == values.end() ? "" : found->second;
  }
};

using Headers = std::vector<std::pair<std::string, std::string>>;

struct HttpResponse {
  Status status = Status::ok;
  std::string type = "text/html; charset=utf-8";
  std::string body;
  Headers headers;

  // For an answer that we were given, whose names are in lower case.
  [[nodiscard]] std::string header(std::string_view name) const {
    Strings values;
    for (const auto& [own, value] : headers) {
      if (own == name) values.push_back(value);
    }
    return join(values, ",");
  }
};

// A request that is refused. Its message is for whoever sent it.
class HttpError : public Error {
 public:
  HttpError(Status with, Message message, Message cure = {}, std::chrono::seconds wait = {})
      : Error(nowhere, std::move(message), std::move(cure)), status(with), retry_after(wait) {}

  Status status;
  std::chrono::seconds retry_after;
};

// For one part of a path, or a value in a query.
inline std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text)
    encoded += is_name_char(c) || c == '-' || c == '.' ? std::string(1, c)
                                                       : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return encoded;
}

}  // namespace judge
