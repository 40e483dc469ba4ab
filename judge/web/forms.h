#pragma once

#include "web/request_context.h"

namespace judge {

// One key of a YAML file as a field of a form.
struct KeyField {
  std::string key;  // As in "late/per_day". It is also the field's name.
  std::string label;
  std::string example;
  Headers choices;  // Values and their labels. The first value is empty, for the default.
};

// For the partial template "key_fields". What a refused form has sent is shown in place of what is stored.
Json fields_view(const std::vector<KeyField>& fields, const Json& keys, const HttpRequest& request);
// An emptied field removes its key.
void read_fields(const std::vector<KeyField>& fields, Json& keys, const HttpRequest& request);

// The rows of a table in a form, whose fields are called NAME.ROW.COLUMN. Only one whose first cell is filled counts.
using FormRows = std::vector<Strings>;
FormRows read_rows(const std::string& name, std::size_t columns, const HttpRequest& request);
// For the partial template "key_rows", with empty rows to add to.
Json rows_view(const std::string& name, const Strings& labels, FormRows rows, const HttpRequest& request);

// Throws HttpError if the keys are no longer those that the form was drawn from.
void require_unchanged(const Json& keys, const HttpRequest& request);
inline Digest version_of_keys(const Json& keys) { return digest_of(dump(keys)); }

// A form is sent to its page's own address. If it is refused, that page is drawn again with the reason.
using PageWithError = std::function<HttpResponse(const std::string& error)>;
HttpResponse or_page_again(const std::function<HttpResponse()>& action, const PageWithError& page);
// One line, without spaces around it.
std::string typed_line(const HttpRequest& request, std::string_view field);
// For the Changes page.
void record_setup(const RequestContext& context, const std::string& course, const std::string& what);

}  // namespace judge
