# A stand-in for the engine's build, with the traits that make taking over its audio hard. ../run builds it.
cmake_minimum_required(VERSION 3.23)
project(Engine CXX)

set(SIGNATURE PUBLIC CACHE STRING "The keyword of target_link_libraries on ail; empty for the plain form")
set(BACKEND_SOURCE silent.cpp CACHE STRING "The source of the backend that goail replaces")

set(CMAKE_CXX_STANDARD 98)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -pedantic -Werror -ffunction-sections -fdata-sections)
add_link_options(LINKER:--as-needed LINKER:--gc-sections)

add_subdirectory(system)
add_subdirectory(audio)
add_subdirectory(tools)

add_executable(game_before game.cpp)
target_link_libraries(game_before PRIVATE system ail)

add_executable(game_after game.cpp)
target_link_libraries(game_after PRIVATE ail system)
target_compile_definitions(game_after PRIVATE CALL_BEFORE_MAIN)

add_library(scenes STATIC game.cpp)
target_link_libraries(scenes PRIVATE ail system)
add_executable(game_indirect tools/empty.cpp)
target_link_libraries(game_indirect PRIVATE scenes)
set_target_properties(game_indirect PROPERTIES BUILD_WITH_INSTALL_RPATH ON)

if(GOAIL_GAME)
  # Nothing but goail wants DiscImage_GetBannerInfo here, and it has an archive member to itself.
  add_executable(game_forced game.cpp)
  target_link_libraries(game_forced PRIVATE system ail)
  target_compile_definitions(game_forced PRIVATE NO_BANNER)
endif()
