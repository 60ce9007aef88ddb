# The Python extension. pip builds it through ../pyproject.toml.
cmake_minimum_required(VERSION 3.18)
project(qcrunch_python LANGUAGES C)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)

foreach(part BENCH GMP MPI TESTS)
  set(QCRUNCH_${part} OFF CACHE BOOL "" FORCE)
endforeach()
add_subdirectory(.. library EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS extension/*.c)
python_add_library(_core MODULE USE_SABI 3.11 WITH_SOABI ${sources})
set_target_properties(_core PROPERTIES
  C_STANDARD 11 C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS ON)
target_compile_options(_core PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wvla
                       $<$<BOOL:${QCRUNCH_WERROR}>:-Werror>)
target_link_libraries(_core PRIVATE qcrunch::static)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The module keeps its copy of the library to itself, in case the process has another.
  target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
endif()
install(TARGETS _core LIBRARY DESTINATION qcrunch)
