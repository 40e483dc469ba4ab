# The built-in language table. docs/languages.md explains the keys and how to add to them.
cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  companions: [.h, .hpp, .hh, .hxx, .inl, .tpp]
  tool: g++
  install: sudo apt install g++
  smallest: "int main() {}"
  compile: ["{tool}", -O2, -std=gnu++20, -DONLINE_JUDGE, -pipe, -static, -s, -o, program, -x, c++, "{sources}", -x, none, "{flags}"]
  precompile: ["{tool}", -O2, -std=gnu++20, -DONLINE_JUDGE, -x, c++-header, "{sources}", "{flags}"]
  sanitize: ["{tool}", -g1, -std=gnu++20, -DONLINE_JUDGE, -D_GLIBCXX_ASSERTIONS, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -no-pie, -pipe, -o, program, -x, c++, "{sources}", -x, none, "{flags}"]
  precompile_sanitized: ["{tool}", -g1, -std=gnu++20, -DONLINE_JUDGE, -D_GLIBCXX_ASSERTIONS, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -x, c++-header, "{sources}", "{flags}"]
  header_flag: -I
  fast_linker: true
  gives_answers: true
  hints: c
  mutates: true
  warn: ["{tool}", -O2, -std=gnu++20, -DONLINE_JUDGE, -Wformat, -Wuninitialized, -Wmaybe-uninitialized, -Wreturn-type, -c,
         -x, c++, "{sources}", "{flags}"]
  unbuffered: [JUDGE_UNBUFFERED=1]
  unbuffering_source: |
    #include <cstdio>
    #include <cstdlib>
    #include <iostream>
    [[gnu::constructor(101)]] static void judge_unbuffer() {
      if (!std::getenv("JUDGE_UNBUFFERED")) return;
      static std::ios_base::Init streams;
      std::setvbuf(stdout, nullptr, _IONBF, 0);
      std::cout.setf(std::ios_base::unitbuf);
    }
  run: ["{program}/program"]
  out_of_memory: ["instance of 'std::bad_alloc'"]
  depends: &gcc_files
    - "{root}/include/c++"
    - "{root}/include/*.h"
    - "{root}/include/*-linux-gnu/bits"
    - "{root}/include/*-linux-gnu/c++"
    - "{root}/lib*/gcc/*/*/cc1*"
    - "{root}/lib/gcc/*/*/libstdc++.a"
    - "{root}/lib/*-linux-gnu/libc.a"

c:
  name: C
  extensions: [.c]
  companions: [.h]
  tool: gcc
  install: sudo apt install gcc libc6-dev
  smallest: "int main(void) {}"
  compile: ["{tool}", -O2, -std=gnu17, -DONLINE_JUDGE, -pipe, -static, -s, -o, program, -x, c, "{sources}", -x, none, -lm, "{flags}"]
  sanitize: ["{tool}", -g1, -std=gnu17, -DONLINE_JUDGE, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -no-pie, -pipe, -o, program, -x, c, "{sources}", -x, none, -lm, "{flags}"]
  header_flag: -I
  fast_linker: true
  gives_answers: true
  hints: c
  mutates: true
  warn: ["{tool}", -O2, -std=gnu17, -DONLINE_JUDGE, -Wformat, -Wuninitialized, -Wmaybe-uninitialized, -Wreturn-type, -c,
         -x, c, "{sources}", "{flags}"]
  unbuffered: [JUDGE_UNBUFFERED=1]
  unbuffering_source: |
    #include <stdio.h>
    #include <stdlib.h>
    __attribute__((constructor(101))) static void judge_unbuffer(void) {
      if (getenv("JUDGE_UNBUFFERED")) setvbuf(stdout, 0, _IONBF, 0);
    }
  run: ["{program}/program"]
  depends: *gcc_files

python:
  name: Python 3
  aliases: [python3, py]
  extensions: [.py, .py3]
  tool: python3
  locate: ["{tool}", -I, -c, "import os, sys; print(os.path.realpath(sys.executable))"]
  install: sudo apt install python3
  smallest: pass
  entry: python
  hints: python
  mutates: true
  unbuffered: [PYTHONUNBUFFERED=1]
  faster: pypy
  other_interpreters: [python2]
  syntax: &python_syntax
    {line_comments: ["#"], block_comment: [], long_quotes: ['"""', "'''"], import_words: [import, from]}
  compile: ["{tool}", -I, -m, py_compile, "{sources}"]
  run: ["{tool}", -B, "{flags}", "{program}/{entry}"]
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, OPENBLAS_NUM_THREADS=1]
  needs: [/etc/python3*]
  allowance: {time: 0.05, memory: 12}
  out_of_memory: ["\nMemoryError"]

