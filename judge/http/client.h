#pragma once

#include "http/message.h"

namespace judge {

struct HttpCall {
  std::string url;
  Strings headers;  // Each as "Name: value".
  // With any of these it is the POST of a form.
  std::vector<NamedFile> files;
  HttpRequest::Values fields;
};

// Follows no redirection. Throws a Fault if there is no answer.
HttpResponse http_call(const HttpCall& call);

}  // namespace judge
