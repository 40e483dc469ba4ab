#include "http/listener.h"
#include "testing/served.h"

namespace judge {
namespace {

Strings nginx_blocks() {
  Strings blocks;
  bool is_inside = false;
  const std::string page = read_file(in_source("docs/server.md"));
  for (const std::string_view line : lines_of(page)) {
    if (line.starts_with("```") && (is_inside = line == "```nginx")) blocks.emplace_back();
    if (is_inside && !line.starts_with("```")) blocks.back().append(line).append("\n");
  }
  return blocks;
}

// The manual's set-ups, with this test's own port and files.
class BehindNginx : public Served {
 protected:
  void SetUp() override {
    SKIP_UNLESS(fs::exists("/usr/sbin/nginx") && is_installed("curl"), "it needs nginx-light and curl");
    address = replace_all(Listener::open("127.0.0.1:0").url, "http://", "");
    ASSERT_TRUE(ends(space.run(words_of(
                         "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=judge -addext "
                         "subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem")),
                     0));
  }

  void start_nginx(std::string site) {
    for (const auto& [from, to] :
         Headers{{"listen 443", "listen " + address}, {"/etc/ssl/judge/", ""}, {"/etc/nginx/", ""}})
      site = replace_all(site, from, to);
    space.write("nginx.conf",
                fmt::format("daemon off; master_process off; pid nginx.pid; events {{}}\nhttp {{ access_log "
                            "access.log; client_body_temp_path a; "
                            "proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;\n{}}}\n",
                            site));
    nginx.emplace(space.prepared({"/usr/sbin/nginx", "-p", space / "", "-c", "nginx.conf", "-e", "error.log"}),
                  std::vector{-1, 1, 2});
    ASSERT_TRUE(eventually([&] { return curl("/api/assignments", {}).exit_code == 0; }));
  }

  [[nodiscard]] Ran curl(const std::string& path, const Strings& more) const {
    Command command{"curl",
                    "-sL",
                    "--cacert",
                    "certificate.pem",
                    "-b",
                    "cookies",
                    "-c",
                    "cookies",
                    "-w",
                    "\n%{http_code}",
                    "https://" + address + base + path};
    append(command, more);
    return space.run(command);
  }

  std::string address;
  std::string base;
  std::optional<Child> nginx;
};

TEST_F(BehindNginx, AStudentSignsInAndHandsInOverTls) {
  serve("", {"--url", "https://" + address, "--trust-header", "X-Remote-User"});
  start_nginx(replace_all(nginx_blocks().at(0), "http://127.0.0.1:8080", url));
  EXPECT_THAT(curl("/api/assignments", {"-H", "X-Remote-User: teacher"}).out, testing::EndsWith("401"));
  EXPECT_THAT(curl("/signin", {"-H", "Origin: https://" + address, "-d", "token=" + one}).out,
              AllOf(HasSubstr("Sample One"), testing::EndsWith("200")));
  space.write({{"a.c", right}, {"notes.txt", std::string(mebibytes(2).size(), 'x')}});
  EXPECT_THAT(curl("/api/assignments/hw/problems/twice/submissions",
                   {"--oauth2-bearer", one, "-F", "file=@a.c", "-F", "file=@notes.txt"})
                  .out,
              testing::EndsWith("202"));
  EXPECT_EQ(result_of(1, one).at("verdict"), "AC");
  EXPECT_THAT(space.read("access.log"), AllOf(HasSubstr("/signin"), Not(HasSubstr(one))));
}

TEST_F(BehindNginx, TheProxySignsPeopleInUnderAPathThroughAUnixSocket) {
  serve();
  server->stop();
  server.emplace(space, Command{space.program, "serve", "hw.yaml", "--data", "data", "--listen", "unix:socket", "--url",
                                "https://" + address + "/judge", "--trust-header", "X-Remote-User"});
  space.write("judge.passwords", "two:{PLAIN}second\nteacher:{PLAIN}third\n");
  base = "/judge";
  const Strings blocks = nginx_blocks();
  const std::string site = blocks.at(0).substr(0, blocks.at(0).find("location")) + blocks.at(1) + "}\n";
  start_nginx(replace_all(site, "http://127.0.0.1:8080", "http://unix:socket:"));
  EXPECT_THAT(curl("/", {"-u", "two:second"}).out, HasSubstr("Sample Two"));
  EXPECT_THAT(curl("/queue", {"-u", "two:second", "-H", "X-Remote-User: teacher"}).out, testing::EndsWith("403"));
  EXPECT_THAT(curl("/queue", {"-u", "teacher:third"}).out, testing::EndsWith("200"));
  EXPECT_THAT(curl("/api/assignments", {"--oauth2-bearer", one}).out, testing::EndsWith("200"));
  for (const char* path : {"/api/assignments/hw/grades.csv", "/api/../queue", "/queue/../api/x", "/api/%2e%2e/queue"})
    EXPECT_THAT(curl(path, {"--path-as-is", "-H", "X-Remote-User: teacher"}).out, Not(testing::EndsWith("200")))
        << path;
}

}  // namespace
}  // namespace judge
