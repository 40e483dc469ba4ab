#include <fcntl.h>
#include <thread>

#include "course/store/judgings.h"
#include "course/store/server_folder.h"
#include "course/stored_book.h"
#include "queue/protocol.h"
#include "testing/served.h"

namespace judge {
namespace {

class Remote : public Served {
 protected:
  void SetUp() override {
    SKIP_UNLESS(!find_on_path("nats-server").empty() || fs::exists("/usr/sbin/nats-server"),
                "nats-server is not installed");
  }

  // Each time on the same port, with an empty store.
  void start_broker(const Strings& flags = {}) {
    broker_.reset();
    const std::string store = space / fmt::format("nats-{}", ++brokers_);
    make_folders(store);
    Command command{is_installed("nats-server") ? "nats-server" : "/usr/sbin/nats-server",
                    "--jetstream",
                    "--addr",
                    "127.0.0.1",
                    "--port",
                    port_,
                    "--store_dir",
                    store,
                    "--ports_file_dir",
                    store};
    append(command, flags);
    broker_.emplace(command, std::vector{-1, -1, -1});
    const std::string ports = fmt::format("nats-{}/nats-server_{}.ports", brokers_, broker_->pid());
    ASSERT_TRUE(eventually([&] { return space.has(ports) && space.read(ports).ends_with("}"); }));
    nats = Json::parse(space.read(ports)).at("nats").at(0);
    port_ = nats.substr(nats.rfind(':') + 1);
  }
  [[nodiscard]] Strings flags() const { return {"--nats", nats, "--only-workers"}; }
  [[nodiscard]] std::string token_for(const std::string& name) const {
    return std::string(trim(space.judge({"invite", "--data", "data", "--worker", name}).out));
  }
  void start_worker(const std::string& name, const std::string& path = environment("PATH")) {
    workers[name].emplace(space, Command{"env", "PATH=" + path, "JUDGE_TOKEN=" + token_for(name), space.program,
                                         "worker", url, "--nats", nats, "-j1"});
  }
  [[nodiscard]] testing::AssertionResult reports(const std::string& line) const {
    return eventually([&] { return contains(get("/queue", teacher).body, line); });
  }

  // Stands in for a worker, and returns its jobs.
  [[nodiscard]] Strings beat_as(const std::string& token, const std::string& instance,
                                Duration calibration = 1ms) const {
    const Beat beat{
        instance, digest_of(read_file(space.program)), calibration, {{"c", c_version}, {"python", "another one"}}, 1};
    return post("/api/worker/beat", token, {}, {{"beat", beat.text()}}).json().at("jobs");
  }
  [[nodiscard]] std::string job_of(const std::string& token, const std::string& instance,
                                   Duration calibration = 1ms) const {
    Strings jobs;
    EXPECT_TRUE(eventually([&] { return !(jobs = beat_as(token, instance, calibration)).empty(); }));
    return "/api/worker/jobs/" + (jobs.empty() ? "none" : jobs.front());
  }

  std::string nats;
  const std::string c_version{first_line(run_trusted({fs::canonical(find_on_path("gcc").at(0)), "--version"}).out)};
  std::map<std::string, std::optional<ServerProcess>> workers;

