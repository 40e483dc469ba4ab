#include "base/store/hash.h"

// The 1.1.1 interface needs no start-up; OpenSSL 3's loads its providers first, which takes milliseconds.
#include <openssl/sha.h>

namespace judge {
namespace {

Digest finish_digest(SHA256_CTX& context) {
  unsigned char raw[SHA256_DIGEST_LENGTH];
  SHA256_Final(raw, &context);
  constexpr std::string_view digits = "0123456789abcdef";
  Digest hex;
  for (const unsigned char byte : raw) hex += {digits[byte >> 4U], digits[byte & 15U]};
  return hex;
}

}  // namespace

Digest digest_of(std::string_view content) {
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, content.data(), content.size());
  return finish_digest(context);
}

Digest digest_of(const Fd& file) {
  SHA256_CTX context;
  SHA256_Init(&context);
  file.each_piece([&](std::string_view piece) { return SHA256_Update(&context, piece.data(), piece.size()) == 1; });
  return finish_digest(context);
}

void Hasher::add_text(std::string_view text) { fields_.append(std::to_string(text.size())).append(":").append(text); }

}  // namespace judge
