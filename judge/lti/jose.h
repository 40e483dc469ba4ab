#pragma once

#include "judging/result_json.h"

namespace judge {

// RSA keys as JWKs, and JSON Web Tokens. The only algorithm is RS256.

Json new_private_key();
Json public_part_of(const Json& key);
std::string signed_token(const Json& claims, const Json& private_key);

// The "kid" of its header. Throws InputError unless it is a token that is signed with RS256.
std::string key_id_of(const std::string& token);
// Throws InputError unless this key has signed it.
Json verified_claims(const std::string& token, const Json& key);

// What a platform sends may have any shape. These give null, or an empty text, for what is absent or of another type.
const Json& part_of(const Json& object, const std::string& key);
std::string text_of(const Json& object, const std::string& key);
Strings texts_of(const Json& object, const std::string& key);  // A list of texts, or one.

}  // namespace judge
