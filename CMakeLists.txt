cmake_minimum_required(VERSION 3.22)
project(judge VERSION 0.1.0 DESCRIPTION "Grades programs against test data, in a sandbox" LANGUAGES CXX)

option(JUDGE_WERROR "Treat warnings as errors" $ENV{JUDGE_WERROR})
set(JUDGE_SANITIZE "" CACHE STRING "The sanitizers to build with, as for -fsanitize")
option(JUDGE_UNITY "Compile each folder's files in batches, which makes a clean build much quicker" ON)
option(JUDGE_PRECOMPILE "Precompile the library headers that most files include" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  add_compile_options(-Wno-restrict) # GCC 12 warns falsely inside std::string's operator+.
endif()
if(JUDGE_WERROR)
  add_compile_options(-Werror)
endif()

include(GNUInstallDirs)
include(cmake/libraries.cmake)
include(cmake/folders.cmake)
include(cmake/embed.cmake)

enable_testing()
add_subdirectory(reference)
add_subdirectory(judge)
include(cmake/install.cmake)
