#pragma once

// A caller is known by a link's token as a bearer token; and on the pages also by the header of a trusted proxy, or by
// the cookie that signing in leaves. A browser sends those two by itself, so the API takes neither.

#include "web/request_context.h"

namespace judge {

// Sets the context's caller. Throws HttpError if there is none.
void identify(RequestContext& context);
// The same for each request of one person, and empty for a stranger. It only reads.
std::string caller_key(const RequestContext& context);
bool is_from_staff(const RequestContext& context);  // So does this.
// Empty unless the request has a worker's token.
std::string calling_worker(const RequestContext& context);
inline bool is_in_frame(const HttpRequest& request) { return request.header("sec-fetch-dest").ends_with("frame"); }
// Signs in somebody whom a platform has launched: by a cookie, or in a frame by the address.
HttpResponse launched_to(const RequestContext& context, const std::string& path, const Person& person,
                         const Scope& scope);
bool comes_from_our_pages(const RequestContext& context);
HttpError not_signed_in(const RequestContext& context);

// The student whom the proxy's id names, who is added if they are new. Nothing if no class takes them.
std::optional<Person> vouched_student(const RequestContext& context, const std::string& login);
bool is_on_shared_computer(const RequestContext& context);
// Has the browser come back to this page once it has signed in.
void remember_page(const RequestContext& context, HttpResponse& response);

// Throws HttpError if another site may have made the browser send this.
void require_own_form(const RequestContext& context);

HttpResponse get_signin(RequestContext& context);
HttpResponse post_signin(RequestContext& context);
HttpResponse post_signout(RequestContext& context);
HttpResponse post_shared(RequestContext& context);

}  // namespace judge
