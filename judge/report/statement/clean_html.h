#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

struct CleanHtml {
  std::string text;
  bool has_samples = false;  // As Code Jam's statements do.
};

// The URL for the figure or the attachment that a statement calls by this name; nothing if there is none.
using FileFinder = std::function<std::optional<std::string>(const std::string& name)>;

// The body of `html`, written anew from plain elements alone. It has no script, style, form, frame or title.
CleanHtml clean_html(std::string_view html, const FileFinder& find_figure, const FileFinder& find_attachment = {});

std::string escaped_html(std::string_view text);

}  // namespace judge
