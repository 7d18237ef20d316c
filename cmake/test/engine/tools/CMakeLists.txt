project(Tools C CXX)

foreach(tool bare idle stubs)
  add_executable(tool_${tool} ${tool}.c)
  target_link_libraries(tool_${tool} PRIVATE ail)
endforeach()
target_link_libraries(tool_stubs PRIVATE system)
