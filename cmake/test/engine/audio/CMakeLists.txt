project(Audio C CXX)

add_library(version STATIC version.c)

add_library(ail)
target_sources(ail PRIVATE ${BACKEND_SOURCE} PUBLIC silent.c)
target_include_directories(ail PUBLIC include)
target_link_libraries(ail ${SIGNATURE} version)
if(BACKEND_SOURCE STREQUAL "silent.cpp")
  target_compile_options(ail PRIVATE -fno-rtti) # an error in C, under -Werror
endif()
