#pragma once

#include "http/message.h"

struct MHD_Connection;

namespace judge {

// A request's body as it arrives. A large one waits on disk, so that slow senders cannot fill the memory.
class RequestBody {
 public:
  void add(std::string_view piece);
  // Adds the fields and files of the form that it holds to the request. Throws HttpError if it is no form.
  void read_form(MHD_Connection* connection, HttpRequest& request, std::size_t most_parts) const;

 private:
  std::string held_;
  Fd spooled_;
};

}  // namespace judge
