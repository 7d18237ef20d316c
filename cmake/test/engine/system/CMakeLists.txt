project(System CXX)
add_library(system STATIC disc.cpp folders.cpp log.cpp timer.cpp)
target_include_directories(system PUBLIC .)
