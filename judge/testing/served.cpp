#include "testing/served.h"

#include <fcntl.h>
#include <unistd.h>

#include <thread>

#include "base/formats/timestamp.h"

namespace judge {

testing::AssertionResult eventually(const std::function<bool()>& holds) {
  const std::chrono::seconds patience(parse_number<int>(environment("JUDGE_TEST_PATIENCE")).value_or(120));
  for (const auto end = std::chrono::steady_clock::now() + patience; std::chrono::steady_clock::now() < end;
       std::this_thread::sleep_for(20ms)) {
    if (holds()) return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it did not come about in " << patience.count() << " s";
}

ServerProcess::ServerProcess(const Workspace& space, const Command& command) {
  {
    Fd its_output;
    std::tie(output_, its_output) = Fd::pipe();
    const Fd log(::open((space / "server.log").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644));
    process_.emplace(space.prepared(command), std::vector{-1, its_output.get(), log.get()});
  }
  char buffer[4096];
  const ssize_t size = ::read(output_.get(), buffer, sizeof buffer);
  if (size <= 0) throw Fault("the server did not start: {}", space.read("server.log"));
  printed.assign(buffer, static_cast<std::size_t>(size));
  url = words_of(first_line(printed)).back();
}

int ServerProcess::stop(int signal) {
  process_->signal(signal);
  return process_->wait();
}

Served::Served() {
  space.write("roster.csv", "id,name,email\none,Sample One,one@example.edu\ntwo,Sample Two,two@example.edu\n");
  space.set("no_proxy", "*");
  ::setenv("no_proxy", "*", 1);  // NOLINT(concurrency-mt-unsafe)
}

void Served::serve(const std::string& keys, const Strings& flags) {
  assign("roster: roster.csv\n" + keys);
  serve_course("hw.yaml", flags);
}

void Served::serve_course(const std::string& file, const Strings& flags) {
  served_ = file;
  one = invite("--student", "one");
  two = invite("--student", "two");
  teacher = invite("--staff", "teacher");
  start(flags);
}

void Served::start(const Strings& flags) {
  Command command{space.program,
                  "serve",
                  served_,
                  "--data",
                  "data",
                  "--listen",
                  url.empty() ? "127.0.0.1:0" : url.substr(url.rfind('/') + 1)};
  append(command, flags);
  const std::string address = server.emplace(space, command).url;
  if (url.empty()) url = address;
}

void Served::reassign(const std::string& keys) {
  const std::string name = fmt::format("Edition {}", ++made_);
  assign("roster: roster.csv\n" + keys);
  space.edit("hw.yaml", "Homework 3", name);
  ASSERT_TRUE(eventually([&] { return contains(get("/api/assignments", teacher).body, name); }));
}

std::string Served::invite(const std::string& flag, const std::string& who, const Strings& more) const {
  Strings arguments{"invite", served_, "--data", "data", flag, who};
  append(arguments, more);
  const Ran ran = space.judge(arguments);
  EXPECT_TRUE(ends(ran, 0));
  return parse_csv(ran.out, ',', "links").at(1).cell(2);
}

Answer Served::get(const std::string& path, const std::string& token) const {
  const HttpCall call{url + path, token.empty() ? Strings{} : Strings{"Authorization: Bearer " + token}};
  HttpResponse response;
  EXPECT_TRUE(eventually([&] { return (response = http_call(call)).status != Status::too_many; }));
  return {response};
}

Answer Served::post(const std::string& path, const std::string& token, HttpRequest::Values fields,
                    const std::vector<NamedFile>& files) const {
  fields.emplace("posted", "yes");
  return {
      http_call({url + path, token.empty() ? Strings{} : Strings{"Authorization: Bearer " + token}, files, fields})};
}

Answer Served::upload(const std::string& token, const std::vector<NamedFile>& files,
                      const HttpRequest::Values& fields) const {
  return post("/api/assignments/hw/problems/twice/submissions", token, fields, files);
}

std::int64_t Served::submit(const std::string& token, const std::string& source) {
  const Answer answer = upload(token, {{"twice.c", source}, {fmt::format(".attempt{}", ++made_), ""}});
  EXPECT_EQ(answer.code(), 202) << answer.body;
  return answer.json().at("id");
}

Json Served::state_of(std::int64_t id, const std::string& token) const {
  const Answer answer = get(fmt::format("/api/submissions/{}", id), token);
  EXPECT_EQ(answer.code(), 200) << answer.body;
  return answer.json();
}

Json Served::result_of(std::int64_t id, const std::string& token) const {
  Json state;
  EXPECT_TRUE(eventually([&] { return (state = state_of(id, token)).at("state") == "done"; }));
  return state.at("result");
}

void Served::act(const std::string& action, const HttpRequest::Values& fields) const {
  const Answer answer = post("/assignments/hw/" + action, teacher, fields);
  EXPECT_EQ(answer.code(), 303) << answer.body;
}

std::string Served::live_totals() const {
  space.write("live/grades.csv", get("/api/assignments/hw/grades.csv", teacher).body);
  return totals("live");
}

void Served::expect_grade_to_agree() const {
  EXPECT_TRUE(ends(space.judge({"grade", served_, "data", "--out", "out"}), 0));
  const std::string owner = served_ == "hw.yaml" ? "assignments/hw" : "courses/" + fs::path(served_).stem().string();
  EXPECT_EQ(space.read("out/grades.csv"), get("/api/" + owner + "/grades.csv", teacher).body);
}

std::string filled_path(std::string_view pattern, std::int64_t submission) {
  const std::map<std::string_view, std::string> values{{"A", "hw"},          {"C", "other"},
                                                       {"P", "twice"},       {"N", "0"},
                                                       {"NAME", "site.css"}, {"ID", std::to_string(submission)}};
  Strings parts;
  for (const std::string_view part : split(pattern, '/'))
    parts.emplace_back(values.contains(part) ? values.at(part) : std::string(part));
  return join(parts, "/");
}

std::string time_from_now(std::chrono::seconds later) {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return Timestamp{now.time_since_epoch() + later}.text();
}

}  // namespace judge
