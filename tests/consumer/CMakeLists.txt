# A user's project. It takes qcrunch from an installation, or from the git URL in QCRUNCH_GIT.
cmake_minimum_required(VERSION 3.18)
project(consumer C CXX)

if(QCRUNCH_GIT)
  include(FetchContent)
  FetchContent_Declare(qcrunch GIT_REPOSITORY ${QCRUNCH_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(qcrunch)
else()
  find_package(qcrunch 0.1 REQUIRED)
endif()

add_executable(count ../../examples/count.c)
target_link_libraries(count PRIVATE qcrunch::qcrunch)

configure_file(../../examples/count.c count.cpp COPYONLY)
add_executable(count_static_cxx ${CMAKE_CURRENT_BINARY_DIR}/count.cpp)
target_link_libraries(count_static_cxx PRIVATE qcrunch::static)
