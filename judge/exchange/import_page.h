#pragma once

#include "exchange/import.h"

namespace judge {

// From a site's page as text. What `imported` knows already stays.
void read_page(const std::string& text, Imported& imported);

}  // namespace judge
