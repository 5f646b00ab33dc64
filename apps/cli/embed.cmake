# Writes OUTPUT, the C table that starters.h declares. Each line of LIST is a generator and a path within FOLDER.
# The bytes go into string literals, which compile many times faster than lists of numbers.
file(STRINGS ${LIST} lines ENCODING UTF-8)
set(table "")
foreach(line IN LISTS lines)
  string(REGEX MATCH "^([^ ]+) (.+)$" line "${line}")
  set(names "\"${CMAKE_MATCH_1}\", \"${CMAKE_MATCH_2}\"")
  set(file "${FOLDER}/${CMAKE_MATCH_2}")
  file(SIZE "${file}" size)
  file(READ "${file}" digits HEX)
  # Eight bytes a match, because the time goes by the number of matches. The padding lies beyond `size`.
  string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" [[\\x\1\\x\2\\x\3\\x\4\\x\5\\x\6\\x\7\\x\8" "]]
    escapes "${digits}00000000000000")
  string(APPEND table "    {${names}, \"${escapes}\", ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"starters.h\"\n\nconst starter_file starter_files[] = {\n${table}    {0},\n};\n")
