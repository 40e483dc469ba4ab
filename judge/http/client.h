#pragma once

#include "base/units.h"
#include "http/message.h"

namespace judge {

struct HttpCall {
  std::string url;
  Strings headers;  // Each as "Name: value".
  // With any of these it is the POST of a form.
  std::vector<NamedFile> files;
  HttpRequest::Values fields;
  std::optional<std::string> body;  // With this it is a POST of the type that `headers` give.
  std::chrono::seconds longest = std::chrono::minutes(5);
  Bytes largest_answer = mebibytes(1024);
};

// Follows no redirection. Throws a Fault if there is no answer.
HttpResponse http_call(const HttpCall& call);

// The scheme, host and port of an address, as in "https://example.edu:8443". Empty unless it is http or https.
std::string origin_of(const std::string& url);
// As the query of an address, or the body of a plain form.
std::string query_text(const Headers& fields);

}  // namespace judge
