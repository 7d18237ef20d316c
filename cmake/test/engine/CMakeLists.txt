# A stand-in for the engine's build, with the features that make its audio backend hard to replace. ../run builds it.
cmake_minimum_required(VERSION 3.23)
project(Engine CXX)

set(SIGNATURE PUBLIC CACHE STRING "The keyword of target_link_libraries on ail; empty for the plain form")
set(BACKEND_SOURCE silent.cpp CACHE STRING "The source of the backend that goail replaces")
set(FAKE_SDL "" CACHE STRING "STATIC or SHARED to use a fake SDL3; empty for the real one")

set(CMAKE_CXX_STANDARD 98)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -pedantic -Werror -ffunction-sections -fdata-sections)
add_link_options(LINKER:--as-needed LINKER:--gc-sections)

add_subdirectory(system)
add_subdirectory(audio)
add_subdirectory(tools)

if(FAKE_SDL)
  add_subdirectory(sdl)
else()
  find_package(SDL3 REQUIRED CONFIG)
  add_executable(player player.cpp)
  target_link_libraries(player PRIVATE ail system SDL3::SDL3)
  set_target_properties(player PROPERTIES CXX_STANDARD 11)
endif()
set(LBA2_SDL3_TARGET SDL3::SDL3)

# SDL reaches this program only as a private dependency of another library, and before ail in the link.
add_library(window STATIC tools/empty.cpp)
target_link_libraries(window PRIVATE $<BUILD_INTERFACE:${LBA2_SDL3_TARGET}>)
add_executable(reach_sdl reach_sdl.cpp)
target_link_libraries(reach_sdl PRIVATE window ail system)

# The same game is linked in several ways: with the engine's library before ail, after it, and through a third library.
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

add_executable(scene scene.cpp)
target_link_libraries(scene PRIVATE ail system)

if(GOAIL_GAME)
  # Only goail uses DiscImage_GetBannerInfo here. It is alone in its object file, so the linker would leave it out.
  add_executable(game_forced game.cpp)
  target_link_libraries(game_forced PRIVATE system ail)
  target_compile_definitions(game_forced PRIVATE NO_BANNER)
endif()