 private:
  std::optional<Child> broker_;
  std::string port_ = "-1";
  int brokers_ = 0;
};

TEST_F(Remote, EachSubmissionGetsOneJudgingWhateverFails) {
  start_broker();
  serve("counts: best\n", flags());
  EXPECT_EQ(get("/health", "").code(), 503);
  for (const char* name : {"a", "b", "c"}) start_worker(name);
  ASSERT_TRUE(eventually([&] { return get("/health", "").code() == 200; }));
  const std::string sleepy = c_main(R"(long n; scanf("%ld", &n); usleep(150000); printf("%ld\n", n < 9 ? 2 * n : n);)");
  std::map<std::int64_t, std::string> verdicts;
  const auto send_more = [&] {
    const std::string unlike = fmt::format("// {}\n", verdicts.size());
    verdicts[submit(one, right + unlike)] = "AC";
    verdicts[submit(two, sleepy + unlike)] = "WA";
    std::this_thread::sleep_for(200ms);
  };
  const std::vector<std::function<void()>> mishaps{[&] { workers["a"]->stop(SIGKILL); },
                                                   [&] { ::kill(workers["b"]->pid(), SIGSTOP); },
                                                   [&] {
                                                     EXPECT_TRUE(reports("fallen silent"));
                                                     start_worker("a");
                                                   },
                                                   [&] {
                                                     result_of(verdicts.rbegin()->first, teacher);
                                                     ::kill(workers["b"]->pid(), SIGCONT);
                                                   },
                                                   [&] { start_broker(); },
                                                   [&] {
                                                     result_of(verdicts.rbegin()->first, teacher);
                                                     EXPECT_EQ(workers["c"]->stop(), 0);
                                                   },
                                                   [&] {
                                                     server->stop(SIGKILL);
                                                     start(flags());
                                                   }};
  for (const auto& mishap : mishaps) {
    send_more();
    mishap();
  }
  send_more();

  for (const auto& [id, verdict] : verdicts) {
    EXPECT_EQ(result_of(id, teacher).at("verdict"), verdict) << id;
    EXPECT_THAT(state_of(id, teacher).at("machine").get<std::string>(), testing::AnyOf("a", "b", "c"));
  }
  Database database = ServerFolder(space / "data").connect();
  EXPECT_EQ(database.number("SELECT count(*) FROM judgings WHERE NOT is_error"), std::ssize(verdicts));
  EXPECT_EQ(live_totals(), "one=40 two=20");
  expect_grade_to_agree();
}

TEST_F(Remote, AWorkerFollowsTheAssignmentOverTlsWithAPassword) {
  ASSERT_TRUE(
      ends(space.run({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-addext",
                      "subjectAltName=DNS:localhost,IP:127.0.0.1", "-keyout", "key.pem", "-out", "cert.pem"}),
           0));
  start_broker({"--tls", "--tlscert", space / "cert.pem", "--tlskey", space / "key.pem", "--user", "judge", "--pass",
                "made-up"});
  nats = "tls://localhost" + nats.substr(nats.rfind(':'));
  space.set("NATS_CA", space / "cert.pem");
  space.set("NATS_USER", "judge");
  serve("scoring: all_or_nothing\nlanguages: [c]\n", flags());
  EXPECT_TRUE(reports("Cannot connect to NATS"));
  server->stop();
  space.set("NATS_PASSWORD", "made-up");
  start(flags());
  start_worker("a");
  EXPECT_EQ(judged(one, half).at("score"), 0);
  EXPECT_EQ(result_of(upload(one, {{"twice.c", right}}, {{"try", "input"}, {"input", "4\n"}}).json().at("id"), one)
                .at("verdict"),
            "AC");
  EXPECT_EQ(judged(two, right).at("verdict"), "AC");
  const std::string links = space.judge({"invite", "--data", "data", "--administrator", "operator"}).out;
  const std::string administrator = parse_csv(links, ',', "links").at(1).cell(2);
  EXPECT_THAT(post("/admin", administrator, {{"do", "worker"}, {"worker", "a"}}).body, HasSubstr("end that one first"));
  EXPECT_THAT(get("/metrics", administrator).body, HasSubstr("judge_worker_slots{worker=\"a\"} 1\n"));
}

TEST_F(Remote, ATokenOpensOnlyItsOwnJobsAndEachResultIsTakenOnce) {
  start_broker();
  serve("", flags());
  const std::string token = token_for("a");
  const std::string other = token_for("b");
  submit(one, right);
  const std::string job = job_of(token, "first");
  EXPECT_EQ(get(job + "/package/0", token).code(), 200);
  EXPECT_EQ(get(job + "/package/0", other).code(), 404);
  EXPECT_EQ(get("/api/submissions/1", token).code(), 401);
  const NamedFile result{"result", stored_json({.problem = "twice", .language = "c", .score = 1})};
  EXPECT_EQ(post(job + "/result", other, {}, {result}).code(), 404);
  EXPECT_EQ(post(job + "/result", token, {}, {result}).code(), 200);
  EXPECT_EQ(post(job + "/result", token, {}, {result}).code(), 404);
  EXPECT_EQ(get(job, token).code(), 404);
  EXPECT_TRUE(reports("Its python is another one"));

  const Answer foreign = post("/api/worker/beat", other, {}, {{"beat", Beat{"second", "another build"}.text()}});
  EXPECT_THAT(foreign.body, HasSubstr("not the same file"));
  EXPECT_TRUE(ends(space.judge({"invite", "--data", "data", "--remove", "a"}), 0));
  EXPECT_TRUE(ends(space.run({"env", "JUDGE_TOKEN=" + token, space.program, "worker", url, "--nats", nats}), 2,
                   "has been ended"));
}

TEST_F(Remote, AWorkerThatLacksAPackageDecidesNoGrade) {
  for (const char* name : {"with", "without"})
    ASSERT_TRUE(ends(space.run({"/usr/bin/python3", "-m", "venv", "--without-pip", name}), 0));
  space.write(entries_of(space / "with/lib").at(0) / "site-packages/madeup.py", "factor = 2");
  const auto path_of = [&](const std::string& name) {
    return (space / name / "bin").string() + ":" + environment("PATH");
  };
  space.set("PATH", path_of("with"));
  space.write({{"unit/judge.yaml", "unit_tests: {python: {framework: unittest, tests: [tests/], submit: [half.py]}}"},
               {"unit/problem.yaml", "limits: {time_limit: 5}"},
               {"unit/submissions/accepted/half.py", "def half(n): return n / 2"},
               {"unit/tests/test_half.py", R"(import importlib.util, unittest
from half import half
class Half(unittest.TestCase):
    def test_even(self): self.assertEqual(half(4), 2)
    @unittest.skipUnless(importlib.util.find_spec("madeup"), "")
    def test_odd(self): self.assertEqual(half(3), 1.5)
)"}});
  start_broker();
  serve("", flags());
  space.edit("hw.yaml", "problems:\n", "problems:\n  - unit\n");
  ASSERT_TRUE(eventually([&] { return contains(get("/api/assignments", teacher).body, R"("unit")"); }));
  start_worker("a", path_of("without"));
  const std::int64_t rounding =
      post("/api/assignments/hw/problems/unit/submissions", one, {}, {{"half.py", "def half(n): return n // 2"}})
          .json()
          .at("id");
  EXPECT_TRUE(reports("passes 1 of 1 unit test here, but passes 2 of 2"));
  start_worker("b", path_of("with"));
  EXPECT_TRUE(eventually([&] { return result_of(rounding, teacher).at("verdict") == "WA"; }));

  // Two at once, so that each worker gets one.
  const NamedFile file{"twice.py", "import time\ntime.sleep(0.2)\nimport madeup\nprint(madeup.factor * int(input()))"};
  for (const Answer& sent : {upload(one, {file}), upload(two, {file})})
    EXPECT_EQ(result_of(sent.json().at("id"), teacher).at("verdict"), "AC");
}

TEST_F(Remote, ASlowWorkersTimeoutDoesNotStand) {
  start_broker();
  serve("", flags());
  const std::string token = token_for("slow");
  const std::int64_t id = submit(one, right);
  const NamedFile result{"result", stored_json({.problem = "twice", .language = "c", .verdict = Verdict::TLE})};
  EXPECT_EQ(post(job_of(token, "first", 10s) + "/result", token, {}, {result}).code(), 200);
  EXPECT_TRUE(reports("slower than the server"));
  start_worker("fast");
  EXPECT_TRUE(eventually([&] { return result_of(id, teacher).at("verdict") == "AC"; }));
}

TEST_F(Remote, AJobThatOutlivesThreeWorkersIsAJudgeErrorAndOneThatNobodyCanTakeIsShown) {
  start_broker();
  serve("", flags());
  const std::string token = token_for("frail");
  submit(one, right);
  for (const char* instance : {"first", "second", "third"}) EXPECT_EQ(get(job_of(token, instance), token).code(), 200);
  EXPECT_EQ(upload(two, {{"twice.py", "print(2)"}}).code(), 202);
  for (const char* reason : {"no worker has the language python", "three workers fell silent"})
    EXPECT_TRUE(eventually([&] {
      return beat_as(token, "fourth").empty() && contains(get("/queue", teacher).body, reason);
    })) << reason;
}

}  // namespace
}  // namespace judge
