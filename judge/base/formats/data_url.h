#pragma once

#include <string>
#include <string_view>

namespace judge {

// A URL that holds `content` itself.
std::string data_url(std::string_view media_type, std::string_view content);

}  // namespace judge
