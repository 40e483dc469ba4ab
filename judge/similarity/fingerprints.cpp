#include "similarity/fingerprints.h"

namespace judge {
namespace {

struct PlainToken {
  std::uint64_t hash;
  std::size_t line;
};

// FNV-1a, without spaces or letter case, which a copier changes first in a literal.
std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) {
    if (!is_space(c)) hash = (hash ^ static_cast<unsigned char>(lower(c))) * 0x100000001b3;
  }
  return hash;
}

// A name after a dot is most often a library's, which cannot be renamed.
std::vector<PlainToken> plain_tokens(std::string_view text, const Syntax& syntax) {
  std::vector<PlainToken> plain;
  std::size_t line = 1;
  const char* counted_to = text.data();
  std::string_view last;
  for (const Token& token : tokens_of(text, syntax)) {
    line += static_cast<std::size_t>(std::count(std::exchange(counted_to, token.text.data()), token.text.data(), '\n'));
    const bool is_own_name =
        token.kind == Token::Kind::word && !is_digit(token.text.front()) && !is_keyword(token.text) && last != ".";
    const bool is_docstring =
        token.kind == Token::Kind::literal && token.starts_line && token.text.starts_with(R"(""")");
    if (token != "{" && token != "}" && !is_docstring)
      plain.push_back({hash_of(is_own_name ? "name" : token.text), line});
    last = token.text;
  }
  return plain;
}

Fingerprint fingerprint_at(std::span<const PlainToken> run) {
  std::uint64_t hash = run.size();
  for (const PlainToken& token : run) {
    hash = (hash ^ token.hash) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32U;
  }
  return (hash << 1U) | (run.size() == long_run ? 1U : 0U);
}

}  // namespace

std::vector<Fingerprint> fingerprints_of(const std::vector<NamedFile>& files, const Syntax& syntax) {
  std::vector<Fingerprint> prints;
  for (const NamedFile& file : files) {
    const std::vector<PlainToken> tokens = plain_tokens(file.content, syntax);
    for (const std::size_t length : {short_run, long_run}) {
      for (std::size_t at = 0; at + length <= tokens.size(); ++at)
        prints.push_back(fingerprint_at({&tokens[at], length}));
    }
  }
  std::ranges::sort(prints);
  prints.erase(std::unique(prints.begin(), prints.end()), prints.end());
  prints.shrink_to_fit();
  return prints;
}

std::set<std::size_t> lines_with(const std::vector<Fingerprint>& wanted, std::string_view text, const Syntax& syntax) {
  const std::vector<PlainToken> tokens = plain_tokens(text, syntax);
  std::set<std::size_t> lines;
  for (std::size_t at = 0; at + long_run <= tokens.size(); ++at) {
    const std::span run(&tokens[at], long_run);
    for (const PlainToken& token : run.first(std::ranges::binary_search(wanted, fingerprint_at(run)) ? long_run : 0))
      lines.insert(token.line);
  }
  return lines;
}

}  // namespace judge