pypy:
  name: Python 3 (PyPy)
  aliases: [pypy3]
  extensions: [.py, .py3]  # Python 3 comes first, so it takes these unless PyPy is chosen.
  tool: pypy3
  locate: ["{tool}", -I, -c, "import os, sys; print(os.path.realpath(sys.executable))"]
  install: sudo apt install pypy3
  smallest: pass
  entry: python
  hints: python
  mutates: true
  unbuffered: [PYTHONUNBUFFERED=1]
  other_interpreters: [python2]
  syntax: *python_syntax
  compile: ["{tool}", -I, -m, py_compile, "{sources}"]
  run: ["{tool}", -B, "{flags}", "{program}/{entry}"]
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYPY_GC_NURSERY=4MB, PYPY_GC_MIN=16MB, PYPY_GC_MAX_DELTA=16MB]
  allowance: {time: 0.2, memory: 96}
  out_of_memory: ["\nMemoryError"]

java:
  name: Java
  extensions: [.java]
  tool: javac
  install: sudo apt install default-jdk-headless
  smallest: "class Main { public static void main(String[] args) {} }"
  version: ["{tool}", -J-XX:-UsePerfData, -version]
  entry: java
  class_archives: true
  hints: java
  mutates: true
  compile: ["{tool}", -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1, -J-Xmx1g, -encoding, UTF-8, -proc:none, -d, ., "{flags}", "{sources}"]
  run: ["{root}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, -Xmn16m, "-Xms{heap}m", "-Xmx{heap}m", "-Xss{stack}k", -DONLINE_JUDGE=true, -Dfile.encoding=UTF-8, -cp, "{program}", "{entry}"]
  needs: [/etc/java*]
  depends: ["{root}/release"]
  allowance: {time: 0.5, memory: 96, heap: 20}
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError]

rust:
  name: Rust
  extensions: [.rs]
  tool: rustc
  locate: ["{tool}", --print, sysroot]
  install: sudo apt install rustc
  smallest: "fn main() {}"
  entry: main
  syntax: {quotes: ['"'], long_quotes: [], import_words: [mod]}  # An apostrophe may start a lifetime.
  compile: ["{tool}", -O, --edition=2021, --crate-name=program, -Ccodegen-units=1, -Cstrip=symbols, -Ctarget-feature=+crt-static, "{flags}", -o, program, "./{entry}"]
  run: ["{program}/program"]
  depends: ["{root}/lib/rustlib/*/lib/libstd-*.rlib"]
  out_of_memory: ["memory allocation of "]

javascript:
  name: JavaScript
  aliases: [js, node]
  extensions: [.js, .cjs, .mjs]
  tool: node
  locate: ["{tool}", -p, process.execPath]
  install: sudo apt install nodejs
  smallest: ";"
  entry: main
  syntax: {long_quotes: ["`"], import_words: []}
  compile: ["{tool}", --check, "./{entry}"]
  run: ["{tool}", "--max-old-space-size={heap}", --max-semi-space-size=4, "--stack-size={stack}", "{flags}", "{program}/{entry}"]
  environment: [OPENSSL_CONF=/dev/null]
  needs: [/usr/share/nodejs]
  allowance: {time: 0.2, memory: 80, heap: 8}
  out_of_memory: [JavaScript heap out of memory, Maximum call stack size exceeded, Array buffer allocation failed]

go:
  name: Go
  aliases: [golang]
  extensions: [.go]
  optional: true
  builds_folders: true
  tool: go
  install: sudo apt install golang-go
  smallest: "package main\nfunc main() {}"
  version: ["{tool}", version]
  syntax: {long_quotes: ["`"], import_words: []}
  # Go's own -trimpath would compile the standard library again for each program.
  compile: ["{tool}", build, -buildmode=exe, '-gcflags=-trimpath "{folder}"', "-ldflags=-s -w", "{flags}", -o, program, "{package}"]
  run: ["{program}/program"]
  environment: [GO111MODULE=off, CGO_ENABLED=0, GOMAXPROCS=1, "GOMEMLIMIT={heap}MiB"]
  needs: [/usr/share/go*, "{root}/src", "{root}/pkg"]
  depends: ["{root}/VERSION"]
  allowance: {memory: 12}
  out_of_memory: ["fatal error: runtime: out of memory", "fatal error: stack overflow"]

