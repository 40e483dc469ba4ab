#include <cassert>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <random>

namespace fs = std::filesystem;

int main() {
  std::ios::sync_with_stdio(false);
  std::locale::global(std::locale(""));
  std::mt19937 random(std::random_device{}());
  assert(std::thread::hardware_concurrency() > 0);
  long n;
  std::ifstream("/dev/stdin") >> n;
  const fs::path folder = fs::temp_directory_path() / "a";
  fs::create_directories(folder / "b");
  std::ofstream(folder / "b/one") << std::async(std::launch::async, [n] { return 2 * n; }).get();
  fs::copy_file(folder / "b/one", "two");
  assert(fs::remove_all(folder) == 3);
  std::ofstream("/dev/stdout") << std::ifstream("two").rdbuf() << std::endl;
}
