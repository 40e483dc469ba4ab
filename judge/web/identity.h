#pragma once

// A caller is known by a link's token as a bearer token; and on the pages also by the header of a trusted proxy, or by
// the cookie that signing in leaves. A browser sends those two by itself, so the API takes neither.

#include "web/visit.h"

namespace judge {

// Sets the visit's caller. Throws HttpError if there is none.
void identify(Visit& visit);
// The same for each request of one person, and empty for a stranger. It only reads.
std::string caller_key(const Visit& visit);
HttpError not_signed_in(const Visit& visit);

// Throws HttpError if another site may have made the browser send this.
void require_own_form(const Visit& visit);

HttpResponse get_signin(Visit& visit);
HttpResponse post_signin(Visit& visit);
HttpResponse post_signout(Visit& visit);

}  // namespace judge
