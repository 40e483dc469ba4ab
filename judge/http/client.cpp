#include "http/client.h"

#include <curl/curl.h>

#include "http/late_library.h"

namespace judge {
namespace {

std::size_t add_to_text(const char* data, std::size_t size, std::size_t count, void* text) {
  static_cast<std::string*>(text)->append(data, size * count);
  return size * count;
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

  HttpResponse response;
  std::string head;
  set(CURLOPT_URL, call.url.c_str());
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, 20L);
  set(CURLOPT_TIMEOUT, 300L);
  set(CURLOPT_WRITEFUNCTION, add_to_text);
  set(CURLOPT_WRITEDATA, &response.body);
  set(CURLOPT_HEADERFUNCTION, add_to_text);
  set(CURLOPT_HEADERDATA, &head);
  if (const CURLcode error = JUDGE_CURL(easy_perform)(curl.get()); error != CURLE_OK)
    throw Fault("no answer from {}: {}", call.url, JUDGE_CURL(easy_strerror)(error));
  long status = 0;
  JUDGE_CURL(easy_getinfo)(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  response.status = static_cast<Status>(status);
  for (const std::string_view line : lines_of(head)) {
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos)
      response.headers.emplace_back(lower(line.substr(0, colon)), trim(line.substr(colon + 1)));
  }
  return response;
}

}  // namespace judge