csharp:
  name: C#
  aliases: [cs]
  extensions: [.cs]
  optional: true
  builds_folders: true
  tool: mcs
  install: sudo apt install mono-mcs libmono-system-numerics4.0-cil
  smallest: "class Smallest { static void Main() {} }"
  main_name: Main
  syntax: {import_words: []}
  compile: ["{tool}", -optimize+, -unsafe, -nologo, -codepage:utf8, -define:ONLINE_JUDGE, -r:System.Numerics, "{flags}", -out:program.exe, "{sources}"]
  run: ["{root}/bin/mono", "{program}/program.exe"]
  environment: [MONO_DISABLE_SHARED_AREA=1, "MONO_GC_PARAMS=major=marksweep,soft-heap-limit={heap}m"]
  needs: [/etc/mono]
  depends: ["{root}/bin/mono", "{root}/lib/mono/4.5/mcs.exe"]
  allowance: {time: 0.2, memory: 64}
  out_of_memory: [System.OutOfMemoryException, System.StackOverflowException]

kotlin:
  name: Kotlin
  aliases: [kt]
  extensions: [.kt]
  optional: true
  builds_folders: true
  tool: kotlinc
  install: sudo apt install kotlin
  smallest: "fun main() {}"
  main_wrapper: "fun main(arguments: Array<String>) { {owner}.main(arguments) }"
  version: ["{tool}", -version]
  syntax: {import_words: []}
  compile: ["{tool}", -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1, -J-Xmx1g, -J-Dfile.encoding=UTF-8, -nowarn, -include-runtime, "{flags}", -d, program.jar, "{sources}"]
  run: [/usr/bin/java, -XX:+UseSerialGC, -XX:-UsePerfData, -Xmn16m, "-Xms{heap}m", "-Xmx{heap}m", "-Xss{stack}k", -DONLINE_JUDGE=true, -Dfile.encoding=UTF-8, -jar, "{program}/program.jar"]
  needs: [/etc/java*, /usr/share/java, /usr/share/kotlin]
  allowance: {time: 0.5, memory: 96, heap: 20}
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError]

pascal:
  name: Pascal
  aliases: [fpc]
  extensions: [.pas, .dpr, .lpr]
  optional: true
  tool: fpc
  install: sudo apt install fp-compiler
  smallest: "begin end."
  version: ["{tool}", -iV]
  entry: main
  syntax: {block_comment: ["{", "}"], quotes: ["'"], long_quotes: [], import_words: [uses, Uses, USES]}
  compile: ["{tool}", -O2, -Mdelphi, -Sgic, -XS, -l-, -v0e, -dONLINE_JUDGE, "{flags}", -FE., -oprogram, "./{entry}"]
  run: ["{program}/program"]
  needs: [/etc/fpc*]
  out_of_memory: [EOutOfMemory]

haskell:
  name: Haskell
  aliases: [hs]
  extensions: [.hs]
  optional: true
  tool: ghc
  install: sudo apt install ghc
  smallest: "main = return ()"
  entry: main
  syntax: {line_comments: ["--"], block_comment: ["{-", "-}"], quotes: ['"'], long_quotes: [], import_words: [import]}
  compile: ["{tool}", -O2, -v0, -w, -rtsopts=ignoreAll, -optl-s, "{flags}", -o, program, "./{entry}"]
  run: ["{program}/program"]
  needs: [/var/lib/ghc]
  allowance: {memory: 8}
  out_of_memory: [": out of memory", ": stack overflow", "Heap exhausted"]

ocaml:
  name: OCaml
  extensions: [.ml]
  optional: true
  tool: ocamlopt
  install: sudo apt install ocaml-nox
  smallest: "let () = ()"
  version: ["{tool}", -version]
  entry: main
  syntax: {line_comments: [], block_comment: ["(*", "*)"], quotes: ['"'], long_quotes: [], import_words: [open]}
  compile: ["{tool}", -O3, -w, -a, -ccopt, -s, "{flags}", -o, program, str.cmxa, "./{entry}"]
  run: ["{program}/program"]
  allowance: {memory: 8}
  out_of_memory: [Out_of_memory, Stack_overflow, "Fatal error: out of memory"]

ruby:
  name: Ruby
  aliases: [rb]
  extensions: [.rb]
  optional: true
  tool: ruby
  locate: ["{tool}", -e, print RbConfig.ruby]
  install: sudo apt install ruby
  smallest: nil
  entry: main
  syntax: {line_comments: ["#"], block_comment: [], long_quotes: [], import_words: []}
  compile: ["{tool}", --disable-gems, -c, "./{entry}"]
  run: ["{tool}", "{flags}", "{program}/{entry}"]
  environment: ["RUBY_THREAD_VM_STACK_SIZE={stack}000", RUBY_GC_MALLOC_LIMIT=4000000, RUBY_GC_MALLOC_LIMIT_MAX=8000000,
                RUBY_GC_OLDMALLOC_LIMIT_MAX=16000000]
  needs: [/usr/share/rubygems-integration, /var/lib/gems]
  allowance: {time: 0.2, memory: 48}
  out_of_memory: [NoMemoryError, SystemStackError]
