#include "web/forms.h"

#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr std::size_t spare_rows = 2;

std::string text_at(const Json& keys, const KeyField& field) {
  const Json::json_pointer place("/" + field.key);
  const Json value = keys.contains(place) ? keys.at(place) : Json();
  Strings words;
  for (const auto& part : value.items())
    words.push_back(value.is_object() ? part.key() : part.value().get<std::string>());
  return join(words, " ");
}

}  // namespace

Json fields_view(const std::vector<KeyField>& fields, const Json& keys, const HttpRequest& request) {
  Json view = Json::array();
  for (const KeyField& field : fields) {
    const std::string value = request.field("do") == "save" ? request.field(field.key) : text_at(keys, field);
    Json& shown = view.emplace_back(Json{{"key", field.key},
                                         {"label", field.label},
                                         {"example", field.example},
                                         {"value", value},
                                         {"has_choices", !field.choices.empty()}});
    Headers choices = field.choices;
    if (!choices.empty() && std::ranges::count(choices, value, &Headers::value_type::first) == 0)
      choices.emplace_back(value, value);
    for (const auto& [choice, label] : choices)
      shown["choices"].push_back({{"choice", choice}, {"says", label}, {"chosen", choice == value}});
  }
  return view;
}

void read_fields(const std::vector<KeyField>& fields, Json& keys, const HttpRequest& request) {
  for (const KeyField& field : fields) {
    const std::string value = typed_line(request, field.key);
    if (!request.fields.contains(field.key) || value == text_at(keys, field)) continue;
    const Json::json_pointer place("/" + field.key);
    keys[place] = value;
    // NOLINTNEXTLINE(readability-container-size-empty): Json::empty() is false for any text.
    for (Json::json_pointer at = place; !at.empty() && (keys[at] == "" || keys[at].empty()); at = at.parent_pointer())
      keys[at.parent_pointer()].erase(at.back());
  }
}

FormRows read_rows(const std::string& name, std::size_t columns, const HttpRequest& request) {
  FormRows rows;
  for (std::size_t row = 0; request.fields.contains(fmt::format("{}.{}.0", name, row)); ++row) {
    Strings cells;
    for (std::size_t column = 0; column < columns; ++column)
      cells.push_back(typed_line(request, fmt::format("{}.{}.{}", name, row, column)));
    if (!cells.front().empty()) rows.push_back(cells);
  }
  return rows;
}

Json rows_view(const std::string& name, const Strings& labels, FormRows rows, const HttpRequest& request) {
  if (request.field("do") == "save") rows = read_rows(name, labels.size(), request);
  rows.resize(rows.size() + spare_rows, Strings(labels.size()));
  Json view = Json::array();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    Json& cells = view.emplace_back()["cells"];
    for (std::size_t column = 0; column < labels.size(); ++column)
      cells.push_back({{"key", fmt::format("{}.{}.{}", name, row, column)},
                       {"label", labels[column]},
                       {"value", rows[row][column]}});
  }
  return {{"rows", view}};
}

void require_unchanged(const Json& keys, const HttpRequest& request) {
  if (request.field("seen") != version_of_keys(keys))
    throw HttpError(Status::conflict, "this has been changed since you opened the page, so nothing was saved",
                    "open the page in another tab to compare, or save again to keep what is below");
}

HttpResponse or_page_again(const std::function<HttpResponse()>& action, const PageWithError& page) {
  const auto again = [&](const Error& error, Status status) {
    HttpResponse response = page(error.what());
    response.status = status;
    return response;
  };
  try {
    return action();
  } catch (const InputError& error) {
    return again(error, Status::bad_request);
  } catch (const HttpError& error) {
    return again(error, error.status);
  }
}

std::string typed_line(const HttpRequest& request, std::string_view field) {
  constexpr std::size_t longest = 2000;
  return printable_line(clipped(trim(request.field(field)), longest));
}

void record_setup(const RequestContext& context, const std::string& course, const std::string& what) {
  context.database().write([&] {
    add_change(context.database(),
               {.author = context.caller->login, .kind = Change::Kind::setup, .value = what, .course = course});
  });
}

}  // namespace judge
