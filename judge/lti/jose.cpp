#include "lti/jose.h"

#include <cjose/cjose.h>

#include "base/store/hash.h"
#include "http/late_library.h"

namespace judge {
namespace {

using JoseKey = std::unique_ptr<cjose_jwk_t, bool (*)(cjose_jwk_t*)>;
using JoseToken = std::unique_ptr<cjose_jws_t, void (*)(cjose_jws_t*)>;

constexpr std::size_t key_bits = 2048;

JoseKey imported_key(const Json& key) {
  const std::string text = dump(key);
  return {JUDGE_CJOSE(jwk_import)(text.data(), text.size(), nullptr), JUDGE_CJOSE(jwk_release)};
}

std::string header_value(const JoseToken& token, const char* name) {
  const char* value = JUDGE_CJOSE(header_get)(JUDGE_CJOSE(jws_get_protected)(token.get()), name, nullptr);
  return value == nullptr ? "" : value;
}

JoseToken imported_token(const std::string& text) {
  JoseToken token(JUDGE_CJOSE(jws_import)(text.data(), text.size(), nullptr), JUDGE_CJOSE(jws_release));
  if (!token || header_value(token, "alg") != "RS256")
    throw InputError(nowhere, "its token is not one that is signed with RS256");
  return token;
}

}  // namespace

Json new_private_key() {
  const JoseKey key(JUDGE_CJOSE(jwk_create_RSA_random)(key_bits, nullptr, 0, nullptr), JUDGE_CJOSE(jwk_release));
  const std::unique_ptr<char, void (*)(void*)> text(key ? JUDGE_CJOSE(jwk_to_json)(key.get(), true, nullptr) : nullptr,
                                                    std::free);
  if (!text) throw Fault("cannot make an RSA key");
  Json made = Json::parse(text.get());
  made["kid"] = digest_of(text_of(made, "n")).substr(0, 16);
  return made;
}

Json public_part_of(const Json& key) {
  return {{"kty", text_of(key, "kty")}, {"alg", "RS256"},         {"use", "sig"},
          {"kid", text_of(key, "kid")}, {"n", text_of(key, "n")}, {"e", text_of(key, "e")}};
}

std::string signed_token(const Json& claims, const Json& private_key) {
  const std::unique_ptr<cjose_header_t, void (*)(cjose_header_t*)> header(JUDGE_CJOSE(header_new)(nullptr),
                                                                          JUDGE_CJOSE(header_release));
  for (const auto& [name, value] :
       {std::pair<const char*, std::string>("alg", "RS256"), {"typ", "JWT"}, {"kid", text_of(private_key, "kid")}})
    JUDGE_CJOSE(header_set)(header.get(), name, value.c_str(), nullptr);
  const std::string text = dump(claims);
  const JoseToken token(JUDGE_CJOSE(jws_sign)(imported_key(private_key).get(), header.get(),
                                              reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), nullptr),
                        JUDGE_CJOSE(jws_release));
  const char* compact = nullptr;
  if (!token || !JUDGE_CJOSE(jws_export)(token.get(), &compact, nullptr)) throw Fault("cannot sign a token");
  return compact;
}

std::string key_id_of(const std::string& token) { return header_value(imported_token(token), "kid"); }

Json verified_claims(const std::string& token, const Json& key) {
  const JoseToken imported = imported_token(token);
  const JoseKey signer = imported_key(public_part_of(key));
  std::uint8_t* text = nullptr;
  std::size_t size = 0;
  if (!signer || !JUDGE_CJOSE(jws_verify)(imported.get(), signer.get(), nullptr) ||
      !JUDGE_CJOSE(jws_get_plaintext)(imported.get(), &text, &size, nullptr))
    throw InputError(nowhere, "its signature is not the platform's");
  return Json::parse(text, text + size, nullptr, false);
}

const Json& part_of(const Json& object, const std::string& key) {
  static const Json absent;
  return object.contains(key) ? object.at(key) : absent;
}

std::string text_of(const Json& object, const std::string& key) {
  const Json& value = part_of(object, key);
  if (value.is_number_integer()) return dump(value);
  return value.is_string() ? value.get<std::string>() : "";
}

Strings texts_of(const Json& object, const std::string& key) {
  Strings texts;
  for (const Json& value : part_of(object, key)) {
    if (value.is_string()) texts.push_back(value);
  }
  return texts;
}

}  // namespace judge
