#include "base/formats/data_url.h"

#include <fmt/core.h>
#include <openssl/evp.h>

namespace judge {

std::string data_url(std::string_view media_type, std::string_view content) {
  std::string encoded((content.size() + 2) / 3 * 4, '\0');
  ::EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                    reinterpret_cast<const unsigned char*>(content.data()), static_cast<int>(content.size()));
  return fmt::format("data:{};base64,{}", media_type, encoded);
}

}  // namespace judge
