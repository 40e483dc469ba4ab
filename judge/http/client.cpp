#include "http/client.h"

#include <curl/curl.h>

#include "base/store/resources.h"
#include "http/late_library.h"

namespace judge {
namespace {

struct Received {
  Bytes largest;
  std::string text;
};

std::size_t add_to_text(const char* data, std::size_t size, std::size_t count, void* into) {
  auto& received = *static_cast<Received*>(into);
  received.text.append(data, size * count);
  return received.text.size() > received.largest.size() ? 0 : size * count;
}

}  // namespace

HttpResponse http_call(const HttpCall& call) {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(JUDGE_CURL(easy_init)(), JUDGE_CURL(easy_cleanup));
  const auto set = [&](CURLoption option, auto value) { JUDGE_CURL(easy_setopt)(curl.get(), option, value); };
  const std::unique_ptr<curl_mime, void (*)(curl_mime*)> form(JUDGE_CURL(mime_init)(curl.get()), JUDGE_CURL(mime_free));
  const auto add_part = [&](const std::string& name, const std::string& content) {
    curl_mimepart* part = JUDGE_CURL(mime_addpart)(form.get());
    JUDGE_CURL(mime_name)(part, name.c_str());
    JUDGE_CURL(mime_data)(part, content.data(), content.size());
    set(CURLOPT_MIMEPOST, form.get());
    return part;
  };
  for (const auto& [name, value] : call.fields) add_part(name, value);
  for (const NamedFile& file : call.files) JUDGE_CURL(mime_filename)(add_part("file", file.content), file.name.c_str());
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, JUDGE_CURL(slist_free_all));
  for (const std::string& header : call.headers)
    headers.reset(JUDGE_CURL(slist_append)(headers.release(), header.c_str()));

  Received body{call.largest_answer};
  Received head{kibibytes(256)};
  if (call.body) {
    set(CURLOPT_POSTFIELDSIZE, static_cast<long>(call.body->size()));
    set(CURLOPT_POSTFIELDS, call.body->data());
  }
  set(CURLOPT_USERAGENT, fmt::format("judge/{}", version()).c_str());
  set(CURLOPT_URL, call.url.c_str());
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, 20L);
  set(CURLOPT_TIMEOUT, static_cast<long>(call.longest.count()));
  set(CURLOPT_WRITEFUNCTION, add_to_text);
  set(CURLOPT_WRITEDATA, &body);
  set(CURLOPT_HEADERFUNCTION, add_to_text);
  set(CURLOPT_HEADERDATA, &head);
  if (const CURLcode error = JUDGE_CURL(easy_perform)(curl.get()); error != CURLE_OK)
    throw Fault(
        "no answer from {}: {}", call.url,
        error == CURLE_WRITE_ERROR ? "it is larger than " + to_string(body.largest) : JUDGE_CURL(easy_strerror)(error));
  long status = 0;
  JUDGE_CURL(easy_getinfo)(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  HttpResponse response{.status = static_cast<Status>(status), .body = std::move(body.text)};
  for (const std::string_view line : lines_of(head.text)) {
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
      response.headers.emplace_back(lower(line.substr(0, colon)), trim(line.substr(colon + 1)));
  }
  return response;
}

std::string origin_of(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(JUDGE_CURL(url)(), JUDGE_CURL(url_cleanup));
  if (JUDGE_CURL(url_set)(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return "";
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    JUDGE_CURL(url_get)(parsed.get(), which, &text, CURLU_NO_DEFAULT_PORT);
    const std::unique_ptr<char, void (*)(void*)> owner(text, JUDGE_CURL(free));
    return text == nullptr ? "" : lower(text);
  };
  const std::string port = part(CURLUPART_PORT);
  const std::string origin = part(CURLUPART_SCHEME) + "://" + part(CURLUPART_HOST) + (port.empty() ? "" : ":" + port);
  const auto is_plain = [](char c) { return is_name_char(c) || contains(":/.-[]", {&c, 1}); };
  // A browser would read a backslash or a user's name in another way than libcurl does.
  const bool is_clear = std::ranges::all_of(origin, is_plain) && !contains(url, "\\") && part(CURLUPART_USER).empty();
  return is_clear && (origin.starts_with("http://") || origin.starts_with("https://")) ? origin : "";
}

std::string query_text(const Headers& fields) {
  Strings pairs;
  for (const auto& [name, value] : fields) pairs.push_back(percent_encoded(name) + "=" + percent_encoded(value));
  return join(pairs, "&");
}

}  // namespace judge
