#include "testing/hosted.h"

#include "base/formats/csv.h"
#include "testing/archives.h"

namespace judge {

Hosted::Hosted() {
  start_hosting();
  teacher = trim(server->printed.substr(server->printed.rfind('#') + 1));
}

void Hosted::start_hosting() {
  server.emplace(space, Command{space.program, "serve", "--data", "data", "--listen",
                                url.empty() ? "127.0.0.1:0" : url.substr(url.rfind('/') + 1)});
  url = server->url;
}

std::string Hosted::field_in(const std::string& page, const std::string& name) {
  const std::string start = name + "\" value=\"";
  const std::size_t at = page.find(start) + start.size();
  return page.substr(at, page.find('"', at) - at);
}

NamedFile Hosted::package() const {
  std::vector<NamedFile> files;
  for (const fs::path& file : files_below(space / "twice"))
    files.push_back({"twice" / file, space.read("twice" / file)});
  return {"twice.zip", zip_of(files)};
}

std::string Hosted::change(const std::string& path, const HttpRequest::Values& fields,
                           const std::vector<NamedFile>& files) const {
  const Answer answer = post(path, teacher, fields, files);
  EXPECT_EQ(answer.code(), 303) << answer.body.substr(std::min(answer.body.find("role=\"alert\""), answer.body.size()),
                                                      300);
  return answer.header("location");
}

void Hosted::set_up_course(const HttpRequest::Values& settings) {
  change("/courses", {{"name", "Algorithms"}, {"timezone", "UTC"}});
  change(course + "/setup", {{"do", "new"}, {"name", "HW"}});
  change(draft + "?do=upload", {}, {package()});
  edit_draft(settings);
  publish();
}

void Hosted::import_roster() const {
  change(course + "/roster", {}, {{"class.csv", space.read("roster.csv")}});
  change(course + "/roster",
         {{"do", "confirm"}, {"digest", field_in(get(course + "/roster", teacher).body, "digest")}});
}

void Hosted::edit_draft(HttpRequest::Values settings) const {
  change(course + "/setup", {{"do", "edit"}, {"assignment", fs::path(draft).filename()}});
  settings.insert({{"do", "save"}, {"seen", field_in(get(draft, teacher).body, "seen")}});
  change(draft, settings);
}

std::string Hosted::checked_draft() const {
  std::string page;
  EXPECT_TRUE(
      eventually([&] { return !contains(page = get(draft + "?part=live", teacher).body, "Checking the draft"); }));
  return page;
}

std::map<std::string, std::string> Hosted::new_links() const {
  std::map<std::string, std::string> links;
  for (const CsvRow& row : parse_csv(post(course + "/setup", teacher, {{"do", "links"}}).body, ',', "links"))
    links[row.cell(0)] = row.cell(2);
  return links;
}

}  // namespace judge
