#pragma once

#include <string_view>
#include <vector>

#include "http/message.h"
#include "web/permissions.h"

namespace judge {

struct RequestContext;

struct Route {
  std::string_view method;
  std::string_view path;  // A part in capitals is a blank.
  Permission permission;
  HttpResponse (*handle)(RequestContext&);
};

const std::vector<Route>& routes();
// Fills the context's parts. Throws HttpError if there is none.
const Route& route_for(RequestContext& context);

}  // namespace judge
