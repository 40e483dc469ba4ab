#include "web/remote.h"

#include <thread>

#include "course/invitations.h"
#include "judging/result_json.h"

namespace judge {
namespace {

constexpr std::chrono::seconds longest_silence = 60s;

Json answer_to(const HttpCall& call) {
  const HttpResponse response = http_call(call);
  const int status = static_cast<int>(response.status);
  Json json = Json::parse(response.body, nullptr, false);
  if (status < 300 && json.is_object() && json.contains("id")) return json;
  const std::string error =
      json.is_object() && json.contains("error") && json["error"].is_string()
          ? json["error"].get<std::string>()
          : fmt::format("{} answered with status {}, and not as a judge does; check the address", call.url, status);
  if (status >= 500) throw Fault(error);
  throw InputError(nowhere, error);
}

}  // namespace

RemoteServer::RemoteServer(const std::string& url, const std::string& token)
    : url_(checked_url(url.substr(0, url.find("/signin")))) {
  const std::string bare = token_in(token);
  if (bare.empty() || !std::ranges::all_of(bare, is_name_char))
    throw InputError(nowhere, "JUDGE_TOKEN holds no token", R"(set it to what follows the "#" in your link)");
  headers_ = {"Authorization: Bearer " + bare};
}

std::int64_t RemoteServer::submit(const std::string& assignment, const std::string& problem,
                                  std::vector<NamedFile> files, HttpRequest::Values fields) const {
  const std::string url = fmt::format("{}/api/assignments/{}/problems/{}/submissions", url_,
                                      percent_encoded(assignment), percent_encoded(problem));
  return answer_to({url, headers_, std::move(files), std::move(fields)}).at("id");
}

Result RemoteServer::result_of(std::int64_t id, const std::function<void(std::size_t)>& on_wait) const {
  const auto start = std::chrono::steady_clock::now();
  for (auto heard = start;;) {
    const auto now = std::chrono::steady_clock::now();
    std::this_thread::sleep_for(std::clamp<std::chrono::steady_clock::duration>((now - start) / 20, 15ms, 2s));
    try {
      const Json answer = answer_to({fmt::format("{}/api/submissions/{}", url_, id), headers_});
      if (answer.at("state") == "done") return answer.at("result").get<Result>();
      if (answer.contains("ahead") && answer["ahead"].is_number()) on_wait(answer["ahead"]);
      heard = now;
    } catch (const Fault& fault) {
      if (now - heard > longest_silence)
        throw Fault("submission {} is stored and will be judged, but its result could not be fetched: {}", id,
                    fault.what());
    }
  }
}

}  // namespace judge
